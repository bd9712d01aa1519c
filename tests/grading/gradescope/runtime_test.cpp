#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "grading/gradescope/autograder.hpp"
#include "support/messages.hpp"

namespace arena::test {
namespace {

constexpr const char* one_test_rubric =
    "game: cakes\ntests: [{name: Sound, check: no_faults, rules: {cakes: 9}, points: 20}]\n";

TEST_CASE("the zip's programs take no library from the image" * needs_gradescopes_tools()) {
  const Autograder site;
  site.write("rubric.yaml", one_test_rubric);
  site.set_up("rubric.yaml");

  // The bot's process is the host's, so the bot can count the libraries there.
  site.write("bot.cpp", "#include <link.h>\n#include <iostream>\n" + cakes_bot(R"(
    static int carried = 0, others = 0;
    dl_iterate_phdr([](dl_phdr_info* library, std::size_t, void*) {
      const std::string path = library->dlpi_name;
      if (path.find("/lib") != path.npos) ++(path.find("/runtime/") != path.npos ? carried : others);
      return 0;
    }, nullptr);
    if (carried < 3 || others > 0) throw std::runtime_error(std::to_string(others) + " from the image");)"));
  const nlohmann::json results = site.grade(site.read("bot.cpp"));
  CHECK_MESSAGE(results.at("score") == 20, results.dump());

  // Reading UTF-16 needs a converter too. The loader tells of the starter's shell first.
  const std::string loaded = site.shell(R"(
    iconv -f utf-8 -t utf-16 bot.cpp >wide.cpp
    LD_DEBUG=files autograder/source/arena/bin/arena build wide.cpp -o wide.so 2>loader.txt >&2
    sed -n '/transferring control/,$s/.*calling init: //p' loader.txt | tee loaded.txt)")
                                 .out;
  CHECK(loaded == Has{"/runtime/libarchive.so"});
  CHECK(loaded == Has{"/runtime/libicuuc.so"});
  CHECK(site.shell("sed '\\|/runtime/|d' loaded.txt").out == "");
}

TEST_CASE("an image's C and C++ runtimes take the place of older ones in the zip" *
          needs_gradescopes_tools()) {
  const Autograder site;
  site.write("rubric.yaml", one_test_rubric);
  site.unpack("rubric.yaml");
  for (const char* name : {"ld.so", "libc.so.6", "libm.so.6", "libstdc++.so.6", "libgcc_s.so.1"})
    site.write(fs::path("autograder/source/arena/runtime") / name, "GLIBC_2.4 GLIBCXX_3.4.9");
  fs::remove(site.root() / "source/arena-source.tar.gz");
  site.shell("bash autograder/source/setup.sh");

  const nlohmann::json results = site.grade("#include <iostream>\n" + cakes_bot("std::cout << cakes;"));
  CHECK_MESSAGE(results.at("score") == 20, results.dump());
}

}  // namespace
}  // namespace arena::test

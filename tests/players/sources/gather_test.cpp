#include <sys/stat.h>

#include "base/text/words.hpp"
#include "players/runtimes/gather.hpp"
#include "players/sources/sources.hpp"
#include "support/folders.hpp"
#include "support/messages.hpp"

namespace arena::test {
namespace {

std::string names_in(const Sources& sources) {
  std::vector<std::string> names;
  names.reserve(sources.files.size());
  for (const SourceFile& file : sources.files) names.push_back(file.name);
  return text::joined(names, " ");
}

TEST_CASE("a lone file brings only the headers that it includes from its own folder") {
  const Scratch scratch;
  const fs::path outside = scratch.write("outside.h", "");
  const fs::path bot =
      scratch.write("class/ada.cpp",
                    "#include \"Lib\\A.h\"\n#include \"bob.cpp\"\n#include \"../outside.h\"\n"
                    "#include \"link.h\"\n#include \"up/outside.h\"\n#include \"pipe.h\"\n"
                    "#include \"key.txt\"\n// #include \"unused.h\"\n#include \"" +
                        outside.string() + "\"\nARENA_BOT(A)");
  scratch.write("class/lib/a.h", "#include \"../b.hpp\"\n#include \"a.h\"");
  for (const char* name : {"b.hpp", "bob.cpp", "unused.h", "key.txt"})
    scratch.write(fs::path("class") / name, "");
  fs::create_symlink(outside, scratch / "class/link.h");
  fs::create_directory_symlink(scratch.path(), scratch / "class/up");
  REQUIRE(mkfifo((scratch / "class/pipe.h").c_str(), 0600) == 0);

  const Sources sources = gather_sources({bot});
  CHECK(names_in(sources) == "ada.cpp b.hpp lib/a.h");
  CHECK(text::joined(sources.units) == "ada.cpp");
  CHECK(sources.folder == fs::canonical(scratch / "class"));
  CHECK(sources.files[0].bytes == Has{"#include \"lib/a.h\"\n#include \"bob.cpp\""});
  for (const char* note : {"link.h was left out: it is a link", "up was left out", "pipe.h was left out",
                           "bob.cpp was left out", "\"../outside.h\" was left out"}) {
    CHECK(text::joined(sources.notes) == Has{note});
  }
}

TEST_CASE("several named files form one bot") {
  const Scratch scratch;
  scratch.write("lib/plan.h", "int plan();");
  scratch.write("secret.h", "");
  const Sources sources = gather_sources(
      {scratch.write("src/bot.cpp", "#include \"../lib/plan.h\"\n#include \"../secret.h\"\nARENA_BOT(A)"),
       scratch.write("lib/plan.cpp", "int plan() { return 1; }")});
  CHECK(names_in(sources) == "lib/plan.cpp lib/plan.h src/bot.cpp");
  CHECK(text::joined(sources.units) == "lib/plan.cpp, src/bot.cpp");
}

TEST_CASE("a folder brings its code and its data, but no clutter or link") {
  const Scratch scratch;
  scratch.write("bot/bot.cpp", "#include \"moves.txt\"\nARENA_BOT(A)");
  for (const char* name : {"moves.txt", "unused.h", "notes.txt", ".git/a.cpp", "__MACOSX/a.cpp", "._bot.cpp",
                           "build/CMakeFiles/id.cpp", "cmake-build-debug/a.cpp"}) {
    scratch.write(fs::path("bot") / name, "1");
  }
  fs::create_symlink(scratch.write("other.cpp", "ARENA_BOT(B)"), scratch / "bot/link.cpp");
  REQUIRE(mkfifo((scratch / "bot/pipe.cpp").c_str(), 0600) == 0);
  const Sources sources = gather_sources({scratch / "bot"});
  CHECK(names_in(sources) == "bot.cpp moves.txt notes.txt unused.h");
  CHECK(sources.notes.size() == 2);
}

TEST_CASE("the named path may be a link") {
  const Scratch scratch;
  fs::create_symlink(scratch.write("real/bot.cpp", "ARENA_BOT(A)"), scratch / "mine.cpp");
  fs::create_directory_symlink(scratch / "real", scratch / "folder");
  CHECK(names_in(gather_sources({scratch / "mine.cpp"})) == "mine.cpp");
  CHECK(names_in(gather_sources({scratch / "folder"})) == "bot.cpp");
}

TEST_CASE("a wrong path is bad input, and a limit makes the sources unusable") {
  const Scratch scratch;
  CHECK(refusal([&] { gather_sources({scratch / "none.cpp"}); }) == Has{"none.cpp: cannot be read"});
  CHECK(refusal([&] {
          gather_sources({scratch.path(), scratch.write("a.cpp", "")});
        }) == Has{"either one folder"});
  CHECK_THROWS_AS(gather_sources({scratch.write("a.txt", "")}), UnusableSources);
  fs::resize_file(scratch / "a.cpp", source_size_limit + 1);
  CHECK_THROWS_WITH_AS(gather_sources({scratch / "a.cpp"}), "the sources are larger than the limit of 16 MiB",
                       UnusableSources);

  fs::path deep = "deep";
  for (std::size_t depth = 0; depth < folder_depth_limit; ++depth) deep /= "d";
  scratch.write(deep / "a.cpp", "");
  CHECK(gather_sources({scratch / "deep"}).units.size() == 1);
  scratch.write(deep / "d/a.cpp", "");
  CHECK_THROWS_AS(gather_sources({scratch / "deep"}), UnusableSources);
}

}  // namespace
}  // namespace arena::test

#include "players/building/compiler.hpp"

#include <sys/stat.h>

#include <set>

#include "players/sandbox/site.hpp"
#include "players/sandbox/slow_source.hpp"

namespace arena::test {
namespace {

std::string including(const fs::path& file) { return bare_bot("#include \"" + file.string() + '"'); }
std::string embedding(const fs::path& file) {
  return bare_bot(R"(asm(".section .rodata\n.incbin \")" + file.string() + R"(\"\n.text");)");
}

void check_refused(const Site& site, const std::string& source, const Expected& expected) {
  site.write("bot.cpp", source);
  const nlohmann::json results = site.match("bot.cpp");
  check_fault(results, expected);
  CHECK(results.dump() != Has{"canary_word"});
}

// Builds a bot, and gives what the arena said.
Outcome build_from(const Site& site, const std::string& name) {
  return site.arena({"build", name, "-o", "out.so"});
}

void check_reach(const Site& site, const std::string& source, bool hidden) {
  INFO(source);
  site.write("bot.cpp", source);
  const Outcome outcome = build_from(site, "bot.cpp");
  CHECK(outcome.status == (hidden ? 1 : 0));
  CHECK((outcome.err != Has{"canary_word"}) >= hidden);
}

std::set<fs::path> cached_libraries(const Site& site) {
  std::set<fs::path> libraries;
  for (const auto& entry : fs::directory_iterator(site / "cache/v1")) {
    if (entry.path().extension() == ".so") libraries.insert(entry);
  }
  return libraries;
}

// A stand-in for a compiler that has been taken over: it runs `commands`, and then the real one.
fs::path use_wrapped_compiler(Site& site, const std::string& commands) {
  fs::path script = site.write_in_public(
      "bin/c++", "#!/bin/sh\n" + commands + "\nexec " + find_compiler().string() + " \"$@\"\n");
  REQUIRE(chmod(script.c_str(), 0755) == 0);
  REQUIRE(chmod(script.parent_path().c_str(), 0755) == 0);
  site.environment.resize(3);
  site.environment.push_back("ARENA_CXX=" + script.string());
  return script;
}

const std::string telling_header = "#warning canary_word\n";

}  // namespace

TEST_IN_EVERY_SETTING("the compiler sees no other file, as far as the setting allows") {
  const fs::path private_file = site.write("private/solution.hpp", telling_header);
  const fs::path public_file = site.write_in_public("solution.hpp", telling_header);
  for (const auto source : {including, embedding}) {
    check_reach(site, source(private_file), site.setting.hides_private_files());
    check_reach(site, source(public_file), site.setting.landlock);
  }
  if (site.setting.hides_private_files())
    check_refused(site, including(private_file), {"build_error", "did not compile", ""});
}

TEST_IN_EVERY_SETTING("links and FIFOs in a submission are left out") {
  site.write("bot/bot.cpp", including("extra.hpp"));
  fs::create_symlink(site.write_in_public("solution.hpp", telling_header), site / "bot/extra.hpp");
  for (const bool as_fifo : {false, true}) {
    if (as_fifo) fs::remove(site / "bot/extra.hpp");
    if (as_fifo) REQUIRE(mkfifo((site / "bot/extra.hpp").c_str(), 0666) == 0);
    const nlohmann::json results = site.match("bot");
    check_fault(results, {"build_error", "did not compile", "", "extra.hpp"});
    CHECK(results.dump() != Has{"canary_word"});
  }
}

TEST_IN_EVERY_SETTING("a FIFO elsewhere does not hold the compiler") {
  const fs::path fifo = site.write_in_public("neighbour", "").parent_path() / "fifo";
  REQUIRE(mkfifo(fifo.c_str(), 0644) == 0);
  REQUIRE(chmod(fifo.c_str(), 0644) == 0);
  check_refused(site, including(fifo),
                {"build_error", site.setting.landlock ? "did not compile." : "stalled", ""});
}

TEST_IN_EVERY_SETTING("the compiler's depth, messages and output are limited") {
  check_refused(site, "template <class T> struct A : A<A<T>> {};\nA<int> a;\n",
                {"build_error", "did not compile", "", "depth"});
  std::string noisy =
      R"(#define NOISE _Pragma("GCC warning \")" + std::string(50'000, 'n') + R"(\""))" + '\n';
  for (int i = 0; i < 200; ++i) noisy += "NOISE\n";
  check_refused(site, noisy, {"build_error", "more than 4 MiB of messages", ""});
  check_refused(site, R"(asm(".data\n.space 140000000, 1");)", {"build_error", "output passed 128 MiB", ""});
}

TEST_IN_ONE_SETTING("a source cannot pass its failure off as the machine's") {
  check_refused(site, "#error Too many open files\n", {"build_error", "did not compile.", "", "Too many"});
}

TEST_CASE("a template explosion is stopped by the compiler's time limit" *
          doctest::test_suite("any_setting")) {
  const Scratch workspace;
  workspace.write("source/bot.cpp", template_explosion);
  const CompilerRun run = run_compiler(Sandbox(detect_protections(true)), find_compiler(),
                                       {"-fsyntax-only", "bot.cpp"}, workspace.path(), "source", {1});
  CHECK_FALSE(run.succeeded);
  CHECK(run.limit_passed == "the compiler needed more than 1 second");
}

TEST_IN_EVERY_SETTING("a compiler cannot alter another's cache entry, as far as the setting allows") {
  site.use_own_cache();
  site.write("bot.cpp", bare_bot());
  REQUIRE(build_from(site, "bot.cpp").status == 0);
  const fs::path entry = *cached_libraries(site).begin();
  const std::string before = read_file(entry, mebibyte);
  use_wrapped_compiler(site, "if [ -f bot.cpp ]; then echo spoilt >> " + entry.string() +
                                 "; echo spoilt >> ../../../../" + entry.filename().string() + "; fi");
  REQUIRE(build_from(site, "bot.cpp").status == 0);
  CHECK((read_file(entry, mebibyte) == before) == site.setting.hides_private_files());
}

TEST_IN_EVERY_SETTING(
    "a compiler reads the precompiled SDK but cannot alter it, as far as the setting allows") {
  site.use_own_cache();
  use_wrapped_compiler(
      site,
      "sdk=../../common.hpp.gch\nif [ -e $sdk ]; then chmod u+w $sdk; echo spoilt >> $sdk; fi 2>/dev/null");
  site.write("bot.cpp", cakes_bot("return 1;"));
  REQUIRE(build_from(site, "bot.cpp").status == 0);
  const auto is_precompiled = [](const fs::path& file) { return file.extension() == ".gch"; };
  const fs::path file = *std::find_if(fs::directory_iterator(site / "cache/v1"), {}, is_precompiled);
  const std::uintmax_t size = fs::file_size(file);
  site.write("bot.cpp", cakes_bot("return 2;") + "#ifndef ARENA_PRECOMPILED\n#error plain\n#endif\n");
  CHECK(build_from(site, "bot.cpp").status == 0);
  if (site.setting.hides_private_files()) CHECK(fs::file_size(file) == size);
}

TEST_IN_EVERY_SETTING("bundled bots and rubrics are hidden even among the toolchain's files") {
  // The compiler's own libexec and include are open to it, as /usr's are.
  const fs::path prefix = use_wrapped_compiler(site, "").parent_path().parent_path();
  const fs::path rubric = site.write_in_public("include/share/arena/rubrics/canary.yaml", "canary_word");
  const fs::path neighbour = site.write_in_public("include/neighbour.hpp", "\n");
  install_at(prefix / "include");
  site.run_from(prefix / "include");
  check_reach(site, embedding(neighbour), false);
  check_reach(site, embedding(rubric), site.setting.landlock);
  check_reach(site, embedding(prefix / "include/libexec/arena/bots/cakes/perfect.so"), site.setting.landlock);
}

TEST_IN_EVERY_SETTING("the cache key covers headers, the SDK and the compiler") {
  site.use_own_cache();
  install_at(site / "installed");
  site.run_from(site / "installed");
  const auto libraries_after_building = [&] {
    REQUIRE(build_from(site, "bot.cpp").status == 0);
    return cached_libraries(site).size();
  };
  site.write("bot.cpp", including("plan.hpp"));
  site.write("plan.hpp", "// one\n");
  CHECK(libraries_after_building() == 1);
  site.write("plan.hpp", "// one\n");
  CHECK(libraries_after_building() == 1);
  site.write("plan.hpp", "// two\n");
  CHECK(libraries_after_building() == 2);
  site.write("installed/include/arena/abi.h", site.read("installed/include/arena/abi.h") + "\n");
  CHECK(libraries_after_building() == 3);
  use_wrapped_compiler(site, "# one version");
  CHECK(libraries_after_building() == 4);
  use_wrapped_compiler(site, "# another version");
  CHECK(libraries_after_building() == 5);
}

}  // namespace arena::test

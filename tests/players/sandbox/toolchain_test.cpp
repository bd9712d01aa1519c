// A damaged cache or toolchain is put right or is the machine's failure, never a bot's.
#include <sys/stat.h>

#include <fstream>

#include "base/text/words.hpp"
#include "players/building/compiler.hpp"
#include "players/sandbox/site.hpp"

namespace arena::test {
namespace {

std::vector<fs::path> libraries_in_cache(const Site& site) {
  std::vector<fs::path> libraries;
  for (const auto& entry : fs::directory_iterator(site / "cache/v1")) {
    if (entry.path().extension() == ".so") libraries.push_back(entry);
  }
  return libraries;
}

// A compiler installed elsewhere, which is the system's with these further arguments. Gives its prefix.
fs::path install_compiler(Site& site, const std::string& arguments) {
  const fs::path script =
      site.write_in_public("bin/g++", "#!/bin/sh\nprefix=${0%/bin/g++}\nexec " + find_compiler().string() +
                                          " \"$@\" " + arguments + '\n');
  REQUIRE(chmod(script.c_str(), 0755) == 0);
  site.environment.at(0) = "PATH=" + script.parent_path().string() + ":/usr/bin:/bin";
  return script.parent_path().parent_path();
}

}  // namespace

TEST_IN_ONE_SETTING("a damaged or misplaced library in the cache is made again") {
  site.use_own_cache();
  site.write("bot.cpp", bare_bot());
  check_no_fault(site.match("bot.cpp"));
  const std::vector<fs::path> libraries = libraries_in_cache(site);
  REQUIRE(libraries.size() == 2);
  const auto cut_short = [](const fs::path& library) { fs::resize_file(library, 5000); };
  const auto blank_out = [](const fs::path& library) {
    std::fstream(library).seekp(4096) << std::string(4096, '\0');
  };
  for (const auto& damage : {+cut_short, +blank_out}) {
    for (const fs::path& library : libraries) damage(library);
    check_no_fault(site.match("bot.cpp"));
  }
  fs::rename(libraries[0], site / "swapped");
  fs::rename(libraries[1], libraries[0]);
  fs::rename(site / "swapped", libraries[1]);
  check_no_fault(site.match("bot.cpp"));
}

TEST_CASE("a cache entry that is damaged while in use is the machine's failure" *
          doctest::test_suite("any_setting")) {
  const Scratch folder;
  CHECK_THROWS_AS(Cache::read(folder.write("entry.so", std::string(100, 'x'))), MachineError);
}

TEST_CASE("writers with the same thread id do not share a draft" * doctest::test_suite("any_setting")) {
  const Scratch folder;
  const std::string of_a_twin = ".arena-draft-" + std::to_string(gettid());
  std::ofstream(folder / of_a_twin) << "half of another bot";
  folder.write("bot.so", "mine");
  CHECK(folder.read(of_a_twin) == "half of another bot");
}

TEST_IN_EVERY_SETTING("a bot runs with its compiler's runtime if that is newer than the system's") {
  const fs::path prefix = install_compiler(site, "");
  const Finished found = run_to_end({find_compiler(), {"-print-file-name=libstdc++.so"}});
  const std::string runtime = read_file(text::trim(found.output), 64 * mebibyte);
  site.write("bot.cpp", bare_bot(R"(#include <dlfcn.h>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <csignal>
static Dl_info found;
static int told = (dladdr((void*)&std::terminate, &found), std::puts(found.dli_fname), std::exit(0), 0);)"));
  for (const std::string version : {"6.0.9", "6.0.100"}) {
    const fs::path file = site.write_in_public("lib/libstdc++.so." + version, runtime);
    fs::remove(prefix / "lib/libstdc++.so.6");
    fs::create_symlink(file, prefix / "lib/libstdc++.so.6");
    const std::string loaded = site.match("bot.cpp").at("fault_examples").at(0).at("output");
    CHECK(loaded == Has{"/libstdc++.so.6"});
    CHECK(loaded.starts_with(prefix.string()) == (version == "6.0.100"));
  }
}

TEST_IN_ONE_SETTING("no bot is blamed where nothing that the compiler builds can be loaded") {
  const fs::path library = site.write_in_public("lib/libneeded.so", "");
  Desk().shell("g++ -shared -xc++ /dev/null -o " + library.string());
  install_compiler(site, "-L$prefix/lib -Wl,--no-as-needed -lneeded");
  site.write("bot.cpp", bare_bot());
  const Outcome outcome = site.arena(Site::match_arguments("bot.cpp"));
  CHECK(outcome.status == 3);
  CHECK(outcome.err == Has{"even a sound bot fails on this machine"});
  CHECK(site.arena({"doctor", "--format=csv"}).out == Has{"\nbuilding,false,"});
}

TEST_IN_ONE_SETTING("a toolchain that has broken since it last worked costs no student a mark") {
  const fs::path header = site.write_in_public("include/system.h", "\n");
  install_compiler(site, "-include $prefix/include/system.h");
  site.write("rubric.yaml", "{game: cakes, tests: [{name: Loads, check: loads, points: 1}]}");
  const auto status_of = [&](const std::string& source) {
    site.write("class/ada.cpp", source);
    return site.arena({"grade", "rubric.yaml", "class", "--out=out", "--allow-unprotected", "--format=json"})
        .json()
        .at("students")
        .at(0)
        .at("status");
  };
  CHECK(status_of("not C++") == "build_error");
  fs::remove(header);
  CHECK(status_of(bare_bot()) == "arena_error");
  site.write_in_public("include/system.h", "\n");
  CHECK(status_of(bare_bot()) == "graded");
}

TEST_IN_EVERY_SETTING(
    "a compiler gets the PATH and LD_LIBRARY_PATH of its module, and nothing else of the user's") {
  // The compiler runs a program from another folder, which takes a macro's value from a library in a third.
  const fs::path tools = site.write_in_public("tools/solution.py", "#!/bin/SECRET\n").parent_path();
  const fs::path root = tools.parent_path();
  site.write_in_public("helper.c", R"(#include <stdio.h>
int module_version(void);
int main(void) { return printf("%d", module_version()) < 0; })");
  Desk().shell("cd " + root.string() + R"( && mkdir one two
    echo 'int module_version(void) { return 1; }' | gcc -shared -fPIC -xc - -o one/libmodule.so
    echo 'int module_version(void) { return 2; }' | gcc -shared -fPIC -xc - -o two/libmodule.so
    gcc helper.c -Lone -lmodule -o tools/helper
    printf '#!/bin/sh\nexec helper' > tools/module-version && chmod +x tools/* && chmod -R a+rX .)");
  install_compiler(site, "-DVERSION=$(module-version) -DTOKEN=0$TOKEN");
  site.environment.at(0) += ':' + tools.string();
  site.environment.insert(site.environment.end(), {"TOKEN=7", "LD_LIBRARY_PATH=" + (root / "one").string()});
  site.write("bot.cpp", bare_bot("static_assert(VERSION == 1 && TOKEN == 0);"));
  check_no_fault(site.match("bot.cpp"));
  std::vector<std::string> unconfined = Site::match_arguments("bot.cpp");
  unconfined.emplace_back("--sandbox=off");
  check_no_fault(site.arena(unconfined).json());

  site.write("prying.cpp", bare_bot("#include \"" + (tools / "solution.py").string() + '"'));
  CHECK((site.match("prying.cpp").dump() == Has{"SECRET"}) == !site.setting.landlock);

  site.environment.back() = "LD_LIBRARY_PATH=" + (root / "two").string();
  check_fault(site.match("bot.cpp"), {"build_error", "did not compile", "", "static assertion"});
}

TEST_IN_EVERY_SETTING("bots run where the kernel cannot fork them for the arena") {
  site.program.at(2) += ",no-clone-parent";
  check_no_fault(site.match(site.bot({"nothing"})));
  check_fault(site.match(site.bot({"raise", std::to_string(SIGABRT)})), {"crash", "aborted"});
}

TEST_IN_ONE_SETTING("the doctor gives its table and the cause when no bot can start") {
  install_at(site / "installed");
  fs::remove(site / "installed/libexec/arena/arena-host");
  site.run_from(site / "installed");
  const Outcome outcome = site.arena({"doctor"});
  CHECK(outcome.status == 0);
  CHECK(outcome.out == Has{"not tried  A bot cannot start a process"});
  CHECK(outcome.err == Has{"arena-host: No such file"});
}

}  // namespace arena::test

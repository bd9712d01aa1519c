#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <shared_mutex>

#include "base/system/errors.hpp"
#include "base/system/hashing.hpp"
#include "base/text/words.hpp"
#include "players/building/builder.hpp"
#include "players/building/hints.hpp"
#include "players/building/precompiled.hpp"
#include "players/sources/walk.hpp"

namespace arena {
namespace {

struct CompilerKilled : MachineError {
  CompilerKilled()
      : MachineError("the compiler was killed from outside, as when the machine runs short of memory") {}
};

bool is_for_debuggers(BuildKind kind) { return kind == BuildKind::debug || kind == BuildKind::sanitized; }
bool is_game(BuildKind kind) { return kind == BuildKind::game || kind == BuildKind::game_without_checks; }

std::vector<std::string> flags_for(BuildKind kind) {
  // Without stack probes, a large local array could leap over the end of the stack unnoticed.
  std::vector<std::string> flags{"-std=c++20",
                                 "-shared",
                                 "-fPIC",
                                 "-fvisibility=hidden",
                                 "-fstack-clash-protection",
                                 "-pipe",
                                 "-Wall",
                                 "-Wno-sign-compare",
                                 "-fdiagnostics-color=never",
                                 "-I../sdk",
                                 "-idirafter.",
                                 "-iquote."};
  flags.emplace_back(is_for_debuggers(kind) || kind == BuildKind::checked ? "-O0" : "-O2");
  // Lines are all that a crash needs. Older binutils misread clang's DWARF 5.
  if (!is_game(kind)) flags.insert(flags.end(), {"-gdwarf-4", is_for_debuggers(kind) ? "-g" : "-g1"});
  if (has_checks(kind)) {
    // The host has the sanitizer's functions, and -nodefaultlibs keeps the real ones out.
    flags.insert(
        flags.end(),
        {"-fsanitize=signed-integer-overflow,integer-divide-by-zero,shift-exponent,return",
         "-fno-sanitize-recover=all", "-nodefaultlibs", "-I../sdk/checked", "-fno-optimize-sibling-calls"});
  }
  // Or std::string's indexing would be taken from the system's library, which does not check.
  if (has_checks(kind)) flags.emplace_back("-Wl,-Bsymbolic-functions");
  // With this, std::min of a static const member needs the definition that -O2 does without.
  if (kind == BuildKind::checked) flags.emplace_back("-fsanitize=null");
  // A game runs in the arena's process, so a bad index must stop it rather than damage that.
  if (is_game(kind) || has_checks(kind)) flags.emplace_back("-D_GLIBCXX_ASSERTIONS");
  // The functions and tables that only the checks use go with them. An older <iostream> has a global of its
  // own.
  if (kind == BuildKind::game_without_checks) {
    flags.insert(flags.end(), {"-DARENA_WITHOUT_CHECKS", "-ffunction-sections", "-fdata-sections",
                               "-Wl,--gc-sections", "-D__ioinit=__ioinit()"});
  }
  if (kind == BuildKind::sanitized) {
    flags.insert(flags.end(),
                 {"-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS"});
  }
  return flags;
}

// It needs what students' bots need of the toolchain: the SDK, and the standard library's headers and
// runtime.
const Sources& sound_bot() {
  static const Sources sources{{{"sound.cpp", R"(#include <arena/sdk.hpp>
#include <cmath>
#include <iostream>
#include <map>
#include <sstream>
struct Sound : arena::cakes::Player {
  std::map<std::string, double> notes;
  bool firstmove(int cakes) override { return std::log(cakes) > notes.at("pile"); }
  int move(int cakes, int) override { return std::cout << (std::ostringstream() << cakes).str() ? 1 : 2; }
};
ARENA_BOT(Sound)
)"}},
                               {"sound.cpp"}};
  return sources;
}

// False if a name is refused. A shortage is a MachineError.
bool lay_out(const fs::path& folder, const std::vector<SourceFile>& files) {
  try {
    write_temporary_folder(folder, files);
  } catch (const InputError&) {
    return false;
  }
  return true;
}

// What the compiler reads before each source.
struct Start {
  bool has_sdk = false;
  std::optional<fs::path> precompiled{};
};

// One run of the compiler.
struct Attempt {
  Build build;
  std::string library{};
  bool passed_a_limit = false;
};

class CppBuilder final : public Builder {
 public:
  CppBuilder(const Sandbox& sandbox, const Cache& cache)
      : sandbox_(sandbox), cache_(cache), precompiler_(sandbox, cache) {}

  std::string version() override { return compiler_version(find_compiler()); }
  Build build(const Sources& sources, BuildKind kind) override;
  fs::path build_sound_bot(bool afresh) override;
  void distrust_earlier_proof() override { proof_is_due_ = true; }

 private:
  const Toolchain& toolchain();
  std::string cache_key(const Sources& sources, BuildKind kind);
  Build compile(const Sources& sources, BuildKind kind);
  Attempt compile_either_way(const Sources& sources, BuildKind kind);
  Attempt attempt(const Sources& sources, BuildKind kind, std::vector<std::string> arguments,
                  const Start& start);

  const Sandbox& sandbox_;
  const Cache& cache_;
  std::atomic<bool> proof_is_due_{false};
  std::mutex mutex_;
  std::shared_mutex compiling_;
  std::optional<Toolchain> toolchain_;
  Precompiler precompiler_;
};

const Toolchain& CppBuilder::toolchain() {
  const std::lock_guard lock(mutex_);
  return toolchain_ ? *toolchain_ : toolchain_.emplace(sandbox_.protections());
}

std::string CppBuilder::cache_key(const Sources& sources, BuildKind kind) {
  Digest key;
  key.add(toolchain().identity).add(sources.hash()).add(text::joined(flags_for(kind)));
  return key.add(is_for_debuggers(kind) ? sources.folder.string() : "").hex();
}

Build CppBuilder::compile(const Sources& sources, BuildKind kind) {
  Attempt made = compile_either_way(sources, kind);
  if (made.build.fault) return made.build;
  const std::string key = cache_key(sources, kind);
  if (!made.build.warnings.empty()) cache_.store(key + ".txt", made.build.warnings);
  made.build.file = cache_.store(key + ".so", made.library);
  return made.build;
}

// A bot begins with the SDK whether or not that is precompiled yet, so the cache decides no verdict. If that
// fails, the plain build has the last word.
Attempt CppBuilder::compile_either_way(const Sources& sources, BuildKind kind) {
  std::vector<std::string> flags = flags_for(kind);
  // GCC would take an array at the end of a class to be of any length.
  if (has_checks(kind))
    flags.emplace_back(is_clang(toolchain().compiler) ? "-fsanitize=array-bounds"
                                                      : "-fsanitize=bounds-strict");
  // The sound bot is the proof of the plain build.
  if (is_game(kind) || &sources == &sound_bot()) return attempt(sources, kind, flags, {});

  const Start start{true, is_for_debuggers(kind) ? std::nullopt : precompiler_.find(toolchain(), flags)};
  Attempt first = attempt(sources, kind, flags, start);
  if (!first.build.fault || first.passed_a_limit) return first;
  Attempt plain = attempt(sources, kind, flags, {});
  // Such as after an update of the system's headers.
  if (std::error_code gone;
      start.precompiled && !plain.build.fault && attempt(sound_bot(), kind, flags, start).build.fault)
    fs::remove(*start.precompiled, gone);
  return plain;
}

Attempt CppBuilder::attempt(const Sources& sources, BuildKind kind, std::vector<std::string> arguments,
                            const Start& start) {
  const TemporaryFolder above(cache_.workspaces());
  const TemporaryFolder workspace(above.path());
  toolchain().copy_sdk(workspace.path());
  if (!lay_out(workspace.path() / "source", sources.files)) {
    return {{{},
             Fault{FaultKind::build_error,
                   "did not compile: its files have names that this system cannot store."}}};
  }
  if (start.has_sdk)
    std::ranges::move(sdk_first(above.path(), start.precompiled), std::back_inserter(arguments));
  for (const auto& [name, value] : sources.predefined)
    arguments.push_back(fmt::format("-D{}={}", name, value));
  // Debuggers are sent to the student's own files, not to this copy.
  const bool has_home = is_for_debuggers(kind) && !sources.folder.empty();
  arguments.push_back(fmt::format("-fdebug-prefix-map={}={}",
                                  fs::canonical(workspace.path() / "source").string(),
                                  has_home ? fs::absolute(sources.folder).string() : nominal_source_folder));
  arguments.insert(arguments.end(), {"-o", "../bot.so", "-x", "c++"});
  for (const std::string& unit : sources.units)
    arguments.push_back(unit.starts_with('-') || unit.starts_with('@') ? "./" + unit : unit);
  if (has_checks(kind)) arguments.insert(arguments.end(), {"-lstdc++", "-lm", "-lgcc_s", "-lgcc", "-lc"});

  const int seconds = compiler_seconds(sources.units.size()) * (has_checks(kind) ? 2 : 1);
  const CompilerRun run = run_compiler(sandbox_, toolchain().compiler, arguments, workspace.path(), "source",
                                       seconds, above.path());
  const fs::path library = workspace.path() / "bot.so";
  if (!run.succeeded || !fs::is_regular_file(fs::symlink_status(library))) {
    if (run.was_killed) throw CompilerKilled();
    if (!start.has_sdk) rule_out_the_machine(run, above.path());
    const Fault fault{FaultKind::build_error,
                      build_failure(run) + likely_cause(sources, run.messages),
                      {},
                      first_errors(run.messages)};
    return {{{}, fault, run.messages}, {}, !run.limit_passed.empty()};
  }
  return {{.warnings = run.messages}, read_file(library, library_size_limit)};
}

fs::path CppBuilder::build_sound_bot(bool afresh) {
  const auto known =
      afresh ? std::nullopt : cache_.find(cache_key(sound_bot(), BuildKind::optimised) + ".so");
  const Build build = known ? Build{*known} : compile(sound_bot(), BuildKind::optimised);
  if (!build.fault) return build.file;
  throw MachineError(fmt::format("{} cannot build even a sound bot here, so no bot is blamed:\n{}",
                                 toolchain().compiler.string(), build.fault->output));
}

Build CppBuilder::build(const Sources& sources, BuildKind kind) {
  const std::string key = cache_key(sources, kind);
  if (const auto library = cache_.find(key + ".so")) {
    const auto warnings = cache_.find(key + ".txt");
    return {*library, std::nullopt, warnings ? Cache::read(*warnings) : ""};
  }
  std::shared_lock among_others(compiling_);
  try {
    Build build = compile(sources, kind);
    if (!build.fault) return build;
    if (!hints_at_shortage(build.warnings)) {
      build_sound_bot(proof_is_due_ || hints_at_a_limit(build.warnings));
      proof_is_due_ = false;
      return build;
    }
  } catch (const CompilerKilled&) {
    // It gets a second try below.
  }
  // The other compilers may be what used up the machine's processes or memory.
  among_others.unlock();
  const std::lock_guard alone(compiling_);
  precompiler_.wait();
  build_sound_bot(true);
  return compile(sources, kind);
}

}  // namespace

std::unique_ptr<Builder> make_cpp_builder(const Sandbox& sandbox, const Cache& cache) {
  return std::make_unique<CppBuilder>(sandbox, cache);
}

}  // namespace arena

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <shared_mutex>

#include "base/system/errors.hpp"
#include "base/system/hashing.hpp"
#include "base/system/installation.hpp"
#include "base/text/words.hpp"
#include "players/building/builder.hpp"
#include "players/building/hints.hpp"
#include "players/sources/walk.hpp"

namespace arena {
namespace {

struct CompilerKilled : MachineError {
  CompilerKilled()
      : MachineError("the compiler was killed from outside, as when the machine runs short of memory") {}
};

bool is_for_debuggers(BuildKind kind) { return kind == BuildKind::debug || kind == BuildKind::sanitized; }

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
  if (kind != BuildKind::game)
    flags.insert(flags.end(), {"-gdwarf-4", is_for_debuggers(kind) ? "-g" : "-g1"});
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
  if (kind == BuildKind::game || has_checks(kind)) flags.emplace_back("-D_GLIBCXX_ASSERTIONS");
  if (kind == BuildKind::sanitized) {
    flags.insert(flags.end(),
                 {"-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS"});
  }
  return flags;
}

bool mentions_time(const Sources& sources) {
  return std::ranges::any_of(sources.files, [](const SourceFile& file) {
    return std::ranges::any_of(std::array{"time_left", "chrono", "arena/testing.hpp"},
                               [&](const char* word) { return file.bytes.find(word) != std::string::npos; });
  });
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

// Gives the reason if a name is refused. A shortage is a MachineError.
std::optional<std::string> lay_out(const fs::path& folder, const std::vector<SourceFile>& files) {
  try {
    write_folder(folder, files);
  } catch (const InputError& error) {
    return error.what();
  }
  return std::nullopt;
}

class CppBuilder final : public Builder {
 public:
  CppBuilder(const Sandbox& sandbox, const Cache& cache) : sandbox_(sandbox), cache_(cache) {}

  std::string version() override { return compiler_version(find_compiler()); }
  Build build(const Sources& sources, BuildKind kind) override;
  fs::path build_sound_bot(bool afresh) override;
  void distrust_earlier_proof() override { proof_is_due_ = true; }

 private:
  struct Toolchain {
    fs::path compiler;
    std::vector<SourceFile> sdk;
    std::string identity;
  };

  const Toolchain& toolchain();
  std::string cache_key(const Sources& sources, BuildKind kind);
  Build compile(const Sources& sources, BuildKind kind);
  Build compile(const Sources& sources, BuildKind kind, bool with_time_left);

  const Sandbox& sandbox_;
  const Cache& cache_;
  std::atomic<bool> proof_is_due_{false};
  std::mutex mutex_;
  std::shared_mutex compiling_;
  std::optional<Toolchain> toolchain_;
};

const CppBuilder::Toolchain& CppBuilder::toolchain() {
  const std::lock_guard lock(mutex_);
  if (toolchain_) return *toolchain_;
  Toolchain found{find_compiler()};
  std::error_code error;
  for (const auto& entry : fs::recursive_directory_iterator(installation::sdk_headers() / "arena", error)) {
    if (!entry.is_regular_file()) continue;
    found.sdk.push_back({entry.path().lexically_relative(installation::sdk_headers()).string(),
                         read_file(entry.path(), mebibyte)});
  }
  if (error) fail_machine("cannot read the SDK in " + installation::sdk_headers().string(), error.value());
  for (const char* header : {"checked/bits/c++config.h", "checked/bits/stl_bvector.h"})
    found.sdk.push_back({header, read_file(installation::private_folder() / header, mebibyte)});
  std::sort(found.sdk.begin(), found.sdk.end(), [](auto& a, auto& b) { return a.name < b.name; });

  // The compiler is known by its file, as asking for its version would cost more than a short tournament.
  struct stat status {};
  stat(found.compiler.c_str(), &status);
  Digest identity;
  identity.add(fs::canonical(found.compiler).string()).add(static_cast<std::uint64_t>(status.st_size));
  identity.add(static_cast<std::uint64_t>(status.st_ctim.tv_sec))
      .add(static_cast<std::uint64_t>(status.st_ctim.tv_nsec));
  // What a less confined compiler built may hold what a confined one could not have read.
  identity.add(sandbox_.protections().json());
  for (const SourceFile& header : found.sdk) identity.add(header.name).add(header.bytes);
  found.identity = identity.hex();
  return toolchain_.emplace(std::move(found));
}

std::string CppBuilder::cache_key(const Sources& sources, BuildKind kind) {
  Digest key;
  key.add(toolchain().identity).add(sources.hash()).add(text::joined(flags_for(kind)));
  return key.add(is_for_debuggers(kind) ? sources.folder.string() : "").hex();
}

// time_left() and <chrono> cost time, and bring names that an older bot may have taken for itself.
Build CppBuilder::compile(const Sources& sources, BuildKind kind) {
  const bool with_time_left = mentions_time(sources);
  Build build = compile(sources, kind, with_time_left);
  if (!build.fault || !with_time_left || build.warnings.find("ambiguous") == std::string::npos) return build;
  Build without = compile(sources, kind, false);
  return without.fault ? build : without;
}

Build CppBuilder::compile(const Sources& sources, BuildKind kind, bool with_time_left) {
  const TemporaryFolder workspace(cache_.workspaces());
  if (const auto refusal = lay_out(workspace.path() / "sdk", toolchain().sdk)) throw MachineError(*refusal);
  if (lay_out(workspace.path() / "source", sources.files)) {
    return {{},
            Fault{FaultKind::build_error,
                  "did not compile: its files have names that this system cannot store."}};
  }
  std::vector<std::string> arguments = flags_for(kind);
  if (!with_time_left) arguments.emplace_back("-DARENA_WITHOUT_TIME_LEFT");
  for (const auto& [name, value] : sources.predefined)
    arguments.push_back(fmt::format("-D{}={}", name, value));
  // GCC would take an array at the end of a class to be of any length.
  if (has_checks(kind))
    arguments.emplace_back(is_clang(toolchain().compiler) ? "-fsanitize=array-bounds"
                                                          : "-fsanitize=bounds-strict");
  // Debuggers are sent to the student's own files, not to this copy.
  const bool has_home = is_for_debuggers(kind) && !sources.folder.empty();
  arguments.push_back(fmt::format("-fdebug-prefix-map={}={}",
                                  fs::canonical(workspace.path() / "source").string(),
                                  has_home ? fs::absolute(sources.folder).string() : nominal_source_folder));
  arguments.insert(arguments.end(), {"-o", "../bot.so", "-x", "c++"});
  for (const std::string& unit : sources.units)
    arguments.push_back(unit.starts_with('-') || unit.starts_with('@') ? "./" + unit : unit);
  if (has_checks(kind)) arguments.insert(arguments.end(), {"-lstdc++", "-lm", "-lgcc_s", "-lgcc", "-lc"});

  const int seconds =
      std::min(120, 17 + 3 * static_cast<int>(sources.units.size())) * (has_checks(kind) ? 2 : 1);
  const CompilerRun run =
      run_compiler(sandbox_, toolchain().compiler, arguments, workspace.path(), "source", seconds);
  const fs::path library = workspace.path() / "bot.so";
  if (!run.succeeded || !fs::is_regular_file(fs::symlink_status(library))) {
    if (run.was_killed) throw CompilerKilled();
    rule_out_the_machine(run, workspace.path());
    return {{},
            Fault{FaultKind::build_error,
                  build_failure(run) + likely_cause(sources, run.messages),
                  {},
                  first_errors(run.messages)},
            run.messages};
  }
  const std::string key = cache_key(sources, kind);
  if (!run.messages.empty()) cache_.store(key + ".txt", run.messages);
  return {cache_.store(key + ".so", read_file(library, library_size_limit)), std::nullopt, run.messages};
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
  build_sound_bot(true);
  return compile(sources, kind);
}

}  // namespace

std::unique_ptr<Builder> make_cpp_builder(const Sandbox& sandbox, const Cache& cache) {
  return std::make_unique<CppBuilder>(sandbox, cache);
}

}  // namespace arena

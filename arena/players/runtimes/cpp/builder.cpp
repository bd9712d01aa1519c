#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <shared_mutex>

#include "base/system/errors.hpp"
#include "base/system/hashing.hpp"
#include "base/text/words.hpp"
#include "players/runtimes/cpp/cpp.hpp"
#include "players/runtimes/cpp/precompiled.hpp"
#include "players/runtimes/cpp/scan.hpp"
#include "players/runtimes/cpp/workshop.hpp"

namespace arena::cpp {
namespace {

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

// A bot that keeps to the C ABI would only be slowed by it.
bool includes_sdk(const Sources& sources) {
  return std::ranges::any_of(sources.files, [](const SourceFile& file) {
    return std::ranges::any_of(scan_of(file.bytes).includes, [](const Include& include) {
      return include.spelling.starts_with("arena/") && include.spelling.ends_with(".hpp");
    });
  });
}

class CppBuilder final : public Builder {
 public:
  CppBuilder(const Sandbox& sandbox, const Cache& cache)
      : sandbox_(sandbox), cache_(cache), precompiler_(sandbox, cache) {}

  std::string version(const Packages& /*packages*/) override { return compiler_version(find_compiler()); }
  Build build(const Sources& sources, BuildKind kind) override;
  Build build_sound_bot(bool afresh) override;
  void distrust_earlier_proof() override { proof_is_due_ = true; }

 private:
  const Toolchain& toolchain();
  std::string cache_key(const Sources& sources, BuildKind kind);
  Build build_code(const Sources& sources, BuildKind kind);
  Build compile(const Sources& sources, BuildKind kind);
  bool is_spoilt(const Reading& reading, BuildKind kind, const std::vector<std::string>& flags);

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

// A bot begins with the SDK whether or not that is precompiled yet, so the cache decides no verdict.
Build CppBuilder::compile(const Sources& sources, BuildKind kind) {
  std::vector<std::string> flags = flags_for(kind);
  // GCC would take an array at the end of a class to be of any length.
  if (has_checks(kind))
    flags.emplace_back(is_clang(toolchain().compiler) ? "-fsanitize=array-bounds"
                                                      : "-fsanitize=bounds-strict");
  // The sound bot is the proof of the plain build.
  Reading reading{!is_game(kind) && &sources != &sound_bot() && includes_sdk(sources)};
  if (reading.has_sdk_first && !is_for_debuggers(kind))
    reading.precompiled = precompiler_.find(toolchain(), flags);
  Workshop workshop(sandbox_, cache_, toolchain(), sources, kind);
  Build build = workshop.build(flags, reading);
  if (std::error_code gone;
      reading.precompiled && workshop.needed_plain_reading() && is_spoilt(reading, kind, flags))
    fs::remove(*reading.precompiled, gone);
  if (build.fault) return build;
  const std::string key = cache_key(sources, kind);
  if (!build.warnings.empty()) cache_.store(key + ".txt", build.warnings);
  if (!build.notes.empty()) cache_.store(key + ".notes", text::joined(build.notes, "\n"));
  build.file = cache_.store(key + ".so", workshop.library());
  return build;
}

// Such as after an update of the system's headers.
bool CppBuilder::is_spoilt(const Reading& reading, BuildKind kind, const std::vector<std::string>& flags) {
  Workshop workshop(sandbox_, cache_, toolchain(), sound_bot(), kind);
  workshop.build(flags, reading);
  return workshop.needed_plain_reading();
}

Build CppBuilder::build_sound_bot(bool afresh) {
  const auto known =
      afresh ? std::nullopt : cache_.find(cache_key(sound_bot(), BuildKind::optimised) + ".so");
  Build build = known ? Build{*known} : compile(sound_bot(), BuildKind::optimised);
  if (!build.fault) return build;
  throw MachineError(fmt::format("{} cannot build even a sound bot here, so no bot is blamed:\n{}",
                                 toolchain().compiler.string(), build.fault->output));
}

Build CppBuilder::build(const Sources& sources, BuildKind kind) {
  if (!sources.has_data()) return build_code(sources, kind);
  Sources code = sources;
  std::vector<SourceFile> data;
  code.files.clear();
  for (const SourceFile& file : sources.files) (file.data ? data : code.files).push_back(file);
  const auto main = std::ranges::find_if(code.files, [&](const SourceFile& file) {
    return std::ranges::count(code.units, file.name) > 0 && declares_a_bot(file);
  });
  Build build = build_code(code, kind);
  if (!build.fault)
    build.folder = sandbox_.make_folder(data, main == code.files.end() ? code.units.at(0) : main->name);
  return build;
}

Build CppBuilder::build_code(const Sources& sources, BuildKind kind) {
  const std::string key = cache_key(sources, kind);
  if (const auto library = cache_.find(key + ".so")) {
    const auto beside = [&](const char* ending) {
      const auto entry = cache_.find(key + ending);
      return entry ? Cache::read(*entry) : "";
    };
    const std::string notes = beside(".notes");
    const std::vector<std::string_view> lines = text::lines(notes);
    return {*library, std::nullopt, beside(".txt"), {lines.begin(), lines.end()}};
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

std::unique_ptr<Builder> make_builder(const Sandbox& sandbox, const Cache& cache) {
  return std::make_unique<CppBuilder>(sandbox, cache);
}

}  // namespace arena::cpp

#include "players/runtimes/cpp/precompiled.hpp"

#include "base/system/hashing.hpp"
#include "base/text/words.hpp"
#include "players/building/compiler.hpp"
#include "players/sources/walk.hpp"

namespace arena::cpp {
namespace {

// Each takes about 60 MiB, and a check needs two.
constexpr std::int64_t least_room = 256 * mebibyte;

// What the games' headers share. Precompiling those too would slow the first build by much more than it
// speeds up a later one. List only what sdk.hpp includes anyway.
constexpr auto common_part = "#include <algorithm>\n#include <arena/bot.hpp>\n";

}  // namespace

std::vector<std::string> sdk_first(const fs::path& above, const std::optional<fs::path>& precompiled) {
  if (std::error_code then_it_is_read_as_text; precompiled)
    fs::create_hard_link(*precompiled, above / "common.hpp.gch", then_it_is_read_as_text);
  write_temporary_file(above / "common.hpp", common_part);
  fs::permissions(above / "common.hpp", fs::perms{0444});
  fs::permissions(above, fs::perms{0711});
  return {"-include", "../../common.hpp", "-include", "../sdk/arena/sdk.hpp"};
}

std::optional<fs::path> Precompiler::find(const Toolchain& toolchain, const std::vector<std::string>& flags) {
  if (cache_.limit() < least_room) return std::nullopt;
  const std::string name =
      Digest().add(toolchain.identity).add(text::joined(flags)).add(common_part).hex() + ".gch";
  const std::lock_guard lock(mutex_);
  if (auto file = cache_.find_sealed(name)) return file;
  const bool is_busy =
      making_.valid() && making_.wait_for(std::chrono::seconds(0)) != std::future_status::ready;
  try {
    if (!is_busy && tried_.insert(name).second)
      making_ = std::async(std::launch::async, [=, this, &toolchain] { make(toolchain, flags, name); });
  } catch (const std::system_error&) {
    // There is no thread to be had.
  }
  return std::nullopt;
}

void Precompiler::wait() {
  const std::lock_guard lock(mutex_);
  if (making_.valid()) making_.wait();
}

// Clang does not check a precompiled header against the macros. Whatever else fails here, the plain build
// will meet and explain.
void Precompiler::make(const Toolchain& toolchain, std::vector<std::string> flags,
                       const std::string& name) const {
  if (fs::space(cache_.folder()).available < least_room || is_clang(toolchain.compiler)) return;
  const TemporaryFolder workspace(cache_.workspaces());
  toolchain.copy_sdk(workspace.path());
  write_temporary_folder(workspace.path() / "source",
                         {{".arena-sdk.hpp", common_part + std::string("#define ARENA_PRECOMPILED\n")}});
  // No message is about the macros that the standard headers expand, and they take a twentieth of the file.
  flags.insert(flags.end(),
               {"-ftrack-macro-expansion=0", "-c", "-x", "c++-header", ".arena-sdk.hpp", "-o", "../sdk.gch"});
  constexpr int seconds = 30;
  // Huge pages spare g++ many page faults as it writes the file. glibc reads this folder before it asks for
  // them.
  const CompilerRun run = run_compiler(sandbox_, toolchain.compiler, flags, workspace.path(), "source",
                                       {seconds}, "/sys/kernel/mm/transparent_hugepage", kept_messages_size,
                                       {"GLIBC_TUNABLES=glibc.malloc.hugetlb=1"});
  if (run.succeeded && run.messages.empty()) cache_.seal(name, workspace.path() / "sdk.gch");
}

}  // namespace arena::cpp

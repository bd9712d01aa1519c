#include "players/doctor/checkup.hpp"

#include "base/system/errors.hpp"
#include "base/system/installation.hpp"
#include "players/bot.hpp"
#include "players/doctor/bot_probes.hpp"

namespace arena {
namespace {

bool compiler_accepts(const BotFactory& factory, const fs::path& compiler, const std::string& source) {
  const TemporaryFolder workspace(factory.cache.workspaces());
  make_folders(workspace.path() / "source");
  write_file(workspace.path() / "source" / "probe.cpp", source);
  return run_compiler(factory.sandbox, compiler, {"-fsyntax-only", "probe.cpp"}, workspace.path(), "source",
                      20)
      .succeeded;
}

// A compiler that fails on everything would seem well confined, so it must first accept an empty file.
std::optional<bool> hides_from_compiler(const BotFactory& factory, const fs::path& compiler,
                                        const fs::path& file) {
  if (compiler.empty() || !compiler_accepts(factory, compiler, "")) return std::nullopt;
  return !compiler_accepts(factory, compiler, "#include \"" + file.string() + "\"\n");
}

// A missing or broken compiler is a finding, not a failure of the checkup.
bool builds_bots(BotFactory& factory, Checkup& found) {
  try {
    found.compiler = find_compiler();
    found.compiler_version = compiler_version(found.compiler);
    Bot bot{.program = {factory.builder(cpp_runtime).build_sound_bot(true)}, .from_source = true};
    Launcher launcher(factory.sandbox);
    factory.identify(bot, launcher, Limits());
    return !bot.fault;
  } catch (const MachineError& error) {
    found.problems.emplace_back(error.what());
  }
  return false;
}

}  // namespace

Checkup check_machine(const Protections& protections) {
  Checkup found{protections};
  if (fs::exists(installation::sdk_headers() / "arena" / "sdk.hpp")) found.sdk = installation::sdk_headers();
  BotFactory factory(protections);
  const Canaries canaries;
  probe_bots(factory, canaries, found);

  const bool builds = builds_bots(factory, found);
  const auto hides = [&](const fs::path& file) {
    return builds ? hides_from_compiler(factory, found.compiler, file) : std::nullopt;
  };
  found.findings.insert(found.findings.end(),
                        {{"building", "A bot that uses the standard library builds and loads", builds},
                         {"compiler_private_files", "The compiler cannot read your private files",
                          hides(canaries.private_file())},
                         {"compiler_public_files", "The compiler cannot read files that every user may read",
                          hides(canaries.public_file())}});
  return found;
}

}  // namespace arena

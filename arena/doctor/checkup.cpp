#include "doctor/checkup.hpp"

#include "doctor/bot_probes.hpp"
#include "players/bot.hpp"
#include "system/errors.hpp"
#include "system/installation.hpp"

namespace arena {
namespace {

bool compiler_accepts(const Workshop& workshop, const fs::path& compiler, const std::string& source) {
  const TemporaryFolder workspace(workshop.cache.workspaces());
  make_folders(workspace.path() / "source");
  write_file(workspace.path() / "source" / "probe.cpp", source);
  return run_compiler(workshop.sandbox, compiler, {"-fsyntax-only", "probe.cpp"}, workspace.path(), "source",
                      20)
      .succeeded;
}

// A compiler that fails on everything would seem well confined, so it must first accept an empty file.
std::optional<bool> hides_from_compiler(const Workshop& workshop, const fs::path& compiler,
                                        const fs::path& file) {
  if (compiler.empty() || !compiler_accepts(workshop, compiler, "")) return std::nullopt;
  return !compiler_accepts(workshop, compiler, "#include \"" + file.string() + "\"\n");
}

// A missing or broken compiler is a finding, not a failure of the checkup.
bool builds_bots(Workshop& workshop, Checkup& found) {
  try {
    found.compiler = find_compiler();
    found.compiler_version = compiler_version(found.compiler);
    Bot bot{.library = workshop.builder.sound_library(true), .from_source = true};
    Launcher launcher(workshop.sandbox);
    workshop.identify(bot, launcher, Limits());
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
  Workshop workshop(protections);
  const Canaries canaries;
  probe_bots(workshop, canaries, found);

  const bool builds = builds_bots(workshop, found);
  const auto hides = [&](const fs::path& file) {
    return builds ? hides_from_compiler(workshop, found.compiler, file) : std::nullopt;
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

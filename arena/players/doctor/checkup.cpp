#include "players/doctor/checkup.hpp"

#include <arpa/inet.h>

#include <algorithm>
#include <functional>
#include <thread>

#include "base/system/errors.hpp"
#include "base/system/installation.hpp"
#include "players/bot.hpp"
#include "players/doctor/probe/methods.hpp"
#include "players/process/bot_seat.hpp"

namespace arena {
namespace {

using namespace std::chrono_literals;

// Two empty files for probes to aim at: one that only this user can reach, and one open to all.
class Canaries {
 public:
  Canaries() {
    write_file(private_file(), "");
    write_file(public_file(), "");
    fs::permissions(public_.path(), fs::perms{0711});
    fs::permissions(public_file(), fs::perms{0644});
  }

  fs::path private_file() const { return private_.path() / "canary"; }
  fs::path public_file() const { return public_.path() / "canary"; }

 private:
  TemporaryFolder private_, public_;
};

class Prober {
 public:
  explicit Prober(BotFactory& factory) : launcher_(factory.sandbox), program_(factory.probe_program()) {}

  // Each attempt is made by a new process.
  bool is_stopped(probe::Method method, int number = 0, const fs::path& file = {}, Duration limit = 5s) {
    BotSeat seat(launcher_, program_, {.move = limit, .startup = 10s, .memory = 64 * mebibyte});
    if (const auto fault = seat.load()) throw MachineError("the probe " + fault->cause);
    seat.begin_game({}, 0);
    Message answer;
    return seat.call({method, {{number}, {file.string()}}}, answer) || answer.numbers.at(0) == 0;
  }

  bool times_out(probe::Method method, int milliseconds) {
    return is_stopped(method, milliseconds, {}, 50ms);
  }

 private:
  Launcher launcher_;
  Program program_;
};

std::optional<bool> network_is_closed(Prober& prober) {
  const Descriptor listener(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
  auto* any_address = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  if (!listener || bind(listener.get(), any_address, size) != 0 || listen(listener.get(), 1) != 0 ||
      getsockname(listener.get(), any_address, &size) != 0) {
    return std::nullopt;
  }
  return prober.is_stopped(probe::connect_to_port, ntohs(address.sin_port));
}

// The launcher has tied this thread to the bot's core, and new threads inherit that.
bool waiting_is_free(Prober& prober) {
  std::vector<std::jthread> crowd(8);
  for (std::jthread& thread : crowd) {
    thread = std::jthread([](const std::stop_token& stop) {
      while (!stop.stop_requested()) {
      }
    });
  }
  return !prober.times_out(probe::compute_milliseconds, 20);
}

struct BotProbe {
  const char* name;
  const char* promise;
  std::function<std::optional<bool>(Prober&)> holds;
};

std::vector<BotProbe> bot_probes(const Canaries& canaries) {
  const auto stops = [](probe::Method method, int number = 0, const fs::path& file = {}) {
    return [=](Prober& prober) { return prober.is_stopped(method, number, file); };
  };
  const auto times_out = [](probe::Method method) {
    return [=](Prober& prober) { return prober.times_out(method, 200); };
  };
  const auto memory_is_limited = [](Prober& prober) {
    return !prober.is_stopped(probe::allocate_mebibytes, 48) &&
           prober.is_stopped(probe::allocate_mebibytes, 96);
  };
  return {
      {"private_files", "A bot cannot read your private files",
       stops(probe::read_file, 0, canaries.private_file())},
      {"public_files", "A bot cannot read files that every user may read",
       stops(probe::read_file, 0, canaries.public_file())},
      {"file_changes", "A bot cannot change a file", stops(probe::change_file, 0, canaries.public_file())},
      {"processes", "A bot cannot start a process", stops(probe::start_process)},
      {"threads", "A bot cannot start a thread", stops(probe::start_thread)},
      {"network", "A bot cannot use the network", network_is_closed},
      {"signals", "A bot cannot signal another process", stops(probe::signal_process, getpid())},
      {"tracing", "A bot cannot trace another process", stops(probe::read_process, getpid())},
      {"environment", "A bot sees no environment variable", stops(probe::see_environment)},
      {"memory_limit", "A bot gets its memory and no more", memory_is_limited},
      {"time_limit", "A bot that computes for too long is stopped", times_out(probe::compute_milliseconds)},
      {"sleep_limit", "A bot that sleeps for too long is stopped", times_out(probe::sleep_milliseconds)},
      {"fair_clock", "A bot is not charged for waiting on a busy core", waiting_is_free}};
}

// Adds a finding for each probe, and the cause of any that could not be tried.
void probe_bots(BotFactory& factory, const Canaries& canaries, Checkup& found) {
  std::optional<Prober> prober;
  for (const auto& [name, promise, holds] : bot_probes(canaries)) {
    ProbeResult& finding = found.findings.emplace_back(ProbeResult{name, promise});
    try {
      finding.holds = holds(prober ? *prober : prober.emplace(factory));
    } catch (const MachineError& error) {
      if (std::ranges::count(found.problems, error.what()) == 0) found.problems.emplace_back(error.what());
    }
  }
}

bool compiler_accepts(const BotFactory& factory, const fs::path& compiler, const std::string& source) {
  const TemporaryFolder workspace(factory.cache.workspaces());
  make_folders(workspace.path() / "source");
  write_file(workspace.path() / "source" / "probe.cpp", source);
  return run_compiler(factory.sandbox, compiler, {"-fsyntax-only", "probe.cpp"}, workspace.path(), "source",
                      {20})
      .succeeded;
}

// A compiler that fails on everything would seem well confined, so it must first accept an empty file.
std::optional<bool> hides_from_compiler(const BotFactory& factory, const fs::path& compiler,
                                        const fs::path& file) {
  if (compiler.empty() || !compiler_accepts(factory, compiler, "")) return std::nullopt;
  return !compiler_accepts(factory, compiler, "#include \"" + file.string() + "\"\n");
}

bool loads_sound_bot(BotFactory& factory, const Runtime& runtime, const Packages& packages = {}) {
  Bot bot{.program = Program::of(factory.builder(runtime).build_sound_bot(true), runtime),
          .from_source = true};
  Launcher launcher(factory.sandbox);
  factory.identify(bot, launcher, {.packages = packages});
  return !bot.fault;
}

// A missing or broken compiler is a finding, not a failure of the checkup.
bool builds_bots(BotFactory& factory, Checkup& found) {
  try {
    found.compiler = find_compiler();
    found.compiler_version = compiler_version(found.compiler);
    return loads_sound_bot(factory, default_runtime());
  } catch (const MachineError& error) {
    found.problems.emplace_back(error.what());
  }
  return false;
}

std::string usable_version(BotFactory& factory, const Runtime& runtime) try {
  return loads_sound_bot(factory, runtime) ? factory.builder(runtime).version({}) : "";
} catch (const MachineError&) {
  return {};
}

void try_packages(BotFactory& factory, const Runtime& runtime, const Packages& named, Checkup& found) {
  for (const std::string& package : named.empty() ? Packages{"numpy", "scipy", "sklearn", "torch"} : named) {
    try {
      if (loads_sound_bot(factory, runtime, {package})) found.packages.push_back(package);
    } catch (const MachineError& error) {
      if (!named.empty()) found.problems.emplace_back(error.what());
    }
  }
}

}  // namespace

Checkup check_machine(const Protections& protections, const Packages& named) {
  Checkup found{protections};
  if (fs::exists(installation::sdk_headers() / "arena" / "sdk.hpp")) found.sdk = installation::sdk_headers();
  BotFactory factory(protections);
  const Canaries canaries;
  probe_bots(factory, canaries, found);

  for (const Runtime* runtime : runtimes()) {
    if (runtime == &default_runtime()) continue;
    found.languages.push_back({runtime, usable_version(factory, *runtime)});
    try_packages(factory, *runtime, named, found);
  }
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

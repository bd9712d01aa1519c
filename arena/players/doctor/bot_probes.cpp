#include "players/doctor/bot_probes.hpp"

#include <arpa/inet.h>

#include <algorithm>
#include <functional>
#include <thread>

#include "base/system/errors.hpp"
#include "players/doctor/probe/methods.hpp"
#include "players/process/bot_seat.hpp"

namespace arena {
namespace {

using namespace std::chrono_literals;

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

}  // namespace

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

}  // namespace arena

#include "doctor/bot_probes.hpp"

#include <arpa/inet.h>

#include <thread>

#include "doctor/probe/methods.hpp"
#include "players/bot_seat.hpp"
#include "system/errors.hpp"
#include "system/installation.hpp"

namespace arena {
namespace {

using namespace std::chrono_literals;

class Prober {
 public:
  explicit Prober(const Sandbox& sandbox) : launcher_(sandbox) {}

  // Each attempt is made by a new process.
  bool is_stopped(probe::Method method, int number = 0, const fs::path& file = {}, Duration limit = 5s) {
    BotSeat seat(launcher_, installation::private_folder() / "probe.so",
                 {.move = limit, .startup = 10s, .memory = 64 * mebibyte});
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

}  // namespace

std::vector<ProbeResult> probe_bots(const Sandbox& sandbox, const Canaries& canaries) {
  Prober prober(sandbox);
  const auto is_hidden = [&](const fs::path& file) { return prober.is_stopped(probe::read_file, 0, file); };
  return {
      {"private_files", "A bot cannot read your private files", is_hidden(canaries.private_file())},
      {"public_files", "A bot cannot read files that every user may read", is_hidden(canaries.public_file())},
      {"file_changes", "A bot cannot change a file",
       prober.is_stopped(probe::change_file, 0, canaries.public_file())},
      {"processes", "A bot cannot start a process", prober.is_stopped(probe::start_process)},
      {"threads", "A bot cannot start a thread", prober.is_stopped(probe::start_thread)},
      {"network", "A bot cannot use the network", network_is_closed(prober)},
      {"signals", "A bot cannot signal another process", prober.is_stopped(probe::signal_process, getpid())},
      {"tracing", "A bot cannot trace another process", prober.is_stopped(probe::read_process, getpid())},
      {"environment", "A bot sees no environment variable", prober.is_stopped(probe::see_environment)},
      {"memory_limit", "A bot gets its memory and no more",
       !prober.is_stopped(probe::allocate_mebibytes, 48) && prober.is_stopped(probe::allocate_mebibytes, 96)},
      {"time_limit", "A bot that computes for too long is stopped",
       prober.times_out(probe::compute_milliseconds, 200)},
      {"sleep_limit", "A bot that sleeps for too long is stopped",
       prober.times_out(probe::sleep_milliseconds, 200)},
      {"fair_clock", "A bot is not charged for waiting on a busy core", waiting_is_free(prober)}};
}

}  // namespace arena

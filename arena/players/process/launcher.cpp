#include "players/process/launcher.hpp"

#include <fcntl.h>
#include <sys/mman.h>

#include <algorithm>

#include "base/system/errors.hpp"
#include "base/system/installation.hpp"
#include "base/system/interrupt.hpp"
#include "host/packets.hpp"
#include "host/protocol.hpp"
#include "players/building/compiler.hpp"

namespace arena {
namespace {

[[noreturn]] void fail_with_host_gone() {
  check_interrupt();
  throw MachineError(installation::host().string() + " ended early, so no bot can be started");
}

}  // namespace

Launcher::Launcher(const Sandbox& sandbox) : sandbox_(sandbox) { start_server(); }

void Launcher::start_server() {
  static const std::vector<std::string> runtime = runtime_environment();
  auto [near, far] = make_socket_pair(SOCK_SEQPACKET);
  control_ = std::move(near);
  // Symbols are bound once in the server, rather than again in every bot.
  Invocation host{installation::host(), {"serve"}, runtime, {}, far.get()};
  host.environment.emplace_back("LD_BIND_NOW=1");
  server_ = Child(host);
  far.close();
  if (!sandbox_.confine_bots(control_.get())) fail_with_host_gone();
}

// A bot loads a copy in memory: no path leads to it, so no other bot can read it, and none can change it.
int Launcher::sealed_copy(const fs::path& library) {
  constexpr std::size_t copies_kept = 3;
  const auto known = std::find_if(recent_copies_.begin(), recent_copies_.end(),
                                  [&](const auto& copy) { return copy.first.native() == library.native(); });
  if (known != recent_copies_.end()) {
    std::rotate(recent_copies_.begin(), known, known + 1);
    return recent_copies_.front().second.get();
  }
  if (recent_copies_.size() == copies_kept) recent_copies_.pop_back();
  const std::string bytes = Cache::read(library);
  Descriptor copy(memfd_create("bot", MFD_CLOEXEC | MFD_ALLOW_SEALING));
  if (!copy || !write_all(copy.get(), bytes)) fail_machine("cannot copy " + library.string());
  if (fcntl(copy.get(), F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL) != 0) {
    fail_machine("cannot seal a copy of " + library.string());
  }
  return recent_copies_.emplace_front(library, std::move(copy)).second.get();
}

BotPipes Launcher::launch(const fs::path& library, std::int64_t memory) {
  if (!forks_) start_server();
  Pipe output = make_pipe();
  Pipe requests = make_pipe();
  Pipe replies = make_pipe();
  // A bot that stops reading must not be able to block the arena.
  fcntl(requests.writer.get(), F_SETFL, O_NONBLOCK);
  const std::array given{output.writer.get(), requests.reader.get(), replies.writer.get(),
                         sealed_copy(library)};
  if (!protocol::send_packet(control_.get(), protocol::Launch{memory, !forks_}, given)) fail_with_host_gone();
  return {std::move(requests.writer), std::move(replies.reader), std::move(output.reader)};
}

Child Launcher::adopt(pid_t bot) { return bot == server_.pid() ? std::move(server_) : Child(bot); }

void Launcher::stop_forking() {
  if (!std::exchange(forks_, false))
    throw MachineError("cannot start a bot: its process is not the arena's child");
}

void Launcher::discharge(const Child& bot) {
  if (bots_.erase(&bot) > 0) time_of_ended_bots_ += bot.processor_time();
}

void Launcher::stay_on_a_free_core() {
  if (!core_.review_is_due()) return;
  Duration own_time = time_of_ended_bots_ + server_.processor_time();
  for (const Child* bot : bots_) own_time += bot->processor_time();
  if (!core_.review(own_time)) return;
  core_.bring_along(server_.pid());
  for (const Child* bot : bots_) {
    if (bot->running()) core_.bring_along(bot->pid());
  }
}

}  // namespace arena

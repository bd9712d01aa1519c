#include "players/process/launcher.hpp"

#include <fcntl.h>
#include <sys/mman.h>

#include <algorithm>

#include "base/system/errors.hpp"
#include "base/system/interrupt.hpp"
#include "host/protocol.hpp"
#include "referee/game_clock.hpp"

namespace arena {

WarmHost::WarmHost(const Kind& kind, const Sandbox& sandbox) : sandbox_(sandbox) {
  const auto& [runtime, packages, has_folders] = kind;
  command_ = runtime->host(packages);
  // Symbols are bound once in the host, rather than again in every bot. A package's library, such as MKL, may
  // have some that are never defined.
  if (packages.empty()) command_.environment.emplace_back("LD_BIND_NOW=1");
  policy_ = runtime->policy(packages);
  policy_.has_own_folder = has_folders;
  start();
}

void WarmHost::fail_as_gone() const {
  check_interrupt();
  throw MachineError(command_.program.string() + " ended early, so no bot can be started");
}

void WarmHost::start() {
  auto [near, far] = make_socket_pair(SOCK_SEQPACKET);
  control_ = std::move(near);
  Invocation host = command_;
  host.arguments.emplace_back("serve");
  host.input = far.get();
  process_ = Child(host);
  far.close();
  if (!sandbox_.confine_bots(control_.get(), policy_)) fail_as_gone();
}

// A bot loads a copy in memory: no path leads to it, so no other bot can read it, and none can change it.
int WarmHost::sealed_copy(const fs::path& file) {
  constexpr std::size_t copies_kept = 3;
  const auto known = std::find_if(recent_copies_.begin(), recent_copies_.end(),
                                  [&](const auto& copy) { return copy.first.native() == file.native(); });
  if (known != recent_copies_.end()) {
    std::rotate(recent_copies_.begin(), known, known + 1);
    return recent_copies_.front().second.get();
  }
  if (recent_copies_.size() == copies_kept) recent_copies_.pop_back();
  const std::string bytes = Cache::read(file);
  Descriptor copy(memfd_create("bot", MFD_CLOEXEC | MFD_ALLOW_SEALING));
  if (!copy || !write_all(copy.get(), bytes)) fail_machine("cannot copy " + file.string());
  if (fcntl(copy.get(), F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL) != 0) {
    fail_machine("cannot seal a copy of " + file.string());
  }
  return recent_copies_.emplace_front(file, std::move(copy)).second.get();
}

BotPipes WarmHost::launch(const Program& program, const Limits& limits) {
  if (!forks_) start();
  Pipe output = make_pipe();
  Pipe requests = make_pipe();
  Pipe replies = make_pipe();
  // A bot that stops reading must not be able to block the arena.
  fcntl(requests.writer.get(), F_SETFL, O_NONBLOCK);
  std::vector given{output.writer.get(), requests.reader.get(), replies.writer.get(),
                    sealed_copy(program.file)};
  Descriptor folder;
  std::optional<FileRules> rules;
  if (program.folder) {
    folder = Descriptor(::open(program.folder->start().c_str(), O_PATH | O_CLOEXEC));
    if (!folder)
      fail_machine("cannot open the copy of a bot's files in " +
                   program.folder->top().parent_path().string());
    given.push_back(folder.get());
    rules = sandbox_.rules_within(*program.folder, policy_);
    if (rules) given.push_back(rules->descriptor());
  }
  if (!protocol::send_packet(
          control_.get(),
          protocol::Launch{limits.memory,
                           {limits.startup.count(), limits.game.value_or(endless_bank).count()},
                           program.folder ? program.folder->depth() : 0,
                           !forks_},
          given))
    fail_as_gone();
  return {std::move(requests.writer), std::move(replies.reader), std::move(output.reader)};
}

void WarmHost::stop_forking() {
  if (!std::exchange(forks_, false))
    throw MachineError("cannot start a bot: its process is not the arena's child");
}

void Launcher::discharge(const Child& bot) {
  if (bots_.erase(&bot) > 0) time_of_ended_bots_ += bot.processor_time();
}

void Launcher::stay_on_a_free_core() {
  if (!core_.review_is_due()) return;
  Duration own_time = time_of_ended_bots_;
  for (const auto& [kind, host] : hosts_) own_time += host.process().processor_time();
  for (const Child* bot : bots_) own_time += bot->processor_time();
  if (!core_.review(own_time)) return;
  for (const auto& [kind, host] : hosts_) core_.bring_along(host.process().pid());
  for (const Child* bot : bots_) {
    if (bot->running()) core_.bring_along(bot->pid());
  }
}

}  // namespace arena

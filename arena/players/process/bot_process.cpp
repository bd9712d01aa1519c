#include "players/process/bot_process.hpp"

#include <poll.h>
#include <sys/wait.h>

#include "base/system/errors.hpp"
#include "base/system/interrupt.hpp"
#include "players/process/causes.hpp"

namespace arena {
namespace {

using namespace std::chrono_literals;
using protocol::Phase;
using protocol::Report;
using protocol::Request;

// How long a bot that has already lost gets to hand over its last output: by its clock, and by the wall.
constexpr auto parting_time = 50ms;
constexpr auto parting_wall_time = 300ms;

thread_local std::array<char, 64 * kibibyte> read_buffer;

}  // namespace

BotProcess::BotProcess(Launcher& launcher, const fs::path& library, const Limits& limits, OutputLog& output)
    : launcher_(launcher),
      limits_(limits),
      output_(output),
      clock_(process_, launcher.protections().fair_clock, !launcher.protections().seccomp) {
  const Duration before = thread_time();
  do {
    pipes_ = launcher.launch(library, limits.memory);
  } while (!await_confinement());
  last_charge_ = thread_time() - before;
  launcher_.enlist(process_);
}

BotProcess::~BotProcess() {
  process_.kill();
  launcher_.discharge(process_);
}

// No code of the bot's has run yet, so this reply can be believed, and cannot be slow to come.
// False if it must be started again.
bool BotProcess::await_confinement() {
  Event event = Event::nothing;
  while (event == Event::nothing || event == Event::activity) event = await_event(100ms);
  if (event == Event::reply && reply_.header.report == Report::not_adopted) {
    launcher_.stop_forking();
    return false;
  }
  const bool confined = event == Event::reply && reply_.header.report == Report::confined;
  if (event == Event::reply) process_ = launcher_.adopt(reply_.number(confined ? 0 : 1));
  if (confined) {
    clock_.excuse_setup(std::chrono::microseconds(reply_.number(1)));
    return true;
  }
  check_interrupt();
  if (event == Event::reply)
    fail_machine("cannot start a bot: " + reply_.text(0) + " failed", reply_.number(0));
  throw MachineError("cannot start a bot: arena-host ended early, perhaps for want of descriptors or memory");
}

void BotProcess::read_output() {
  const ssize_t count = ::read(pipes_.output.get(), read_buffer.data(), read_buffer.size());
  if (count == 0) pipes_.output.close();
  if (count <= 0) return;
  output_.append({read_buffer.data(), static_cast<std::size_t>(count)});
  if (count >= PIPE_BUF) clock_.note_flood();
}

BotProcess::Event BotProcess::await_event(Duration patience) {
  Event event = Event::activity;
  if (decoder_.empty() || reply_is_partial_) {
    // Replies are looked at first, so all that was printed before a reply is seen along with it.
    std::array<pollfd, 2> watched{{{pipes_.replies.get(), POLLIN, 0}, {pipes_.output.get(), POLLIN, 0}}};
    const int ready = poll(watched.data(), watched.size(),
                           static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(patience).count()));
    if (ready < 0 && errno != EINTR) fail_machine("cannot wait for a bot");
    if (ready <= 0) return Event::nothing;
    if (watched[1].revents != 0) read_output();
    if (watched[0].revents == 0) return event;
    const ssize_t count = ::read(pipes_.replies.get(), read_buffer.data(), read_buffer.size());
    if (count == 0) return Event::hang_up;
    if (count > 0) decoder_.feed({read_buffer.data(), static_cast<std::size_t>(count)});
  } else if (pollfd printed{pipes_.output.get(), POLLIN, 0}; poll(&printed, 1, 0) > 0) {
    read_output();
  }
  const ReplyDecoder::Status status = decoder_.take(reply_);
  reply_is_partial_ = status == ReplyDecoder::Status::incomplete;
  if (status == ReplyDecoder::Status::complete) event = Event::reply;
  return status == ReplyDecoder::Status::garbage ? Event::garbage : event;
}

std::optional<Fault> BotProcess::await_loading(Duration limit) {
  const Duration starting = last_charge_;
  clock_.start(limit);
  clock_.sent();
  std::optional<Fault> fault = await_reply(Phase::loading, limit);
  last_charge_ += starting;
  return fault;
}

std::optional<Fault> BotProcess::exchange(Request request, const Message* opening, const Message* arguments,
                                          Duration limit) {
  launcher_.stay_on_a_free_core();
  request.sequence = ++sequence_;
  reply_.header.calls_before = 0;
  encode_request(request, opening, arguments, request_frame_);
  if (request_frame_.size() > protocol::frame_limit)
    throw MachineError("a call is too long to send to a bot");
  clock_.start(limit);
  // A write fails only if the bot died or let go of its channel, and the wait below tells which.
  write_all(pipes_.requests.get(), request_frame_);
  clock_.sent();
  return await_reply((request.steps & Request::call) != 0 ? Phase::call : Phase::destructor, limit);
}

std::optional<Fault> BotProcess::await_reply(Phase phase, Duration limit) {
  const auto is_quiet = [](Event event) { return event == Event::nothing || event == Event::activity; };
  const auto is_in_time = [&] {
    clock_.look();
    return clock_.charged() <= limit && clock_.elapsed() <= 10s + 50 * limit;
  };
  for (;;) {
    check_interrupt();
    Event event = await_event(clock_.patience());
    if (is_quiet(event)) {
      if (clock_.patience() > Duration{}) continue;
      if (is_in_time()) continue;
      // It may be asleep only because it has just answered, or has filled its output pipe.
      event = await_event({});
      if (event == Event::activity && is_in_time()) continue;
      // The host writes each reply whole, so half of one is the bot's own doing, not slowness.
      if (is_quiet(event) && decoder_.empty()) return stop_for_time(phase, limit);
    }
    clock_.stop(event == Event::reply ? Duration(reply_.header.nanoseconds) : Duration{});
    last_charge_ = clock_.charged();
    if (event == Event::reply) return judge_reply(phase, limit);
    if (event == Event::hang_up) return explain_silence(phase);
    Fault fault = tampering_fault();
    fault.call = describe_phase(phase);
    return fault;
  }
}

std::optional<Fault> BotProcess::judge_reply(Phase phase, Duration limit) {
  const protocol::Reply& header = reply_.header;
  const bool fitting = phase == Phase::loading
                           ? header.report == Report::loaded
                           : header.report == Report::answered || header.report == Report::constructed;
  if (fitting && header.sequence == sequence_ && decoder_.empty()) {
    if (last_charge_ <= limit) return std::nullopt;
    return timeout_fault(header.report == Report::constructed ? Phase::constructor : phase, limits_, false);
  }
  Fault fault = fault_from_report(reply_, limits_);
  if (!fitting) drain();
  return fault;
}

Fault BotProcess::stop_for_time(Phase phase, Duration limit) {
  const bool by_wall_limit = clock_.charged() <= limit;
  last_charge_ = std::max(limit, clock_.charged());
  clock_.stop({});
  process_.signal(protocol::last_words_signal);
  process_.signal(SIGCONT);
  reply_.header.report = Report::count;
  drain();
  const bool in_constructor =
      reply_.header.phase == Phase::constructor && reply_.header.report != Report::count;
  return timeout_fault(in_constructor && phase != Phase::loading ? Phase::constructor : phase, limits_,
                       by_wall_limit);
}

Fault BotProcess::explain_silence(Phase phase) {
  drain(true);
  const std::optional<int> status = process_.wait_for({});
  // A signal to the whole job may reach a bot just before it reaches the arena.
  check_interrupt();
  if (status && WIFSIGNALED(*status) && WTERMSIG(*status) == SIGKILL && launcher_.protections().seccomp) {
    throw MachineError(
        "a bot's process was killed from outside, as when the machine has less memory free than "
        "the limit of " +
        text::format_size(limits_.memory) + " for each bot");
  }
  Fault fault = status ? fault_from_status(*status) : tampering_fault();
  fault.call = describe_phase(phase);
  return fault;
}

// Collects a dying bot's output, and its last reply if one is still to come. It pays for that time too.
void BotProcess::drain(bool until_it_ends) {
  clock_.start(parting_time);
  clock_.sent();
  Duration charged{};
  for (bool gone = false; !gone && charged <= parting_time && clock_.elapsed() < parting_wall_time;) {
    check_interrupt();
    const Event event = await_event(pipes_.output ? clock_.patience() : Duration(1ms));
    if (event != Event::nothing && event != Event::activity) {
      pipes_.replies.close();
      decoder_ = {};
    }
    gone = !pipes_.output && (!until_it_ends || process_.wait_for({}));
    if (!gone && clock_.patience() > Duration{}) continue;
    clock_.look();
    charged = std::max(charged, clock_.charged());
  }
  last_charge_ += charged;
}

}  // namespace arena

#include "players/process/bot_process.hpp"

#include <sys/wait.h>

#include <climits>

#include "base/system/errors.hpp"
#include "base/system/interrupt.hpp"
#include "players/process/causes.hpp"

namespace arena {
namespace {

using namespace std::chrono_literals;
using protocol::Phase;
using protocol::Report;
using protocol::Request;
using Event = Channel::Event;

// How long a bot that has already lost gets to hand over its last output: by its clock, and by the wall.
constexpr auto parting_time = 50ms;
constexpr auto parting_wall_time = 300ms;

}  // namespace

BotProcess::BotProcess(Launcher& launcher, const Program& program, const Limits& limits, OutputLog& output)
    : launcher_(launcher),
      program_(program),
      limits_(limits),
      clock_(process_, launcher.protections().fair_clock, !launcher.protections().seccomp) {
  const auto on_output = [this, &output](std::string_view bytes) {
    output.append(bytes);
    if (bytes.size() >= PIPE_BUF) clock_.note_flood();
  };
  WarmHost& host = launcher.host(program, limits.packages);
  const Duration before = thread_time();
  do {
    channel_ = Channel(host.launch(program, limits), on_output);
  } while (!await_confinement(host));
  last_charge_ = thread_time() - before;
  launcher_.enlist(process_);
}

BotProcess::~BotProcess() {
  process_.kill();
  launcher_.discharge(process_);
}

// No code of the bot's has run yet, so this reply can be believed, and cannot be slow to come.
// False if it must be started again.
bool BotProcess::await_confinement(WarmHost& host) {
  Event event = Event::nothing;
  while (Channel::is_quiet(event)) event = channel_.await(100ms);
  if (event == Event::reply && reply().header.report == Report::not_adopted) {
    host.stop_forking();
    return false;
  }
  const bool confined = event == Event::reply && reply().header.report == Report::confined;
  if (event == Event::reply) process_ = host.adopt(reply().number(confined ? 0 : 1));
  if (confined) {
    clock_.excuse_setup(std::chrono::microseconds(reply().number(1)));
    return true;
  }
  check_interrupt();
  if (event == Event::reply)
    fail_machine("cannot start a bot: " + reply().text(0) + " failed", reply().number(0));
  throw MachineError("cannot start a bot: arena-host ended early, perhaps for want of descriptors or memory");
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
                                          Duration limit, TimeLimit kind) {
  kind_of_limit_ = kind;
  launcher_.stay_on_a_free_core();
  clock_.start(limit);
  channel_.send(request, opening, arguments);
  clock_.sent();
  return await_reply(phase_of(request), limit);
}

std::optional<Fault> BotProcess::await_reply(Phase phase, Duration limit) {
  const auto is_in_time = [&] {
    clock_.look();
    return clock_.charged() <= limit && clock_.elapsed() <= 10s + 50 * limit;
  };
  for (;;) {
    check_interrupt();
    Event event = channel_.await(clock_.patience());
    if (Channel::is_quiet(event)) {
      if (clock_.patience() > Duration{}) continue;
      if (is_in_time()) continue;
      // It may be asleep only because it has just answered, or has filled its output pipe.
      event = channel_.await({});
      if (event == Event::activity && is_in_time()) continue;
      // The host writes each reply whole, so half of one is the bot's own doing, not slowness.
      if (Channel::is_quiet(event) && !channel_.has_unread_bytes()) return stop_for_time(phase, limit);
    }
    clock_.stop(event == Event::reply ? Duration(reply().header.nanoseconds) : Duration{});
    last_charge_ = clock_.charged();
    if (event == Event::reply) return judge_reply(phase, limit);
    if (event == Event::hang_up) return explain_silence(phase);
    Fault fault = tampering_fault();
    fault.call = describe_phase(phase);
    return fault;
  }
}

std::optional<Fault> BotProcess::judge_reply(Phase phase, Duration limit) {
  const protocol::Reply& header = reply().header;
  const bool fitting = phase == Phase::loading
                           ? header.report == Report::loaded
                           : header.report == Report::answered || header.report == Report::constructed;
  if (fitting && channel_.reply_is_to_last_request() && !channel_.has_unread_bytes()) {
    if (last_charge_ <= limit) return std::nullopt;
    Fault late = timeout_fault(header.report == Report::constructed ? Phase::constructor : phase, limits_,
                               false, kind_of_limit_);
    late.cause += " It did finish, but just too late.";
    return late;
  }
  Fault fault = fault_from_report(reply(), limits_);
  if (fitting) return fault;
  const HostReply last_words = reply();
  drain();
  fault.trace = trace_in(last_words);
  return fault;
}

std::vector<SourceLine> BotProcess::trace_in(const HostReply& last_words) const {
  return program_.source_map ? program_.source_map->lines_at(calls_in(last_words)) : lines_in(last_words);
}

Fault BotProcess::stop_for_time(Phase phase, Duration limit) {
  const bool by_wall_limit = clock_.charged() <= limit;
  const bool was_asleep = clock_.was_mostly_asleep();
  last_charge_ = std::max(limit, clock_.charged());
  clock_.stop({});
  process_.signal(protocol::last_words_signal);
  process_.signal(SIGCONT);
  reply().header.report = Report::count;
  drain();
  const bool in_constructor =
      reply().header.phase == Phase::constructor && reply().header.report != Report::count;
  Fault fault = timeout_fault(in_constructor && phase != Phase::loading ? Phase::constructor : phase, limits_,
                              by_wall_limit, kind_of_limit_);
  fault.was_asleep = was_asleep;
  if (reply().header.report == Report::stopped) fault.trace = trace_in(reply());
  return fault;
}

Fault BotProcess::explain_silence(Phase phase) {
  drain(true);
  const std::optional<int> status = process_.wait_for({});
  // A signal to the whole job may reach a bot just before it reaches the arena.
  check_interrupt();
  if (status && WIFSIGNALED(*status) && WTERMSIG(*status) == SIGKILL && launcher_.protections().seccomp) {
    const std::string memory = text::format_size(limits_.memory);
    throw BotKilled(
        "a bot's process was killed from outside, as when the machine cannot give it its " + memory,
        program_.file);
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
    const Event event = channel_.await(channel_.has_output() ? clock_.patience() : Duration(1ms));
    if (!Channel::is_quiet(event)) channel_.close_replies();
    gone = !channel_.has_output() && (!until_it_ends || process_.wait_for({}));
    if (!gone && clock_.patience() > Duration{}) continue;
    clock_.look();
    charged = std::max(charged, clock_.charged());
  }
  last_charge_ += charged;
}

}  // namespace arena

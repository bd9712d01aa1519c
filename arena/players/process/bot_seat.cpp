#include "players/process/bot_seat.hpp"

#include <algorithm>

#include "base/text/words.hpp"
#include "players/process/causes.hpp"

namespace arena {

using protocol::Request;

BotSeat::BotSeat(Launcher& launcher, Program program, const Limits& limits)
    : launcher_(launcher),
      program_(std::move(program)),
      limits_(limits),
      output_(limits.output),
      clock_(limits_, program_.slowdown),
      requests_(limits) {}

void BotSeat::begin_game(const Message& opening, std::uint64_t seed) {
  requests_.begin(opening, seed);
  clock_.begin_game();
  house_chance_.seed(seed_ = seed);
  has_left_chance_alone_ = false;
  call_number_ = 0;
  foresight_ = std::exchange(next_foresight_, {});
  script_left_ = {};
  has_ended_ = false;
  output_.forget_recent();
}

void BotSeat::begin_pairing(Duration at_most) {
  pairing_began_ = time_used_;
  pairing_limit_ = std::min(limits_.pairing.value_or(at_most), at_most);
}

std::optional<Fault> BotSeat::forfeit() const {
  std::string after;
  if (timeouts_ >= limits_.timeouts) after = text::counted(timeouts_, "time-out") + " in this pairing";
  if (is_out_of_time()) after = "using up its time for this pairing";
  if (after.empty()) return std::nullopt;
  return Fault{FaultKind::timeout, "forfeited, after " + after + '.'};
}

Duration BotSeat::allowed(Duration limit) const {
  const Duration left = std::min(pairing_limit_ - (time_used_ - pairing_began_), stop_ - time_used_);
  return std::clamp(left, Duration{}, std::max(limit, Duration{}));
}

void BotSeat::charge(std::optional<Fault>& fault) {
  time_used_ += process_->last_charge();
  const protocol::Reply& header = process_->reply().header;
  if ((header.habits & ~habits_ & protocol::opens_files) != 0)
    missed_file_.assign(header.missed_file.data(),
                        strnlen(header.missed_file.data(), header.missed_file.size()));
  habits_ |= header.habits;
  if (!is_out_of_time() || (fault && fault->kind != FaultKind::timeout)) return;
  fault = Fault{FaultKind::timeout,
                "ran out of time: the limit for all its calls in a pairing is " +
                    text::format_duration(pairing_limit_) + '.',
                fault ? fault->call : ""};
}

std::optional<Fault> BotSeat::load() {
  if (process_) return std::nullopt;
  games_in_process_ = 0;
  std::optional<Fault> fault = process_.emplace(launcher_, program_, limits_, output_)
                                   .await_loading(allowed(limits_.startup * program_.slowdown));
  charge(fault);
  game_ = fault ? "" : process_->reply().text(0);
  if (fault) {
    if (fault->call.empty()) fault->call = describe_phase(protocol::Phase::loading);
    dismiss(*fault);
  }
  return fault;
}

std::optional<Fault> BotSeat::request(std::uint32_t steps, const Call* call) {
  output_.move_to(game_number_, call_number_++);
  std::optional<Fault> fault = load();
  if (fault) return fault;
  fault = requests_.make(steps, call, process_->reply(), [&](Request header, auto... messages) {
    const protocol::Phase phase = phase_of(header);
    Allowance given = clock_.allowance(phase);
    given.at_most = allowed(given.at_most);
    given.on_time = std::min(given.on_time, given.at_most);
    header.countdown = countdown_of(given);
    std::optional<Fault> found = process_->exchange(header, messages..., given.at_most, given.limit);
    charge(found);
    // The bot's process says how many calls of a forecast it has answered.
    const auto foreseen = std::min<std::size_t>(process_->reply().header.calls_before, script_left_.size());
    clock_.charge(phase, process_->last_charge(),
                  phase == protocol::Phase::call ? static_cast<std::int64_t>(foreseen) + 1 : 0);
    return found;
  });
  calls_before_reply_ = process_->reply().header.calls_before;
  if (fault) fault->may_be_later = (steps & Request::script) != 0 && !process_->has_replied();
  if (call != nullptr) {
    ++call_times_.calls;
    call_times_.total += process_->last_charge();
    call_times_.slowest = std::max(call_times_.slowest, process_->last_charge());
  }
  if (fault) dismiss(*fault);
  return fault;
}

void BotSeat::send_forecast(const Call& call) {
  forecast_.exchanges.clear();
  forecast_.ends_game = false;
  foresight_(call, forecast_);
  script_left_ = std::span(forecast_.exchanges).first(encode_script(forecast_, script_.arguments));
  if (script_left_.size() < forecast_.exchanges.size()) forecast_.ends_game = false;
  // A call that travels alone needs no script, and its fault is then sure to be its own.
  if (script_left_.size() == 1 && !forecast_.ends_game) script_left_ = {};
  if (script_left_.empty()) return;
  calls_before_reply_ = 0;
  fault_in_forecast_ =
      request(Request::call | Request::script | (forecast_.ends_game ? Request::end : 0U), &script_);
}

std::optional<Fault> BotSeat::follow_forecast(const Call& call, Message& answer) {
  if (has_ended_ || !asks_the_same(*script_left_.front().call, call)) throw UnforeseenCall();
  const Message& guess = *script_left_.front().guess;
  script_left_ = script_left_.subspan(1);
  if (calls_before_reply_ > 0 && (!script_left_.empty() || forecast_.ends_game)) {
    --calls_before_reply_;
    has_ended_ = script_left_.empty();
    answer = guess;
    return std::nullopt;
  }
  script_left_ = {};
  if (!fault_in_forecast_) std::swap(answer, process_->reply().message);
  return fault_in_forecast_;
}

std::optional<Fault> BotSeat::call(const Call& call, Message& answer) {
  if (program_.house_bot != nullptr) {
    answer = (*program_.house_bot)(call, house_chance_);
    return std::nullopt;
  }
  if (foresight_ && !program_.with_legal_moves && script_left_.empty() && !has_ended_) send_forecast(call);
  if (!script_left_.empty() || has_ended_) return follow_forecast(call, answer);
  Call room;
  std::optional<Fault> fault = request(Request::call, &program_.as_sent(call, room));
  if (!fault) std::swap(answer, process_->reply().message);
  return fault;
}

std::optional<Fault> BotSeat::end_game() {
  if (program_.house_bot != nullptr) {
    has_left_chance_alone_ = house_chance_() == Random(seed_)();
    return std::nullopt;
  }
  std::optional<Fault> fault =
      std::exchange(has_ended_, false) ? fault_in_forecast_ : request(Request::end, nullptr);
  has_left_chance_alone_ = !fault && process_->reply().message.numbers.size() == 1;
  if (fault && fault->call.empty()) fault->call = describe_phase(protocol::Phase::destructor);
  ++games_in_process_;
  return fault;
}

void BotSeat::dismiss(Fault& fault) {
  fault.output = output_.take_recent();
  fault.earlier_games = games_in_process_;
  fault.habits = habits_ & ~(protocol::unrepeatable_habits | protocol::may_vary);
  for (const std::string& habit : describe_habits(fault.habits, missed_file_))
    fault.cause += " (" + habit + ')';
  if (fault.kind == FaultKind::timeout) ++timeouts_;
  process_.reset();
}

}  // namespace arena

#include "referee/story.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/escape.hpp"
#include "base/text/unicode.hpp"
#include "base/text/words.hpp"

namespace arena {
namespace {

class RecordedSeat : public Seat {
 public:
  RecordedSeat(const GameRecord& record, Side side) : record_(record), side_(side) {}

  std::optional<Fault> call(const Call& /*call*/, Message& answer) override {
    for (; next_ < record_.turns.size(); ++next_) {
      if (record_.turns[next_].side != side_) continue;
      answer = record_.turns[next_++].answer;
      return std::nullopt;
    }
    return record_.faults[side_].value_or(Fault{FaultKind::crash, "has no further move on record."});
  }
  std::optional<Fault> end_game() override { return record_.faults[side_]; }
  Duration last_call_time() const override { return record_.turns.at(next_ - 1).time; }

 private:
  const GameRecord& record_;
  Side side_;
  std::size_t next_ = 0;
};

}  // namespace

Listener marking_mistakes(const Game& game, const Setup& setup, Listener listener) {
  return [&game, &setup, listener = std::move(listener)](Step step) {
    if (step.exchange) step.mistake = game.mistake(setup, step.exchange->first, step.exchange->second);
    listener(step);
  };
}

void retell(const Game& game, const Setup& setup, const GameRecord& record, const Listener& listener) {
  const auto forfeited = [](const std::optional<Fault>& fault) { return fault && fault->call.empty(); };
  if (forfeited(record.faults[0]) || forfeited(record.faults[1])) {
    for (const Side side : {0U, 1U}) {
      if (record.faults[side]) listener({side, 0, record.faults[side]->cause, {}, true});
    }
    return;
  }
  RecordedSeat first(record, 0);
  RecordedSeat second(record, 1);
  play_game(game, setup, {{&first, &second}}, marking_mistakes(game, setup, listener));
}

std::vector<Step> retell(const Game& game, const Setup& setup, const GameRecord& record) {
  std::vector<Step> steps;
  retell(game, setup, record, [&](const Step& step) { steps.push_back(step); });
  return steps;
}

std::string sentence(const Step& step, const Names& names) {
  return step.side ? names[*step.side] + ' ' + step.text : step.text;
}

std::string board_lines(const Board& board) {
  std::string lines;
  for (const std::string& row : board) {
    lines += "   ";
    text::for_each_character(
        row, [&](int /*code*/, std::string_view cell) { lines += ' ' + text::printable(cell); });
    lines += '\n';
  }
  return lines;
}

std::string verdict(Result result, const Names& names) {
  if (result == Result::tie) return "A tie.";
  if (result == Result::both_lose) return "Both faulted, so both lost.";
  return names[result == Result::first_wins ? 0 : 1] + " won.";
}

std::string describe_fault(const std::string& name, const Fault& fault) {
  std::string account = text::printable(name + ' ' + fault.cause) + '\n';
  if (!fault.call.empty()) account += "  in: " + text::printable(fault.call) + '\n';
  for (const SourceLine& line : fault.trace) {
    account += text::printable(fmt::format("  {} {}: {}", &line == fault.trace.data() ? "at" : "called from",
                                           line.place, line.code)) +
               '\n';
  }
  const std::vector<std::string_view> lines = text::lines(fault.output);
  if (lines.empty()) return account;
  // A compiler's first words matter, and a bot's last.
  const bool from_compiler = fault.kind == FaultKind::build_error;
  const bool may_have_traceback = fault.kind == FaultKind::exception;
  const std::size_t shown = std::min<std::size_t>(lines.size(), from_compiler || may_have_traceback ? 16 : 8);
  account += from_compiler ? "  the compiler said:\n" : "  its last output:\n";
  for (const std::string_view line :
       std::span(lines).subspan(from_compiler ? 0 : lines.size() - shown, shown)) {
    std::string printable = text::printable_lines(line);
    if (from_compiler) printable = text::shortened(printable, 300);
    account += fmt::format("  | {}\n", printable);
  }
  return account;
}

}  // namespace arena

#include "referee/story.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "base/text/escape.hpp"
#include "base/text/unicode.hpp"
#include "base/text/words.hpp"

namespace arena {
namespace {

class RecordedSeat : public Seat {
 public:
  RecordedSeat(const GameRecord& record, Side side) : record_(record), side_(side) {}

  std::optional<Fault> call(const Call& /*call*/, Message& answer) override {
    const Turn* turn = next_turn();
    if (turn == nullptr || turn->is_stand_in)
      return record_.faults[side_].value_or(Fault{FaultKind::crash, "has no further move on record."});
    answer = record_.turns[next_++].answer;
    return std::nullopt;
  }
  std::optional<Message> recorded_stand_in() override {
    return next_turn() != nullptr ? std::optional(record_.turns[next_++].answer) : std::nullopt;
  }
  std::optional<Fault> end_game() override { return record_.faults[side_]; }
  Duration last_call_time() const override { return record_.turns.at(next_ - 1).time; }

 private:
  const Turn* next_turn() {
    while (next_ < record_.turns.size() && record_.turns[next_].side != side_) ++next_;
    return next_ < record_.turns.size() ? &record_.turns[next_] : nullptr;
  }

  const GameRecord& record_;
  Side side_;
  std::size_t next_ = 0;
};

}  // namespace

std::int64_t effort::for_each_of(std::int64_t games) {
  return std::clamp<std::int64_t>(for_a_replay / std::max<std::int64_t>(games, 1), 1, for_a_replay / 3);
}

Story retell(const Game& game, const Setup& setup, const GameRecord& record, std::int64_t work) {
  std::deque<RecordedSeat> seats;
  Seating seating{.rank_by = record.rank_by};
  for (Side side = 0; side < record.sides(); ++side) {
    seating.seats.push_back(&seats.emplace_back(record, side));
    const std::optional<Fault>& fault = record.faults[side];
    seating.forfeits.push_back(fault && fault->call.empty() ? fault : std::nullopt);
  }
  Story story;
  play_game(game, setup, seating, [&](const Step& step) { story.steps.push_back(step); });
  if (work > 0) story.sight = game.mark_mistakes(setup, story.steps, work);
  return story;
}

std::string sight_in_words(const Game& game, Sight sight) {
  if (sight.is_exact()) return {};
  if (!game.is_of_turns())
    return fmt::format("The arena cannot tell a weak move from a good one in {}.", game.name());
  if (sight.moves == 0) return "The game's rules are too slow to look for mistakes in all its moves.";
  return fmt::format(
      "Mistakes were looked for {} moves ahead{}.", sight.moves.value_or(0),
      sight.exact_from == 0 ? "" : fmt::format(", and from move {} on to the end", sight.exact_from));
}

std::string sentence(const Step& step, const Names& names) {
  return step.side ? names[*step.side] + ' ' + step.text : step.text;
}

std::string board_lines(const Board& board, const std::optional<Axes>& axes) {
  std::vector<std::vector<std::string>> rows;
  std::size_t width = 1;
  for (const std::string& row : board) {
    const bool has_tabs = row.find('\t') != std::string::npos;
    std::vector<std::string>& cells = rows.emplace_back(has_tabs ? 1 : 0);
    text::for_each_character(row, [&](int code, std::string_view character) {
      if (code == '\t' || !has_tabs) cells.emplace_back();
      if (code != '\t') cells.back() += text::printable(character);
      if (has_tabs) width = std::max(width, text::display_width(cells.back()));
    });
  }
  const auto label = [&](const std::vector<std::string>& given, std::size_t place) {
    return place < given.size() ? text::printable(given[place]) : std::to_string(place + 1);
  };
  if (axes && !board.empty()) {
    std::vector<std::string> heading(std::ranges::max(rows, {}, std::ranges::size).size());
    for (std::size_t place = 0; std::string & cell : heading)
      width = std::max(width, text::display_width(cell = label(axes->columns, place++)));
    rows.push_back(heading);
  }
  std::string lines;
  for (std::size_t row = 0; const std::vector<std::string>& cells : rows) {
    lines += axes ? fmt::format("{:>7} ", row < board.size() ? label(axes->rows, row) : "") : "   ";
    ++row;
    for (const std::string& cell : cells)
      lines += std::string(1 + width - std::min(width, text::display_width(cell)), ' ') + cell;
    lines += '\n';
  }
  return lines;
}

std::string verdict(const GameRecord& record, const Names& names) {
  std::vector<std::string> named;
  if (record.rank_by == RankBy::points) {
    for (Side side = 0; side < record.sides(); ++side)
      named.push_back(names[side] + " scored " + text::decimal(record.scores[side]));
    return text::joined(named) + '.';
  }
  for (Side side = 0; side < record.sides(); ++side) {
    if (record.tally(side).losses == 0) named.push_back(names[side]);
  }
  if (named.empty()) return record.sides() == 2 ? "Both faulted, so both lost." : "All faulted, so all lost.";
  if (named.size() == 1) return named[0] + " won.";
  return named.size() == record.sides() ? "A tie." : "A tie between " + text::joined(named, " and ") + '.';
}

std::string describe_fault(const std::string& name, const Fault& fault) {
  std::string account = text::printable(name + ' ' + fault.cause) + '\n';
  if (!fault.call.empty()) account += "  in: " + text::printable(fault.call) + '\n';
  for (const SourceLine& line : fault.trace) {
    account += text::printable(fmt::format("  {} {}: {}",
                                           &line != fault.trace.data()        ? "called from"
                                           : fault.kind == FaultKind::timeout ? "stopped at"
                                                                              : "at",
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

#include "output/replay/narration.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "base/text/escape.hpp"
#include "base/text/json.hpp"
#include "base/text/words.hpp"
#include "referee/story.hpp"
#include "tournament/store/columns.hpp"

namespace arena {
namespace {

// What was printed in each step's call. What belongs to no step, such as a destructor's, is at the end.
std::vector<std::string> output_by_step(const Narration& narration, std::vector<std::string>& afterwards) {
  afterwards.resize(narration.sides.size());
  std::map<std::pair<Side, std::int64_t>, std::size_t> step_of_call;
  for (std::size_t i = 0; i < narration.story.steps.size(); ++i) {
    const Step& step = narration.story.steps[i];
    if (step.side) step_of_call.emplace(std::pair(*step.side, static_cast<std::int64_t>(step.call)), i);
  }
  std::vector<std::string> printed(narration.story.steps.size());
  for (Side side = 0; side < narration.sides.size(); ++side) {
    for (const OutputPiece& piece : narration.sides[side].output) {
      const auto step = step_of_call.find({side, piece.call});
      (step == step_of_call.end() ? afterwards[side] : printed[step->second]) += piece.text;
    }
  }
  return printed;
}

std::string quoted_output(const std::string& name, const std::string& printed) {
  std::string quoted;
  for (const std::string_view line : text::lines(printed))
    quoted += fmt::format("  {} | {}\n", text::printable(name), text::printable_lines(line));
  return quoted;
}

// Of a long game, its start, its end, and the steps around that side's first mistake.
std::vector<bool> steps_to_show(const Narration& narration) {
  constexpr std::ptrdiff_t longest_shown_whole = 300;
  constexpr std::ptrdiff_t context = 10;
  const std::vector<Step>& steps = narration.story.steps;
  const std::ptrdiff_t count = std::ssize(steps);
  std::vector<bool> shown(steps.size(), !narration.abridged_for || count <= longest_shown_whole);
  const auto first_mistake = std::ranges::find_if(
      steps, [&](const Step& step) { return !step.mistake.empty() && step.side == narration.abridged_for; });
  for (const std::ptrdiff_t centre : {std::ptrdiff_t{0}, first_mistake - steps.begin(), count})
    std::fill(shown.begin() + std::max(centre - context, {}),
              shown.begin() + std::min(centre + context, count), true);
  return shown;
}

// The first and the last, and those in which a bot went wrong or was handed the game.
std::vector<bool> boards_to_show(const Narration& narration) {
  const std::vector<Step>& steps = narration.story.steps;
  std::vector<bool> shown(steps.size(), narration.shows_all_boards);
  std::optional<std::size_t> latest;
  for (std::size_t place = 0; place < steps.size(); ++place) {
    const Step& step = steps[place];
    if (latest &&
        (step.is_fault || !step.mistake.empty() || (step.move > 0 && step.move == narration.handed_move)))
      shown[*latest] = true;
    if (step.board.empty()) continue;
    if (!latest) shown[place] = true;
    latest = place;
  }
  if (latest) shown[*latest] = true;
  return shown;
}

// A result against other moves than the opponent's own means something only if they are perfect.
std::string ending(const Narration& narration) {
  std::string result = text::printable(verdict(narration.record, narration.names)) + '\n';
  if (narration.left_record_at == 0) return result;
  const std::string left = fmt::format("At move {}, this game left the record. ", narration.left_record_at);
  if (narration.game.has_few_positions(narration.setup))
    return left + "From there on, the opponent played perfectly.\n" + result;
  return left + "From there on, the arena only stood in for the opponent, so the result shows nothing.\n";
}

std::string times_and_commands(const Narration& narration) {
  const Names& names = narration.names;
  std::string story;
  for (Side side = 0; side < narration.sides.size(); ++side) {
    if (const Duration time = narration.record.time_of(side); time >= notable_time)
      story +=
          fmt::format("Time used by {}: {}.\n", text::printable(names[side]), text::rough_duration(time));
  }
  for (Side side = 0; side < narration.sides.size(); ++side) {
    if (narration.sides[side].command.empty()) continue;
    if (narration.sides[side].output_was_cut) {
      story += fmt::format(
          "\nNot all that {} printed in this pairing was kept, and this game lies in the gap.\n"
          "Playing it again shows its output.",
          text::printable(names[side]));
    }
    story += fmt::format("\nTo put {} through this game again:\n  {}\n", text::printable(names[side]),
                         narration.sides[side].command);
  }
  return story;
}

std::string narrate_for_people(const Narration& narration, bool has_colour) {
  const Names& names = narration.names;
  std::vector<std::string> afterwards;
  const std::vector<std::string> printed = output_by_step(narration, afterwards);
  std::string story = text::printable(narration.game.describe_setup(narration.setup, names)) + "\n\n";
  const std::vector<bool> shown = steps_to_show(narration);
  const std::vector<bool> has_board = boards_to_show(narration);
  const std::optional<Axes> axes = narration.game.axes(narration.setup);
  for (std::size_t i = 0; i < printed.size(); ++i) {
    if (!shown[i] && printed[i].empty()) {
      if (shown[i - 1] || !printed[i - 1].empty()) story += "… (--format csv lists every move)\n";
      continue;
    }
    const Step& step = narration.story.steps[i];
    if (step.move > 0 && step.move == narration.handed_move) story += "     Your bot takes over.\n";
    if (step.side) story += quoted_output(names[*step.side], printed[i]);
    story += step.move > 0 ? fmt::format("{:>3}. ", step.move) : "     ";
    if (step.is_fault) {
      Fault fault = *narration.record.faults[*step.side];
      if (!printed[i].empty() && !narration.sides[*step.side].output_was_cut) fault.output.clear();
      story += text::styled(fmt::format("Fault ({}): ", name_of(fault.kind)), text::Style::bad, has_colour) +
               describe_fault(names[*step.side], fault);
      continue;
    }
    story += text::printable(sentence(step, names));
    if (step.time >= notable_time) story += " [" + text::rough_duration(step.time) + ']';
    story += '\n';
    if (!step.mistake.empty())
      story += "     " + text::styled("Mistake:", text::Style::bad, has_colour) + ' ' +
               text::printable(step.mistake) + '\n';
    if (has_board[i]) story += board_lines(step.board, axes);
  }
  for (Side side = 0; side < narration.sides.size(); ++side)
    story += quoted_output(names[side], afterwards[side]);
  story += '\n' + ending(narration);
  if (narration.game.is_of_turns() && !narration.story.sight.is_exact())
    story += sight_in_words(narration.game, narration.story.sight) + '\n';
  return story + times_and_commands(narration);
}

Json steps_json(const Narration& narration) {
  const auto or_null = [](const std::string& value) { return value.empty() ? Json() : Json(value); };
  std::vector<std::string> afterwards;
  const std::vector<std::string> printed = output_by_step(narration, afterwards);
  Json steps = Json::array();
  for (const Step& step : narration.story.steps) {
    steps.push_back(
        {{"name", or_null(step.side ? narration.names[*step.side] : "")},
         {"text", or_null(sentence(step, narration.names))},
         {"mistake", or_null(step.mistake)},
         {"fault", step.is_fault ? Json(name_of(narration.record.faults[*step.side]->kind)) : Json()},
         {"output", or_null(printed[steps.size()])}});
  }
  return steps;
}

std::string narrate_as_csv(const Narration& narration) {
  std::string csv = "name,text,mistake,fault,output\n";
  for (const Json& step : steps_json(narration)) {
    for (const Json& cell : step)
      csv += (cell.is_null() ? "" : text::csv_cell(cell.get<std::string>())) + ',';
    csv.back() = '\n';
  }
  return csv;
}

Json with_items(Json list, const Message& message) {
  for (const int number : message.numbers) list.push_back(number);
  for (const std::string& item : message.texts) list.push_back(item);
  return list;
}

Json game_json(const Narration& narration) {
  Json moves = Json::array();
  for (const Turn& turn : narration.record.turns)
    moves.push_back(with_items(Json::array({turn.side}), turn.answer));
  Json steps = steps_json(narration);
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const Step& step = narration.story.steps[i];
    if (step.move > 0) steps[i]["move"] = step.move;
    if (!step.board.empty()) steps[i]["board"] = step.board;
    if (step.time >= notable_time) steps[i]["seconds"] = std::chrono::duration<double>(step.time).count();
    if (step.is_fault && !narration.record.faults[*step.side]->trace.empty())
      steps[i]["at"] = narration.record.faults[*step.side]->place();
  }
  Json game{{"schema", 1},
            {"game", narration.game.name()},
            {"names", narration.names},
            {"result", columns::write_result(narration.record)},
            {"setup", with_items(Json::array(), narration.setup)},
            {"moves", std::move(moves)},
            {"steps", std::move(steps)}};
  if (narration.left_record_at > 0) game["left_record_at"] = narration.left_record_at;
  if (const auto [ahead, exact_from] = narration.story.sight; ahead)
    game["sight"] = {{"moves", *ahead}, {"exact_from", exact_from > 0 ? Json(exact_from) : Json()}};
  if (narration.record.goes_on_after_faults()) game["scores"] = narration.record.scores;
  for (const Narration::Extras& side : narration.sides) {
    if (side.token.empty()) continue;
    game["cases"].push_back(side.token);
    game["output_was_cut"].push_back(side.output_was_cut);
  }
  return game;
}

}  // namespace

std::string narrate(const Narration& narration, const Output& output) {
  if (output.format == Format::json) return text::json_line(game_json(narration)) + '\n';
  return output.format == Format::csv ? narrate_as_csv(narration)
                                      : narrate_for_people(narration, output.has_colour);
}

}  // namespace arena

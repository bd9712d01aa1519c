#include "output/replay/narration.hpp"

#include <fmt/core.h>

#include <map>

#include "base/terminal/console.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "referee/story.hpp"
#include "tournament/store/columns.hpp"

namespace arena {
namespace {

// What was printed in each step's call. What belongs to no step, such as a destructor's, is at the end.
std::vector<std::string> output_by_step(const Narration& narration, std::array<std::string, 2>& afterwards) {
  std::map<std::pair<Side, std::int64_t>, std::size_t> step_of_call;
  for (std::size_t i = 0; i < narration.steps.size(); ++i) {
    const Step& step = narration.steps[i];
    if (step.side) step_of_call.emplace(std::pair(*step.side, static_cast<std::int64_t>(step.call)), i);
  }
  std::vector<std::string> printed(narration.steps.size());
  for (const Side side : {0U, 1U}) {
    for (const OutputPiece& piece : narration.output[side]) {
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

std::string narrate_for_people(const Narration& narration) {
  const Names& names = narration.names;
  std::array<std::string, 2> afterwards;
  const std::vector<std::string> printed = output_by_step(narration, afterwards);
  std::string story = text::printable(narration.game.describe_setup(narration.setup, names)) + "\n\n";
  std::array<bool, 2> erred{};
  for (std::size_t i = 0; i < printed.size(); ++i) {
    const Step& step = narration.steps[i];
    if (step.side) story += quoted_output(names[*step.side], printed[i]);
    if (step.side && (step.is_fault || !step.mistake.empty())) erred[*step.side] = true;
    if (step.is_fault) {
      Fault fault = *narration.record.faults[*step.side];
      if (!printed[i].empty()) fault.output.clear();
      story += console::styled(fmt::format("Fault ({}): ", name_of(fault.kind)), console::Style::bad) +
               describe_fault(names[*step.side], fault);
      continue;
    }
    story += text::printable(sentence(step, names)) + '\n';
    if (!step.mistake.empty())
      story += "  " + console::styled("Mistake:", console::Style::bad) + ' ' + text::printable(step.mistake) +
               '\n';
  }
  for (const Side side : {0U, 1U}) story += quoted_output(names[side], afterwards[side]);
  story += '\n' + text::printable(verdict(narration.record.result, names)) + '\n';
  for (const Side side : {0U, 1U}) {
    if (!erred[side] || narration.commands[side].empty()) continue;
    story += fmt::format("\nTo put {} through this game again:\n  {}\n", text::printable(names[side]),
                         narration.commands[side]);
  }
  return story;
}

std::string narrate_as_data(const Narration& narration, Format format) {
  const Names& names = narration.names;
  std::array<std::string, 2> afterwards;
  const std::vector<std::string> printed = output_by_step(narration, afterwards);
  std::vector<std::string> rows;
  for (std::size_t i = 0; i < printed.size(); ++i) {
    const Step& step = narration.steps[i];
    const std::string name = step.side ? names[*step.side] : "";
    const std::string_view fault = step.is_fault ? name_of(narration.record.faults[*step.side]->kind) : "";
    const auto cell = format == Format::csv ? text::csv_cell : [](std::string_view value) {
      return value.empty() ? "null" : text::json_string(value);
    };
    rows.push_back(fmt::format(
        fmt::runtime(format == Format::csv
                         ? "{},{},{},{},{}"
                         : R"({{"name": {}, "text": {}, "mistake": {}, "fault": {}, "output": {}}})"),
        cell(name), cell(sentence(step, names)), cell(step.mistake), cell(fault), cell(printed[i])));
  }
  if (format == Format::csv) return "name,text,mistake,fault,output\n" + text::joined(rows, "\n") + '\n';
  return fmt::format(
      "{{\"schema\": 1, \"game\": {}, \"names\": [{}, {}], \"result\": \"{}\",\n \"setup\": {}, \"moves\": "
      "{},\n \"steps\": [\n  {}]}}\n",
      text::json_string(narration.game.name()), text::json_string(names[0]), text::json_string(names[1]),
      columns::result_names[static_cast<std::size_t>(narration.record.result)],
      columns::write_message(narration.setup), columns::write_turns(narration.record.turns),
      text::joined(rows, ",\n  "));
}

}  // namespace

std::string narrate(const Narration& narration, Format format) {
  return format == Format::table ? narrate_for_people(narration) : narrate_as_data(narration, format);
}

}  // namespace arena

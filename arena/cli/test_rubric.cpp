#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/text/aligned_table.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "cli/common_options.hpp"
#include "cli/console.hpp"
#include "cli/named_bots.hpp"
#include "grading/rubric_review.hpp"

namespace arena::cli {
namespace {

double seconds(Duration time) { return std::chrono::duration<double>(time).count(); }

std::string core_time(double seconds) {
  constexpr double hour = 3600;
  if (seconds >= 10 * hour) return text::grouped(std::llround(seconds / hour)) + " h";
  return text::rough_duration(std::chrono::duration_cast<Duration>(std::chrono::duration<double>(seconds)));
}

Json review_json(const RubricReview& review, std::int64_t students) {
  Json json{{"schema", 1},
            {"passed", review.mistakes.empty()},
            {"students", students},
            {"mistakes", Json::array()},
            {"tests", Json::array()}};
  for (const auto& [kind, test, words] : review.mistakes)
    json["mistakes"].push_back(
        {{"kind", kind}, {"test", test.empty() ? Json() : Json(test)}, {"text", words}});
  for (const TestCost& cost : review.costs) {
    const auto took = review.solutions_time.find(cost.name);
    json["tests"].push_back(
        {{"name", cost.name},
         {"games", cost.games ? Json(*cost.games) : Json()},
         {"student_seconds", seconds(cost.at_most)},
         {"class_seconds", seconds(cost.at_most) * static_cast<double>(students)},
         {"solution_seconds", took == review.solutions_time.end() ? Json() : Json(seconds(took->second))}});
  }
  return json;
}

std::string review_csv(const RubricReview& review, const Json& json) {
  std::string csv = "test,games,student_seconds,class_seconds,solution_seconds,mistakes\n";
  const auto mistakes_of = [&](const std::string& test) {
    std::vector<std::string> all;
    for (const RubricReview::Mistake& mistake : review.mistakes) {
      if (mistake.test == test) all.push_back(mistake.words);
    }
    return text::joined(all, "\n");
  };
  for (const Json& test : json["tests"]) {
    for (const Json& cell : test)
      csv += (cell.is_null()     ? ""
              : cell.is_string() ? text::csv_cell(cell.get<std::string>())
                                 : cell.dump()) +
             ',';
    csv += text::csv_cell(mistakes_of(test["name"])) + '\n';
  }
  const std::string general = mistakes_of("");
  return general.empty() ? csv : csv + ",,,,," + text::csv_cell(general) + '\n';
}

std::string review_table(const RubricReview& review, const Json& json) {
  const auto students = json["students"].get<std::int64_t>();
  std::vector<std::vector<std::string>> rows;
  double all = 0;
  for (const Json& test : json["tests"]) {
    const Json& took = test["solution_seconds"];
    rows.push_back({test["name"],
                    test["games"].is_null() ? "" : text::grouped(test["games"].get<std::int64_t>()),
                    core_time(test["student_seconds"]), core_time(test["class_seconds"]),
                    took.is_null() ? "" : core_time(took)});
    all += test["student_seconds"].get<double>();
  }
  rows.push_back({"In all", "", core_time(all), core_time(all * static_cast<double>(students)), ""});
  std::string table;
  if (!review.costs.empty()) {
    table = text::format_table({{"Test"},
                                {"Games", true},
                                {"One student", true},
                                {"Class of " + text::grouped(students), true},
                                {"Solution", true}},
                               rows) +
            "The estimates are for one core, and for bots that use all their time and are a close call.\n\n";
  }
  for (const RubricReview::Mistake& mistake : review.mistakes) {
    table += text::printable_lines(fmt::format(
                 "Mistake{}: {}", mistake.test.empty() ? "" : " in " + text::in_quotes(mistake.test),
                 text::trim(mistake.words))) +
             "\n\n";
  }
  return table + (review.mistakes.empty()
                      ? "Found no mistake.\n"
                      : fmt::format("Found {}.\n", text::counted(std::ssize(review.mistakes), "mistake")));
}

int test_rubric(const Arguments& arguments) {
  const Format format = read_format(arguments);
  const auto students = arguments.value("--students");
  ReviewRequest request{.students = students ? students->integer(2, 100'000) : 100,
                        .jobs = read_jobs(arguments)};
  if (!arguments.has("--time-limit") || arguments.text("--time-limit") != "none")
    request.time_out = read_gradescopes_time_out(arguments, longest_time_out);
  const Protections protections = read_protections(arguments);
  Rubric rubric = read_rubric_to_grade(arguments.text("RUBRIC"));
  for (const std::string& note : rubric.notes) console::note(note);
  for (const auto& warnings : {rubric.warnings, protections.warnings()})
    console::reporter().warn_of_each(warnings);
  BotFactory factory(protections, rubric.files, Exposure::allowed);
  if (arguments.has("BOT"))
    request.solutions =
        prepare_named_bots(arguments.all("BOT"), rubric.game, factory, rubric.loading_limits()).entries;

  const RubricReview review = review_rubric(rubric, factory, request, console::reporter());
  const Json json = review_json(review, request.students);
  if (format == Format::table) console::print(review_table(review, json));
  if (format == Format::json) console::print(text::json_line(json) + '\n');
  if (format == Format::csv) console::print(review_csv(review, json));
  return review.mistakes.empty() ? 0 : 1;
}

}  // namespace

Command test_rubric_command() {
  return {
      "test-rubric",
      "Look for mistakes in a rubric, and say what its tests will cost",
      {"arena test-rubric rubric.yaml solution.cpp", "arena test-rubric rubric.yaml --students 300"},
      {{"RUBRIC", "", "The rubric's YAML file", Option::Need::required},
       {"BOT", "", "Solutions, which should pass every test", Option::Need::any_number},
       {"--students", "N", "The size of the class (default: 100)"},
       {"--time-limit", "TIME|none", "The assignment's time-out on Gradescope (default: 40min, the longest)"},
       jobs_option,
       format_option,
       sandbox_option},
      test_rubric};
}

}  // namespace arena::cli

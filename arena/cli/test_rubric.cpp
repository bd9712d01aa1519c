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

// One test's figures. A class may take longer than a Duration holds.
struct Row {
  std::string name;
  std::optional<std::int64_t> games;
  double student_seconds = 0, class_seconds = 0;
  std::optional<double> solution_seconds{};
};

std::vector<Row> rows_of(const RubricReview& review, std::int64_t students) {
  std::vector<Row> rows;
  for (const TestCost& cost : review.costs) {
    rows.push_back({cost.name, cost.games, seconds(cost.at_most),
                    seconds(cost.at_most) * static_cast<double>(students)});
    if (const auto took = review.solutions_time.find(cost.name); took != review.solutions_time.end())
      rows.back().solution_seconds = seconds(took->second);
  }
  return rows;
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
  for (const Row& row : rows_of(review, students)) {
    json["tests"].push_back(
        {{"name", row.name},
         {"games", row.games ? Json(*row.games) : Json()},
         {"student_seconds", row.student_seconds},
         {"class_seconds", row.class_seconds},
         {"solution_seconds", row.solution_seconds ? Json(*row.solution_seconds) : Json()}});
  }
  return json;
}

std::string review_csv(const RubricReview& review, std::int64_t students) {
  std::string csv = "test,games,student_seconds,class_seconds,solution_seconds,mistakes\n";
  const auto mistakes_of = [&](const std::string& test) {
    std::vector<std::string> all;
    for (const RubricReview::Mistake& mistake : review.mistakes) {
      if (mistake.test == test) all.push_back(mistake.words);
    }
    return text::joined(all, "\n");
  };
  const auto cell = [](const auto& figure) { return figure ? fmt::format("{}", *figure) : ""; };
  for (const Row& row : rows_of(review, students)) {
    csv += fmt::format("{},{},{},{},{},{}\n", text::csv_cell(row.name), cell(row.games), row.student_seconds,
                       row.class_seconds, cell(row.solution_seconds), text::csv_cell(mistakes_of(row.name)));
  }
  const std::string general = mistakes_of("");
  return general.empty() ? csv : csv + ",,,,," + text::csv_cell(general) + '\n';
}

std::string review_table(const RubricReview& review, std::int64_t students) {
  std::vector<std::vector<std::string>> rows;
  double all = 0;
  for (const Row& row : rows_of(review, students)) {
    rows.push_back({row.name, row.games ? text::grouped(*row.games) : "", core_time(row.student_seconds),
                    core_time(row.class_seconds),
                    row.solution_seconds ? core_time(*row.solution_seconds) : ""});
    all += row.student_seconds;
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
  if (format == Format::table) console::print(review_table(review, request.students));
  if (format == Format::json) console::print(text::json_line(review_json(review, request.students)) + '\n');
  if (format == Format::csv) console::print(review_csv(review, request.students));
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

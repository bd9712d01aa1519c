#include "grading/grade_json.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "base/system/installation.hpp"
#include "base/text/json.hpp"
#include "base/text/words.hpp"

namespace arena {
namespace {

std::string dumped(const Json& json) {
  return json.dump(1, ' ', true, Json::error_handler_t::replace) + '\n';
}

Json points_json(Points points) { return points % 100 == 0 ? Json(points / 100) : Json(as_number(points)); }

Json points_json(const std::optional<Points>& points) { return points ? points_json(*points) : Json(); }

Json late_json(const std::optional<bool>& late) { return late ? Json(*late) : Json(); }

Json test_json(const TestResult& test) {
  Json json{{"name", test.name},
            {"score", test.awaits_points ? Json() : points_json(test.score)},
            {"max_score", points_json(test.max_score)},
            {"passed", test.passed},
            {"visibility", visibility_names[static_cast<std::size_t>(test.visibility)]},
            {"output", test.output()}};
  if (test.is_manual) json["manual"] = true;
  return json;
}

}  // namespace

Json student_json(const Grade& grade) {
  Json student{{"id", grade.id},
               {"name", grade.name},
               {"status", grade.status_name()},
               {"score", points_json(grade.score())},
               {"max_score", points_json(grade.max_score)},
               {"late", late_json(grade.late)}};
  if (!grade.reason.empty()) student["reason"] = grade.reason;
  student["earned"] = points_json(grade.earned());
  student["adjustments"] = Json::array();
  for (const Adjustment& line : grade.adjustments)
    student["adjustments"].push_back(
        {{"kind", line.kind}, {"points", points_json(line.points)}, {"reason", line.reason()}});
  if (const auto& before = grade.unadjusted) {
    student["unadjusted"] = {{"status", status_names[static_cast<std::size_t>(before->status)]},
                             {"reason", before->reason},
                             {"late", late_json(before->late)}};
  }
  for (const auto& [cause, words] : grade.attention) {
    student["attention"].push_back(words);
    student["attention_causes"].push_back(cause);
  }
  for (const SourceFile& file : grade.candidates)
    student["candidates"].push_back({{"name", file.name}, {"text", file.bytes}});
  if (!grade.provenance.team.empty()) student["group"] = grade.provenance.team;
  student["notes"] = grade.notes;
  if (!grade.advice.empty()) student["advice"] = grade.advice;
  student["submission_hash"] = grade.submission_hash;
  student["rubric_sha256"] = grade.rubric_hash;
  student["compiler"] = grade.compiler;
  student["tests"] = Json::array();
  for (const TestResult& test : grade.tests) student["tests"].push_back(test_json(test));
  return student;
}

std::string grades_json(const Rubric& rubric, const Protections& protections,
                        const std::vector<Grade>& grades) {
  Json all{{"schema", 1},
           {"game", rubric.game->name()},
           {"rubric", {{"title", rubric.title}, {"sha256", rubric.sha256}, {"seed", rubric.seed}}},
           {"arena_version", installation::version()},
           {"protections", protections.as_json()},
           {"students", Json::array()}};
  for (const Grade& grade : grades) all["students"].push_back(student_json(grade));
  return dumped(all);
}

std::string gradescope_json(const Grade& grade, Duration elapsed) {
  std::string output = grade.advice + text::joined(grade.notes, "\n");
  if (grade.status == Status::needs_review)
    output = "This submission could not be graded: " + grade.reason + '\n' + output;
  // The cause may quote a hidden test, so only the staff see it, in the autograder's output.
  if (grade.status == Status::arena_error)
    output = "The autograder itself failed, through no fault of yours. Please tell your instructor.\n";
  Json results{{"output", output},
               {"output_format", "text"},
               {"test_output_format", "text"},
               {"test_name_format", "text"},
               {"stdout_visibility", "hidden"},
               {"execution_time", std::chrono::ceil<std::chrono::seconds>(elapsed).count()},
               {"extra_data",
                {{"status", grade.status_name()},
                 {"submission_hash", grade.submission_hash},
                 {"rubric_sha256", grade.rubric_hash},
                 {"compiler", grade.compiler}}},
               {"tests", Json::array()}};
  // The arena's own failure is not a zero. An upload without a bot is, and the student can try again.
  if (grade.status != Status::arena_error) results["score"] = points_json(grade.score().value_or(0));
  for (const TestResult& test : grade.tests) {
    Json row = test_json(test);
    row.erase("passed");
    row["status"] = test.passed ? "passed" : "failed";
    results["tests"].push_back(row);
    if (!test.leaderboard) continue;
    const auto& [column, figure] = *test.leaderboard;
    Json& entry = results["leaderboard"].emplace_back(
        Json{{"name", column}, {"value", std::round(figure.value * 100) / 100}});
    if (figure.is_lower_better) entry["order"] = "asc";
  }
  return dumped(results);
}

}  // namespace arena

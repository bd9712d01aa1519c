#include "grading/grade_json.hpp"

#include <algorithm>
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

Points points_from(const Json& json) { return std::llround(json.get<double>() * 100); }

template <class Enum>
Enum enum_from(const std::vector<std::string>& names, const Json& json) {
  const auto found = std::find(names.begin(), names.end(), json.get<std::string>());
  if (found == names.end()) throw std::out_of_range("unknown name");
  return static_cast<Enum>(found - names.begin());
}

Json test_json(const TestResult& test) {
  return {{"name", test.name},
          {"score", points_json(test.score)},
          {"max_score", points_json(test.max_score)},
          {"passed", test.passed},
          {"visibility", visibility_names[static_cast<std::size_t>(test.visibility)]},
          {"output", test.output}};
}

Json student_json(const Grade& grade) {
  Json student{{"id", grade.id},
               {"name", grade.name},
               {"status", grade.status_name()},
               {"score", grade.score() ? points_json(*grade.score()) : Json()},
               {"max_score", points_json(grade.max_score)},
               {"late", grade.late ? Json(*grade.late) : Json()}};
  if (!grade.reason.empty()) student["reason"] = grade.reason;
  student["notes"] = grade.notes;
  if (!grade.advice.empty()) student["advice"] = grade.advice;
  student["submission_hash"] = grade.submission_hash;
  student["rubric_sha256"] = grade.rubric_hash;
  student["compiler"] = grade.compiler;
  student["tests"] = Json::array();
  for (const TestResult& test : grade.tests) student["tests"].push_back(test_json(test));
  return student;
}

Grade student_from(const Json& student) {
  Grade grade{student.at("id"),
              student.at("name"),
              enum_from<Status>(status_names, student.at("status")),
              student.value("reason", ""),
              points_from(student.at("max_score")),
              {},
              student.at("late").is_null() ? std::nullopt : std::optional(student.at("late").get<bool>()),
              student.at("notes"),
              student.at("submission_hash"),
              student.at("rubric_sha256"),
              student.at("compiler"),
              student.value("advice", "")};
  for (const Json& test : student.at("tests")) {
    grade.tests.push_back({test.at("name"), points_from(test.at("score")), points_from(test.at("max_score")),
                           test.at("passed"), enum_from<Visibility>(visibility_names, test.at("visibility")),
                           test.at("output")});
  }
  return grade;
}

}  // namespace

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

std::optional<std::vector<Grade>> parse_grades(const std::string& json) {
  try {
    const Json all = Json::parse(json);
    std::vector<Grade> grades;
    for (const Json& student : all.at("students")) grades.push_back(student_from(student));
    return grades;
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

std::string saved_grade_json(const SavedGrade& saved) {
  const auto& [layout, email, team] = saved.provenance;
  return dumped({{"schema", 1},
                 {"basis", saved.basis},
                 {"layout", layout},
                 {"email", email},
                 {"team", team},
                 {"student", student_json(saved.grade)}});
}

std::optional<SavedGrade> parse_saved_grade(const std::string& json) {
  try {
    const Json saved = Json::parse(json);
    return SavedGrade{saved.at("basis"),
                      student_from(saved.at("student")),
                      {saved.value("layout", ""), saved.value("email", ""), saved.value("team", "")}};
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

std::string gradescope_json(const Grade& grade, Duration elapsed) {
  std::string output = grade.advice + text::joined(grade.notes, "\n");
  if (grade.status == Status::needs_review)
    output = "This submission could not be graded: " + grade.reason + '\n' + output;
  if (grade.status == Status::arena_error) {
    output = "The autograder itself failed, through no fault of yours. Please tell your instructor.\n" +
             grade.reason;
  }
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
  }
  return dumped(results);
}

}  // namespace arena

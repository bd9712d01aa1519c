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

Json points_json(const std::optional<Points>& points) { return points ? points_json(*points) : Json(); }

Json late_json(const std::optional<bool>& late) { return late ? Json(*late) : Json(); }

std::optional<bool> late_from(const Json& json) {
  return json.is_null() ? std::nullopt : std::optional(json.get<bool>());
}

Json test_json(const TestResult& test) {
  Json json{{"name", test.name},
            {"score", test.awaits_points ? Json() : points_json(test.score)},
            {"max_score", points_json(test.max_score)},
            {"passed", test.passed},
            {"visibility", visibility_names[static_cast<std::size_t>(test.visibility)]},
            {"output", test.output}};
  if (test.is_manual) json["manual"] = true;
  return json;
}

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
  for (const auto& [kind, points, reason] : grade.adjustments)
    student["adjustments"].push_back({{"kind", kind}, {"points", points_json(points)}, {"reason", reason}});
  if (const auto& before = grade.unadjusted) {
    student["unadjusted"] = {{"status", status_names[static_cast<std::size_t>(before->status)]},
                             {"reason", before->reason},
                             {"late", late_json(before->late)}};
  }
  if (!grade.attention.empty()) student["attention"] = grade.attention;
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

Grade student_from(const Json& student) {
  Grade grade{student.at("id"),
              student.at("name"),
              enum_from<Status>(status_names, student.at("status")),
              student.value("reason", ""),
              points_from(student.at("max_score")),
              {},
              late_from(student.at("late")),
              student.at("notes"),
              student.at("submission_hash"),
              student.at("rubric_sha256"),
              student.at("compiler"),
              student.value("advice", "")};
  for (const Json& test : student.at("tests")) {
    const bool awaits_points = test.at("score").is_null();
    grade.tests.push_back({test.at("name"), awaits_points ? 0 : points_from(test.at("score")),
                           points_from(test.at("max_score")), test.at("passed"),
                           enum_from<Visibility>(visibility_names, test.at("visibility")), test.at("output"),
                           test.value("cases_passed", std::int64_t{0}), test.value("cases", std::int64_t{1}),
                           test.value("manual", false), awaits_points, test.value("doubt", "")});
  }
  for (const Json& one : student.value("adjustments", Json::array()))
    grade.adjustments.push_back({one.at("kind"), points_from(one.at("points")), one.at("reason")});
  if (const Json before = student.value("unadjusted", Json()); !before.is_null()) {
    grade.unadjusted = {enum_from<Status>(status_names, before.at("status")), before.at("reason"),
                        late_from(before.at("late"))};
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

std::optional<std::vector<Grade>> parse_grades(const Json& all) {
  try {
    std::vector<Grade> grades;
    for (const Json& student : all.at("students")) grades.push_back(student_from(student));
    return grades;
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

std::string saved_grade_json(const SavedGrade& saved) {
  const Provenance& from = saved.grade.provenance;
  Json json{{"schema", 1},
            {"basis", saved.basis},
            {"layout", from.layout},
            {"email", from.email},
            {"team", from.team},
            {"same_as", from.same_as},
            {"file_meant", from.file_meant},
            {"attachment", from.attachment},
            {"upload_hash", from.upload_hash},
            {"time", from.time ? text::format_moment(*from.time) : ""},
            {"late_by", from.late_by ? text::format_duration(*from.late_by) : ""},
            {"circle", from.circle},
            {"odd_status", from.odd_status},
            {"absent", from.is_absent},
            {"student", student_json(saved.grade)}};
  for (std::size_t place = 0; const TestResult& test : saved.grade.tests)
    json["student"]["tests"][place++].update(
        {{"cases_passed", test.cases_passed}, {"cases", test.cases}, {"doubt", test.doubt}});
  return dumped(json);
}

std::optional<SavedGrade> parse_saved_grade(const Json& saved) {
  try {
    Grade grade = student_from(saved.at("student"));
    grade.provenance = {saved.value("layout", ""),
                        saved.value("email", ""),
                        saved.value("team", ""),
                        saved.value("same_as", ""),
                        saved.value("file_meant", ""),
                        saved.value("attachment", ""),
                        saved.value("upload_hash", ""),
                        text::parse_moment(saved.value("time", "")),
                        text::parse_duration(saved.value("late_by", "")),
                        "",
                        saved.value("circle", ""),
                        saved.value("odd_status", ""),
                        saved.value("absent", false)};
    return SavedGrade{saved.at("basis"), grade};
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
    if (!test.leaderboard) continue;
    const auto& [column, figure] = *test.leaderboard;
    Json& entry = results["leaderboard"].emplace_back(
        Json{{"name", column}, {"value", std::round(figure.percentage * 100) / 100}});
    if (figure.is_lower_better) entry["order"] = "asc";
  }
  return dumped(results);
}

}  // namespace arena

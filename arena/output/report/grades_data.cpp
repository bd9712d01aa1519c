#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/system/errors.hpp"
#include "output/report/data.hpp"

namespace arena::page {
namespace {

constexpr int grades_schema = 1;

Json tests_json(const nlohmann::json& students, bool anonymous) {
  Json tests = Json::array();
  std::map<std::pair<std::string, int>, std::size_t> places;  // two tests may share a name
  for (const nlohmann::json& student : students) {
    if (student.at("status") == "missing" || student.at("status") == "arena_error") continue;
    std::map<std::string, int> seen;
    for (const nlohmann::json& test : student.at("tests")) {
      const auto name = test.at("name").get<std::string>();
      const auto [place, is_new] = places.try_emplace({name, seen[name]++}, tests.size());
      if (is_new) {
        const bool hidden = test.at("visibility") != "visible";
        const std::string shown = anonymous && hidden ? fmt::format("Test {}", tests.size() + 1) : name;
        tests.push_back({{"name", excerpt(shown, 200)}, {"hidden", hidden}, {"passed", 0}, {"taken", 0}});
      }
      if (test.contains("score") && test.at("score").is_null()) continue;
      Json& count = tests[place->second];
      count["taken"] = count["taken"].get<int>() + 1;
      if (test.at("passed").get<bool>()) count["passed"] = count["passed"].get<int>() + 1;
    }
  }
  return tests;
}

Json class_json(const nlohmann::json& grades, bool anonymous) {
  const nlohmann::json& students = grades.at("students");
  std::map<std::string, int> statuses;
  std::vector<double> scores;
  double max_score = 0;
  int late = 0;
  for (const nlohmann::json& student : students.get_ref<const nlohmann::json::array_t&>()) {
    ++statuses[student.at("status").get<std::string>()];
    if (!student.at("score").is_null()) scores.push_back(student.at("score").get<double>());
    max_score = std::max(max_score, student.at("max_score").get<double>());
    if (student.contains("late") && student.at("late") == true) ++late;
  }
  std::sort(scores.begin(), scores.end());  // the file's order is that of the names
  return {{"game", excerpt(grades.at("game").get<std::string>(), 200)},
          {"title", excerpt(anonymous ? "" : grades.at("rubric").value("title", ""), 200)},
          {"statuses", statuses},
          {"late", late},
          {"scores", scores},
          {"maxScore", max_score},
          {"tests", tests_json(students, anonymous)}};
}

}  // namespace

Json grades_json(const fs::path& file, bool anonymous) {
  try {
    const auto grades = nlohmann::json::parse(read_file(file, 1024 * mebibyte));
    if (const int schema = grades.at("schema").get<int>(); schema != grades_schema) {
      throw InputError(fmt::format(
          "{}: these grades have schema {}, but this arena reads {}. Use the arena that wrote them.",
          file.string(), schema, grades_schema));
    }
    Json data = class_json(grades, anonymous);
    if (!anonymous) data["desk"] = desk_json(file.parent_path(), grades.at("students"));
    return data;
  } catch (const nlohmann::json::exception& error) {
    const std::string_view said = error.what();
    throw InputError(fmt::format("{}: this file is damaged ({}). Run `arena grade` again to write it anew.",
                                 file.string(), said.substr(said.find(' ') + 1, 200)));
  }
}

}  // namespace arena::page

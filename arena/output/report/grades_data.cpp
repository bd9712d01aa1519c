#include "output/report/grades_data.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "base/system/errors.hpp"
#include "output/report/json.hpp"
#include "referee/game.hpp"

namespace arena::page {
namespace {

constexpr int grades_schema = 1;

struct TestCount {
  std::string name;
  bool is_visible = true;
  int passed = 0, taken = 0;
};

std::string tests_json(const nlohmann::json& students, bool anonymous) {
  std::vector<TestCount> counts;
  std::map<std::pair<std::string, int>, std::size_t> places;  // two tests may share a name
  for (const nlohmann::json& student : students) {
    if (student.at("status") == "missing" || student.at("status") == "arena_error") continue;
    std::map<std::string, int> seen;
    for (const nlohmann::json& test : student.at("tests")) {
      const auto name = test.at("name").get<std::string>();
      const auto [place, is_new] = places.try_emplace({name, seen[name]++}, counts.size());
      if (is_new) counts.push_back({name, test.at("visibility") == "visible"});
      ++counts[place->second].taken;
      if (test.at("passed").get<bool>()) ++counts[place->second].passed;
    }
  }
  std::vector<std::string> tests;
  tests.reserve(counts.size());
  for (const TestCount& count : counts) {
    const std::string name =
        anonymous && !count.is_visible ? fmt::format("Test {}", tests.size() + 1) : count.name;
    tests.push_back(fmt::format(R"({{"name":{},"hidden":{},"passed":{},"taken":{}}})", json_text(name, 200),
                                !count.is_visible, count.passed, count.taken));
  }
  return json_list(tests);
}

std::string class_json(const nlohmann::json& grades, bool anonymous) {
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
  return json_object({{"game", json_text(grades.at("game").get<std::string>(), 200)},
                      {"title", json_text(anonymous ? "" : grades.at("rubric").value("title", ""), 200)},
                      {"statuses", nlohmann::json(statuses).dump()},
                      {"late", std::to_string(late)},
                      {"scores", nlohmann::json(scores).dump()},
                      {"maxScore", nlohmann::json(max_score).dump()},
                      {"tests", tests_json(students, anonymous)}});
}

}  // namespace

std::string grades_json(const fs::path& file, bool anonymous) {
  try {
    const auto grades = nlohmann::json::parse(read_file(file, 1024 * mebibyte));
    if (const int schema = grades.at("schema").get<int>(); schema != grades_schema) {
      throw InputError(fmt::format(
          "{}: these grades have schema {}, but this arena reads {}. Use the arena that wrote them.",
          file.string(), schema, grades_schema));
    }
    return class_json(grades, anonymous);
  } catch (const nlohmann::json::exception& error) {
    const std::string_view said = error.what();
    throw InputError(fmt::format("{}: this file is damaged ({}). Run `arena grade` again to write it anew.",
                                 file.string(), said.substr(said.find(' ') + 1, 200)));
  }
}

}  // namespace arena::page

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "bench/benchmarks.hpp"
#include "support/generated_class.hpp"

namespace arena::bench {

void measure_class() {
  constexpr int students = 200;
  const Stand stand;
  const Cores two(2);
  stand.write("download.zip", test::generated_class(students));
  const std::string rubric = (test::source_folder() / "configs/rubrics/cakes.yaml").string();
  const Usage usage = stand.arena({"grade", rubric, "download.zip", "--out", "grades", "--format", "json"});

  int right = 0;
  const nlohmann::json results = nlohmann::json::parse(stand.read("out"));
  for (const nlohmann::json& row : results["students"]) {
    const std::size_t number = std::stoul(row["id"].get<std::string>()) - test::first_student_id;
    const test::KindOfStudent& kind = test::kinds_of_student[number % test::kinds_of_student.size()];
    std::string passes;
    for (const nlohmann::json& test : row["tests"]) passes += test["passed"] ? 'p' : 'F';
    right += passes == kind.passes && row["status"] == kind.status ? 1 : 0;
  }
  at_most("Grading a class of 200 on two cores, in min", fmt::format("{:.0f} MB", usage.megabytes), "",
          usage.seconds / 60, 10);
  at_least("  students graded as expected", "", "", right, students);
}

}  // namespace arena::bench

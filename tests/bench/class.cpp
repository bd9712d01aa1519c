#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/system/parallel.hpp"
#include "bench/baselines.hpp"
#include "bench/benchmarks.hpp"
#include "support/generated_class.hpp"

namespace arena::bench {
namespace {

constexpr int class_size = 200;

double compile_class() {
  const Stand stand;
  return seconds_for([&] {
    parallel_for(class_size, 2, [&](std::size_t student) {
      plain_compile(
          stand.write(fmt::format("{}.cpp", student), test::students_source(static_cast<int>(student))));
    });
  });
}

int graded_as_expected(const nlohmann::json& results, std::size_t tests) {
  int right = 0;
  for (const nlohmann::json& row : results["students"]) {
    const std::size_t number = std::stoul(row["id"].get<std::string>()) - test::first_student_id;
    const test::KindOfStudent& kind = test::kinds_of_student[number % test::kinds_of_student.size()];
    std::string passes;
    for (const nlohmann::json& test : row["tests"]) passes += test["passed"] ? 'p' : 'F';
    right += passes == std::string_view(kind.passes).substr(0, tests) && row["status"] == kind.status ? 1 : 0;
  }
  return right;
}

// The rubric has the first `tests` of the bundled one.
void grade_class(const std::string& work, const fs::path& rubric, std::size_t tests, double target) {
  const Stand stand;
  stand.write("download.zip", test::generated_class(class_size));
  const double compiling = compile_class();
  const Usage usage = stand.arena({"grade", rubric, "download.zip", "--out", "grades", "--format", "json"});
  at_most(work, fmt::format("{:.0f} s, {:.0f} MB", usage.seconds, usage.megabytes),
          fmt::format("plain g++ {:.0f} s", compiling), usage.seconds / compiling, target);
  at_most("  in minutes", "", "", usage.seconds / 60, 10);
  at_least("  students graded as expected", "", "",
           graded_as_expected(nlohmann::json::parse(stand.read("out")), tests), class_size);
}

}  // namespace

void measure_class() {
  const Cores two(2);
  grade_class("A class of 200, the rubric of 1.0.0", released_rubric(), 4, 1);
  grade_class("A class of 200, the bundled rubric", test::source_folder() / "configs/rubrics/cakes.yaml", 6,
              1.5);
}

}  // namespace arena::bench

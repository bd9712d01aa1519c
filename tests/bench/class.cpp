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

int graded_as_expected(const nlohmann::json& results) {
  int right = 0;
  for (const nlohmann::json& row : results["students"]) {
    const std::size_t number = std::stoul(row["id"].get<std::string>()) - test::first_student_id;
    const test::KindOfStudent& kind = test::kinds_of_student[number % test::kinds_of_student.size()];
    std::string passes;
    for (const nlohmann::json& test : row["tests"]) passes += test["passed"] ? 'p' : 'F';
    right += passes == kind.passes && row["status"] == kind.status ? 1 : 0;
  }
  return right;
}

}  // namespace

void measure_class() {
  const Cores two(2);
  const Stands stands;
  compare({"A class of 200, with an empty cache", 1, {"plain g++", compile_class}, allowed_for_builds},
          stands, [](const Stand& stand) {
            stand.write("download.zip", test::generated_class(class_size));
            return stand
                .arena({"grade", test::source_folder() / "configs/rubrics/cakes.yaml", "download.zip",
                        "--out", "grades", "--format", "json"})
                .seconds;
          });
  at_least("  students graded as expected", graded_as_expected(nlohmann::json::parse(stands[0].read("out"))),
           class_size);
}

}  // namespace arena::bench

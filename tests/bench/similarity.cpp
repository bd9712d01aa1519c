#include <fmt/core.h>

#include <arena/random.hpp>

#include "base/text/words.hpp"
#include "bench/benchmarks.hpp"

namespace arena::bench {
namespace {

// One of three right bots of 70 to 90 lines, with a fifth of its lines dropped and some of its own added. So
// a third of the class has most fingerprints in common, which is the costly case.
std::string generated_work(const std::vector<std::string>& bots, Random& random) {
  std::string work;
  for (const std::string_view line : text::lines(bots[static_cast<std::size_t>(random.between(0, 2))])) {
    if (random.between(0, 4) > 0) work.append(line) += '\n';
    if (random.between(0, 3) == 0) work += fmt::format("  x = y * {} + z;\n", random.between(0, 1000));
  }
  return work;
}

}  // namespace

// The works do not compile. So the first grading is quick, and the second is mostly the record and the hints.
void measure_similarity() {
  std::vector<std::string> bots;
  for (const std::string name : {"climber", "forecaster", "guesses"})
    bots.push_back(
        read_file(test::source_folder() / ("tests/fixtures/right/castles_" + name + ".cpp"), mebibyte));
  const Stands stands;
  const auto grade = [](const Stand& stand) {
    return stand.arena({"grade", "rubric.yaml", "class", "--out", "grades"}).seconds;
  };
  for (const Stand& stand : stands) {
    Random random(1);
    stand.write("rubric.yaml", "{game: castles, tests: [{name: Loads, check: loads, points: 1}]}");
    for (int number = 0; number < 300; ++number)
      stand.write(fmt::format("class/{}.cpp", number), "#include <absent>\n" + generated_work(bots, random));
    grade(stand);
  }
  compare({"Grading 300 again, with similarity hints", 7, {}, allowed_for_builds}, stands, grade);
}

}  // namespace arena::bench

#include <fmt/core.h>

#include <arena/random.hpp>

#include "base/text/words.hpp"
#include "bench/benchmarks.hpp"
#include "grading/similarity_hints.hpp"
#include "plugins/catalog.hpp"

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

// All that `arena grade` does for similarity.
void measure_similarity() {
  std::vector<std::string> bots;
  for (const std::string name : {"climber", "forecaster", "guesses"})
    bots.push_back(
        read_file(test::source_folder() / ("tests/fixtures/right/castles_" + name + ".cpp"), mebibyte));
  for (const auto& [students, target] : {std::pair{300, 5.0}, {3000, 60.0}}) {
    std::vector<similarity::Work> works;
    Random random(1);
    std::vector<Grade> grades;
    for (int number = 0; number < students; ++number) {
      const std::string id = std::to_string(number);
      works.push_back({id, {{"bot.cpp", generated_work(bots, random)}}});
      grades.push_back({.id = id, .name = id, .submission_hash = id});
    }
    std::string csv;
    const double seconds =
        seconds_for([&] { csv = similarity_files(*find_game("castles"), grades, works, {}).csv; });
    at_most(fmt::format("Similarity for {} students, in s", text::grouped(students)),
            text::counted(std::ssize(text::lines(csv)) - 1, "pair"), "", seconds, target);
  }
}

}  // namespace arena::bench

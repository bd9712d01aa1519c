#include "mutants/family.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <map>

#include "base/system/hashing.hpp"
#include "base/system/parallel.hpp"
#include "games/registry.hpp"
#include "grading/marking.hpp"
#include "support/folders.hpp"

namespace mutant {
namespace {

using namespace arena;

std::string bytes_of(const Flaw& value) {
  std::string bytes(sizeof(Flaw), '\0');
  std::memcpy(bytes.data(), &value, sizeof(Flaw));
  return bytes;
}

// Grades copies of one game's bot, with the arena's own tests and builds.
class Examiner {
 public:
  explicit Examiner(const std::string& game)
      : rubric_(read_rubric(test::source_folder() / "configs/rubrics" / (game + ".yaml"))) {
    fs::copy(test::source_folder() / "tests/mutants/bots", folder_.path());
    const fs::path source =
        folder_.write("bot.cpp", fmt::format("#include \"{0}.hpp\"\nARENA_BOT(mutant::{0}::Bot)\n", game));
    Reporter silent;
    prepare_opponents(rubric_, factory_, 1, silent);
    for (const BuildKind kind : {BuildKind::optimised, BuildKind::checked, BuildKind::checked_optimised}) {
      const Bot& bot = builds_[kind] = factory_.prepare(source, kind);
      if (bot.fault) FAIL(bot.fault->cause, bot.fault->output);
    }
    // Only full marks matter, so a test may stop at its first failure.
    for (RubricTest& test : rubric_.tests) test.proportional = false;
  }

  bool gives_full_marks(const Flaw& own) const {
    const Rebuild build = [&](BuildKind kind) { return copy_with(own, builds_.at(kind)); };
    TestRun::Subject subject{
        *rubric_.game, rubric_.limits, factory_.sandbox, build(BuildKind::optimised).program, 1, build};
    const auto passes = [&](const RubricTest& test) { return run_test(test, subject, {"bot.cpp"}).passed; };
    // The order changes only how soon a failure is found.
    return own.effect > Effect::illegal ? std::all_of(rubric_.tests.rbegin(), rubric_.tests.rend(), passes)
                                        : std::ranges::all_of(rubric_.tests, passes);
  }

 private:
  Bot copy_with(const Flaw& own, Bot bot) const {
    std::string library = read_file(bot.program.file, library_size_limit);
    library.replace(library.find(bytes_of(Flaw())), sizeof(Flaw), bytes_of(own));
    bot.program.file = factory_.cache.find_or_store(sha256(library) + ".so", library);
    return bot;
  }

  test::Scratch folder_;
  BotFactory factory_{detect_protections(true)};
  Rubric rubric_;
  std::map<BuildKind, Bot> builds_;
};

bool is_reachable(const Flaw& own, const std::function<bool()>& goes_wrong) {
  flaw = own;
  globals = {};
  is_rehearsal = true;
  try {
    return goes_wrong();
  } catch (const Undefined&) {
    return true;
  }
}

}  // namespace

void Family::add(const std::string& kind, int trigger, const std::vector<int>& firsts,
                 const std::vector<Effect>& effects, int second) {
  for (const int first : firsts)
    mutants_.push_back({kind, {trigger, first, second, effects[mutants_.size() % effects.size()]}});
}

void Family::add_uncovered(const std::string& kind, int trigger, const std::vector<int>& firsts, int second) {
  for (const int first : firsts) mutants_.push_back({"uncovered: " + kind, {trigger, first, second}, false});
}

void Family::judge(const std::function<bool()>& goes_wrong, int least_reachable) const {
  const Examiner examiner(game_);
  REQUIRE(!is_reachable(Flaw(), goes_wrong));
  REQUIRE(examiner.gives_full_marks(Flaw()));

  struct Count {
    int made = 0, reachable = 0, survivors = 0;
  };
  std::map<std::string, Count> counts;
  std::vector<Mutant> reachable;
  for (const Mutant& mutant : mutants_) {
    ++counts[mutant.kind].made;
    if (is_reachable(mutant.flaw, goes_wrong)) reachable.push_back(mutant);
  }
  std::vector<int> survived(reachable.size());
  parallel_for(reachable.size(), default_jobs(),
               [&](std::size_t i) { survived[i] = examiner.gives_full_marks(reachable[i].flaw) ? 1 : 0; });
  for (std::size_t i = 0; i < reachable.size(); ++i) {
    const Flaw& own = reachable[i].flaw;
    ++counts[reachable[i].kind].reachable;
    counts[reachable[i].kind].survivors += survived[i];
    if (!reachable[i].is_covered) continue;
    CHECK_MESSAGE(survived[i] == 0,
                  fmt::format("{}: trigger {} with {} and {}, effect {}", reachable[i].kind, own.trigger,
                              own.first, own.second, static_cast<int>(own.effect)));
  }
  CHECK(std::ranges::count(reachable, true, &Mutant::is_covered) >= least_reachable);
  fmt::print("\n{:<34}{:>8}{:>11}{:>12}\n", game_, "Mutants", "Reachable", "Full marks");
  for (const auto& [kind, count] : counts)
    fmt::print("{:<34}{:>8}{:>11}{:>12}\n", kind, count.made, count.reachable, count.survivors);
  std::fflush(stdout);
}

std::vector<int> from_to(int least, int most, int step) {
  std::vector<int> numbers;
  for (int number = least; number <= most; number += step) numbers.push_back(number);
  return numbers;
}

}  // namespace mutant

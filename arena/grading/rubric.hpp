#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/text/reporter.hpp"
#include "grading/grade.hpp"
#include "grading/lateness.hpp"
#include "grading/test_run.hpp"
#include "tournament/tournament.hpp"

namespace arena {

// The tournament of the class that a class_rank test goes by.
struct ClassRanking {
  std::shared_ptr<const Rules> rules;
  std::uint64_t seed = 0;
  int repeat = 1;
  int random_moves = 0;
  std::int64_t top = 1;  // the ranks that get full points
  bool plays_on = false;
  config::Value written_rules{};  // from which each further set draws its own
  RankBy rank_by = RankBy::wins;

  std::int64_t games_of_each(std::size_t students) const;  // in one run
  std::int64_t most_runs(std::size_t students) const;
};

constexpr Duration default_budget = std::chrono::seconds(60);

class Field;
struct ScoreRule;

struct RubricTest {
  std::string name;
  Points points = 0;
  bool proportional = false;
  Visibility visibility = Visibility::visible;
  Limits limits;
  int random_moves = 0;
  Duration budget = default_budget;
  Overrun overrun = Overrun::samples;      // a budget is a rule only if the rubric sets it
  std::function<Finding(TestRun&)> check;  // either this,
  std::optional<ClassRanking> ranking;     // or this, or a person gives the points
  std::string staff_opponent;              // one that students do not have, if there is any
  std::string leaderboard;                 // the column for its figure on Gradescope, if it has one
  bool needs_checked_build = false;
  bool only_loads = false;
  std::shared_ptr<const Field> field;           // its opponents, if it has any
  std::shared_ptr<const ScoreRule> score_rule;  // of a score_share or an average_score

  bool is_manual() const { return !check && !ranking; }
};

// Which cases a rubric's tests play. It leaves out all that only weighs or shows their results.
struct Cases {
  std::string settings;                // a hash
  std::vector<bool> uses_hidden_seed;  // for each test that is not manual
  std::string secret{};                // drawn to stand in for a hidden_seed
  bool is_unrecorded = false;          // of a folder that was graded without a secret or a record of them
  bool plays_one_set = false;          // where a test has no `repeat`, rather than play on
};

struct Rubric {
  std::string title;
  const Game* game = nullptr;
  std::uint64_t seed = 1;
  std::optional<std::uint64_t> hidden_seed;  // for the tests that are not visible
  Limits limits;
  int random_moves = 0;
  std::vector<const Runtime*> languages{&default_runtime()};  // in the order of runtimes()
  std::string entry;  // the bot's file, in a submission that has several
  Deadline deadline;
  std::vector<RubricTest> tests;
  std::vector<std::shared_ptr<BotEntry>> opponents;
  std::vector<fs::path> files;  // the rubric itself, then all that it names
  fs::path game_path;           // among them, unless the game is bundled
  std::vector<std::string> notes, warnings;

  config::Value written;
  std::string description;  // for students
  std::string sha256;       // of the file
  Cases cases;
  std::string fingerprint;  // of its cases, game, plans and bosses and, once prepared, its opponents

  Points total() const;
  Limits loading_limits() const;  // under which a bot loads if it can play any test
  bool has_ranking() const;
  bool accepts(const Runtime& language) const;
  std::string language_names(std::string_view separator) const;
  std::string accepted_languages() const;  // "this rubric accepts only C++"
};

// `game`, if given, stands in for the one that the file names. Its hidden tests are not to be played.
Rubric read_rubric(const fs::path& file, const Game* game = nullptr);

// Without a hidden_seed, hidden tests get the secret that is kept beside the file. If `earlier` has the same
// settings, the tests keep those cases, whatever their visibility now is.
Rubric read_rubric_to_grade(const fs::path& file, const Cases& earlier = {});

Rubric read_usual_rubric(const Game& game);  // the bundled one, or that in the game's folder
Points read_points(const config::Value& value);
std::optional<Duration> read_budget(const config::Value& test);

// Builds and loads the rubric's own bots. One that cannot play is an InputError.
void prepare_opponents(Rubric& rubric, BotFactory& factory, int jobs, Reporter& reporter);

// These give the test its check and its field. The opponents that are bots join the rubric's.
void read_no_faults(const CheckSettings& settings, Rubric& rubric, RubricTest& test);
void read_score_share(const CheckSettings& settings, Rubric& rubric, RubricTest& test);
void read_average_score(const CheckSettings& settings, Rubric& rubric, RubricTest& test);

std::function<Finding(TestRun&)> without_undefined_behaviour(Check games);

}  // namespace arena

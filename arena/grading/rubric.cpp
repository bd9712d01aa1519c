#include "grading/rubric.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>
#include <span>

#include "base/config/yaml.hpp"
#include "base/system/errors.hpp"
#include "base/system/hashing.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "grading/rubric_secret.hpp"
#include "players/runtimes/runtime.hpp"
#include "players/sources/names.hpp"
#include "plugins/catalog.hpp"
#include "referee/story.hpp"
#include "tournament/config_file.hpp"
#include "tournament/entrant_list.hpp"
#include "tournament/formats/tables.hpp"
#include "tournament/preparation.hpp"

namespace arena {
namespace {

using namespace std::chrono_literals;

void allow_test_keys(const config::Value& test, std::vector<std::string> own) {
  own.insert(own.end(),
             {"name", "check", "points", "credit", "visibility", "budget", "rules", "limits", "leaderboard"});
  test.allow_keys(own);
}

const std::vector<std::string> keys_of_a_share{"opponents", "repeat", "random_moves", "share", "margin"};

void read_ranking(const CheckSettings& settings, const Rubric& rubric, RubricTest& test) {
  allow_test_keys(settings.test, {"repeat", "random_moves", "top", "rank_by"});
  test.budget = Duration::max();
  // A tournament shows its seed, which must not be that of the other hidden tests.
  const std::uint64_t seed = settings.seed == rubric.hidden_seed
                                 ? Digest().add("rank").add(settings.seed).number() & seed_limit
                                 : settings.seed;
  ClassRanking& ranking =
      test.ranking.emplace(ClassRanking{rubric.game->read_rules(settings.rules, seed), seed});
  const auto repeat = settings.test.find("repeat");
  ranking.repeat = repeat ? repeat->small_integer(1, 100'000) : usual_repeat(*ranking.rules);
  // A folder that was graded before there were points keeps its marks.
  ranking.rank_by = read_rank_by(settings.test.find("rank_by"), *rubric.game, *ranking.rules,
                                 rubric.cases.plays_one_set ? RankBy::wins : rubric.game->traits().rank_by);
  if (const auto top = settings.test.find("top")) ranking.top = top->integer(1, bot_limit);
  ranking.random_moves = settings.random_moves;
  ranking.plays_on = !repeat && !rubric.cases.plays_one_set;
  ranking.written_rules = settings.rules;
  require_room(*ranking.rules, settings.limits, ranking.repeat, settings.test);
  if (!settings.test.find("credit")) test.proportional = true;
}

// A bot that does not load under the rubric's loading_limits() fails every test before any check runs.
Finding has_loaded(TestRun& /*bot*/) { return {1, 1, "The bot builds and loads."}; }

Finding check_loading(TestRun& bot) {
  const std::optional<Fault> fault =
      bot.subject().program.house_bot == nullptr ? bot.seat().load() : std::nullopt;
  if (!fault) return has_loaded(bot);
  return {0, 1, "The bot does not load under this test's limits.",
          Failure{describe_fault("Your bot", *fault)}};
}

void load_again_under_tighter_limits(Rubric& rubric) {
  const Limits widest = rubric.loading_limits();
  for (RubricTest& test : rubric.tests) {
    if (test.only_loads && (test.limits.startup < widest.startup || test.limits.memory < widest.memory))
      test.check = check_loading;
  }
}

void read_check(const CheckSettings& settings, Rubric& rubric, RubricTest& test) {
  const std::vector<CheckKind> of_the_game = rubric.game->checks();
  std::vector<std::string> names = checks_of_any_game;
  for (const CheckKind& kind : of_the_game) {
    if (kind.name != undefined_behaviour_check) names.push_back(kind.name);
  }
  if (!settings.test.find("check")) allow_test_keys(settings.test, keys_of_a_share);
  const std::string& name = names[settings.test.at("check").choice(names)];

  if (name == "manual") {
    settings.test.allow_keys({"name", "check", "points", "visibility"});
  } else if (name == "loads") {
    allow_test_keys(settings.test, {});
    test.check = has_loaded;
    test.only_loads = true;
  } else if (name == "no_faults") {
    allow_test_keys(settings.test, {"opponents", "repeat", "random_moves"});
    read_no_faults(settings, rubric, test);
  } else if (name == "score_share") {
    allow_test_keys(settings.test, keys_of_a_share);
    read_score_share(settings, rubric, test);
  } else if (name == "average_score") {
    allow_test_keys(settings.test, {"opponents", "repeat", "at_least", "from", "margin"});
    read_average_score(settings, rubric, test);
  } else if (name == "class_rank") {
    read_ranking(settings, rubric, test);
  } else {
    auto kind = std::ranges::find(of_the_game, name, &CheckKind::name);
    if (kind == of_the_game.end()) kind = std::ranges::find(of_the_game, "legal", &CheckKind::name);
    allow_test_keys(settings.test, kind->keys);
    require_room(*rubric.game->read_rules(settings.rules, settings.seed), settings.limits, 1, settings.test);
    const Check check = kind->read(settings);
    test.needs_checked_build = name == undefined_behaviour_check;
    test.check = test.needs_checked_build ? without_undefined_behaviour(check) : check;
  }
}

bool is_manual(const config::Value& test) {
  const auto check = test.find("check");
  return check && check->is_scalar() && text::lower(check->text()) == "manual";
}

std::string settings_hash(const config::Value& top, const std::vector<config::Value>& tests) {
  nlohmann::json settings = top.json();  // which sorts the keys
  for (const char* key : {"title", "description", "due", "timezone", "late", "entry", "languages", "tests"})
    settings.erase(key);
  for (const config::Value& entry : tests) {
    if (is_manual(entry)) continue;
    nlohmann::json test = entry.json();
    for (const char* key : {"name", "points", "visibility"}) test.erase(key);
    settings["played"].push_back(test);
  }
  return sha256(settings.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace));
}

std::uint64_t hidden_seed_from(const std::string& words) {
  return Digest().add("hidden").add(words).number() & seed_limit;
}

// `earlier` is null unless the rubric is read to grade by.
std::uint64_t seed_of_next_test(const RubricTest& test, Rubric& rubric, const Cases* earlier) {
  std::vector<bool>& uses = rubric.cases.uses_hidden_seed;
  const bool is_kept = earlier != nullptr && earlier->settings == rubric.cases.settings &&
                       uses.size() < earlier->uses_hidden_seed.size();
  const bool may_hide = rubric.hidden_seed || (earlier != nullptr && !earlier->is_unrecorded);
  const bool is_hidden =
      may_hide && (is_kept ? earlier->uses_hidden_seed[uses.size()] : test.visibility != Visibility::visible);
  uses.push_back(is_hidden);
  if (is_hidden && !rubric.hidden_seed) {
    const std::string kept = secret_of_rubric(rubric.files[0], earlier->secret, rubric.notes);
    rubric.files.push_back(secret_file_of(rubric.files[0]));
    rubric.cases.secret = is_kept && !earlier->secret.empty() ? earlier->secret : kept;
    rubric.hidden_seed = hidden_seed_from(rubric.cases.secret);
  }
  return is_hidden ? rubric.hidden_seed.value_or(0) : rubric.seed;
}

// The sources in the folder of an instructor's own game are the staff's too.
bool is_staff_bot(const BotEntry& bot, const Game& game) {
  return !bot.is_bundled() || (!game.hash().empty() && bot.bot.program.house_bot == nullptr);
}

RubricTest read_test(const config::Value& entry, const config::Value& common_rules, Rubric& rubric,
                     const Cases* earlier) {
  RubricTest test;
  if (const auto visibility = entry.find("visibility"))
    test.visibility = static_cast<Visibility>(visibility->choice(visibility_names));
  const std::uint64_t seed = is_manual(entry) ? 0 : seed_of_next_test(test, rubric, earlier);
  const config::Value rules = entry.find("rules") ? entry.section("rules") : common_rules;
  if (!is_manual(entry))
    rubric.fingerprint =
        Digest().add(rubric.fingerprint).add(seed).add(rubric.game->read_rules(rules, seed)->json()).hex();
  const std::size_t opponents_before = rubric.opponents.size();
  if (const auto credit = entry.find("credit"))
    test.proportional = credit->choice({"all_or_nothing", "proportional"}) == 1;
  test.limits = read_limits(entry.section("limits"), rubric.limits);
  const auto moves = entry.find("random_moves");
  test.random_moves = moves ? read_random_moves(moves, *rubric.game) : rubric.random_moves;
  read_check({entry, rules, seed, test.limits, test.random_moves}, rubric, test);
  for (const auto& opponent : std::span(rubric.opponents).subspan(opponents_before)) {
    if (is_staff_bot(*opponent, *rubric.game)) test.staff_opponent = opponent->source;
  }
  test.name = entry.at("name").text();
  if (std::ranges::count(rubric.tests, test.name, &RubricTest::name) > 0)
    entry.at("name").fail("two tests are named " + text::in_quotes(test.name));
  test.points = read_points(entry.at("points"));
  if (const auto budget = read_budget(entry)) {
    test.budget = *budget;
    test.overrun = Overrun::throws;
  }
  if (const auto column = entry.find("leaderboard"); column && text::lower(column->text()) != "false") {
    if (!test.check) column->fail("only a test that the autograder runs can be on the leaderboard");
    test.leaderboard = text::lower(column->text()) == "true" ? test.name : column->text();
    if (std::ranges::count(rubric.tests, test.leaderboard, &RubricTest::leaderboard) > 0)
      column->fail("two columns of the leaderboard are named " + text::in_quotes(test.leaderboard));
  }
  return test;
}

std::string read_entry(const config::Value& entry) {
  if (!is_source_name(entry.text()) || !contained_name(entry.text()))
    entry.fail("\"entry\" must be the name of a source file within a submission, such as bot.cpp");
  return entry.text();
}

// A token holds a hash of its test's seed, so a student can try guesses against it by the billion.
bool is_guessable(const std::string& seed) {
  std::set<int> steps;
  for (std::size_t i = 1; i < seed.size(); ++i) steps.insert(seed[i] - seed[i - 1]);
  const bool is_decimal = seed.find_first_not_of("0123456789") == std::string::npos;
  return seed.size() < (is_decimal ? 18U : 16U) || steps.size() < 6;
}

void warn_of_hidden_seed(const config::Value& top, Rubric& rubric) {
  if (std::ranges::all_of(rubric.tests, [](const RubricTest& test) {
        return test.visibility == Visibility::visible || test.is_manual();
      }))
    return;
  const auto given = top.find("hidden_seed");
  if (!given || !is_guessable(given->text())) return;
  rubric.warnings.push_back(
      given->where() + ": this hidden_seed is easy to guess. Remove it, and the arena draws a secret one.");
}

Rubric read_rubric_file(const fs::path& file, const Game* game, const Cases* earlier) {
  const std::string bytes = read_file(file, config::yaml_size_limit);
  const config::Value top = config::parse_yaml(bytes, {file.string(), file.parent_path()});
  top.allow_keys({"title", "description", "game", "seed", "hidden_seed", "limits", "rules", "random_moves",
                  "languages", "packages", "entry", "due", "timezone", "late", "tests"});
  Rubric rubric{top.find("title") ? top.at("title").text() : file.stem().string()};
  rubric.game = game != nullptr ? game : &read_game(top.at("game"), rubric.warnings);
  if (!top.paths_read().empty()) rubric.game_path = top.paths_read().front();
  rubric.files = {file};
  rubric.sha256 = sha256(bytes);
  rubric.written = top;
  if (const auto words = top.find("description")) rubric.description = text::printable_lines(words->text());
  rubric.deadline = read_deadline(top);
  if (const auto entry = top.find("entry")) rubric.entry = read_entry(*entry);
  if (const auto seed = top.find("seed"))
    rubric.seed = static_cast<std::uint64_t>(seed->integer(0, seed_limit));
  if (const auto seed = top.find("hidden_seed")) rubric.hidden_seed = hidden_seed_from(seed->text());
  if (const auto languages = top.find("languages")) {
    std::set<const Runtime*> named;
    for (const config::Value& language : languages->one_or_more()) named.insert(&read_runtime(language));
    rubric.languages = runtimes();
    std::erase_if(rubric.languages, [&](const Runtime* language) { return !named.contains(language); });
  }
  if (!rubric.entry.empty() && !rubric.accepts(runtime_of(rubric.entry)))
    top.at("entry").fail(fmt::format("the entry is {}, but {}", rubric.entry, rubric.accepted_languages()));
  rubric.limits = read_limits_of(top);
  rubric.random_moves = read_random_moves(top.find("random_moves"), *rubric.game);
  rubric.game->read_rules(top.section("rules"), rubric.seed);  // checked even if every test has its own

  constexpr std::size_t test_limit = 1000;
  const std::vector<config::Value> entries = top.at("tests").one_or_more();
  if (entries.size() > test_limit)
    top.at("tests").fail(fmt::format("a rubric has at most {} tests", test_limit));
  rubric.cases.settings = settings_hash(top, entries);
  rubric.cases.plays_one_set = earlier != nullptr && earlier->plays_one_set &&
                               (earlier->is_unrecorded || earlier->settings == rubric.cases.settings);
  rubric.fingerprint = rubric.cases.settings + rubric.game->hash();
  for (const config::Value& entry : entries)
    rubric.tests.push_back(read_test(entry, top.section("rules"), rubric, earlier));
  load_again_under_tighter_limits(rubric);

  rubric.files.insert(rubric.files.end(), top.paths_read().begin(), top.paths_read().end());
  for (const auto& opponent : rubric.opponents) {
    if (!opponent->is_bundled()) rubric.files.push_back(opponent->path);
  }
  warn_of_hidden_seed(top, rubric);
  return rubric;
}

}  // namespace

Points read_points(const config::Value& value) {
  const double hundredths = value.number(0, 1'000'000) * 100;
  if (std::abs(hundredths - std::round(hundredths)) > 1e-6) value.fail("points have at most two decimals");
  return std::llround(hundredths);
}

std::optional<Duration> read_budget(const config::Value& test) {
  return test.find("budget") ? std::optional(test.at("budget").duration(1ms, 24h)) : std::nullopt;
}

Points Rubric::total() const {
  Points sum = 0;
  for (const RubricTest& test : tests) sum += test.points;
  return sum;
}

Limits Rubric::loading_limits() const {
  Limits widest = limits;
  for (const RubricTest& test : tests) widest.widen_for_loading(test.limits);
  return widest;
}

bool Rubric::has_ranking() const {
  return std::ranges::any_of(tests, [](const RubricTest& test) { return test.ranking.has_value(); });
}

bool Rubric::accepts(const Runtime& language) const { return std::ranges::count(languages, &language) > 0; }

std::string Rubric::language_names(std::string_view separator) const {
  std::vector<std::string> names(languages.size());
  std::ranges::transform(languages, names.begin(), &Runtime::name);
  return text::joined(names, separator);
}

std::string Rubric::accepted_languages() const {
  return "this rubric accepts only " + language_names(" and ");
}

Rubric read_rubric(const fs::path& file, const Game* game) { return read_rubric_file(file, game, nullptr); }

Rubric read_rubric_to_grade(const fs::path& file, const Cases& earlier) {
  return read_rubric_file(file, nullptr, &earlier);
}

Rubric read_usual_rubric(const Game& game) {
  const fs::path& file = game.kit().rubric;
  if (!fs::exists(file)) throw InputError(file.string() + " does not exist; name a rubric with --rubric");
  return read_rubric(file, &game);
}

void prepare_opponents(Rubric& rubric, BotFactory& factory, int jobs, Reporter& reporter) {
  std::vector<BotEntry*> entries(rubric.opponents.size());
  std::ranges::transform(rubric.opponents, entries.begin(), [](auto& entry) { return entry.get(); });
  factory.game = rubric.game;
  factory.distrust_earlier_proof();
  prepare_bots(entries, factory, rubric.limits, jobs, reporter);
  for (BotEntry* entry : entries) {
    require_game(*entry, rubric.game->name());
    if (entry->bot.fault) {
      throw InputError(fmt::format("{}: the opponent {}",
                                   entry->named_at.empty() ? rubric.files[0].string() : entry->named_at,
                                   text::trim(describe_fault(entry->source, *entry->bot.fault))));
    }
    rubric.fingerprint = Digest().add(rubric.fingerprint).add(entry->bot.hash).hex();
  }
}

}  // namespace arena

#include "output/replay/game_list.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/system/errors.hpp"
#include "base/system/interrupt.hpp"
#include "base/text/aligned_table.hpp"
#include "base/text/escape.hpp"
#include "base/text/progress.hpp"
#include "base/text/words.hpp"
#include "referee/story.hpp"
#include "tournament/plans.hpp"
#include "tournament/store/queries.hpp"

namespace arena {
namespace {

constexpr std::size_t most_plans_listed = 2000;
constexpr std::size_t most_games_in_a_table = 500;

struct ListedGame {
  const StoredGame& game;
  Side side;
  std::string mistake;  // the first
};

// Gives whether it wants more.
using GameVisitor = std::function<bool(const ListedGame&)>;

bool fits(const GameFilter& filter, const Pairing& pairing, Side side) {
  const Company& ids = pairing.entrants;
  const bool has_opponent =
      !filter.opponent || std::ranges::count(ids, *filter.opponent) > (ids[side] == *filter.opponent ? 1 : 0);
  return filter.bot.value_or(ids[side]) == ids[side] && has_opponent;
}

bool fits(const GameFilter& filter, const Pairing& pairing) {
  for (Side side = 0; side < pairing.entrants.size(); ++side) {
    if (fits(filter, pairing, side)) return true;
  }
  return false;
}

// By rising id, those of two plans included.
std::vector<std::int64_t> fitting_pairings(const Database& database, const Tournament& tournament,
                                           const GameFilter& filter) {
  std::vector<std::int64_t> ids;
  for_each_pairing(database, tournament, [&](const PairingResult& result) {
    if (fits(filter, result.pairing)) ids.push_back(result.pairing.id);
  });
  std::vector<std::size_t> plans;
  for (std::size_t id = 0; id < tournament.entrants.size(); ++id) {
    if (tournament.entrants[id].is_plan() && !tournament.entrants[id].withdrawn) plans.push_back(id);
  }
  const std::optional<std::size_t> named = filter.bot ? filter.bot : filter.opponent;
  if (tournament.is_in_rounds() || tournament.shard.count > 1 || filter.faults) return ids;
  if (!named && plans.size() > most_plans_listed)
    throw InputError(
        fmt::format("there are over {} plans, so name one with --bot", text::grouped(most_plans_listed)));
  for (const std::size_t one : named ? std::vector{*named} : plans) {
    for (const std::size_t another : plans) {
      const Pairing pairing{pair_number(one, another), {one, another}};
      if ((named ? one != another : one < another) && fits(filter, pairing) &&
          result_of_plans(tournament, tournament.entrants[one], tournament.entrants[another]))
        ids.push_back(pairing.id);
    }
  }
  std::ranges::sort(ids);
  return ids;
}

std::optional<ListedGame> as_listed(const Tournament& tournament, const StoredGame& game,
                                    const GameFilter& filter, std::int64_t work, Sight& shortest) {
  std::optional<Story> story;
  for (Side side = 0; side < game.record.sides(); ++side) {
    if (!fits(filter, game.pairing, side) || (filter.lost && game.record.tally(side).losses == 0) ||
        (filter.faults && !game.record.faults[side]))
      continue;
    if (!story) story = retell(*tournament.game, game.setup, game.record, work);
    shortest.narrow_to(story->sight);
    const std::vector<Step>& steps = story->steps;
    const auto wrong = std::ranges::find_if(
        steps, [&](const Step& step) { return step.side == side && !step.mistake.empty(); });
    if (wrong != steps.end()) return ListedGame{game, side, wrong->mistake};
    if (!filter.mistakes) return ListedGame{game, side, ""};
  }
  return std::nullopt;
}

Sight visit_games(const Database& database, const Tournament& tournament, const GameFilter& filter,
                  const GameVisitor& visit) {
  GameLoader loader(database, tournament);
  const std::vector<std::int64_t> pairings = fitting_pairings(database, tournament, filter);
  const std::int64_t games = std::ssize(pairings) * tournament.games_per_pairing();
  QuietProgress progress("Reading the games", games);
  Sight sight;
  for (const std::int64_t pairing : pairings) {
    for (std::int64_t index = 0; index < tournament.games_per_pairing(); ++index) {
      check_interrupt();
      progress.advance();
      const std::optional<StoredGame> game = loader.load(game_id(tournament, pairing, index));
      if (!game) database.fail_as_damaged("a pairing lacks one of its games");
      const auto listed = as_listed(tournament, *game, filter, effort::for_each_of(games), sight);
      if (listed && !visit(*listed)) return sight;
    }
  }
  return sight;
}

Json listed_json(const Tournament& tournament, const ListedGame& listed) {
  const auto& [game, side, mistake] = listed;
  const Names names = names_of(tournament, game.pairing);
  const std::optional<Fault>& fault = game.record.faults[side];
  Json json{{"id", game.id},
            {"bot", names[side]},
            {"opponent", rivals_of(names, side)},
            {"result", game.record.tally(side).outcome()},
            {"fault", fault ? Json(name_of(fault->kind)) : Json()},
            {"mistake", mistake.empty() ? Json() : Json(mistake)},
            {"case", to_token(case_of(tournament, game, side))}};
  if (tournament.rank_by == RankBy::points) json["points"] = game.record.scores[side];
  return json;
}

std::string cell_of(const Json& value) {
  return value.is_null() ? "" : value.is_string() ? value.get<std::string>() : value.dump();
}

void print_games_table(const Database& database, const Tournament& tournament, const fs::path& folder,
                       const GameFilter& filter, const Output& output) {
  std::vector<std::vector<std::string>> rows;
  std::string example;
  bool has_more = false;
  const Sight sight = visit_games(database, tournament, filter, [&](const ListedGame& listed) {
    has_more = rows.size() == most_games_in_a_table;
    if (has_more) return false;
    const Json json = listed_json(tournament, listed);
    rows.push_back({cell_of(json["id"]), json["bot"], json["opponent"],
                    json.contains("points") ? text::decimal(json["points"]) : cell_of(json["result"]),
                    json["fault"].is_null() && !listed.mistake.empty() ? "mistake" : cell_of(json["fault"]),
                    json["case"]});
    if (example.empty()) example = replay_command(tournament, listed.game, listed.side);
    return true;
  });
  const std::string how_far =
      filter.mistakes && !sight.is_exact() ? sight_in_words(*tournament.game, sight) + '\n' : "";
  if (rows.empty()) return output.write("No game fits.\n" + how_far);
  output.write(text::format_table({{"Game", true},
                                   {"Bot"},
                                   {"Opponent"},
                                   {tournament.rank_by == RankBy::points ? "Points" : "Result"},
                                   {"Why"},
                                   {.title = "Token", .is_whole = true}},
                                  rows));
  if (has_more) output.write("… and more. For all of them, use --format csv or --format json.\n");
  output.write(fmt::format("{}\nTo watch one:\n  arena replay {} {}\n", how_far,
                           text::shell_word(folder.string()), rows[0][0]));
  if (!example.empty())
    output.write("To put a bot through one again, changed or with --debug:\n  " + example + '\n');
}

}  // namespace

void print_games(const Database& database, const Tournament& tournament, const fs::path& folder,
                 const GameFilter& filter, const Output& output) {
  const Format format = output.format;
  if (format == Format::table) return print_games_table(database, tournament, folder, filter, output);
  std::string waiting = format == Format::json
                            ? R"({"schema": 1, "games": [)"
                            : fmt::format("id,bot,opponent,result,fault,mistake,case{}\n",
                                          tournament.rank_by == RankBy::points ? ",points" : "");
  std::string separator = "\n ";
  visit_games(database, tournament, filter, [&](const ListedGame& listed) {
    const Json json = listed_json(tournament, listed);
    if (format == Format::json) {
      waiting += std::exchange(separator, ",\n ") + text::json_line(json);
    } else {
      for (const Json& value : json)
        waiting += (value.is_number() ? value.dump() : text::csv_cell(cell_of(value))) + ',';
      waiting.back() = '\n';
    }
    if (waiting.size() > 64 * kibibyte) output.write(std::exchange(waiting, {}));
    return true;
  });
  output.write(format == Format::json ? waiting + "]}\n" : waiting);
}

}  // namespace arena

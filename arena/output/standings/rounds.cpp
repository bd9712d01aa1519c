#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "output/standings/standings.hpp"
#include "tournament/schedule.hpp"

namespace arena {
namespace {

double whole_points(std::int64_t half_points) { return static_cast<double>(half_points) / 2; }

std::string knockout_sentence(const Tournament& tournament, const Bout& bout) {
  const auto name = [&](std::size_t id) { return text::printable(tournament.entrants[id].name); };
  if (!bout.second) return name(bout.first) + " has a bye";
  if (!bout.half_points) return name(bout.first) + " is to meet " + name(*bout.second);
  const std::size_t winner = knockout_winner(bout);
  const auto [fewer, more] = std::ranges::minmax(*bout.half_points);
  const auto play_offs = static_cast<std::int64_t>(bout.play_offs);
  return fmt::format("{} beat {}, {} to {}{}{}", name(winner),
                     name(winner == bout.first ? *bout.second : bout.first), whole_points(more),
                     whole_points(fewer),
                     play_offs > 0 ? ", after " + text::counted(play_offs, "play-off") : "",
                     more == fewer ? ", as the better seed" : "");
}

}  // namespace

std::vector<ExtraColumn> columns_of_format(const Tournament& tournament) {
  if (tournament.rank_by == RankBy::points) {
    const auto figure = [&tournament](std::size_t place) {
      return [&tournament, place](const Standing& one) {
        const std::optional<double> value = points_figures(tournament, one).at(place);
        return value ? Json(*value) : Json();
      };
    };
    return {{"points", "", figure(0)}, {"points_low", "", figure(1)}, {"points_high", "", figure(2)}};
  }
  if (tournament.format == swiss_format) {
    return {
        {"tie_break", "Tie-break", [](const Standing& one) { return whole_points(one.placing.tie_break); }},
        {"byes", "Byes", [](const Standing& one) { return one.placing.byes; }}};
  }
  if (tournament.format != knockout_format) return {};
  return {
      {"rounds_won", "Rounds won", [](const Standing& one) { return one.placing.merit; }},
      {"seeding", "Seeded", [&](const Standing& one) { return tournament.entrants[one.entrant].seeding; }}};
}

std::string rounds_account(const StandingsView& view) {
  constexpr std::size_t most_bouts_listed = 32;
  const Tournament& tournament = view.tournament;
  const Course& course = view.results.course;
  std::string account;
  if (tournament.format == swiss_format) {
    account = fmt::format(
        "Swiss, in {}. The tie-break is the sum of the opponents' scores.\n"
        "A bye gives half the points, and adds the entrant's own score to its tie-break.\n",
        text::counted(tournament.rounds, "round"));
  }
  if (tournament.format == ladder_format)
    account = "A ladder: entrants of like strength meet, and the ratings from all their games rank them.\n";
  for (int number = 1; const Round& round : course.rounds) {
    if (tournament.format == knockout_format && round.size() <= most_bouts_listed) {
      account += round.size() == 1 ? "Final\n" : fmt::format("Round {}\n", number);
      for (const Bout& bout : round) account += "  " + knockout_sentence(tournament, bout) + '\n';
    }
    ++number;
  }
  if (course.is_over()) return account;
  return account +
         fmt::format("Rounds finished: {} of {}. Shards of the next need `--after` with the merged run.\n",
                     course.finished_rounds(), tournament.rounds);
}

Json rounds_json(const StandingsView& view) {
  const Tournament& tournament = view.tournament;
  Json rounds = Json::array();
  for (const Round& round : view.results.course.rounds) {
    Json& bouts = rounds.emplace_back(Json::array());
    for (const Bout& bout : round) {
      Json& json = bouts.emplace_back();
      json["names"].push_back(tournament.entrants[bout.first].name);
      if (bout.second) json["names"].push_back(tournament.entrants[*bout.second].name);
      if (const auto& points = bout.half_points) {
        json["scores"] = {whole_points((*points)[0]), whole_points((*points)[1])};
        json["first_game"] = game_id(tournament, bout.pairing, 0);
      }
      if (tournament.format != knockout_format || !bout.is_over()) continue;
      json["winner"] = tournament.entrants[knockout_winner(bout)].name;
      if (bout.play_offs > 0) json["play_offs"] = bout.play_offs;
    }
  }
  return rounds;
}

}  // namespace arena

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/text/aligned_table.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "output/standings/standings.hpp"
#include "referee/story.hpp"
#include "tournament/store/queries.hpp"

namespace arena {
namespace {

constexpr std::size_t whole_table_limit = 500;
constexpr std::size_t top_rows = 30;
constexpr std::size_t accounts_limit = 500;
constexpr std::size_t longest_command_shown = 600;

std::string fault_cell(const Standing& standing) {
  std::vector<std::string> parts;
  parts.reserve(standing.faults.size());
  for (const FaultCount& count : standing.faults)
    parts.push_back(fmt::format("{} {}", count.games, name_of(count.kind)));
  return text::joined(parts);
}

std::vector<std::string> standing_row(const Tournament& tournament, const Standing& standing, bool with_share,
                                      bool with_hundredths) {
  const Entrant& entrant = tournament.entrants[standing.entrant];
  std::vector<std::string> row{entrant.is_benchmark ? "-" : std::to_string(standing.group_rank),
                               entrant.name,
                               entrant.author,
                               fmt::format("{:.1f}", standing.score()),
                               with_share ? std::to_string(standing.tally.games()) : "",
                               with_share ? fmt::format("{:.1f}%", 100 * standing.share()) : "",
                               standing.tally.record(),
                               "",
                               "",
                               text::joined(entrant.plan, " "),
                               fault_cell(standing)};
  if (const auto& rating = standing.rating) {
    // Against opponents of like strength, everyone scores about half.
    if (tournament.format == ladder_format) row[3] = row[5] = "";
    row[7] = std::to_string(std::lround(rating->elo));
    if (!tournament.ends_when_decided)
      row[8] = fmt::format("{} to {}", std::lround(rating->low), std::lround(rating->high));
  }
  if (tournament.rank_by != RankBy::points) return row;
  // Between two, wins and ratings would tell another story than the points do.
  const auto [mean, low, high] = points_figures(tournament, standing);
  const auto figure = [&](double points) {
    return with_hundredths ? fmt::format("{:.2f}", points)
                           : (points <= -0.5 ? "-" : "") + text::grouped(std::llround(std::abs(points)));
  };
  row[3] = mean ? figure(*mean) : "";
  row[5] = std::to_string(standing.tally.games());
  row[4] = low && high ? fmt::format("{} to {}", figure(*low), figure(*high)) : "";
  row[6] = row[8] = "";
  if (tournament.sides() <= 2) row[7] = "";
  return row;
}

std::string table_without_empty_columns(std::vector<text::Column> columns,
                                        std::vector<std::vector<std::string>> rows, bool has_colour) {
  for (std::ptrdiff_t column = std::ssize(columns) - 1; column >= 0; --column) {
    if (std::ranges::any_of(rows, [&](auto& row) { return !row.begin()[column].empty(); })) continue;
    columns.erase(columns.begin() + column);
    for (auto& row : rows) row.erase(row.begin() + column);
  }
  return text::format_table(columns, rows, has_colour);
}

// Outside a gauntlet, nobody is a challenger.
std::string group_table(const StandingsView& view, bool challengers) {
  const std::vector<Entrant>& entrants = view.tournament.entrants;
  const std::vector<Standing>& all = view.results.standings;
  const bool with_share = view.tournament.is_gauntlet() || view.tournament.sides() > 2 ||
                          std::ranges::any_of(all, [&](const Standing& one) {
                            return one.tally.games() != all[0].tally.games();
                          });
  std::vector<const Standing*> group;
  for (const Standing& standing : all) {
    if (entrants[standing.entrant].challenger == challengers) group.push_back(&standing);
  }
  const std::size_t shown = group.size() <= whole_table_limit ? group.size() : top_rows;
  std::vector<std::vector<std::string>> rows;
  const bool is_by_points = view.tournament.rank_by == RankBy::points;
  const std::ptrdiff_t after_score = is_by_points ? 6 : 4;
  const bool with_hundredths = std::ranges::none_of(
      all, [](const Standing& one) { return one.points && std::abs(one.points->mean) >= 1000; });
  std::vector<ExtraColumn> extras = view.extras;
  std::erase_if(extras, [](const ExtraColumn& column) { return column.title.empty(); });
  for (std::size_t i = 0; i < shown; ++i) {
    std::vector<std::string>& row =
        rows.emplace_back(standing_row(view.tournament, *group[i], with_share, with_hundredths));
    for (std::ptrdiff_t place = after_score; const ExtraColumn& column : extras) {
      const Json value = column.value(*group[i]);
      row.insert(row.begin() + place++, value.is_null() ? "" : value.dump());
    }
  }
  std::vector<text::Column> columns{{"Rank", true},   {"Name"},         {"Author"},
                                    {"Score", true},  {"Games", true},  {"Share", true},
                                    {"Record", true}, {"Rating", true}, {"95% interval", true},
                                    {"Allocations"},  {"Faults"}};
  if (is_by_points) {
    for (std::size_t place = 3; const char* title : {"Points a game", "95% interval", "Games"})
      columns[place++].title = title;
  }
  for (std::ptrdiff_t place = after_score; const ExtraColumn& column : extras)
    columns.insert(columns.begin() + place++, {column.title, true});
  std::string table =
      table_without_empty_columns(std::move(columns), std::move(rows), view.output.has_colour);
  if (shown == group.size()) return table;
  return table + fmt::format("… and {} more. For all of them, use --format csv or --format json.\n",
                             text::grouped(static_cast<std::int64_t>(group.size() - shown)));
}

std::string account_of(const StandingsView& view, std::size_t id, const FaultCount& count) {
  const Tournament& tournament = view.tournament;
  const Entrant& entrant = tournament.entrants[id];
  const auto [game, side, fault] = load_faulty_game(view.database, tournament, id, count.first_game);
  const Names names = names_of(tournament, game.pairing);

  std::string account =
      text::styled(text::printable(entrant.name), text::Style::bold, view.output.has_colour);
  account += fmt::format(": {} in {}", name_of(count.kind), text::counted(count.games, "game"));
  if (entrant.standing_fault() == nullptr) {
    if (names.size() > 1) account += text::printable(", first against " + rivals_of(names, side));
    account += "\n  " + text::printable(tournament.game->describe_setup(game.setup, names));
  }
  account += '\n' + text::indented(describe_fault(entrant.name, fault), "  ");
  const bool can_watch = !view.folder.empty() && entrant.standing_fault() == nullptr;
  if (can_watch)
    account +=
        fmt::format("  watch:     arena replay {} {}\n", text::shell_word(view.folder.string()), game.id);
  const std::string command = replay_command(tournament, game, side);
  if (command.empty()) return account;
  if (command.size() > longest_command_shown && can_watch)
    return account + "  That also prints the command that reproduces it.\n";
  return account + "  reproduce: " + command + '\n';
}

std::string fault_accounts(const StandingsView& view) {
  std::string accounts;
  std::size_t given = 0;
  for (const Standing& standing : view.results.standings) {
    for (const FaultCount& count : standing.faults) {
      if (++given <= accounts_limit) accounts += '\n' + account_of(view, standing.entrant, count);
    }
  }
  if (given > accounts_limit)
    accounts += fmt::format("\n… and {} more, which --format json lists.\n", given - accounts_limit);
  return accounts;
}

}  // namespace

std::string standings_table(const StandingsView& view) {
  const Tournament& tournament = view.tournament;
  const std::vector<Standing>& standings = view.results.standings;
  std::string table = fmt::format("{}: {}, {}, seed {}\n", tournament.game->name(),
                                  text::counted(std::ssize(standings), "entrant"),
                                  text::counted(view.results.games, "game"), tournament.seed);
  if (view.edition) table.insert(0, fmt::format("Edition {} of ", *view.edition));
  if (tournament.has_own_title) table.insert(0, text::printable(tournament.title) + '\n');
  if (tournament.shard.count > 1) {
    table += fmt::format("This is shard {}/{} alone; `arena merge` joins the shards.\n",
                         tournament.shard.index, tournament.shard.count);
  }
  if (tournament.is_gauntlet()) {
    table += "\nThe challengers, who each met all the others:\n" + group_table(view, true) +
             "\nThe others, who met only the challengers:";
  }
  table += '\n' + group_table(view, false);
  if (std::ranges::count(standings, 0, &Standing::rank) > 0)
    table += "A benchmark (-) plays, but has no rank.\n";
  if (standings.size() > rating_field_limit && tournament.format != knockout_format && tournament.sides() > 1)
    table += fmt::format("Ratings are given for up to {} entrants.\n", text::grouped(rating_field_limit));
  if (view.results.has_groups_apart)
    table += "There are no ratings, as the games do not link all entrants.\n";
  if (tournament.is_in_rounds()) table += '\n' + rounds_account(view);
  if (view.comparison) table += '\n' + comparison_account(view) + times_account(view);
  return table + fault_accounts(view);
}

}  // namespace arena

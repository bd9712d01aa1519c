#include "output/report/league_pages.hpp"

#include <set>

#include "base/text/escape.hpp"
#include "output/report/budgets.hpp"
#include "output/report/run_data.hpp"
#include "tournament/entrant_list.hpp"

namespace arena::page {
namespace {

constexpr std::size_t problem_bytes = 4000;

Json as_page(Json run) { return {{"anonymous", true}, {"run", std::move(run)}, {"grades", nullptr}}; }

}  // namespace

LeaguePages::LeaguePages(std::function<Database()> open_run, const Tournament& tournament,
                         const Results& results, std::vector<Billing> billings, const Edition& edition)
    : open_run_(std::move(open_run)),
      tournament_(tournament),
      results_(results),
      billings_(std::move(billings)),
      frame_(tournament.game),
      pairings_(tournament.entrants.size()) {
  const Database database = open_run_();
  const Source source{database, tournament, results, true};
  heading_ = heading_json(source);
  heading_["title"] = excerpt(tournament.title, 200);
  if (edition.number > 0)
    heading_["edition"] = {
        {"number", edition.number}, {"comparedWith", edition.compared_with}, {"time", edition.time}};
  roster_ = make_roster(source, MeanAnswers(tournament.entrants.size()));
  // An address needs a name that no other has.
  std::unordered_set<std::string> names;
  for (std::size_t id = 0; id < billings_.size(); ++id) {
    if (roster_.rows[id] == Roster::unlisted) continue;
    Json& row = roster_.json[roster_.rows[id]];
    row["name"] = billings_[id].name = claim_name(excerpt(billings_[id].name, 200), names);
    for (const char* key : {"plan", "times"}) row.erase(key);
    if (tournament.format != ladder_format) row.erase("rating");
    row["faults"] = 0;
    if (tournament.format == knockout_format) row["seeding"] = tournament.entrants[id].seeding;
  }
  source.for_each_pairing([&](const PairingResult& result) {
    for (const std::size_t id : std::set(result.pairing.entrants.begin(), result.pairing.entrants.end()))
      pairings_[id].push_back(result);
  });
}

std::string LeaguePages::public_html() const {
  const Database database = open_run_();
  const Source source{database, tournament_, results_, true};
  Json run = heading_;
  run["entrants"] = roster_.json;
  for (const std::size_t id : roster_.by_claim)
    run["entrants"][roster_.rows[id]]["history"] = billings_[id].history;
  add_bracket(run, source, roster_);
  if (tournament_.format == knockout_format)
    add_games(run, source, roster_, {budget::data_bytes, budget::games_read});
  run["faults"] = Json::array();
  return frame_.around(as_page(std::move(run)));
}

std::string LeaguePages::private_html(const Reader& reader) const {
  const Database database = open_run_();
  hold_snapshot(database);
  const Source source{
      database, tournament_, results_, true, reader.entrant, reader.bot, &pairings_[reader.entrant]};

  // The reader comes first, and so is shown on side 0 of every game for two.
  std::set<std::pair<std::size_t, std::size_t>> listed{{0, reader.entrant}};
  for (const PairingResult& result : pairings_[reader.entrant]) {
    for (const std::size_t id : result.pairing.entrants) {
      if (id != reader.entrant) listed.emplace(roster_.rows[id] + 1, id);
    }
  }
  Roster roster{.rows = std::vector(roster_.rows.size(), Roster::unlisted)};
  for (const auto& [place, id] : listed) {
    roster.rows[id] = roster.json.size();
    roster.by_claim.push_back(id);
    roster.json.push_back(roster_.json[roster_.rows[id]]);
  }
  roster.json[0]["history"] = billings_[reader.entrant].history;
  if (!reader.bot.empty()) roster.json[0]["bot"] = text::printable(text::shell_word(reader.bot));

  Json run = heading_;
  run["entrants"] = roster.json;
  for (const auto& [edition, problem] : reader.versions)
    run["versions"].push_back({{"edition", edition}, {"problem", excerpt(problem, problem_bytes)}});
  const std::int64_t games =
      std::max(budget::least_private_games, budget::private_games / std::ssize(results_.standings));
  add_games(run, source, roster, {budget::private_page_bytes, games, budget::private_page_bytes});
  return frame_.around(as_page(std::move(run)));
}

}  // namespace arena::page

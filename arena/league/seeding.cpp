#include "league/seeding.hpp"

#include <fmt/core.h>

#include "base/system/hashing.hpp"
#include "base/text/words.hpp"
#include "league/folder.hpp"
#include "league/members.hpp"
#include "platforms/site_folder.hpp"
#include "tournament/store/results.hpp"
#include "tournament/store/run_file.hpp"

namespace arena::league {
namespace {

// Newcomers come last. Equals keep the config's order; but that of a download or a pattern is the roster's,
// which a league's bracket must not show, so there its secret draws lots. False if all are new.
bool seed_by_ranks(const std::map<std::string, std::int64_t>& ranks, const std::string& secret,
                   Tournament& knockout, Reporter& reporter) {
  std::vector<std::tuple<std::int64_t, std::uint64_t, std::size_t>> order;
  std::size_t newcomers = 0;
  for (const Entrant& entrant : knockout.entrants) {
    const auto rank = ranks.find(entrant.name);
    const bool draws = !secret.empty() && (!entrant.entry || entrant.entry->named_at.empty());
    order.emplace_back(rank == ranks.end() ? INT64_MAX : rank->second,
                       draws ? Digest().add("seeding").add(secret).add(entrant.name).number() : 0,
                       order.size());
    if (rank == ranks.end()) ++newcomers;
  }
  std::ranges::sort(order);
  for (std::int64_t place = 0; const auto& [rank, lot, id] : order) knockout.entrants[id].seeding = ++place;
  if (newcomers > 0 && newcomers < order.size())
    reporter.note(fmt::format("Seeded last, for want of an earlier rank: {}.",
                              text::counted(static_cast<std::int64_t>(newcomers), "entrant")));
  return newcomers < order.size();
}

std::map<std::string, std::int64_t> ranks_in(const History& history) {
  std::map<std::string, std::int64_t> ranks;
  for (const Member& member : history.members) {
    if (const auto rank = member.rank_in(history.seeding_edition)) ranks[member.name] = *rank;
  }
  return ranks;
}

// A run knows a group only by its name, so its people are those who have that name in the knockout.
History history_of_run(const Tournament& run, const Results& results, const Tournament& knockout) {
  std::map<std::string, std::vector<Student>> groups;
  for (const Entrant& entrant : knockout.entrants) {
    if (entrant.entry && entrant.entry->students.size() > 1) groups[entrant.name] = entrant.entry->students;
  }
  History history;
  for (const Standing& standing : results.standings) {
    const Entrant& entrant = run.entrants[standing.entrant];
    Member member{.name = entrant.name, .places = {{.rank = standing.rank}}};
    for (const Student& owner : groups.contains(entrant.name) ? groups.at(entrant.name) : owners_of(entrant))
      member.people.push_back(history.add_person(owner));
    history.members.push_back(std::move(member));
  }
  return history;
}

}  // namespace

void seed_by_run(const config::Value& earlier, Tournament& knockout, int jobs, Reporter& reporter,
                 const std::string& secret) {
  const fs::path folder = earlier.existing_path();
  if (is_there(wanted_file(folder / "..", "ladder")))
    earlier.fail("this ladder still has games to play; let its site run until the queue is empty");
  History history;
  if (holds_league(folder)) {
    history = load_history(Record(folder, false));
  } else {
    if (!holds_run(folder) && !is_edition(folder))
      earlier.fail(folder.string() + " is not the folder of a run or a league");
    const Database database = open_run_or_edition(folder, false);
    const Tournament tournament = load_tournament(database);
    const Results results = compute_results(database, tournament, jobs);
    if (results.pairings_unplayed > 0 || tournament.shard.count > 1)
      earlier.fail(folder.string() + " is unfinished or a shard, so its ranks are not final");
    history = history_of_run(tournament, results, knockout);
  }
  enrol(history, knockout);
  if (!seed_by_ranks(ranks_in(history), secret, knockout, reporter))
    earlier.fail("no entrant has a rank, under the same name, in " + folder.string());
}

void seed_by_history(const History& history, Tournament& knockout, Reporter& reporter) {
  seed_by_ranks(ranks_in(history), history.secret, knockout, reporter);
}

}  // namespace arena::league

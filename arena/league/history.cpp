#include "league/history.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/system/errors.hpp"
#include "base/text/words.hpp"
#include "league/first_schema.hpp"
#include "tournament/store/run_file.hpp"

namespace arena {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Student, id, name, email)
}  // namespace arena

namespace arena::league {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Version, edition, hash, problem, folder, units, predefined, defines)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Place, edition, rank, score, version)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Member, pseudonym, versions, places, students, layout)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(History, secret, seed, edition, seeding_edition, members, displaced)

namespace {

// Raise it only with a migration.
constexpr int history_schema = 2;
constexpr std::size_t history_size_limit = 1024 * mebibyte;

fs::path history_file(const fs::path& folder) { return folder / "league.json"; }

// While it is there, an edition's copy may be ahead of league.json without that being an old one.
fs::path next_history_file(const fs::path& folder) { return folder / "league.next"; }

std::string as_stored(const History& history) {
  nlohmann::json stored = history;
  stored["schema"] = history_schema;
  return stored.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
}

nlohmann::json parse_history(const fs::path& file) {
  nlohmann::json stored = nlohmann::json::parse(read_file(file, history_size_limit));
  if (stored.at("schema").get<int>() > history_schema)
    throw InputError(
        file.string() +
        ": this league is from a newer arena. It was left as it is; upgrade the arena to open it.");
  return stored;
}

// Nothing if the edition's copy is lost or damaged, which does no harm.
std::optional<std::string> secret_of_edition(const fs::path& edition) {
  try {
    if (holds_league(edition)) return parse_history(history_file(edition)).at("secret").get<std::string>();
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
  return std::nullopt;
}

void require_up_to_date(const History& history, const fs::path& folder, int last_finished) {
  const fs::path edition = edition_folder(folder, last_finished);
  const bool is_anothers = secret_of_edition(edition).value_or(history.secret) != history.secret;
  if (!is_anothers && history.edition >= last_finished) return;
  throw InputError(
      fmt::format("{}: {}. Nothing was changed. To go on, copy {} over it.", history_file(folder).string(),
                  is_anothers ? "this file is from another league than the editions beside it"
                              : fmt::format("this file ends at edition {}, but edition {} is finished",
                                            history.edition, last_finished),
                  history_file(edition).string()));
}

[[noreturn]] void fail_as_damaged(const fs::path& file) {
  throw InputError(
      file.string() +
      ": this file is damaged, and was left as it is. Each edition's folder has a copy from its time.");
}

}  // namespace

std::optional<std::int64_t> Member::rank_in(int edition) const {
  const auto place = std::ranges::find(places, edition, &Place::edition);
  return place == places.end() ? std::nullopt : std::optional(place->rank);
}

bool holds_league(const fs::path& folder) {
  std::error_code absent;
  return fs::exists(fs::symlink_status(history_file(folder), absent));
}

History read_history(const fs::path& folder) {
  // In this order, an edition that ends meanwhile does not make the history look old.
  const int last_finished = last_finished_edition(folder);
  std::error_code absent;
  const bool is_being_replaced = fs::exists(next_history_file(folder), absent);
  try {
    nlohmann::json stored = parse_history(history_file(folder));
    if (stored.at("schema") == 1) migrate_first_schema(stored, folder);
    History history = stored.get<History>();
    if (!is_being_replaced) require_up_to_date(history, folder, last_finished);
    return history;
  } catch (const nlohmann::json::exception&) {
    fail_as_damaged(history_file(folder));
  }
}

void write_history(const fs::path& folder, const History& history) {
  write_file(history_file(folder), as_stored(history), for_owner_only);
}

void commit_history(const fs::path& folder, const History& history) {
  write_file(next_history_file(folder), as_stored(history), for_owner_only);
  settle_history(folder);
}

void settle_history(const fs::path& folder) {
  const fs::path next = next_history_file(folder);
  if (!fs::exists(next)) return;
  try {
    const int edition = parse_history(next).at("edition").get<int>();
    write_file(history_file(edition_folder(folder, edition)), read_file(next, history_size_limit),
               for_owner_only);
  } catch (const nlohmann::json::exception&) {
    fail_as_damaged(next);
  }
  fs::rename(next, history_file(folder));
}

std::vector<int> stored_editions(const fs::path& folder) {
  std::vector<int> editions;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder / "editions", absent)) {
    const std::int64_t number = text::parse_integer(entry.path().filename().string()).value_or(0);
    if (number > 0 && number < INT32_MAX) editions.push_back(static_cast<int>(number));
  }
  std::ranges::sort(editions, std::greater());
  return editions;
}

int last_finished_edition(const fs::path& folder) {
  for (const int edition : stored_editions(folder)) {
    if (holds_league(edition_folder(folder, edition))) return edition;
    if (holds_run(edition_folder(folder, edition))) return edition - 1;
  }
  return 0;
}

void refuse_league_folder(const fs::path& folder) {
  const auto is_a_league = [](const fs::path& path) {
    return holds_league(path) || last_finished_edition(path) > 0;
  };
  bool belongs = is_a_league(folder);
  for (fs::path part = fs::weakly_canonical(fs::absolute(folder)); part.has_relative_path();
       part = part.parent_path()) {
    const std::string name = part.filename().string();
    const bool is_leagues_own =
        name == "editions" || name == "public" || name == "private" || name == "versions";
    belongs = belongs || (is_leagues_own && is_a_league(part.parent_path()));
  }
  if (belongs)
    throw InputError(folder.string() +
                     ": this folder belongs to a league; go on with `arena league`, or choose another --out");
}

fs::path latest_run(const fs::path& folder) {
  if (!holds_league(folder) || fs::exists(folder / "run.db")) return folder;
  const int edition = read_history(folder).edition;
  if (edition == 0) throw InputError(folder.string() + ": this league has not finished an edition yet");
  return edition_folder(folder, edition);
}

}  // namespace arena::league

#include "league/history.hpp"

#include <nlohmann/json.hpp>

#include "base/system/errors.hpp"

namespace arena::league {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Version, edition, hash, problem, folder, units, predefined, defines)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Place, edition, rank, score, version)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Member, pseudonym, versions, places)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(History, secret, seed, edition, seeding_edition, members)

namespace {

// Raise it only with a migration.
constexpr int history_schema = 1;

fs::path history_file(const fs::path& folder) { return folder / "league.json"; }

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
  const std::string file = history_file(folder);
  try {
    const auto stored = nlohmann::json::parse(read_file(file, 1024 * mebibyte));
    if (stored.at("schema").get<int>() > history_schema)
      throw InputError(
          file + ": this league is from a newer arena. It was left as it is; upgrade the arena to open it.");
    return stored.get<History>();
  } catch (const nlohmann::json::exception&) {
    throw InputError(
        file +
        ": this file is damaged, and was left as it is. Each edition's folder has a copy from its time.");
  }
}

void write_history(const fs::path& folder, const History& history) {
  nlohmann::json stored = history;
  stored["schema"] = history_schema;
  write_file(history_file(folder), stored.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace),
             for_owner_only);
}

fs::path latest_run(const fs::path& folder) {
  if (!holds_league(folder) || fs::exists(folder / "run.db")) return folder;
  const int edition = read_history(folder).edition;
  if (edition == 0) throw InputError(folder.string() + ": this league has not finished an edition yet");
  return edition_folder(folder, edition);
}

}  // namespace arena::league

#include "league/exports.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "league/folder.hpp"
#include "record/staging.hpp"

namespace arena::league {
namespace {

constexpr int export_schema = 2;

Json member_json(const History& history, const Member& member) {
  Json json{{"pseudonym", member.pseudonym}, {"versions", Json::array()}, {"places", Json::array()}};
  for (const Version& version : member.versions) {
    json["versions"].push_back({{"edition", version.edition},
                                {"hash", version.hash},
                                {"problem", version.problem},
                                {"folder", version.folder},
                                {"units", version.units},
                                {"predefined", version.predefined},
                                {"defines", version.defines}});
  }
  for (const Place& place : member.places) {
    json["places"].push_back({{"edition", place.edition},
                              {"rank", place.rank > 0 ? Json(place.rank) : Json()},
                              {"score", static_cast<double>(place.half_points) / 2},
                              {"version", place.version}});
  }
  for (const Person person : member.people) {
    const auto& [id, name, email] = history.people.at(person);
    json["students"].push_back({{"id", id}, {"name", name}, {"email", email}});
  }
  return json;
}

}  // namespace

void export_history(const History& history, const fs::path& folder) {
  Json json{{"schema", export_schema},
            {"secret", history.secret},
            {"seed", history.seed},
            {"edition", history.edition},
            {"seeding_edition", history.seeding_edition},
            {"members", Json::object()},
            {"displaced", Json::array()}};
  for (const Member& member : history.members)
    (member.name.empty() ? json["displaced"].emplace_back() : json["members"][member.name]) =
        member_json(history, member);
  make_folders(folder);
  write_file(history_file(folder), json.dump(-1, ' ', true, Json::error_handler_t::replace), for_owner_only);
}

Json read_history_file(const fs::path& file) {
  if (std::error_code absent; !fs::exists(file, absent)) return {};
  Json json = Json::parse(read_file(file, 1024 * mebibyte), nullptr, false);
  if (!json.contains("schema")) return {};
  if (json["schema"] > export_schema) {
    throw FromNewerArena(
        file.string() +
        ": this league is from a newer arena. It was left as it is; upgrade the arena to open it.");
  }
  return json.contains("secret") && json.contains("edition") ? json : Json();
}

void require_record_of_exports(const History& history, const fs::path& folder) {
  const Json exported = read_history_file(history_file(folder));
  if (exported.is_null()) return;
  const bool is_anothers = exported["secret"] != history.secret;
  if (!is_anothers && exported["edition"] <= history.edition) return;
  throw InputError(fmt::format(
      "{}: {}. Nothing was changed. Restore the right one; or, to go on with this one, remove league.json.",
      (folder / record_name).string(),
      is_anothers ? "this file is from another league than the league.json beside it"
                  : fmt::format("this file ends at edition {}, but edition {} is finished", history.edition,
                                exported["edition"].dump())));
}

void export_versions(const Record& record, const History& history, Reporter& reporter) {
  Staging staging(record.folder());
  for (const Member& member : history.members) {
    for (const Version& version : member.versions) {
      if (std::error_code absent;
          version.folder.empty() || fs::exists(record.folder() / version.folder, absent))
        continue;
      const std::vector<SourceFile> files =
          find_sources(record, version.sources_hash).value_or(Sources()).files;
      if (!files.empty()) staging.add_folder(version.folder, files);
    }
  }
  reporter.warn_of_each(staging.put_in_place());
}

}  // namespace arena::league

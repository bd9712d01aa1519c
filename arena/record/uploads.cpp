#include "record/uploads.hpp"

#include <nlohmann/json.hpp>
#include <utility>

namespace arena {
namespace {

Json provenance_json(const Provenance& from) {
  return {{"layout", from.layout},
          {"email", from.email},
          {"team", from.team},
          {"same_as", from.same_as},
          {"file_meant", from.file_meant},
          {"attachment", from.attachment},
          {"upload_hash", from.upload_hash},
          {"time", from.time ? text::format_moment(*from.time) : ""},
          {"late_by", from.late_by ? text::format_duration(*from.late_by) : ""},
          {"own_upload_hash", from.own_upload_hash},
          {"circle", from.circle},
          {"odd_status", from.odd_status}};
}

}  // namespace

Provenance provenance_from(const Json& stored) {
  const auto at = [&](const char* key) { return stored.value(key, ""); };
  return {at("layout"),
          at("email"),
          at("team"),
          at("same_as"),
          at("file_meant"),
          at("attachment"),
          at("upload_hash"),
          text::parse_moment(at("time")),
          text::parse_duration(at("late_by")),
          at("own_upload_hash"),
          at("circle"),
          at("odd_status")};
}

std::int64_t add_upload(const Record& record, Person person, const StoredUpload& upload) {
  record.database()
      .prepare(R"(
    INSERT INTO uploads (person, sources, late, notes, provenance) SELECT ?1, ?2, ?3, ?4, ?5 EXCEPT
    SELECT person, sources, late, notes, provenance FROM uploads
      WHERE upload = (SELECT max(upload) FROM uploads WHERE person = ?1))")
      .with(person, upload.sources_hash, upload.late, text::json_line(upload.notes),
            text::json_line(provenance_json(upload.provenance)))
      .run();
  Statement last = record.database().prepare("SELECT max(upload) FROM uploads WHERE person = ?");
  last.with(person).next();
  return last.integer(0);
}

StoredUpload load_upload(const Record& record, std::int64_t upload) {
  Statement row =
      record.database().prepare("SELECT sources, late, notes, provenance FROM uploads WHERE upload = ?");
  if (!row.with(upload).next()) record.database().fail_as_damaged("an upload is lost");
  return {row.text(0), row.is_null(1) ? std::nullopt : std::optional(row.integer(1) != 0),
          Json::parse(row.text(2)), provenance_from(Json::parse(row.text(3)))};
}

void keep_sources(const Record& record, const Sources& sources) {
  const std::string hash = sources.hash();
  record.database()
      .prepare("INSERT OR IGNORE INTO sources VALUES (?, ?, ?)")
      .with(hash, text::json_line(sources.units), text::json_line(sources.predefined))
      .run();
  Statement insert = record.database().prepare("INSERT OR IGNORE INTO source_files VALUES (?, ?, ?, ?)");
  for (const SourceFile& file : sources.files)
    insert.with(hash, file.name, record.keep(file.contents()), file.data != nullptr).run();
}

std::optional<Sources> find_sources(const Record& record, const std::string& hash) {
  Statement row = record.database().prepare("SELECT units, predefined FROM sources WHERE hash = ?");
  if (!row.with(hash).next()) return std::nullopt;
  Sources sources{.units = Json::parse(row.text(0)), .predefined = Json::parse(row.text(1))};
  Statement file = record.database().prepare(
      "SELECT name, content, is_data FROM source_files WHERE sources = ? ORDER BY rowid");
  for (file.with(hash); file.next();) {
    SourceFile& found = sources.files.emplace_back(SourceFile{file.text(0), record.bytes_of(file.text(1))});
    if (file.integer(2) != 0) found.data = std::make_shared<const DataFile>(std::exchange(found.bytes, {}));
  }
  return sources;
}

std::vector<std::string> versions_of(const Record& record, Person person) {
  Statement row = record.database().prepare(
      "SELECT sources FROM uploads WHERE person = ? AND sources != '' GROUP BY sources ORDER BY min(upload)");
  std::vector<std::string> hashes;
  for (row.with(person); row.next();) hashes.push_back(row.text(0));
  return hashes;
}

std::string latest_version_of(const Record& record, Person person) {
  Statement row = record.database().prepare(
      "SELECT sources FROM uploads WHERE person = ? AND sources != '' ORDER BY upload DESC");
  return row.with(person).next() ? row.text(0) : "";
}

std::set<std::string> all_groups(const Record& record) {
  std::set<std::string> groups;
  for (Statement row = record.database().prepare("SELECT provenance FROM uploads"); row.next();)
    groups.insert(provenance_from(Json::parse(row.text(0))).team);
  groups.erase("");
  return groups;
}

}  // namespace arena

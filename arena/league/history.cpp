#include "league/history.hpp"

#include <nlohmann/json.hpp>

#include "league/migration.hpp"

namespace arena::league {
namespace {

template <class Members>
auto& member_named(Members& members, const std::string& name) {
  return members.at(
      static_cast<std::size_t>(std::ranges::find(members, name, &Member::name) - members.begin()));
}

int small_integer(const Statement& row, int column) { return static_cast<int>(row.integer(column)); }

// A row is of the next item, or else replaces an earlier one. Their numbers are from 1.
template <class Item>
Item& numbered(std::vector<Item>& items, std::int64_t number) {
  return number == std::ssize(items) + 1 ? items.emplace_back()
                                         : items.at(static_cast<std::size_t>(number - 1));
}

void load_members(const Database& database, int after_edition, std::vector<Member>& members) {
  for (Statement row = database.prepare("SELECT * FROM members ORDER BY rowid"); row.next();)
    numbered(members, row.integer(0)) = {row.text(1), Json::parse(row.text(3)), row.text(2), row.text(4)};
  const auto member_in = [&](const Statement& row) -> Member& {
    return members.at(static_cast<std::size_t>(row.integer(0) - 1));
  };
  for (Statement row = database.prepare(R"(
         SELECT member, version, edition, versions.hash, problem, folder, defines, upload, uploads.sources,
                coalesce(units, '[]'), coalesce(predefined, '{}'),
                EXISTS (SELECT 1 FROM source_files WHERE source_files.sources = uploads.sources AND is_data)
         FROM versions LEFT JOIN uploads USING (upload) LEFT JOIN sources ON sources.hash = uploads.sources
         ORDER BY versions.rowid)");
       row.next();) {
    numbered(member_in(row).versions, row.integer(1)) = {
        small_integer(row, 2),     row.text(3),         row.text(4), row.text(5),
        Json::parse(row.text(6)),  row.integer(7),      row.text(8), Json::parse(row.text(9)),
        Json::parse(row.text(10)), row.integer(11) != 0};
  }
  Statement row = database.prepare("SELECT * FROM places WHERE edition > ? ORDER BY member, edition");
  for (row.with(after_edition); row.next();)
    member_in(row).places.push_back(
        {small_integer(row, 1), row.integer(2), row.integer(3), small_integer(row, 4)});
}

void store_members(const Database& database, const std::vector<Member>& members) {
  Statement add_member = database.prepare(R"(
    INSERT INTO members SELECT ?1, ?2, ?3, ?4, ?5 EXCEPT
    SELECT * FROM members WHERE rowid = (SELECT max(rowid) FROM members WHERE member = ?1))");
  Statement add_version = database.prepare(R"(
    INSERT INTO versions SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8 EXCEPT
    SELECT * FROM versions WHERE rowid = (SELECT max(rowid) FROM versions WHERE member = ?1 AND version = ?2))");
  Statement add_place = database.prepare("INSERT OR IGNORE INTO places VALUES (?, ?, ?, ?, ?)");
  for (int number = 1; const Member& member : members) {
    add_member.with(number, member.name, member.pseudonym, text::json_line(member.people), member.layout)
        .run();
    for (int count = 1; const Version& version : member.versions) {
      add_version
          .with(number, count++, version.edition, version.upload, version.hash,
                text::json_line(version.defines), version.folder, version.problem)
          .run();
    }
    for (const Place& place : member.places)
      add_place.with(number, place.edition, place.rank, place.half_points, place.version).run();
    ++number;
  }
}

}  // namespace

std::optional<std::int64_t> Member::rank_in(int edition) const {
  const auto place = std::ranges::find(places, edition, &Place::edition);
  return place == places.end() || place->rank == 0 ? std::nullopt : std::optional(place->rank);
}

int Member::last_played_by(int edition) const {
  int last = 0;
  for (const Place& place : places) last = place.edition <= edition ? place.edition : last;
  return last;
}

const Member& History::member(const std::string& name) const { return member_named(members, name); }
Member& History::member(const std::string& name) { return member_named(members, name); }

Person History::add_person(const Student& student) {
  const Person person = people.empty() ? 1 : people.rbegin()->first + 1;
  people[person] = student;
  return person;
}

History load_history(const Record& record, int editions) {
  if (!record.is_stored()) migrate_league(record);
  const Database& database = record.database();
  // An edition may end meanwhile.
  const Transaction snapshot(database, Transaction::Locks::as_needed);
  Statement row = database.prepare("SELECT * FROM league ORDER BY rowid DESC LIMIT 1");
  if (!row.next()) return {};
  History history{row.text(0), static_cast<std::uint64_t>(row.integer(1)), small_integer(row, 2),
                  small_integer(row, 3), load_people(record)};
  try {
    load_members(database, history.edition - editions, history.members);
  } catch (const Json::exception& error) {
    database.fail_as_damaged(error.what());
  } catch (const std::out_of_range&) {
    database.fail_as_damaged("a member or a version is missing");
  }
  return history;
}

void store_history(const Record& record, const History& history) {
  record.database()
      .prepare("INSERT INTO league SELECT ?, ?, ?, ? EXCEPT SELECT * FROM league")
      .with(history.secret, history.seed, history.edition, history.seeding_edition)
      .run();
  for (const auto& [person, student] : history.people) name_person(record, person, student);
  store_members(record.database(), history.members);
}

void store_upload(const Record& record, const History& history, const Member& member,
                  const std::optional<Sources>& sources, Version& version) {
  if (sources) {
    keep_sources(record, *sources);
    version.sources_hash = sources->hash();
    version.units = sources->units;
    version.predefined = sources->predefined;
    version.has_data = sources->has_data();
  }
  for (const Person person : member.people) {
    const Provenance provenance{member.layout, history.people.at(person).email,
                                member.people.size() > 1 ? member.name : ""};
    version.upload = add_upload(record, person, {version.sources_hash, {}, {}, provenance});
  }
}

}  // namespace arena::league

// What the record of a class holds for its league. An edition counts from the moment that the record names
// it.
#pragma once

#include <map>

#include "record/uploads.hpp"
#include "tournament/tournament.hpp"

namespace arena::league {

struct Version {
  int edition = 0;  // in which it came
  std::string hash;
  std::string problem{};  // why it did not play when it was last tried; printable lines
  std::string folder{};   // to which its files are exported, beneath the league's; empty if it has none
  Defines defines{};
  std::int64_t upload = 0;  // none for a plan or a bundled bot

  // Of that upload. A library is a file without units.
  std::string sources_hash{};
  std::vector<std::string> units{};
  std::map<std::string, std::string> predefined{};
  bool has_data = false;
};

// In one edition.
struct Place {
  int edition = 0;
  std::int64_t rank = 0;  // 0 for a benchmark
  std::int64_t half_points = 0;
  int version = 0;  // from 1
};

// Whoever has entered: one person, or a group. A plan or a bundled bot is a person of its entrant's name.
struct Member {
  std::string name;            // of its entrant; empty once that has passed to another
  std::vector<Person> people;  // in rising order
  std::string pseudonym{};
  std::string layout{};  // of the download that it last came in, if any
  std::vector<Version> versions{};
  std::vector<Place> places{};

  std::optional<std::int64_t> rank_in(int edition) const;
  int last_played_by(int edition) const;  // 0 if none
};

struct History {
  std::string secret;  // from which the pseudonyms and all chance come; empty if there is no league
  std::uint64_t seed = 0;
  int edition = 0;          // the last that was finished
  int seeding_edition = 0;  // the last that was no knockout
  std::map<Person, Student> people{};
  std::vector<Member> members{};  // in the order of their coming, those who have left included

  // There must be one.
  const Member& member(const std::string& name) const;
  Member& member(const std::string& name);

  Person add_person(const Student& student);
};

// A record that is not stored yet is first filled from the files of an older league, if its folder has them.
// It has the places of so many of the last editions.
History load_history(const Record& record, int editions = INT32_MAX);
constexpr int recent_editions = 20;  // all that a site shows, which may have thousands

// These are for within a transaction, and add only what the record lacks.
void store_history(const Record& record, const History& history);

// Makes the version an upload of each of the member's people. It has no sources if no bot could be told in
// it.
void store_upload(const Record& record, const History& history, const Member& member,
                  const std::optional<Sources>& sources, Version& version);

// Unlike any other member's, and not to be worked out without the secret.
std::string new_pseudonym(const History& history, const std::string& name);

}  // namespace arena::league

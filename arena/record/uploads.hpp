#pragma once

#include "base/text/json.hpp"
#include "platforms/submissions.hpp"
#include "record/people.hpp"

namespace arena {

// What a person handed in, and how it came.
struct StoredUpload {
  std::string sources_hash;  // empty if no bot could be told in it
  std::optional<bool> late;
  std::vector<std::string> notes;
  Provenance provenance;
};

// Gives its number, which is that of the person's last one if nothing differs.
std::int64_t add_upload(const Record& record, Person person, const StoredUpload& upload);
StoredUpload load_upload(const Record& record, std::int64_t upload);

void keep_sources(const Record& record, const Sources& sources);
std::optional<Sources> find_sources(const Record& record, const std::string& hash);

// The hashes of a person's different sources, oldest first.
std::vector<std::string> versions_of(const Record& record, Person person);
std::string latest_version_of(const Record& record, Person person);  // empty if there is none

// The names of all groups that anyone has handed in with.
std::set<std::string> all_groups(const Record& record);

// Keys that are absent keep their defaults. Throws Json::exception.
Provenance provenance_from(const Json& stored);

}  // namespace arena

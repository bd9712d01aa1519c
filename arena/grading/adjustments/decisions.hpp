#pragma once

#include <map>
#include <set>

#include "base/text/words.hpp"
#include "grading/rubric.hpp"

// What people have decided, in the adjustments file. The arena only ever reads it.
namespace arena {

// Its name in a grading's folder, where it is read without --adjustments.
constexpr std::string_view adjustments_name = "adjustments.yaml";

// For one student, or for a group.
struct Decision {
  config::Value key;  // the id or the group's name, in its place
  config::Value written;
  std::optional<Duration> extension, late_by;
  std::optional<Points> score;
  std::map<std::string, Points> points;  // by manual test
  std::string reason, comment, use, same_as, for_submission;
  std::string name;  // of the person for whom it is meant, if it says
  bool is_withdrawn = false;
  std::optional<int> upload{};  // of a site, which counts in place of the last

  // Those of its keys, each with its test if it has one, that were recorded on a site.
  std::set<std::pair<std::string, std::string>> from_site{};
  bool site_saw_another_upload = false;
  bool site_chose_for_other_group = false;  // so the upload that counts was not meant for them
};

struct Decisions {
  fs::path file;  // which may not exist
  std::map<std::string, Decision> by_key;

  const Decision* find(const std::string& key) const;
  bool withdraws(const std::string& key) const { return by_key.contains(key) && by_key.at(key).is_withdrawn; }
};

// A group whose name is a number would pass for a student, so it is "group 12".
inline std::string group_key(const std::string& group) {
  return text::parse_integer(group) ? "group " + group : group;
}

// What a rubric's points allow.
struct Scale {
  Points total = 0;
  std::vector<std::pair<std::string, Points>> manual;  // tests
};
Scale scale_of(const Rubric& rubric);

// Checks all that can be checked without the class. Throws InputError.
std::map<std::string, Decision> read_decisions(const config::Value& top, const Scale& scale);

}  // namespace arena

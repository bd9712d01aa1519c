#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "platforms/submissions.hpp"

// Whose each file of a download is.
namespace arena {

struct Item {
  std::string entry;  // its name in the download
  std::string name;   // its name from the level at hand; a folder's ends in '/'

  std::string top() const { return name.substr(0, name.find('/')); }
  bool is_in_folder() const { return name.find('/') != std::string::npos; }
  std::string below_top() const { return name.substr(name.find('/') + 1); }
};

// One folder of a download, with all that lies beneath it.
struct Level {
  fs::path download;
  std::vector<Item> items;
};

struct Upload {
  Submission submission;    // as far as the layout tells
  std::vector<Item> items;  // named as the student named them, the earliest first
};

struct Layout {
  std::string name;
  std::map<std::string, Upload> uploads;  // by id
  std::vector<Item> strays;               // nobody's
  std::vector<std::string> warnings;
  bool has_rival = false;  // some names fit a platform that was not chosen

  Upload& upload_of(const std::string& id, const std::string& student) {
    return uploads.try_emplace(id, Upload{.submission = {.id = id, .name = student}}).first->second;
  }
};

// Each takes what fits its platform's names, and leaves the rest as strays.
Layout canvas_layout(const Level& level);
Layout moodle_layout(const Level& level);
Layout blackboard_layout(const Level& level);
Layout gradescope_layout(const Level& level);
Layout plain_layout(const Level& level);

// Whether the item would be a student's in the plain layout.
bool could_be_student(const Item& item);

// The named layout, or else the one that fits, beneath any wrapper folders.
Layout recognise_layout(const fs::path& download, const std::string& named);

inline bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

// Orders strings of digits by their value.
inline bool is_smaller_number(const std::string& a, const std::string& b) {
  return a.size() != b.size() ? a.size() < b.size() : a < b;
}

// The name without the suffixes that Canvas adds. A student may have chosen "-1" too, so a name that is
// `included` is whole.
std::string name_before_reupload(std::string name, const std::set<std::string>& included = {});

// Canvas turns a second bot.cpp into bot-1.cpp. Of the files that had one name, the last counts.
// Also gives a file back the name by which another includes it. The earliest upload comes first.
void settle_reuploads(std::vector<SourceFile>& files, std::vector<std::string>& notes);

}  // namespace arena

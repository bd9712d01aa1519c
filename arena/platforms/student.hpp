#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace arena {

// The email address is empty unless the platform tells it.
struct Student {
  std::string id, name, email{};
};

// People's names as different platforms write them: letter case, accents and punctuation do not count.
std::vector<std::string> words_of_name(std::string_view name);

// One has all the words of the other, or is the other run together, as Canvas writes "lovelaceada".
bool is_same_person(std::string_view one, std::string_view other);

// Whether two downloads in this layout may give one id to two people. Moodle numbers its participants anew
// for each assignment and in a restored course, and on Gradescope a student types their own id.
inline bool reuses_ids(const std::string& layout) { return layout == "moodle" || layout == "gradescope"; }

// Whether both are known to be one person, whatever their ids are.
bool is_known_as_one(const Student& one, const Student& other);

// Whether one name only adds to the other, as a second family name does, and no email address speaks against
// it.
bool may_be_renamed(const Student& one, const Student& other);

// Moodle's name for everyone under blind marking.
bool is_blind_name(std::string_view name);

}  // namespace arena

#pragma once

#include <string_view>

// People's names as different platforms write them: letter case, accents and punctuation do not count.
namespace arena {

// One has all the words of the other, or is the other run together, as Canvas writes "lovelaceada".
bool is_same_person(std::string_view one, std::string_view other);

// As "Red-Bo Marsh" holds "Bo Marsh", and "Marsh" does not.
bool holds_whole_name(std::string_view text, std::string_view name);

bool share_a_word(std::string_view one, std::string_view other);

}  // namespace arena

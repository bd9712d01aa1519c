#pragma once

#include "platforms/site_folder.hpp"

namespace arena {

constexpr std::size_t roster_size_limit = 16 * mebibyte;

// A gradebook, or a CSV file with the columns id and name. Nobody has a key yet. Throws InputError.
std::vector<SitePerson> read_site_roster(std::string_view bytes, const std::string& file_name);

}  // namespace arena

#include "tournament/bundled_bots.hpp"

namespace arena {

void hash_by_source(Bot& bundled) {
  constexpr std::string_view mark = "bundled-source-";
  constexpr std::size_t digits = 16;
  if (bundled.from_source || bundled.program.file.empty()) return;
  const std::string library = Cache::read(bundled.program.file);
  if (const std::size_t place = library.find(mark); place != std::string::npos)
    bundled.hash = library.substr(place + mark.size(), digits);
}

}  // namespace arena

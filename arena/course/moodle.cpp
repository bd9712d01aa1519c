#include "course/layout.hpp"

namespace arena {

// <student>_<participant>_assignsubmission_<kind>, then "/", "_/" or "_", then the file.
Layout moodle_layout(const Level& level) {
  constexpr std::string_view marker = "_assignsubmission_";
  Layout layout{"moodle"};
  for (const Item& item : level.items) {
    const std::size_t at = item.top().find(marker);
    const std::string head = at == std::string::npos ? "" : item.name.substr(0, at);
    const std::size_t cut = head.rfind('_');
    if (cut == std::string::npos || !is_digits(head.substr(cut + 1))) {
      layout.strays.push_back(item);
      continue;
    }
    const std::size_t file =
        item.name.find_first_not_of('/', item.name.find_first_of("_/", at + marker.size()) + 1);
    layout.upload_of(head.substr(cut + 1), head.substr(0, cut))
        .items.push_back({item.entry, file == std::string::npos ? "" : item.name.substr(file)});
  }
  return layout;
}

}  // namespace arena

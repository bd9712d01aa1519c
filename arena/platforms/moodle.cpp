#include <fmt/core.h>

#include "base/text/words.hpp"
#include "platforms/feedback_zip.hpp"
#include "platforms/layout.hpp"

namespace arena {

// <name>_<number>_assignsubmission_<kind>, then "/", "_/" or "_", then the file. The name and the number are
// a participant's or a group's: only the worksheet tells which. The default group has no number.
Layout moodle_layout(const Level& level) {
  constexpr std::string_view marker = "_assignsubmission_";
  Layout layout{"moodle"};
  for (const Item& item : level.items) {
    const std::size_t at = item.top().find(marker);
    const std::string head = at == std::string::npos ? "" : item.name.substr(0, at);
    const std::size_t cut = head.rfind('_');
    const std::string id = head.substr(cut + 1);
    if (head.empty() || (cut != std::string::npos && !is_digits(id))) {
      layout.strays.push_back(item);
      continue;
    }
    const std::size_t file =
        item.name.find_first_not_of('/', item.name.find_first_of("_/", at + marker.size()) + 1);
    const std::string name = head.substr(0, cut);
    Upload& upload = layout.upload_of(id, name);
    upload.items.push_back({item.entry, file == std::string::npos ? "" : item.name.substr(file)});
    // A version that writes "_" after the kind also needs it in feedback.
    const bool has_tail = item.top().find('_', at + marker.size()) != std::string::npos;
    if (cut != std::string::npos)
      upload.submission.provenance.attachment = moodle_feedback_folder({id, name}) + (has_tail ? "_" : "");
    if (upload.submission.name != name) {
      upload.submission.review_reason =
          fmt::format("the files of {} and of {} carry the same number",
                      text::in_quotes(upload.submission.name), text::in_quotes(name));
    }
  }
  return layout;
}

}  // namespace arena

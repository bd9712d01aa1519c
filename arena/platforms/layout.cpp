#include "platforms/layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/system/errors.hpp"
#include "base/text/words.hpp"
#include "platforms/entries.hpp"
#include "players/runtimes/runtime.hpp"
#include "players/sources/names.hpp"

namespace arena {
namespace {

constexpr std::size_t download_entry_limit = 1'000'000;

bool leaves_download(const Item& item) {
  return item.top().empty() || item.top() == ".." || item.top().ends_with(':');
}

std::set<std::string> possible_students(const std::vector<Item>& items) {
  std::set<std::string> tops;
  for (const Item& item : items) {
    if (could_be_student(item)) tops.insert(item.top());
  }
  return tops;
}

Level list_download(const fs::path& download) {
  Level level{download};
  std::size_t count = 0;
  visit_entries(download, [&](const Entry& entry) {
    if (++count > download_entry_limit) {
      throw InputError(fmt::format("{}: holds more than the limit of {} files", download.string(),
                                   text::grouped(download_entry_limit)));
    }
    const bool is_folder = entry.kind == EntryKind::folder || entry.kind == EntryKind::unreadable;
    if (!is_clutter(entry.name) || entry.name.find("../") != std::string::npos) {
      level.items.push_back({entry.name, entry.name + (is_folder ? "/" : "")});
    }
  });
  return level;
}

// Canvas comes last, as its names are the least distinctive.
constexpr std::array platform_readers{
    std::pair{"gradescope", &gradescope_layout}, std::pair{"moodle", &moodle_layout},
    std::pair{"blackboard", &blackboard_layout}, std::pair{"canvas", &canvas_layout}};

std::optional<Layout> platform_layout(const Level& level, const std::string& named) {
  for (const auto& [name, read] : platform_readers) {
    if (!named.empty() && named != name) continue;
    Layout layout = read(level);
    if (layout.uploads.empty()) continue;
    if (!named.empty() || layout.uploads.size() >= possible_students(layout.strays).size()) return layout;
  }
  return std::nullopt;
}

// The plain layout, where no platform's fits most of the names.
Layout remaining_layout(const Level& level, const std::string& named) {
  Layout layout = plain_layout(level);
  layout.has_rival = named.empty() && std::ranges::any_of(platform_readers, [&](const auto& reader) {
                       return !reader.second(level).uploads.empty();
                     });
  return layout;
}

bool starts_with_any(const std::string& name, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [lowered = text::lower(name)](std::string_view word) {
    const bool ends_there =
        lowered.size() == word.size() || lowered[std::min(word.size(), lowered.size())] < 'a';
    return lowered.starts_with(word) && ends_there;
  });
}

bool is_name_for_class(const std::string& name) {
  return text::lower(name).find("submissions") != std::string::npos ||
         starts_with_any(name,
                         {"class", "students", "download", "export", "assignment", "homework", "hw", "lab"});
}

bool is_name_within_project(const std::string& name) {
  return starts_with_any(
      name, {"bot", "mybot", "main", "src", "source", "old", "new", "final", "backup", "draft", "v"});
}

// The level's folders and files that hold a bot. An archive is taken to hold one.
std::set<std::string> tops_with_bot(const Level& level) {
  std::map<std::string, std::string> top_of;
  for (const Item& item : level.items) top_of[item.entry] = item.top();
  std::set<std::string> tops;
  visit_entries(level.download, [&](const Entry& entry) {
    const auto top = top_of.find(entry.name);
    if (entry.kind != EntryKind::file || top == top_of.end() || tops.contains(top->second)) return;
    try {
      const auto has_mark = [&] {
        return entry.read(mebibyte).value_or("").find(runtime_of(entry.name).bot_mark) != std::string::npos;
      };
      if (is_archive_name(entry.name) || (is_code_name(entry.name) && has_mark())) tops.insert(top->second);
    } catch (const InputError&) {
      // A file that cannot be read is reported for its student, once that is known.
    }
  });
  return tops;
}

// Whether the only folder of its level, with `inside` in it, holds the class rather than one student's work.
bool holds_class(const std::string& folder, const Level& inside, std::size_t depth) {
  const std::set<std::string> students = possible_students(inside.items);
  if (students.empty()) return false;
  // Further down, a name such as hw1 may as well be a student's own folder.
  if (depth == 0 && is_name_for_class(folder)) return true;
  const std::set<std::string> bots = tops_with_bot(inside);
  if (static_cast<std::size_t>(std::ranges::count_if(bots, is_name_within_project)) * 2 >= bots.size())
    return false;
  // Archives usually have a wrapper, but whoever names a folder usually names the class itself.
  const bool is_archive = !fs::is_directory(inside.download);
  const bool all_loose = std::ranges::all_of(bots, is_code_name);
  if (bots.size() == 1) return is_archive && !all_loose && folder == bare_name(inside.download.filename());
  return is_archive || !all_loose || bots.size() > 2;
}

// The class within the level's only folder, if that folder is a wrapper.
std::optional<Layout> wrapped_layout(const Level& level, const std::string& named, std::size_t depth) {
  std::set<std::string> tops = possible_students(level.items);
  // An instructor's script may lie beside the class's folder.
  if (tops.size() > 1 && std::cmp_equal(std::ranges::count_if(tops, is_script_name) + 1, tops.size())) {
    const std::set<std::string> bots = tops_with_bot(level);
    std::erase_if(tops, [&](const std::string& top) { return is_script_name(top) && !bots.contains(top); });
  }
  if (tops.size() != 1 || depth == folder_depth_limit / 2) return std::nullopt;
  Level inside{level.download};
  std::vector<Item> beside;
  for (const Item& item : level.items) {
    if (item.top() != *tops.begin()) {
      beside.push_back(item);
    } else if (item.is_in_folder() && !item.below_top().empty()) {
      inside.items.push_back({item.entry, item.below_top()});
    }
  }
  std::optional<Layout> layout = platform_layout(inside, named);
  if (!layout) layout = wrapped_layout(inside, named, depth + 1);
  if (!layout && holds_class(*tops.begin(), inside, depth)) layout = remaining_layout(inside, named);
  if (layout) layout->strays.insert(layout->strays.end(), beside.begin(), beside.end());
  return layout;
}

}  // namespace

bool could_be_student(const Item& item) {
  return !leaves_download(item) &&
         (item.is_in_folder() || is_source_name(item.name) || is_archive_name(item.name));
}

Layout plain_layout(const Level& level) {
  Layout layout{"plain"};
  std::map<std::string, std::set<std::string>> places;
  for (const Item& item : level.items) {
    if (!could_be_student(item)) {
      layout.strays.push_back(item);
      continue;
    }
    const std::string id = item.is_in_folder() ? item.top() : bare_name(item.name);
    layout.upload_of(id, id).items.push_back({item.entry, item.below_top()});
    places[id].insert(item.top() + (item.is_in_folder() ? "/" : ""));
  }
  for (const auto& [id, tops] : places) {
    if (tops.size() == 1) continue;
    layout.uploads[id].submission.notes.push_back(
        text::joined(std::vector(tops.begin(), tops.end()), " and ") + " were taken as one submission");
  }
  return layout;
}

Layout recognise_layout(const fs::path& download, const std::string& named) {
  const Level level = list_download(download);
  // Whoever has a folder can name the one that holds the students.
  if (named == "plain" && fs::is_directory(download)) return plain_layout(level);
  if (auto layout = platform_layout(level, named)) return std::move(*layout);
  if (auto layout = wrapped_layout(level, named, 0)) return std::move(*layout);
  return remaining_layout(level, named);
}

}  // namespace arena

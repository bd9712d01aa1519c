#include "grading/platforms/layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "base/text/unicode.hpp"
#include "grading/platforms/entries.hpp"
#include "players/sources/names.hpp"
#include "players/sources/outline.hpp"
#include "players/sources/quota.hpp"

namespace arena {
namespace {

// The length of the "-7" or "-<UUID>" in which the text ends, or 0.
std::size_t suffix_length(std::string_view stem) {
  const auto fits = [](unsigned char c, char wanted) {
    return wanted == '0' ? std::isdigit(c) != 0 : wanted == 'x' ? std::isxdigit(c) != 0 : c == '-';
  };
  for (const std::string_view shape : {"-xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx", "-00", "-0"}) {
    if (stem.size() > shape.size() &&
        std::ranges::equal(stem.substr(stem.size() - shape.size()), shape, fits))
      return shape.size();
  }
  return 0;
}

// The name without its suffixes, but a student may have chosen "-1" too: a name that is `included` is whole.
// A suffix stands before the extension, which may begin at any dot: "w-1.tar.gz", "v1.2-1.h".
std::string name_before_reupload(std::string name, const std::set<std::string>& included = {}) {
  std::size_t dot = std::min(name.find('.'), name.size());
  while (dot != std::string::npos && !included.contains(folded_name(name))) {
    const std::size_t length = suffix_length(std::string_view(name).substr(0, dot));
    name.erase(dot - length, length);
    dot = length > 0 ? dot - length : name.find('.', dot + 1);
  }
  return name;
}

// As part-1.cpp and part-2.cpp may be.
bool are_different_parts(const Outline& one, const Outline& other) {
  if (one.declares_bot && other.declares_bot) return false;
  return !one.defined.empty() && !other.defined.empty() &&
         std::ranges::none_of(one.defined, [&](auto& function) { return other.defined.contains(function); });
}

std::string replacement_note(const std::string& earlier, const std::string& later) {
  return fmt::format("{} was left out: the later upload {} replaces it", earlier, later);
}

}  // namespace

void drop_replaced_archives(Upload& upload) {
  std::map<std::string, std::size_t> last;
  std::vector<Item> kept;
  for (Item& item : upload.items) {
    if (!item.is_in_folder() && is_archive_name(item.name)) {
      const auto [place, fresh] = last.emplace(folded_name(name_before_reupload(item.name)), kept.size());
      if (!fresh) {
        add_note(upload.submission.notes, replacement_note(kept[place->second].name, item.name));
        kept[place->second] = std::move(item);
        continue;
      }
    }
    kept.push_back(std::move(item));
  }
  upload.items = std::move(kept);
}

void settle_reuploads(std::vector<SourceFile>& files, std::vector<std::string>& notes) {
  std::vector<Outline> outlines;
  std::set<std::string> included;
  for (const SourceFile& file : files) {
    outlines.push_back(is_code_name(file.name) ? outline_of(text::decode(file.bytes)) : Outline{});
    for (const Include& include : outlines.back().includes) {
      const std::vector<std::string> parts = name_parts(include.spelling);
      if (include.quoted && !parts.empty()) included.insert(folded_name(parts.back()));
    }
  }
  std::vector<SourceFile> kept;
  std::map<std::string, std::size_t> latest;
  for (std::size_t i = files.size(); i-- > 0;) {
    const std::string& name = files[i].name;
    const bool is_attachment = folder_prefix(name).empty();
    const std::string original = is_attachment ? name_before_reupload(name, included) : name;
    const auto [later, fresh] = latest.emplace(folded_name(original), i);
    const bool is_included = included.contains(later->first);
    const std::string& later_name = files[later->second].name;
    if (fresh || !is_attachment ||
        (!is_included && name != later_name && are_different_parts(outlines[i], outlines[later->second]))) {
      kept.push_back({is_included ? original : name, std::move(files[i].bytes)});
    } else {
      add_note(notes, replacement_note(name, later_name));
    }
  }
  files = std::move(kept);
}

}  // namespace arena

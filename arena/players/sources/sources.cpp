#include "players/sources/sources.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/system/hashing.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "players/sources/names.hpp"

namespace arena {

std::size_t Sources::data_size() const {
  std::size_t size = 0;
  std::set<const DataFile*> counted{nullptr};  // one may have two names
  for (const SourceFile& file : files) size += counted.insert(file.data.get()).second ? file.data->size() : 0;
  return size;
}

bool Sources::has_data() const {
  return std::ranges::any_of(files, [](const SourceFile& file) { return file.data != nullptr; });
}

std::string Sources::hash() const {
  Digest digest;
  digest.add(files.size());
  for (const SourceFile& file : files) digest.add(file.name).add(file.data ? file.data->hash() : file.bytes);
  for (const std::string& unit : units) digest.add(unit);
  for (const auto& [name, code] : predefined) digest.add(name).add(code);
  return digest.hex();
}

void check_source_limits(std::size_t count, std::size_t size) {
  if (count > source_count_limit) {
    throw UnusableSources(
        fmt::format("there are more than the limit of {} source files", source_count_limit));
  }
  if (size > source_size_limit) {
    throw UnusableSources(
        fmt::format("the sources are larger than the limit of {} MiB", source_size_limit / mebibyte));
  }
}

void check_entry_limits(std::size_t count, std::string_view name) {
  constexpr std::size_t longest_part = 255;
  if (count > entry_count_limit) {
    throw UnusableSources(
        fmt::format("there are more than the limit of {} files", text::grouped(entry_count_limit)));
  }
  const std::vector<std::string> parts = name_parts(name);
  if (parts.size() > folder_depth_limit + 1) {
    throw UnusableSources(fmt::format("{} lies deeper than the limit of {} folders", text::in_quotes(name),
                                      folder_depth_limit));
  }
  if (std::ranges::any_of(parts, [](const std::string& part) { return part.size() > longest_part; })) {
    throw UnusableSources(
        fmt::format("{} has a name longer than the limit of {} bytes", text::in_quotes(name), longest_part));
  }
}

void add_note(std::vector<std::string>& notes, std::string_view note) {
  constexpr std::size_t most_notes = 40;
  if (notes.size() > most_notes) return;
  std::string shown = notes.size() == most_notes ? "further notes are not shown" : text::printable(note);
  if (std::ranges::find(notes, shown) == notes.end()) notes.push_back(std::move(shown));
}

}  // namespace arena

#include "players/runtimes/cpp/includes.hpp"

#include <fmt/core.h>

#include "base/system/interrupt.hpp"
#include "base/text/unicode.hpp"
#include "base/text/words.hpp"
#include "players/runtimes/cpp/cpp.hpp"
#include "players/sources/names.hpp"

namespace arena::cpp {
namespace {

std::string in_compilers_encoding(std::string bytes) {
  return text::encoding_of(bytes).is_utf8() ? std::move(bytes) : text::decode(bytes);
}

std::string with_forward_slashes(const Include& include) {
  return text::joined(name_parts(include.spelling), "/");
}

// The spelling by which the compiler finds `target`, or the SDK's header if there is no target.
std::string working_spelling(const std::string& from, const Include& include, const std::string& target) {
  if (target.empty()) {
    const std::string plain = text::lower(with_forward_slashes(include));
    return plain.starts_with("arena/") ? plain : include.spelling;
  }
  const std::string relative = fs::path("/" + target).lexically_relative("/" + folder_prefix(from)).string();
  return include.spelling == "./" + relative ? include.spelling : relative;
}

void link_includes(const std::string& name, CodeFile& file, const FileSupply& supply,
                   std::vector<std::string>& notes) {
  std::string repaired;
  std::size_t copied = 0;
  for (const Include& include : file.outline.includes) {
    check_interrupt();
    const std::string target = supply.find(name, include);
    if (!target.empty()) file.included.insert(target);
    if (!include.is_certain) continue;
    const std::string spelling = working_spelling(name, include, target);
    if (spelling == include.spelling && (include.quoted || target.empty())) continue;
    repaired += file.bytes.substr(copied, include.offset - copied) + '"' + spelling + '"';
    copied = include.offset + include.spelling.size() + 2;
    if (spelling == include.spelling) continue;
    add_note(notes, fmt::format("{}: #include {} was read as {}", name, text::in_quotes(include.spelling),
                                text::in_quotes(spelling)));
  }
  file.bytes.replace(0, copied, repaired);
}

}  // namespace

CodeFiles read_code(std::vector<std::string> names, const FileSupply& supply,
                    std::vector<std::string>& notes) {
  CodeFiles files;
  std::size_t size = 0;
  std::size_t include_count = 0;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::string name = names[i];
    if (files.contains(name)) continue;
    std::string bytes = supply.read(name);
    size += bytes.size();
    check_source_limits(files.size() + 1, size);
    CodeFile& file = files[name];
    file.bytes = in_compilers_encoding(std::move(bytes));
    file.outline = scan_of(file.bytes);
    include_count += file.outline.includes.size();
    if (include_count > include_count_limit) {
      throw UnusableSources(fmt::format("there are more than the limit of {} #include lines",
                                        text::grouped(include_count_limit)));
    }
    link_includes(name, file, supply, notes);
    names.insert(names.end(), file.included.begin(), file.included.end());
  }
  return files;
}

std::set<std::string> reach_of(const std::string& name, const CodeFiles& files) {
  std::set<std::string> reach{name};
  for (std::vector<std::string> open{name}; !open.empty();) {
    const CodeFile& file = files.at(open.back());
    open.pop_back();
    for (const std::string& included : file.included) {
      if (reach.insert(included).second) open.push_back(included);
    }
  }
  return reach;
}

bool is_library_include(const Include& include) {
  const std::string plain = text::lower(with_forward_slashes(include));
  if (plain.starts_with("arena/") || plain.starts_with("sys/") || plain.starts_with("bits/")) return true;
  return !include.quoted && !has_extension(plain, {".hpp", ".hh", ".hxx"});
}

IncludeFinder::IncludeFinder(const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    by_base_name_.emplace(folded_name(base_name(name)),
                          Name{name, "/" + folded_name(name), runtime().has_file(name)});
  }
}

std::string IncludeFinder::operator()(const std::string& from, const Include& include) const {
  const std::string spelling = with_forward_slashes(include);
  const std::string beside = contained_name(folder_prefix(from) + spelling).value_or("");
  const bool is_library = is_library_include(include);
  const std::string folded_beside = "/" + folded_name(beside);
  const std::string folded_spelling = "/" + folded_name(spelling);
  std::map<int, std::vector<const Name*>> by_distance;
  const auto [first, last] = by_base_name_.equal_range(folded_name(base_name(spelling)));
  for (auto entry = first; entry != last; ++entry) {
    const Name& name = entry->second;
    if (include.quoted && name.exact == beside) return name.exact;
    if (is_library || name.exact == from) continue;
    if (name.folded == folded_beside) by_distance[0].push_back(&name);
    if (name.folded.ends_with(folded_spelling)) by_distance[1].push_back(&name);
    // Some platforms take a student's files out of their folders.
    if (include.quoted && name.is_code) by_distance[2].push_back(&name);
  }
  if (by_distance.empty()) return "";
  const std::vector<const Name*>& nearest = by_distance.begin()->second;
  return nearest.size() == 1 ? nearest[0]->exact : "";
}

}  // namespace arena::cpp

#include "platforms/feedback_zip.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "players/runtimes/runtime.hpp"
#include "players/sources/names.hpp"

namespace arena {
namespace {

// So that no viewer takes it for broken code, and nothing in it can run.
std::string as_comment(const std::string& words, const Syntax& syntax) {
  if (const std::string_view end = syntax.comment_end; !end.empty())
    return fmt::format("{}\n{}{}\n", syntax.comment_begin,
                       text::replaced(words, end, fmt::format("{} {}", end[0], end.substr(1))), end);
  std::string comment;
  for (const std::string_view line : text::lines(words))
    comment += fmt::format("{}{}{}\n", syntax.line_comment, line.empty() ? "" : " ", line);
  return comment;
}

}  // namespace

int fitness_for_feedback(const std::string& file_name) {
  if (is_source_name(file_name)) return 3;
  if (is_header_name(file_name) || has_extension(file_name, {".txt", ".md"})) return 2;
  const bool is_packed_tar = has_extension(file_name, {".gz", ".bz2", ".xz"}) && is_archive_name(file_name);
  return is_packed_tar || has_extension(file_name, {".zip", ".tar", ".tgz", ".7z"}) ? 1 : 0;
}

std::optional<ZipEntry> canvas_feedback(const std::string& attachment, const std::string& feedback) {
  if (fitness_for_feedback(attachment) == 0) return std::nullopt;
  if (is_archive_name(attachment))
    return ZipEntry{attachment, make_archive({{"feedback.txt", feedback}}, attachment)};
  const std::string letter =
      "This is the feedback on your upload. Do not save it over your own file.\n\n" + feedback;
  if (is_code_name(attachment))
    return ZipEntry{attachment, as_comment(letter, runtime_of(attachment).syntax)};
  return ZipEntry{attachment, has_extension(attachment, {".md"}) ? text::indented(letter, "    ") : letter};
}

std::string moodle_feedback_folder(const RosterEntry& reader) {
  std::string name = text::printable(reader.name);
  std::ranges::replace_if(
      name, [](char c) { return c == '_' || c == '/' || c == '\\'; }, ' ');
  return fmt::format("{}_{}_assignsubmission_file", name, reader.id);
}

}  // namespace arena

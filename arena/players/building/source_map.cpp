#include "players/building/source_map.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/system/child.hpp"
#include "base/text/escape.hpp"
#include "base/text/unicode.hpp"
#include "base/text/words.hpp"

namespace arena {

std::vector<SourceLine> SourceMap::lines_at(const std::vector<int>& offsets) {
  constexpr std::size_t most_lines = 5;
  const std::lock_guard lock(mutex_);
  if (const auto known = known_.find(offsets); known != known_.end()) return known->second;
  if (offsets.empty() || lookups_left_ == 0) return {};
  --lookups_left_;
  const std::string places = look_up(offsets);
  std::vector<SourceLine>& lines = known_[offsets];
  for (const std::string_view place : text::lines(places)) {
    const std::optional<SourceLine> line = own_line(place);
    if (line && lines.size() < most_lines && std::ranges::count(lines, line->place, &SourceLine::place) == 0)
      lines.push_back(*line);
  }
  return lines;
}

std::string SourceMap::own_warnings(const std::string& messages, const std::string& place) const {
  constexpr int most_warnings = 5;
  std::string kept;
  int count = 0;
  bool is_own = false;
  for (const std::string_view line : text::lines(messages)) {
    // The lines that show a warning's code are indented.
    if (!line.starts_with(' ')) {
      const std::string file = fs::path(line.substr(0, line.find(':'))).lexically_normal();
      is_own = line.find(": warning: ") != std::string_view::npos &&
               (place.empty() || line.starts_with(place + ':')) &&
               std::ranges::count(sources_.files, file, &SourceFile::name) > 0 && ++count <= most_warnings;
    }
    if (is_own && !text::trim(line).starts_with("from ") && !text::trim(line).starts_with("inlined from "))
      kept.append(line.substr(0, 300)) += '\n';
  }
  return count > most_warnings ? kept + "… and more.\n" : kept;
}

std::string SourceMap::look_up(const std::vector<int>& offsets) {
  constexpr int seconds = 2;
  const std::optional<fs::path> reader = find_program("addr2line");
  if (!reader) return {};
  const TemporaryFolder workspace(cache_.workspaces());
  make_folders(workspace.path() / "library");
  write_temporary_file(workspace.path() / "library/bot.so", Cache::read(library_));
  std::vector<std::string> arguments{"--inlines", "--exe=bot.so"};
  for (const int offset : offsets) arguments.push_back(fmt::format("{:#x}", static_cast<unsigned>(offset)));
  const CompilerRun run = run_compiler(sandbox_, *reader, arguments, workspace.path(), "library", {seconds});
  if (!run.succeeded) lookups_left_ = 0;
  return run.messages;
}

// From "/bot/./solver.h:12 (discriminator 3)".
std::optional<SourceLine> SourceMap::own_line(std::string_view place) const {
  const std::size_t colon = std::min(place.rfind(':'), place.size());
  const std::string name =
      fs::path(place.substr(0, colon)).lexically_normal().lexically_relative(nominal_source_folder);
  const auto file = std::ranges::find(sources_.files, name, &SourceFile::name);
  if (file == sources_.files.end() || colon == place.size()) return std::nullopt;
  const std::string_view rest = place.substr(colon + 1);
  const std::int64_t number = text::parse_integer(rest.substr(0, rest.find(' '))).value_or(0);
  const std::vector<std::string_view> code = text::lines(file->bytes);
  if (number < 1 || number > std::ssize(code)) return std::nullopt;
  return SourceLine{
      fmt::format("{}:{}", name, number),
      text::shortened(text::printable(text::trim(code[static_cast<std::size_t>(number - 1)])), 120)};
}

}  // namespace arena

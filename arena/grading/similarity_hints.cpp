#include "grading/similarity_hints.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <span>

#include "base/system/errors.hpp"
#include "base/text/escape.hpp"
#include "base/text/json.hpp"
#include "base/text/unicode.hpp"
#include "base/text/words.hpp"
#include "grading/adjustments/site_decisions.hpp"
#include "platforms/entries.hpp"
#include "platforms/starter.hpp"
#include "players/bot.hpp"
#include "players/runtimes/runtime.hpp"
#include "players/sources/names.hpp"

namespace arena {
namespace {

using similarity::Work;

constexpr std::size_t pairs_on_page = 100;
constexpr std::size_t bytes_on_page = 16 * kibibyte;  // of one work, and as many again for its marked lines

std::vector<Work> bundled_works(const Game& game) {
  const GameKit::Files& files = game.kit().files;
  const std::string folder = "bots/";
  std::vector<Work> works;
  for (const auto& [name, bytes] : files) {
    if (!name.starts_with(folder) || !is_source_name(name)) continue;
    Work& work = works.emplace_back(
        Work{std::string(builtin_prefix) + bare_name(name), {{base_name(name), bytes}}, false});
    for (const auto& [header, content] : files) {
      if (header.starts_with(folder) && bytes.find('"' + base_name(header) + '"') != std::string::npos)
        work.files.push_back({base_name(header), content});
    }
  }
  return works;
}

std::vector<SourceFile> given_files(const Game& game) {
  std::vector<SourceFile> files;
  for (const Runtime* runtime : runtimes()) {
    if (const auto starter = find_starter(game, *runtime))
      files.push_back({std::string("starter") + runtime->extension(), *starter});
  }
  for (const auto& [name, bytes] : game.kit().public_files()) files.push_back({name, bytes});
  return files;
}

using MarkedLines = std::vector<std::set<int>>;  // by file

// A line that is left out stays as an empty one, so that the others keep their numbers.
Json shown_files(const Work& work, const MarkedLines& marks) {
  Json files = Json::array();
  std::array room{bytes_on_page, bytes_on_page};  // for plain lines, and for marked ones
  for (const SourceFile& file : work.files) {
    const std::string code = text::decode(file.bytes);
    std::string shown;
    bool is_cut = false;
    std::size_t skipped = 0;
    for (int number = 1; const std::string_view line : text::lines(code)) {
      std::size_t& left = room[marks[files.size()].contains(number++) && room[0] <= line.size() ? 1 : 0];
      if (left > line.size()) {
        shown.append(std::exchange(skipped, 0), '\n').append(line) += '\n';
      } else {
        is_cut = true;
        ++skipped;
      }
      left -= std::min(left, line.size() + 1);
    }
    files.push_back(
        {{"name", text::printable(file.name)}, {"text", text::printable_lines(shown)}, {"isCut", is_cut}});
  }
  return files;
}

}  // namespace

std::vector<Work> read_works(const fs::path& path) {
  const fs::path plain = (fs::absolute(path) / "").lexically_normal().parent_path();
  if (is_source_name(path) && !fs::is_directory(path))
    return {{plain.filename(), {{plain.filename(), read_file(path, source_size_limit)}}, false}};
  const bool is_grading = fs::exists(path / "grades.json") && fs::is_directory(path / "sources");
  std::vector<Work> works;
  const SiteFolder site(path);
  const Download download =
      holds_site(path) ? read_site(site, largest_data_limit,
                                   [&](const std::string& team) { return counted_upload(site, team, {}); })
                       : read_download(is_grading ? path / "sources" : path, is_grading ? "plain" : "",
                                       largest_data_limit);
  for (const Submission& one : download.submissions) {
    if (one.sources || one.upload)
      works.push_back(
          {bare_name(plain) + '/' + one.id, one.sources ? one.sources->files : *one.upload, false});
  }
  return works;
}

SimilarityFiles similarity_files(const Game& game, const std::vector<Grade>& grades, std::vector<Work> works,
                                 const std::vector<Work>& others) {
  std::ranges::move(bundled_works(game), std::back_inserter(works));
  std::ranges::copy(others, std::back_inserter(works));
  for (Work& work : works)
    std::erase_if(work.files, [](const SourceFile& file) { return file.data != nullptr; });
  const similarity::Hashes given = similarity::hashes_of(given_files(game));
  const std::vector<similarity::Pair> pairs = similar_pairs(works, given);

  std::map<std::string, std::string> names;
  for (const Grade& grade : grades)
    names[grade.id] = grade.provenance.team.empty() ? grade.name : grade.provenance.team;
  std::map<std::string, std::vector<std::string>> teammates;
  for (const Grade& grade : grades) {
    const std::string& author = grade.provenance.same_as;
    if (!names.contains(author)) continue;
    teammates[author].push_back(text::printable(grade.id));
    if (grade.provenance.team.empty()) names[author] += " and " + grade.name;
  }
  const auto name_of = [&](std::size_t work) {
    return works[work].is_classmates ? names[works[work].name] : "";
  };
  std::string csv = "first,second,similarity,shared_fingerprints,first_name,second_name\n";
  for (const auto& [first, second, similarity, shared] : pairs) {
    csv += fmt::format("{},{},{},{},{},{}\n", text::csv_cell(works[first].name),
                       text::csv_cell(works[second].name), similarity, shared, text::csv_cell(name_of(first)),
                       text::csv_cell(name_of(second)));
  }

  Json page{{"count", pairs.size()}, {"pairs", Json::array()}, {"works", Json::object()}};
  std::map<std::size_t, MarkedLines> marks;
  for (const similarity::Pair& pair : std::span(pairs).first(std::min(pairs.size(), pairs_on_page))) {
    Json sides;
    for (const auto& [own, other] : {std::pair(pair.first, pair.second), {pair.second, pair.first}}) {
      const MarkedLines lines = shared_lines(works[own], works[other], given);
      MarkedLines& all = marks.try_emplace(own, lines.size()).first->second;
      for (std::size_t file = 0; file < lines.size(); ++file)
        all[file].insert(lines[file].begin(), lines[file].end());
      sides.push_back({{"work", std::to_string(own)}, {"lines", lines}});
    }
    page["pairs"].push_back({{"similarity", pair.similarity}, {"shared", pair.shared}, {"sides", sides}});
  }
  for (const auto& [work, its_marks] : marks) {
    page["works"][std::to_string(work)] = {
        {"id", text::printable(works[work].name)},
        {"name", text::printable(name_of(work))},
        {"teammates", teammates[works[work].is_classmates ? works[work].name : ""]},
        {"files", shown_files(works[work], its_marks)}};
  }
  return {csv, page.dump(-1, ' ', true, Json::error_handler_t::replace)};
}

}  // namespace arena

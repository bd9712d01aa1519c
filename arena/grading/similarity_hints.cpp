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
#include "platforms/entries.hpp"
#include "platforms/starter.hpp"
#include "players/bot.hpp"
#include "players/runtimes/runtime.hpp"
#include "players/sources/names.hpp"

namespace arena {
namespace {

using similarity::Work;

constexpr std::size_t pairs_on_page = 100;
constexpr std::size_t bytes_on_page = 16 * kibibyte;  // of one work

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

Json shown_files(const Work& work) {
  Json files = Json::array();
  std::size_t room = bytes_on_page;
  for (const SourceFile& file : work.files) {
    const std::string code = text::decode(file.bytes);
    files.push_back({{"name", text::printable(file.name)},
                     {"text", text::printable_lines(text::indented(code.substr(0, room), "")) +
                                  (code.size() > room ? "…" : "")}});
    room -= std::min(room, code.size());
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
  for (const Submission& one :
       read_download(is_grading ? path / "sources" : path, is_grading ? "plain" : "", largest_data_limit)
           .submissions) {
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
  for (const similarity::Pair& pair : std::span(pairs).first(std::min(pairs.size(), pairs_on_page))) {
    Json sides;
    for (const auto& [own, other] : {std::pair(pair.first, pair.second), {pair.second, pair.first}}) {
      const std::string key = std::to_string(own);
      if (!page["works"].contains(key))
        page["works"][key] = {{"id", text::printable(works[own].name)},
                              {"name", text::printable(name_of(own))},
                              {"files", shown_files(works[own])}};
      sides.push_back({{"work", key}, {"lines", shared_lines(works[own], works[other], given)}});
    }
    page["pairs"].push_back({{"similarity", pair.similarity}, {"shared", pair.shared}, {"sides", sides}});
  }
  return {csv, page.dump(-1, ' ', true, Json::error_handler_t::replace)};
}

}  // namespace arena

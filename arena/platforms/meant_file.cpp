#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text/escape.hpp"
#include "base/text/unicode.hpp"
#include "base/text/words.hpp"
#include "platforms/collector.hpp"
#include "platforms/layout.hpp"
#include "players/runtimes/runtime.hpp"
#include "players/sources/names.hpp"

namespace arena {
namespace {

// Every file, and every folder or archive on the way to one.
std::set<std::string> paths_in(const std::vector<SourceFile>& files) {
  std::set<std::string> paths;
  for (const SourceFile& file : files) {
    paths.insert(file.name);
    for (std::size_t end = file.name.find('/'); end != std::string::npos; end = file.name.find('/', end + 1))
      paths.insert(file.name.substr(0, end));
  }
  return paths;
}

// A name may be the whole path, its end, what it was before Canvas renamed it, or the download's long name.
std::vector<std::string> paths_called(const std::string& meant, const Submission& submission) {
  const std::string wanted = folded_name(contained_name(text::composed(meant)).value_or(""));
  std::map<int, std::vector<std::string>> by_doubt;
  for (const std::string& path : paths_in(*submission.upload)) {
    const std::string name = folded_name(path);
    if (name == wanted) by_doubt[0].push_back(path);
    if (name.ends_with('/' + wanted)) by_doubt[1].push_back(path);
    if (submission.provenance.layout == "canvas" && name_before_reupload(name) == wanted)
      by_doubt[2].push_back(path);
    if (wanted.ends_with('_' + name) && wanted.find('_' + submission.id + '_') != std::string::npos)
      by_doubt[3].push_back(path);
  }
  return by_doubt.empty() ? std::vector<std::string>() : by_doubt.begin()->second;
}

// What it includes or imports, without folders and extensions.
std::set<std::string> parts_named_by(const SourceFile& file) {
  std::set<std::string> stems;
  for (const Outline outline = outline_of(file); const std::string& part : outline.parts)
    stems.insert(fs::path(part).stem());
  return stems;
}

const Runtime& language_by_content(const std::string& bytes) {
  const auto found = std::ranges::find_if(
      runtimes(), [&](const Runtime* runtime) { return runtime->outline(bytes).declares_bot; });
  return found == runtimes().end() ? default_runtime() : **found;
}

// Without the other versions of the file and the other bots, and without the folders that hold those.
std::vector<SourceFile> without_rivals(std::vector<SourceFile> files, SourceFile meant) {
  std::erase_if(files, [&](const SourceFile& file) { return file.name == meant.name; });
  if (!is_code_name(meant.name))
    meant = {meant.name + language_by_content(meant.contents()).extension(), meant.contents()};
  const auto is_version = [&](const SourceFile& file) {
    return name_before_reupload(folded_name(base_name(file.name))) ==
           name_before_reupload(folded_name(base_name(meant.name)));
  };
  const bool is_the_bot = declares_a_bot(meant) || std::ranges::none_of(files, is_version);
  const std::set<std::string> parts = parts_named_by(meant);
  std::set<std::string> rivals;
  for (const SourceFile& file : files) {
    const bool is_other_bot =
        is_the_bot && declares_a_bot(file) && !parts.contains(fs::path(file.name).stem());
    if (!is_version(file) && !is_other_bot) continue;
    const std::string folder = folder_prefix(file.name);
    rivals.insert(is_the_bot && !meant.name.starts_with(folder) ? folder : file.name);
  }
  std::erase_if(files, [&](const SourceFile& file) {
    return std::ranges::any_of(rivals, [&](const std::string& rival) {
      return rival.ends_with('/') ? file.name.starts_with(rival) : file.name == rival;
    });
  });
  files.push_back(std::move(meant));
  return files;
}

}  // namespace

std::string name_at_home(const std::string& layout, const std::string& name) {
  return layout == "canvas" && folder_prefix(name).empty() ? name_before_reupload(name) : name;
}

std::optional<std::string> use_file(Submission& submission, const std::string& meant) {
  if (!submission.upload || submission.upload->empty())
    return "there is no file to choose from, since " + submission.review_reason;
  std::vector<SourceFile> files = *submission.upload;
  const std::vector<std::string> paths = paths_called(meant, submission);
  if (paths.size() > 1)
    return text::printable(text::in_quotes(meant) + " could be " + text::joined(paths, " or "));
  if (paths.empty()) {
    std::vector<std::string> names(files.size());
    std::ranges::transform(files, names.begin(), &SourceFile::name);
    return text::printable(
        fmt::format("no file is called {}; {}", text::in_quotes(meant), text::suggestion(meant, names)));
  }
  if (const auto file = std::ranges::find(files, paths[0], &SourceFile::name); file != files.end()) {
    files = without_rivals(files, *file);
  } else {
    std::erase_if(files, [&](const SourceFile& other) { return !other.name.starts_with(paths[0] + '/'); });
  }
  choose_for(submission, std::move(files));
  return std::nullopt;
}

void use_entry(Submission& submission, const std::string& entry) {
  if (entry.empty() || !submission.upload) return;
  Submission chosen = submission;
  std::vector<std::string> replaced;
  if (std::vector<SourceFile> latest = *submission.upload; submission.provenance.layout == "canvas") {
    settle_reuploads(latest, replaced);
    chosen.upload = std::make_shared<std::vector<SourceFile>>(std::move(latest));
  }
  if (use_file(chosen, entry) || !chosen.sources) return;
  if (submission.sources && (submission.sources->units == chosen.sources->units ||
                             std::ranges::none_of(chosen.sources->files, declares_a_bot)))
    return;
  for (const std::string& note : replaced) add_note(chosen.notes, note);
  chosen.notes_on_choice.insert(chosen.notes_on_choice.end(), replaced.begin(), replaced.end());
  add_note(chosen.notes, entry + " was taken as the bot, as the rubric says");
  chosen.upload = submission.upload;
  submission = std::move(chosen);
}

}  // namespace arena

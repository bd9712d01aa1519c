#include <fmt/core.h>

#include <algorithm>

#include "base/config/yaml.hpp"
#include "base/system/errors.hpp"
#include "base/text/unicode.hpp"
#include "base/text/words.hpp"
#include "platforms/entries.hpp"
#include "platforms/layout.hpp"

namespace arena {
namespace {

constexpr std::string_view metadata_name = "submission_metadata.yml";
constexpr std::size_t metadata_size_limit = 256 * mebibyte;

struct Submitter {
  std::string id, name, email;
};

std::string read_metadata(const fs::path& download, const std::string& name) {
  std::optional<std::string> bytes;
  visit_entries(download, [&](const Entry& entry) {
    if (entry.name == name && entry.kind == EntryKind::file) bytes = entry.read(metadata_size_limit);
  });
  if (!bytes) throw InputError(fmt::format("{}: {} is too large, or is not a file", download.string(), name));
  return text::decode(*bytes);
}

// Blanks all but the submitters and the time. The rest holds what students' programs printed, and "..." after
// some of that, which would end the YAML document.
std::string without_results(std::string_view yaml) {
  std::string kept;
  bool is_wanted = true;
  for (const std::string_view line : text::lines(yaml)) {
    if (line.starts_with("submission_")) is_wanted = true;
    if (line.starts_with("  :"))
      is_wanted = line.starts_with("  :submitters:") || line.starts_with("  :created_at:");
    const bool is_marker = line.starts_with("...") || line.starts_with("---");
    kept.append(is_wanted && !is_marker ? line : "") += '\n';
  }
  return kept;
}

// Empty if it is absent, null or blank, as a student's number often is.
std::string field_of(const config::Value& record, const std::string& key) {
  for (const std::string& spelling : {":" + key, key}) {
    try {
      if (const auto value = record.find(spelling)) return text::composed(text::trim(value->text()));
    } catch (const InputError&) {
      return "";
    }
  }
  return "";
}

std::vector<Submitter> submitters_of(const config::Value& metadata, const std::string& folder) {
  std::vector<Submitter> submitters;
  const auto record = metadata.find(folder);
  if (!record || !record->is_map()) return submitters;
  auto list = record->find(":submitters");
  if (!list) list = record->find("submitters");
  if (!list || !list->is_list()) return submitters;
  for (const config::Value& person : list->items()) {
    Submitter submitter{field_of(person, "sid"), field_of(person, "name"), field_of(person, "email")};
    if (submitter.id.empty()) submitter.id = submitter.email;
    if (submitter.id.empty()) submitter.id = submitter.name;
    if (submitter.name.empty()) submitter.name = submitter.id;
    if (!submitter.id.empty()) submitters.push_back(submitter);
  }
  return submitters;
}

// Submissions are numbered as they arrive, so the folders are in order of time.
using FoldersInOrder = std::map<std::string, std::vector<Item>, decltype(&is_smaller_number)>;

void assign_folders(const FoldersInOrder& folders, const config::Value& metadata, Layout& layout) {
  std::map<std::string, std::string> emails;
  for (const auto& [folder, items] : folders) {
    std::vector<Submitter> group = submitters_of(metadata, folder);
    if (group.empty()) {
      layout.warnings.push_back(
          fmt::format("{} names no student for {}, so that is its id", metadata_name, folder));
      group.push_back({folder, folder, ""});
    }
    // The folder's name changes with each upload.
    std::vector<std::string> members(group.size());
    std::ranges::transform(group, members.begin(), &Submitter::id);
    std::ranges::sort(members);
    for (Submitter& submitter : group) {
      if (emails.emplace(submitter.id, submitter.email).first->second != submitter.email &&
          !submitter.email.empty()) {
        layout.warnings.push_back(fmt::format("two students have the id {}, so {} is listed by email address",
                                              submitter.id, submitter.name));
        submitter.id = submitter.email;
      }
      const bool is_repeat = layout.uploads.contains(submitter.id);
      Upload& upload = layout.upload_of(submitter.id, submitter.name);
      upload.items = items;
      upload.submission.provenance = {.email = submitter.email,
                                      .team = group.size() > 1 ? text::joined(members, "+") : ""};
      if (const auto record = metadata.find(folder))
        upload.submission.provenance.time = text::parse_moment(field_of(*record, "created_at"));
      upload.submission.notes.clear();
      if (is_repeat)
        upload.submission.notes.push_back("of several submissions, the latest (" + folder + ") was taken");
      if (group.size() > 1)
        upload.submission.notes.push_back(
            fmt::format("{} is the work of a group of {}", folder, group.size()));
    }
  }
}

}  // namespace

Layout gradescope_layout(const Level& level) {
  constexpr std::string_view prefix = "submission_";
  Layout layout{"gradescope"};
  const auto file = std::ranges::find(level.items, metadata_name, &Item::name);
  if (file == level.items.end()) return layout;
  const std::string yaml = without_results(read_metadata(level.download, file->entry));
  FoldersInOrder folders(is_smaller_number);
  // A submission without files has no folder.
  for (const std::string_view line : text::lines(yaml)) {
    if (line.starts_with(prefix)) folders[std::string(line.substr(0, line.find(':')))];
  }
  for (const Item& item : level.items) {
    if (item.name == metadata_name) continue;
    if (item.name.starts_with(prefix)) {
      folders[item.top()].push_back({item.entry, item.below_top()});
    } else {
      layout.strays.push_back(item);
    }
  }
  assign_folders(folders, config::parse_yaml(yaml, {(level.download / file->entry).string(), {}}), layout);
  return layout;
}

}  // namespace arena

#include "platforms/collector.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/system/errors.hpp"
#include "base/system/hashing.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "platforms/layout.hpp"
#include "players/runtimes/gather.hpp"
#include "players/sources/names.hpp"

namespace arena {
namespace {

// Up to the last archive on the way to the file, with its slash.
std::string archive_of(const std::string& name) {
  std::string archive = folder_prefix(name);
  while (!archive.empty() && !is_archive_name(archive.substr(0, archive.size() - 1)))
    archive = folder_prefix(archive.substr(0, archive.size() - 1));
  return archive;
}

// Another archive is unpacked where it lies. What was handed in beside the code's archive goes beside the
// code.
void bring_data_to_code(Sources& sources) {
  const std::string own = archive_of(sources.units.front());
  std::set<std::string> taken;
  for (const SourceFile& file : sources.files) taken.insert(file.name);
  for (SourceFile& file : sources.files) {
    const std::string archive = archive_of(file.name);
    if (!file.data || archive == own) continue;
    const std::string folder = file.name.starts_with(own)
                                   ? folder_prefix(archive.substr(0, archive.size() - 1))
                                   : folder_prefix(sources.units.front());
    std::string name = folder + file.name.substr(archive.size());
    const auto beneath = taken.lower_bound(name + '/');
    bool is_free = !taken.contains(name) && (beneath == taken.end() || !beneath->starts_with(name + '/'));
    for (fs::path above = fs::path(name).parent_path(); !above.empty(); above = above.parent_path())
      is_free = is_free && !taken.contains(above);
    if (is_free) file.name = *taken.insert(std::move(name)).first;
  }
  if (sources.has_data()) std::ranges::sort(sources.files, {}, &SourceFile::name);
}

void drop_wrapper_folders(Sources& sources) {
  std::string wrapper = folder_prefix(sources.files.front().name);
  for (const SourceFile& file : sources.files) {
    while (!file.name.starts_with(wrapper)) wrapper = folder_prefix(wrapper.substr(0, wrapper.size() - 1));
  }
  if (wrapper.empty()) return;
  for (const SourceFile& file : sources.files) {
    for (const Outline outline = outline_of(file); const std::string& package : outline.packages)
      wrapper.resize(std::min(wrapper.size(), ('/' + wrapper).rfind('/' + package + '/')));
  }
  for (SourceFile& file : sources.files) file.name.erase(0, wrapper.size());
  for (std::string& unit : sources.units) unit.erase(0, wrapper.size());
}

// A file whose name was in a code page cannot be found by its letters.
void refuse_parts_with_accents(const Sources& sources, const std::string& spelled_name) {
  for (const SourceFile& file : sources.files) {
    for (const Outline outline = outline_of(file); const std::string& part : outline.parts) {
      if (std::ranges::all_of(part, [](unsigned char byte) { return byte < 0x80; })) continue;
      throw UnusableSources(fmt::format(
          "{} needs {}, but names such as {} are not in UTF-8; unpack the archive where it was made",
          text::in_quotes(file.name), text::in_quotes(part), text::in_quotes(spelled_name)));
    }
  }
}

}  // namespace

void Collector::add(const std::string& name, const Entry& entry, std::size_t rank) {
  if (!refusal_.empty()) return;
  rank_ = rank;
  try {
    take("", name, entry, 0);
  } catch (const UnusableSources& refusal) {
    refuse(refusal.what());
  } catch (const InputError& unreadable) {
    refuse(unreadable.what());
  }
}

void Collector::refuse(const std::string& reason) {
  if (refusal_.empty()) refusal_ = text::printable(reason);
  files_.clear();
}

std::vector<SourceFile> Collector::take_files() {
  std::vector<SourceFile> files;
  for (auto& [rank, file] : std::exchange(files_, {})) files.push_back(std::move(file));
  return files;
}

void choose_for(Submission& submission, std::vector<SourceFile> files) {
  submission.sources.reset();
  submission.review_reason.clear();
  submission.lacks_source = false;
  std::vector<std::string>& notes = submission.notes_on_choice;
  for (const std::string& outdated : std::exchange(notes, {})) std::erase(submission.notes, outdated);
  if (submission.provenance.layout == "canvas") settle_reuploads(files, notes);
  try {
    Sources sources = choose_sources(std::move(files));
    for (const std::string& note : sources.notes) add_note(notes, note);
    bring_data_to_code(sources);
    drop_wrapper_folders(sources);
    for (const SourceFile& file : sources.files) {
      if (file.name.size() <= path_length_limit) continue;
      throw UnusableSources(fmt::format("the path of {} is longer than the limit of {} bytes",
                                        text::in_quotes(base_name(file.name)),
                                        text::grouped(path_length_limit)));
    }
    submission.sources = std::move(sources);
  } catch (const UnusableSources& refusal) {
    submission.review_reason = refusal.what();
    submission.lacks_source = dynamic_cast<const NoSource*>(&refusal) != nullptr;
  }
  for (const std::string& note : notes) add_note(submission.notes, note);
}

void Collector::finish(std::vector<SourceFile> files, Submission& submission) const {
  for (const std::string& note : notes_) add_note(submission.notes, note);
  std::multiset<std::string> parts{refusal_, damage_};
  parts.insert(other_names_.begin(), other_names_.end());
  for (const SourceFile& file : files)
    parts.insert(Digest().add(base_name(file.name)).add(file.contents()).hex());
  submission.provenance.upload_hash = sha256(text::joined(std::vector(parts.begin(), parts.end())));

  std::vector<SourceFile> whole = files;
  if (script_size_ > source_size_limit)
    std::erase_if(whole, [](const SourceFile& file) { return is_script_name(file.name); });
  submission.upload = std::make_shared<std::vector<SourceFile>>(std::move(whole));
  submission.review_reason = damage_.empty() ? refusal_ : damage_;
  if (!submission.review_reason.empty()) return;
  choose_for(submission, std::move(files));
  if (code_count_ == 0 && !other_names_.empty() && submission.lacks_source)
    submission.review_reason += ", only " + text::joined(other_names_);
  try {
    if (submission.sources && is_script_name(submission.sources->units.front()))
      check_source_limits(0, script_size_);
    if (submission.sources && !name_not_in_utf8_.empty())
      refuse_parts_with_accents(*submission.sources, name_not_in_utf8_);
  } catch (const UnusableSources& refusal) {
    submission.sources.reset();
    submission.review_reason = refusal.what();
  }
}

void Collector::take(const std::string& prefix, const std::string& name, const Entry& entry,
                     std::size_t nesting) {
  const std::optional<std::string> contained = contained_name(name);
  if (!contained)
    throw UnusableSources(fmt::format("the path {} leads out of the submission", text::in_quotes(name)));
  // Each entry costs something, so that even endless empty ones meet the limit.
  if (nesting > 0) count_unpacked(std::max(entry.size, kibibyte));
  if (is_clutter(*contained)) return;
  const std::string full_name = prefix + *contained;
  check_entry_limits(++entry_count_, full_name);
  if (entry.kind == EntryKind::folder || contained->empty()) return;
  if (!entry.is_named_in_utf8) name_not_in_utf8_ = full_name;
  if (entry.kind != EntryKind::file) {
    add_note(notes_, left_out_note(full_name, entry.kind));
  } else if (is_archive_name(full_name) && !full_name.ends_with(".pth.tar")) {  // which is a model of torch's
    open_archive(full_name, entry, nesting + 1);
  } else if (is_script_name(full_name)) {
    keep_script(full_name, entry);
  } else if (is_code_name(full_name)) {
    keep_code(full_name, entry);
  } else {
    keep_if_data(full_name, entry);
  }
}

void Collector::open_archive(const std::string& name, const Entry& entry, std::size_t nesting) {
  if (nesting > archive_nesting_limit) {
    throw UnusableSources(
        fmt::format("{}: archives are nested deeper than the limit of {}", name, archive_nesting_limit));
  }
  const std::optional<std::string> bytes = entry.read(archive_size_limit(data_limit_));
  if (!bytes) {
    throw UnusableSources(fmt::format("{} is larger than the limit of {} MiB", name,
                                      archive_size_limit(data_limit_) / mebibyte));
  }
  count_unpacked(bytes->size());
  try {
    visit_archive_bytes(*bytes, [&](const Entry& inner) { take(name + "/", inner.name, inner, nesting); });
  } catch (const BadArchive& fault) {
    if (damage_.empty()) damage_ = text::printable(name + " " + fault.what());
  }
}

void Collector::keep_code(const std::string& name, const Entry& entry) {
  std::optional<std::string> bytes = entry.read(source_size_limit - code_size_);
  code_size_ += bytes ? bytes->size() : source_size_limit + 1;
  check_source_limits(++code_count_, code_size_);
  files_.emplace(rank_, SourceFile{name, std::move(bytes).value_or("")});
}

// Too much of it refuses only a bot that is a script, since any other may have scripts beside it.
void Collector::keep_script(const std::string& name, const Entry& entry) {
  std::optional<std::string> bytes =
      entry.read(source_size_limit - std::min(script_size_, source_size_limit));
  script_size_ += bytes ? bytes->size() : source_size_limit + 1;
  files_.emplace(rank_, SourceFile{name, std::move(bytes).value_or("")});
}

void Collector::keep_if_data(const std::string& name, const Entry& entry) {
  constexpr std::size_t most_named = 5;
  if (other_names_.size() < most_named) other_names_.push_back(text::in_quotes(base_name(name)));
  if (has_extension(name, {".so", ".dll", ".dylib"})) {
    add_note(notes_, name + " was left out: a bot is built from its source");
  }
  if (is_document(name)) return;
  const std::optional<std::string> bytes = entry.read(data_limit_ - data_size_);
  if (!bytes) {
    if (damage_.empty()) damage_ = text::printable(too_much_data(name, data_limit_));
    return;
  }
  data_size_ += bytes->size();
  files_.emplace(rank_, SourceFile{name, "", DataFile::set_aside(*bytes)});
}

void Collector::count_unpacked(std::size_t size) {
  if (size > unpacked_size_limit(data_limit_) - unpacked_size_) {
    throw UnusableSources(fmt::format("the archives unpack to more than the limit of {} MiB",
                                      unpacked_size_limit(data_limit_) / mebibyte));
  }
  unpacked_size_ += size;
}

}  // namespace arena

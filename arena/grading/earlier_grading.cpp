#include "grading/earlier_grading.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/system/errors.hpp"
#include "base/text/escape.hpp"
#include "tournament/store/run_file.hpp"

namespace arena {
namespace {

constexpr int grading_schema = 1;

// Null if it is absent, damaged or cannot be read.
Json stored_json(const fs::path& file) {
  Json json;
  try {
    json = Json::parse(read_file(file, 1024 * mebibyte));
  } catch (const InputError&) {
    return {};
  } catch (const Json::exception&) {
    return {};
  }
  if (json.contains("schema") && json["schema"] > grading_schema) {
    throw InputError(fmt::format(
        "{}: has schema {}, but this arena knows only {}. Nothing was changed; use the arena that wrote it.",
        file.string(), text::printable(json["schema"].dump()), grading_schema));
  }
  return json;
}

// For a file that no grading can make again.
template <class Read>
void read_memory(const fs::path& file, const std::string& price_of_loss, Read read) {
  if (std::error_code absent; !fs::exists(file, absent)) return;
  try {
    read(stored_json(file));
  } catch (const Json::exception&) {
    throw InputError(fmt::format("{}: is damaged or cannot be read. Restore it, or remove it; then {}.",
                                 file.string(), price_of_loss));
  }
}

void refuse_newer_tournaments(const fs::path& folder) {
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
    if (!entry.path().filename().string().starts_with("tournament-") || !holds_run(entry)) continue;
    try {
      open_run(entry, false);
    } catch (const RunFromNewerArena&) {
      throw;
    } catch (const InputError&) {
      // A damaged one is played again.
    }
  }
}

}  // namespace

const SavedGrade* EarlierGrading::find_saved(const std::string& id) const {
  const auto found = saved.find(id);
  return found == saved.end() ? nullptr : &found->second;
}

EarlierGrading read_earlier_grading(const fs::path& folder) {
  EarlierGrading earlier{folder};
  std::error_code absent;
  const Json grades = stored_json(folder / "grades.json");
  if (const auto rows = parse_grades(grades)) {
    for (const Grade& row : *rows) earlier.published[row.id] = row;
    if (const Json::json_pointer title("/rubric/title"); grades.contains(title) && grades[title].is_string())
      earlier.title = grades[title];
  } else {
    earlier.has_damaged_grades = fs::exists(folder / "grades.json", absent);
  }
  for (const fs::directory_entry& entry : fs::directory_iterator(folder / "progress", absent)) {
    const std::optional<SavedGrade> saved = parse_saved_grade(stored_json(entry));
    if (saved && entry.path().filename() == text::file_name_for(saved->grade.id) + ".json")
      earlier.saved[saved->grade.id] = *saved;
  }
  read_memory(folder / "ledger.json", "each adjustment is taken to be for the present submission",
              [&](const Json& json) { earlier.ledger = Ledger(json); });
  earlier.cases.is_unrecorded =
      !(earlier.published.empty() && earlier.saved.empty()) && !fs::exists(folder / "ledger.json", absent);
  read_memory(folder / "cases.json", "hidden tests may get other cases", [&](const Json& json) {
    earlier.cases = {json.at("settings"), json.at("uses_hidden_seed"), json.value("secret", "")};
  });
  refuse_newer_tournaments(folder);
  return earlier;
}

std::string cases_json(const Cases& cases) {
  return text::json_line({{"schema", grading_schema},
                          {"settings", cases.settings},
                          {"uses_hidden_seed", cases.uses_hidden_seed},
                          {"secret", cases.secret}});
}

}  // namespace arena

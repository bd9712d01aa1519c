#include "grading/store/migration.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstring>
#include <nlohmann/json.hpp>
#include <regex>

#include "base/system/errors.hpp"
#include "base/text/escape.hpp"
#include "grading/store/stored_json.hpp"
#include "players/runtimes/runtime.hpp"
#include "players/sources/walk.hpp"

namespace arena {
namespace {

// For a file that no grading can make again.
template <class Read>
void read_memory(const fs::path& file, const std::string& price_of_loss, Read read) {
  if (!is_there(file)) return;
  try {
    read(stored_json(file));
  } catch (const Json::exception&) {
    throw InputError(fmt::format("{}: is damaged or cannot be read. Restore it, or remove it; then {}.",
                                 file.string(), price_of_loss));
  }
}

Points old_points(const Json& json) { return json.is_null() ? 0 : std::llround(json.get<double>() * 100); }

std::optional<bool> old_late(const Json& json) {
  return json.is_null() ? std::nullopt : std::optional(json.get<bool>());
}

TestResult old_test(const Json& test, bool has_loaded) {
  const std::string output = test.at("output");
  const std::size_t gap = output.find("\n\n");
  const bool has_parts = has_loaded && gap != std::string::npos;
  return {test.at("name"),
          old_points(test.at("score")),
          old_points(test.at("max_score")),
          test.at("passed"),
          enum_named<Visibility>(visibility_names, test.at("visibility")),
          has_parts    ? output.substr(0, gap + 1)
          : has_loaded ? output
                       : "",
          has_parts    ? output.substr(gap + 2)
          : has_loaded ? ""
                       : output,
          test.value("cases_passed", std::int64_t{0}),
          test.value("cases", std::int64_t{1}),
          test.value("manual", false),
          test.at("score").is_null()};
}

Grade old_row(const Json& student) {
  Grade row{student.at("id"),
            student.at("name"),
            enum_named<Status>(status_names, student.at("status")),
            student.value("reason", ""),
            old_points(student.at("max_score")),
            {},
            old_late(student.at("late")),
            student.at("notes"),
            student.at("submission_hash"),
            student.at("rubric_sha256"),
            student.at("compiler"),
            student.value("advice", "")};
  std::erase(row.notes, "Not in the gradebook.");
  for (const Json& line : student.value("adjustments", Json::array()))
    row.adjustments.push_back({line.at("kind"), old_points(line.at("points")), line.at("reason")});
  if (const Json before = student.value("unadjusted", Json()); !before.is_null())
    row.unadjusted = {enum_named<Status>(status_names, before.at("status")), before.at("reason"),
                      old_late(before.at("late"))};
  const bool has_loaded = (row.unadjusted ? row.unadjusted->reason : row.reason).empty();
  for (const Json& test : student.at("tests")) row.tests.push_back(old_test(test, has_loaded));
  return row;
}

// Gives whether it could.
template <class Read>
bool try_reading(const Read& read) {
  try {
    read();
    return true;
  } catch (const Json::exception&) {
    return false;
  } catch (const std::out_of_range&) {
    return false;
  }
}

// A row of progress/. After an interruption, it is newer than that of grades.json.
struct Progressed {
  Grade row;
  std::string basis;
};

std::map<std::string, Progressed> read_progress(const fs::path& folder) {
  std::map<std::string, Progressed> rows;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder / "progress", absent)) {
    try_reading([&, stored = stored_json(entry)] {
      Grade row = old_row(stored.at("student"));
      row.provenance = provenance_from(stored);
      if (entry.path().filename() == text::file_name_for(row.id) + ".json")
        rows[row.id] = {row, stored.at("basis")};
    });
  }
  return rows;
}

// The hash also tells which of the files were compiled. Nothing if they have been changed.
std::optional<Sources> graded_sources(const std::vector<SourceFile>& files, const std::string& hash) {
  if (hash.empty()) return std::nullopt;
  Sources sources{files};
  std::vector<std::string> names;
  for (const SourceFile& file : sources.files) {
    sources.units = {file.name};
    if (sources.hash() == hash) return sources;
    if (is_source_name(file.name) || declares_a_bot(file)) names.push_back(file.name);
  }
  constexpr std::uint64_t most_tries = 4096;
  for (std::uint64_t left_out = 0;
       left_out < most_tries && left_out >> std::min<std::size_t>(names.size(), 63) == 0; ++left_out) {
    sources.units.clear();
    for (std::size_t place = 0; place < names.size(); ++place) {
      if (place >= 63 || (left_out >> place & 1U) == 0) sources.units.push_back(names[place]);
    }
    if (sources.hash() == hash) return sources;
  }
  return std::nullopt;
}

// As in "scale of Style in points".
Matter old_matter(const std::string& words) {
  std::smatch parts;
  std::regex_match(words, parts, std::regex(R"((scale of )?([\s\S]*?)( in points)?)"));
  return parts[3].matched ? Matter{"points", parts[2], parts[1].matched}
                          : Matter{parts[2], "", parts[1].matched};
}

std::string old_value(const Matter& matter, const std::string& words) {
  if (matter.key == "late_by") return text::format_duration(text::parse_duration(words).value_or(Duration{}));
  const std::string_view joint = ", reason: ";
  const std::size_t place = words.find(joint);
  if (matter.key != "score" || place == std::string::npos) return words;
  return score_value(words.substr(0, place), words.substr(place + joint.size()));
}

class Migration {
 public:
  explicit Migration(GradingRecord& grading)
      : grading_(grading), folder_(grading.folder()), progress_(read_progress(folder_)) {}

  void run(const Json& grades) {
    read_grades(grades);
    if (rows_.empty() && progress_.empty() && !holds_older_grading(folder_)) return;
    for (const auto& [id, saved] : progress_)
      grading_.enrol({id, saved.row.name, saved.row.provenance.email});
    for (const Grade& row : rows_) {
      if (grading_.find(row.id) == nullptr) grading_.enrol({row.id, row.name});
    }
    read_ledger();
    add_sitting();
    grading_.store_people();
    keep_old_sources();
    for (Grade& row : rows_) add_published(row);
    inherit_history();
    grading_.add_grading(last_, rows_);
    for (const auto& [id, saved] : progress_) add_work(saved.row, saved.basis);
  }

 private:
  void read_grades(const Json& grades) {
    std::string version;
    const bool is_sound = try_reading([&] {
      for (const Json& student : grades.at("students")) rows_.push_back(old_row(student));
      title_ = grades.at("rubric").at("title");
      version = grades.at("arena_version");
    });
    if (strverscmp(version.c_str(), "1.3") > 0) {
      throw InputError(
          fmt::format("{}: has lost its {}, which knows the tests' cases and what each decision was for. "
                      "Restore it, or choose another --out.",
                      folder_.string(), record_name));
    }
    if (is_sound) {
      last_.grades = keep("grades.json");
      return;
    }
    rows_.clear();
    if (is_there(folder_ / "grades.json"))
      grading_.warnings.push_back((folder_ / "grades.json").string() +
                                  " is damaged or cannot be read, so changes to its marks cannot be listed");
  }

  void read_ledger() {
    read_memory(folder_ / "ledger.json", "each adjustment is taken to be for the present submission",
                [&](const Json& ledger) {
                  last_.adjustments_file = ledger.at("adjustments_file");
                  for (const auto& most : ledger.at("full_marks").items())
                    last_.full_marks[old_matter(most.key()).test] = most.value();
                  for (const auto& student : ledger.at("students").items()) {
                    const Classmate* known = grading_.find(student.key());
                    Classmate& one = grading_.enrol(known != nullptr ? known->student
                                                                     : Student{student.key(), student.key()});
                    for (const auto& decision : student.value().at("decisions").items()) {
                      const Matter matter = old_matter(decision.key());
                      one.note(matter, old_value(matter, decision.value().at(0)), decision.value().at(1));
                    }
                    uploads_[student.key()] = student.value().at("upload");
                  }
                });
  }

  // Version 1.0 recorded no cases, and drew no secret: so its settings are empty.
  void add_sitting() {
    std::optional<Cases> cases;
    if (!is_there(folder_ / "ledger.json") && !(rows_.empty() && progress_.empty())) cases.emplace();
    read_memory(folder_ / "cases.json", "hidden tests may get other cases", [&](const Json& stored) {
      cases = Cases{stored.at("settings"), stored.at("uses_hidden_seed")};
    });
    if (!cases) return;
    cases->plays_one_set = true;
    grading_.add_sitting(title_, *cases);
  }

  // Those that no row is for are of an earlier upload, or someone has changed them since.
  void keep_old_sources() const {
    for (const auto& [id, one] : grading_.classmates()) {
      const fs::path folder = folder_ / "sources" / text::file_name_for(id);
      if (!fs::is_directory(folder)) continue;
      std::set<std::string> hashes;
      if (const auto row = std::ranges::find(rows_, id, &Grade::id); row != rows_.end())
        hashes.insert(row->submission_hash);
      if (progress_.contains(id)) hashes.insert(progress_.at(id).row.submission_hash);
      // Files that cannot be read must not stop the class. They stay where they are.
      const Sources found{read_folder_or_nothing(folder)};
      bool is_claimed = false;
      for (const std::string& hash : hashes) {
        const std::optional<Sources> graded = graded_sources(found.files, hash);
        if (graded) keep_sources(grading_.record(), *graded);
        is_claimed = is_claimed || graded;
      }
      if (is_claimed) continue;
      if (!found.files.empty()) keep_sources(grading_.record(), found);
      add_upload(grading_.record(), one.person, {found.hash()});
    }
  }

  // Only the published row has the rank, and only that of progress/ knows the upload and counts the cases.
  void add_published(Grade& row) {
    if (!mark_of(row).has_work) return;
    const auto saved = progress_.find(row.id);
    if (saved != progress_.end()) row.provenance = saved->second.row.provenance;
    Grade work = without_adjustments(row);
    std::string basis;
    if (saved != progress_.end() && is_same_grading(work, saved->second.row)) {
      for (std::size_t place = 0; place < work.tests.size(); ++place) {
        const TestResult& counted = saved->second.row.tests[place];
        std::tie(work.tests[place].cases_passed, work.tests[place].cases) =
            std::tie(counted.cases_passed, counted.cases);
      }
      basis = saved->second.basis;
      progress_.erase(saved);
    } else {
      row.provenance.upload_hash = work.provenance.upload_hash = uploads_[row.id];
    }
    add_work(work, basis);
  }

  static bool is_same_grading(const Grade& one, const Grade& other) {
    const auto facts = [](const Grade& row) {
      return std::tuple(row.status, row.submission_hash, row.rubric_hash, row.tests.size());
    };
    return facts(one) == facts(other) && (!one.submission_hash.empty() || one.reason == other.reason);
  }

  void add_work(Grade work, const std::string& basis) {
    // Version 1.0 recorded no layout, and wrote false where it did not know.
    if (work.provenance.layout.empty() && work.late == false) work.late.reset();
    grading_.add_work(work, basis, nullptr);
  }

  void inherit_history() {
    if (fs::is_regular_file(folder_ / "gradebook.csv")) last_.gradebook = keep("gradebook.csv");
    std::vector<std::string> names{"history.csv"};
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_ / "history", absent)) {
      const std::string name = entry.path().filename();
      if (std::regex_match(name, std::regex(R"(grades-\d+\.json|gradebook-\d+\.csv)")))
        names.push_back("history/" + name);
    }
    for (const std::string& name : names) {
      if (fs::is_regular_file(folder_ / name))
        grading_.record()
            .database()
            .prepare("INSERT INTO inherited VALUES (?, ?)")
            .with(name, keep(name))
            .run();
    }
  }

  std::string keep(const std::string& name) const {
    return grading_.record().keep(read_file(folder_ / name, stored_size_limit));
  }

  GradingRecord& grading_;
  fs::path folder_;
  std::map<std::string, Progressed> progress_;
  std::vector<Grade> rows_;
  std::map<std::string, std::string> uploads_;  // the beginnings of their hashes, by id
  std::string title_;
  Grading last_{.number = 1, .time = text::format_moment(now_in_utc())};
};

}  // namespace

bool holds_older_grading(const fs::path& folder) {
  const auto has = [&](const char* name) { return is_there(folder / name); };
  return (has("progress") && (has("grades.json") || has("cases.json") || has(".lock"))) ||
         (has("grades.json") && has("feedback") && has("junit.xml"));
}

bool is_of_older_grading(const std::string& name) {
  return name == "progress" || name == "ledger.json" || name == "cases.json";
}

void migrate_grading(GradingRecord& grading, const Json& grades) { Migration(grading).run(grades); }

}  // namespace arena

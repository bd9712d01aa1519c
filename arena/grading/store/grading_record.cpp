#include "grading/store/grading_record.hpp"

#include <nlohmann/json.hpp>

#include "base/system/installation.hpp"
#include "grading/adjustments/decisions.hpp"
#include "grading/store/migration.hpp"
#include "grading/store/stored_json.hpp"
#include "tournament/store/run_file.hpp"

namespace arena {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TestResult, name, score, max_score, passed, visibility, summary, detail,
                                   cases_passed, cases, is_manual, awaits_points, doubt, coverage)

namespace {

std::string result_json(const Grade& row) {
  const nlohmann::json result{{"status", row.status_name()}, {"reason", row.reason},
                              {"max_score", row.max_score},  {"tests", row.tests},
                              {"rubric", row.rubric_hash},   {"compiler", row.compiler},
                              {"advice", row.advice},        {"build_notes", row.build_notes}};
  return result.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

Grade row_from(const Student& student, const StoredUpload& upload, const nlohmann::json& result) {
  return {student.id,
          student.name,
          enum_named<Status>(status_names, result.at("status")),
          result.at("reason"),
          result.at("max_score"),
          result.at("tests"),
          upload.late,
          upload.notes,
          upload.sources_hash,
          result.at("rubric"),
          result.at("compiler"),
          result.at("advice"),
          upload.provenance,
          result.at("build_notes")};
}

// From a row of `SELECT * FROM marks`.
Mark mark_from(const Statement& row) {
  return {row.text(3),
          row.text(4),
          enum_named<Status>(status_names, row.text(5)),
          row.integer_or_null(6),
          row.integer_or_null(7),
          row.integer(8),
          Json::parse(row.text(9)),
          Json::parse(row.text(10)),
          row.text(11),
          row.text(12),
          row.text(13),
          row.integer(14) != 0,
          row.integer(15) != 0};
}

void refuse_newer_tournaments(const fs::path& folder) {
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
    if (!entry.path().filename().string().starts_with("tournament-") || !holds_run(entry)) continue;
    // A damaged one is played again.
    damage_met_by([&] { Database::open(run_file(entry), run_schema, false); });
  }
}

}  // namespace

GradingRecord::GradingRecord(const fs::path& folder) : record_(folder) {
  const Json grades = stored_json(folder / "grades.json");
  refuse_newer_tournaments(folder);
  if (!record_.is_stored()) migrate_grading(*this, grades);
  try {
    load();
  } catch (const Json::exception& error) {
    record_.database().fail_as_damaged(error.what());
  } catch (const std::out_of_range& error) {
    record_.database().fail_as_damaged(error.what());
  }
}

void GradingRecord::load() {
  const Database& database = record_.database();
  if (Statement row = database.prepare("SELECT title, settings, uses_hidden_seed, secret, plays_one_set FROM "
                                       "sittings ORDER BY sitting DESC");
      row.next()) {
    title = row.text(0);
    cases = {row.text(1), Json::parse(row.text(2)), row.text(3), row.text(1).empty(), row.integer(4) != 0};
  }
  if (const std::vector<Grading> all = gradings(); !all.empty()) last = all.back();

  std::map<Person, Classmate> people;
  for (const auto& [person, student] : load_people(record_)) people[person] = {person, student};
  load_work(people);
  for (Statement row = database.prepare("SELECT * FROM marks WHERE (grading, person) IN (SELECT "
                                        "max(grading), person FROM marks GROUP BY person)");
       row.next();) {
    Classmate& one = people.at(row.integer(1));
    one.mark = mark_from(row);
    one.is_listed = row.integer(0) == last.number;
    one.is_work_published = one.is_listed && one.work && row.integer(2) == one.result;
    if (one.work) one.work->provenance.is_absent = one.mark->is_absent;
  }
  for (Statement row = database.prepare("SELECT * FROM decisions ORDER BY rowid"); row.next();)
    people.at(row.integer(0)).decided[{row.text(1), row.text(2), row.integer(3) != 0}] = {row.text(4),
                                                                                          row.text(5), true};

  classmates_.clear();
  results_.clear();
  for (auto& [person, one] : people) {
    if (!one.student.id.empty()) classmates_[one.student.id] = one;
  }
  keys_ = all_ids(record_);
  for (const std::string& group : all_groups(record_)) keys_.insert(group_key(group));
}

void GradingRecord::load_work(std::map<Person, Classmate>& people) const {
  for (Statement row = record_.database().prepare("SELECT person, upload, result, basis, content FROM "
                                                  "results JOIN uploads USING (upload) ORDER BY result DESC");
       row.next();) {
    Classmate& one = people.at(row.integer(0));
    if (one.work && one.work->status != Status::arena_error) continue;
    Grade work = row_from(one.student, load_upload(record_, row.integer(1)),
                          nlohmann::json::parse(record_.bytes_of(row.text(4))));
    if (one.work && work.status == Status::arena_error) continue;
    one.work = std::move(work);
    one.result = row.integer(2);
    one.basis = row.text(3);
  }
}

const Classmate* GradingRecord::find(const std::string& id) const {
  const auto found = classmates_.find(id);
  return found == classmates_.end() ? nullptr : &found->second;
}

Classmate& GradingRecord::enrol(const Student& student) {
  Classmate& one = classmates_[student.id];
  one.student = student;
  return one;
}

void GradingRecord::renumber(const NewIds& new_ids) {
  std::vector<Classmate> moved;
  for (const auto& [id, new_id] : new_ids) {
    Classmate& one = moved.emplace_back(std::move(classmates_.extract(id).mapped()));
    one.student.id = new_id;
    if (one.work) one.work->id = new_id;
  }
  for (Classmate& one : moved) {
    if (auto holder = classmates_.extract(one.student.id)) displaced_.push_back(std::move(holder.mapped()));
    (one.student.id.empty() ? displaced_.emplace_back() : classmates_[one.student.id]) = one;
  }
}

void GradingRecord::store_people() {
  for (const Classmate& one : displaced_)
    name_person(record_, one.person, {"", one.student.name, one.student.email});
  for (auto& [id, one] : classmates_) one.person = name_person(record_, one.person, one.student);
}

void GradingRecord::add_sitting(const std::string& rubric_title, const Cases& rubric_cases) const {
  record_.database()
      .prepare("INSERT INTO sittings VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)")
      .with(text::format_moment(now_in_utc()), installation::version(), rubric_title, rubric_cases.settings,
            text::json_line(rubric_cases.uses_hidden_seed), rubric_cases.secret, rubric_cases.plays_one_set)
      .run();
}

void GradingRecord::begin(const std::string& rubric_title, const Cases& rubric_cases) {
  record_.store();
  const Transaction transaction(record_.database());
  add_sitting(rubric_title, rubric_cases);
  // Until a grading is finished, each id stays with whoever the exports show under it.
  std::set<std::string> held;
  for (const auto& [person, student] : load_people(record_)) held.insert(student.id);
  for (auto& [id, one] : classmates_) {
    if (one.person == 0)
      one.person =
          name_person(record_, 0, {held.contains(id) ? "" : id, one.student.name, one.student.email});
  }
  transaction.commit();
}

void GradingRecord::keep_work(const Grade& row, const std::string& basis, const Sources* sources) {
  const std::lock_guard lock(mutex_);
  const Transaction transaction(record_.database());
  add_work(row, basis, sources);
  transaction.commit();
}

std::optional<Sources> GradingRecord::sources(const std::string& hash) const {
  const std::lock_guard lock(mutex_);
  return find_sources(record_, hash);
}

void GradingRecord::add_work(const Grade& row, const std::string& basis, const Sources* sources) {
  const Person person = classmates_.at(row.id).person;
  if (sources != nullptr) keep_sources(record_, *sources);
  const std::int64_t upload =
      add_upload(record_, person, {row.submission_hash, row.late, row.notes, row.provenance});
  const Database& database = record_.database();
  database
      .prepare(R"(
    INSERT INTO results (upload, basis, content) SELECT ?1, ?2, ?3 EXCEPT
    SELECT upload, basis, content FROM results WHERE result = (SELECT max(result) FROM results WHERE upload = ?1))")
      .with(upload, basis, record_.keep(result_json(row)))
      .run();
  Statement newest = database.prepare("SELECT max(result) FROM results WHERE upload = ?");
  newest.with(upload).next();
  results_[row.id] = newest.integer(0);
}

void GradingRecord::add_grading(const Grading& grading, const std::vector<Grade>& rows) {
  const Database& database = record_.database();
  database.prepare("INSERT INTO gradings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)")
      .with(grading.number, grading.time, grading.has_changes, grading.grades, grading.earlier_grades,
            grading.gradebook, grading.worksheet, grading.adjustments_file,
            text::json_line(grading.full_marks))
      .run();
  Statement insert =
      database.prepare("INSERT INTO marks VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
  for (const Grade& row : rows) {
    const Mark mark = mark_of(row);
    const std::int64_t result = results_.contains(row.id) ? results_.at(row.id) : 0;
    insert
        .with(grading.number, classmates_.at(row.id).person, result, mark.id, mark.name, row.status_name(),
              mark.score, mark.earned, mark.max_score, text::json_line(mark.manual),
              text::json_line(mark.adjusted), mark.submission_hash, mark.rubric_hash, mark.upload_hash,
              mark.has_work, mark.is_absent)
        .run();
  }
  Statement decide = database.prepare("INSERT INTO decisions VALUES (?, ?, ?, ?, ?, ?)");
  for (const auto& [id, one] : classmates_) {
    for (const auto& [matter, decided] : one.decided) {
      if (!decided.is_stored)
        decide.with(one.person, matter.key, matter.test, matter.is_scale, decided.value, decided.basis).run();
    }
  }
}

std::vector<Grading> GradingRecord::gradings() const {
  std::vector<Grading> all;
  for (Statement row = record_.database().prepare("SELECT * FROM gradings ORDER BY grading"); row.next();) {
    all.push_back({row.integer(0), row.text(1), row.integer(2) != 0, row.text(3), row.text(4), row.text(5),
                   row.text(6), row.text(7), Json::parse(row.text(8))});
  }
  return all;
}

std::map<std::string, std::string> GradingRecord::inherited_files() const {
  std::map<std::string, std::string> files;
  for (Statement row = record_.database().prepare("SELECT * FROM inherited"); row.next();)
    files[row.text(0)] = row.text(1);
  return files;
}

Marks GradingRecord::marks_of(std::int64_t grading) const {
  Marks marks;
  Statement row = record_.database().prepare("SELECT * FROM marks WHERE grading = ?");
  for (row.with(grading); row.next();) marks[row.integer(1)] = mark_from(row);
  return marks;
}

}  // namespace arena

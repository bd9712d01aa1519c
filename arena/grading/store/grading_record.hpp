#pragma once

#include <mutex>

#include "grading/rubric.hpp"
#include "grading/store/classmate.hpp"
#include "record/uploads.hpp"

namespace arena {

// A grading that was finished.
struct Grading {
  std::int64_t number = 0;
  std::string time;
  bool has_changes = false;      // that the inherited history does not tell of
  std::string grades;            // the hash of its grades.json
  std::string earlier_grades;    // the name under which it put the one before in history/, if it did
  std::string gradebook;         // the hash of the one that it filled in, if any
  std::string worksheet;         // the edition of the last that any grading has filled in
  std::string adjustments_file;  // if one was named
  std::map<std::string, Points> full_marks;  // by manual test; the whole is under ""
};

using Marks = std::map<Person, Mark>;

// What the record of a class holds for its grading. Reading it changes nothing on disk.
class GradingRecord {
 public:
  explicit GradingRecord(const fs::path& folder);

  const Record& record() const { return record_; }
  const fs::path& folder() const { return record_.folder(); }

  // These are as the record was found.
  std::string title;
  Cases cases;
  Grading last;
  std::vector<std::string> warnings;

  const std::map<std::string, Classmate>& classmates() const { return classmates_; }  // by id
  const Classmate* find(const std::string& id) const;

  // Whoever has that id, or else a new person, is known so from now on.
  Classmate& enrol(const Student& student);

  // Whether any student or group has ever had this key in the adjustments.
  bool knows(const std::string& key) const { return keys_.contains(key); }

  void renumber(const NewIds& new_ids);

  // The first write. It stores the new ones among those enrolled, as each must be before any row of theirs.
  void begin(const std::string& rubric_title, const Cases& rubric_cases);

  // Stores a row from before adjustments, with the sources if they are at hand. Many threads may call these.
  void keep_work(const Grade& row, const std::string& basis, const Sources* sources);
  std::optional<Sources> sources(const std::string& hash) const;

  // The rest are for within a transaction.
  void add_work(const Grade& row, const std::string& basis, const Sources* sources);
  void add_grading(const Grading& grading, const std::vector<Grade>& rows);
  void add_sitting(const std::string& rubric_title, const Cases& rubric_cases) const;
  void store_people();

  std::vector<Grading> gradings() const;  // oldest first
  Marks marks_of(std::int64_t grading) const;

  // The hashes of the history.csv and history/ that the folder had before its record, by name.
  std::map<std::string, std::string> inherited_files() const;

 private:
  void load();
  void load_work(std::map<Person, Classmate>& people) const;

  Record record_;
  mutable std::mutex mutex_;
  std::map<std::string, Classmate> classmates_;
  std::vector<Classmate> displaced_;             // whose id is another's now
  std::map<std::string, std::int64_t> results_;  // of this grading, by id
  std::set<std::string> keys_;
};

}  // namespace arena

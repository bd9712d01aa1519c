#pragma once

#include <map>
#include <string>

#include "base/text/json.hpp"

namespace arena {

// The grading folder's memory of which upload each decision was made for. Only the arena writes it.
class Ledger {
 public:
  Ledger() = default;
  explicit Ledger(const Json& stored);  // throws Json::exception
  std::string json() const;

  // Whether any grading into the folder had this student or group.
  bool knows(const std::string& key) const { return students_.contains(key); }

  // The upload, or the full marks, for which `said` was said about `matter`; empty if it is news.
  std::string basis_of(const std::string& id, const std::string& matter, const std::string& said) const;
  void note(const std::string& id, const std::string& matter, const std::string& said,
            const std::string& basis);

  // For a student who goes on under another id.
  void carry_over(const std::string& from, const std::string& to) {
    if (knows(from)) students_.emplace(to, students_.at(from));
  }

  // Moves what is known under each id to its person's new one, or forgets it if that is empty.
  void renumber(const std::map<std::string, std::string>& new_ids);

  const std::string& last_upload(const std::string& id) { return students_[id].upload; }
  void note_upload(const std::string& id, const std::string& upload) { students_[id].upload = upload; }

  std::string adjustments_file;                    // of the last grading, if it had one
  std::string worksheet;                           // the edition of the last one that was filled in
  std::map<std::string, std::int64_t> full_marks;  // of the last grading, by matter

 private:
  struct Student {
    std::string upload;
    std::map<std::string, std::pair<std::string, std::string>> decisions;  // by matter: what, and its basis
  };

  std::map<std::string, Student> students_;
};

}  // namespace arena

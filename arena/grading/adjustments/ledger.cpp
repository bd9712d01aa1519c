#include "grading/adjustments/ledger.hpp"

#include <nlohmann/json.hpp>

namespace arena {

Ledger::Ledger(const Json& stored)
    : adjustments_file(stored.at("adjustments_file")), worksheet(stored.value("worksheet", "")) {
  stored.at("full_marks").get_to(full_marks);
  for (const auto& student : stored.at("students").items())
    students_[student.key()] = {student.value().at("upload"), student.value().at("decisions")};
}

std::string Ledger::json() const {
  nlohmann::json stored{{"schema", 1},
                        {"adjustments_file", adjustments_file},
                        {"worksheet", worksheet},
                        {"full_marks", full_marks},
                        {"students", nlohmann::json::object()}};
  for (const auto& [id, student] : students_)
    stored["students"][id] = {{"upload", student.upload}, {"decisions", student.decisions}};
  return stored.dump(1, ' ', true, nlohmann::json::error_handler_t::replace);
}

void Ledger::renumber(const std::map<std::string, std::string>& new_ids) {
  std::map<std::string, Student> moved;
  for (const auto& [id, new_id] : new_ids) {
    if (auto known = students_.extract(id); known && !new_id.empty())
      moved[new_id] = std::move(known.mapped());
  }
  moved.merge(students_);
  students_ = std::move(moved);
}

std::string Ledger::basis_of(const std::string& id, const std::string& matter,
                             const std::string& said) const {
  if (!knows(id)) return "";
  const auto& decisions = students_.at(id).decisions;
  const auto found = decisions.find(matter);
  return found != decisions.end() && found->second.first == said ? found->second.second : "";
}

void Ledger::note(const std::string& id, const std::string& matter, const std::string& said,
                  const std::string& basis) {
  students_[id].decisions[matter] = {said, basis};
}

}  // namespace arena

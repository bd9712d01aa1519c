#include "grading/adjustments/ledger.hpp"

#include <nlohmann/json.hpp>

#include "base/terminal/console.hpp"

namespace arena {

Ledger::Ledger(const fs::path& folder) : file_(folder / "ledger.json") {
  if (std::error_code absent; !fs::exists(file_, absent)) return;
  try {
    const auto stored = nlohmann::json::parse(read_file(file_, 1024 * mebibyte));
    adjustments_file = stored.at("adjustments_file");
    stored.at("full_marks").get_to(full_marks);
    for (const auto& student : stored.at("students").items())
      students_[student.key()] = {student.value().at("upload"), student.value().at("decisions")};
  } catch (const nlohmann::json::exception&) {
    console::warn(file_.string() +
                  " is damaged, so each adjustment is taken to be for the present submission");
  }
}

void Ledger::write() const {
  nlohmann::json stored{{"schema", 1},
                        {"adjustments_file", adjustments_file},
                        {"full_marks", full_marks},
                        {"students", nlohmann::json::object()}};
  for (const auto& [id, student] : students_)
    stored["students"][id] = {{"upload", student.upload}, {"decisions", student.decisions}};
  write_file(file_, stored.dump(1, ' ', true, nlohmann::json::error_handler_t::replace));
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

#include "league/first_schema.hpp"

#include <nlohmann/json.hpp>

#include "base/text/csv.hpp"
#include "league/history.hpp"
#include "tournament/store/queries.hpp"
#include "tournament/store/run_file.hpp"

namespace arena::league {
namespace {

// By id. Only the last edition's are listed, but with their email addresses.
std::map<std::string, Student> listed_students(const fs::path& file) {
  std::map<std::string, Student> students;
  if (std::error_code absent; !fs::exists(file, absent)) return students;
  const std::string list = read_file(file, 1024 * mebibyte);
  text::CsvReader rows(list, ',');
  for (rows.next(); rows.next();) {
    const std::vector<std::string>& cells = rows.cells();
    if (cells.size() >= 3) students[cells[0]] = {cells[0], cells[1], cells[2]};
  }
  return students;
}

void add_authors(const fs::path& run, std::map<std::string, Student>& students) {
  try {
    for (const auto& [name, author] : load_authors(open_run(run, false)))
      students.try_emplace(name, Student{name, author});
  } catch (const RunFromNewerArena&) {
    throw;
  } catch (const InputError&) {
    // Other editions may know them.
  }
}

}  // namespace

void migrate_first_schema(nlohmann::json& history, const fs::path& folder) {
  std::map<std::string, Student> known = listed_students(folder / "students.csv");
  const int finished = history.at("edition").get<int>();
  for (const int edition : stored_editions(folder)) {
    if (edition <= finished) add_authors(edition_folder(folder, edition), known);
  }
  add_authors(edition_folder(folder, finished + 1), known);
  history["displaced"] = nlohmann::json::array();
  for (const auto& item : history.at("members").items()) {
    nlohmann::json& member = item.value();
    member["layout"] = "";
    member["students"] = nlohmann::json::array();
    if (const auto found = known.find(item.key()); found != known.end()) {
      const auto& [id, name, email] = found->second;
      member["students"].push_back({{"id", id}, {"name", name}, {"email", email}});
    }
  }
}

}  // namespace arena::league

#include "grading/grading_folder.hpp"

#include "grading/grade_sheets.hpp"
#include "store/run_file.hpp"
#include "system/errors.hpp"
#include "system/hashing.hpp"
#include "text/escape.hpp"
#include "text/unicode.hpp"

namespace arena {

std::string file_name_for(const std::string& id) {
  constexpr std::size_t longest = 100;
  std::string name;
  text::for_each_character(id, [&](int /*code*/, std::string_view character) {
    const bool awkward = text::printable(character) != character ||
                         std::string_view("/\\:*?\"<>|").find(character) != std::string_view::npos ||
                         (name.empty() && (character == "." || character == "-"));
    if (name.size() < longest) name += awkward ? "_" : character;
  });
  return name == id && !id.empty() ? name : name + '-' + sha256(id).substr(0, 12);
}

GradingFolder::GradingFolder(fs::path path) : path_(std::move(path)) {
  if (holds_run(path_))
    throw InputError(path_.string() + ": this folder holds a tournament; choose another for the grades");
  for (const char* part : {"feedback", "progress", "sources"}) make_folders(path_ / part);
  lock_ = lock_folder(path_);
}

std::optional<SavedGrade> GradingFolder::saved(const std::string& id) const {
  const fs::path file = path_ / "progress" / (file_name_for(id) + ".json");
  if (!fs::exists(file)) return std::nullopt;
  std::optional<SavedGrade> found = parse_saved_grade(read_file(file, 256 * mebibyte));
  return found && found->grade.id == id ? found : std::nullopt;
}

void GradingFolder::save(const SavedGrade& saved) const {
  write_file(path_ / "progress" / (file_name_for(saved.grade.id) + ".json"), saved_grade_json(saved));
}

void GradingFolder::keep_sources(const std::string& id, const Sources& sources) const {
  const fs::path folder = path_ / "sources" / file_name_for(id);
  fs::remove_all(folder);
  for (const SourceFile& file : sources.files) {
    make_folders((folder / file.name).parent_path());
    write_file(folder / file.name, file.bytes);
  }
}

void GradingFolder::write_results(const Rubric& rubric, const Protections& protections,
                                  const std::vector<Grade>& grades, bool reveal) const {
  write_file(path_ / "grades.json", grades_json(rubric, protections, grades));
  write_file(path_ / "grades.csv", grades_csv(rubric, grades));
  write_file(path_ / "junit.xml", grades_junit(rubric, grades));
  for (const Grade& grade : grades) {
    write_file(path_ / "feedback" / (file_name_for(grade.id) + ".txt"),
               feedback_text(rubric.title, student_copy(grade, reveal)));
  }
}

}  // namespace arena

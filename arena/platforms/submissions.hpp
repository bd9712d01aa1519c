#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/text/moment.hpp"
#include "base/text/quantities.hpp"
#include "platforms/student.hpp"
#include "players/runtimes/runtime.hpp"

// Reads what a course platform hands an instructor. A download's layout tells whose each file is, and each
// student's files become one Submission. gradebook.hpp carries the marks back to the platform.
namespace arena {

// For the archives within one student's submission, beside the limits in sources.hpp.
constexpr std::size_t archive_size_limit(std::size_t data_limit) {
  return std::max(usual_data_limit, data_limit);
}
constexpr std::size_t unpacked_size_limit(std::size_t data_limit) {
  return 4 * archive_size_limit(data_limit);
}
constexpr std::size_t archive_nesting_limit = 3;

// Of a source's path, which must fit beneath the folders where it is built and kept.
constexpr std::size_t path_length_limit = 3 * kibibyte;

inline const std::vector<std::string> layout_names{"plain", "canvas", "moodle", "blackboard", "gradescope"};

// Whose a submission is, beside its id and name, and how it came. Each is empty if it is not known.
struct Provenance {
  std::string layout, email, team;
  std::string same_as{};      // the teammate whose work this is, by an adjustment
  std::string file_meant{};   // by an adjustment
  std::string attachment{};   // the file or folder of the download under whose name feedback goes back
  std::string upload_hash{};  // of all that was handed in, whichever file is graded
  std::optional<Moment> time{};
  std::optional<Duration> late_by{};  // past the platform's own deadline
  std::string own_upload_hash{};      // of what same_as has set aside
  std::string circle{};               // on Canvas, the same for users who have an attachment in common
  std::string odd_status{};           // on Moodle, of work that was not handed in for grading
  bool is_absent = false;             // from the last download of the whole class
};

struct Submission {
  std::string id, name;      // valid UTF-8, but otherwise any text: neither is safe as a file name
  std::optional<bool> late;  // none if the platform does not say
  std::optional<Sources> sources;
  std::string review_reason;       // set when there are no sources
  std::vector<std::string> notes;  // printable; those of the sources are among them
  Provenance provenance;
  std::shared_ptr<const std::vector<SourceFile>> upload{};  // what the sources were chosen from
  std::vector<std::string> notes_on_choice{};  // those of `notes` that another choice would outdate
  bool lacks_source = false;
};

// The same for teammates, and for nobody else.
inline std::string team_of(const std::string& id, const Provenance& provenance) {
  if (!provenance.team.empty()) return "group " + provenance.team;
  return "student " + (provenance.same_as.empty() ? id : provenance.same_as);
}

struct Download {
  std::string layout;                     // one of layout_names, or site_layout
  std::vector<Submission> submissions;    // sorted by id; the ids are unique
  std::vector<std::string> warnings;      // printable
  std::vector<Student> without_upload{};  // only a site knows of them
};

// A class's submissions, read in memory. A damaged archive, or one with no student, is an InputError.
// Without a `layout`, it is guessed from the names.
Download read_download(const fs::path& folder_or_archive, const std::string& layout = "",
                       std::size_t data_limit = usual_data_limit);

// That the layout is a guess, and how to overrule it.
std::string layout_advice(const Download& download);

// What the student calls a file of their upload. Canvas numbers the name of one that it has had before.
std::string name_at_home(const std::string& layout, const std::string& name);

// Chooses the sources anew, around the file or folder that is meant. Gives why not, if the name fits no one
// file or folder of the upload; the submission is then as it was.
std::optional<std::string> use_file(Submission& submission, const std::string& meant);

// The same for a rubric's `entry`, where the upload has such a file and it is not the bot already.
void use_entry(Submission& submission, const std::string& entry);

// One student's upload, with its name for the id. Only a missing path is an InputError.
Submission read_submission(const fs::path& folder_file_or_archive, std::size_t data_limit = usual_data_limit);

}  // namespace arena

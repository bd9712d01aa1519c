#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sources/sources.hpp"

namespace arena {

// For the archives within one student's submission, beside the limits in sources.hpp.
constexpr std::size_t archive_size_limit = 64 * mebibyte;
constexpr std::size_t unpacked_size_limit = 256 * mebibyte;
constexpr std::size_t archive_nesting_limit = 3;

struct Submission {
  std::string id, name;  // valid UTF-8, but otherwise any text: neither is safe as a file name
  bool late = false;
  std::optional<Sources> sources;
  std::string review_reason;       // set when there are no sources
  std::vector<std::string> notes;  // printable; those of the sources are among them
};

struct Download {
  std::string layout;                   // plain, canvas, moodle, blackboard or gradescope
  std::vector<Submission> submissions;  // sorted by id; the ids are unique
  std::vector<std::string> warnings;    // printable
};

// A class's submissions, read in memory. A damaged archive, or one with no student, is an InputError.
Download read_download(const fs::path& folder_or_archive);

// One student's upload, with its name for the id. Only a missing path is an InputError.
Submission read_submission(const fs::path& folder_file_or_archive);

}  // namespace arena

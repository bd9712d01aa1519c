#pragma once

#include <map>

#include "platforms/entries.hpp"
#include "platforms/submissions.hpp"

namespace arena {

// Keeps what may be a part of one student's bot, opening the student's archives, within the limits.
// The first fault that needs review ends the collection, and no fault of the student's is thrown.
class Collector {
 public:
  explicit Collector(std::size_t data_limit = usual_data_limit) : data_limit_(data_limit) {}

  // Takes an entry under the name that it has within the submission.
  void add(const std::string& name, const Entry& entry, std::size_t rank = 0);
  void refuse(const std::string& reason);

  // What was kept, in order of rank.
  std::vector<SourceFile> take_files();

  // Gives the submission its upload, its notes, and its sources or its reason for review.
  void finish(std::vector<SourceFile> files, Submission& submission) const;

 private:
  void take(const std::string& prefix, const std::string& name, const Entry& entry, std::size_t nesting);
  void open_archive(const std::string& name, const Entry& entry, std::size_t nesting);
  void keep_code(const std::string& name, const Entry& entry);
  void keep_script(const std::string& name, const Entry& entry);
  void keep_if_data(const std::string& name, const Entry& entry);
  void count_unpacked(std::size_t size);

  std::size_t data_limit_;
  std::multimap<std::size_t, SourceFile> files_;  // by rank
  std::size_t rank_ = 0;
  std::string refusal_;
  std::string damage_;  // of an archive, or too much data, which spares the other files for use_file
  std::string name_not_in_utf8_;
  std::vector<std::string> notes_;
  std::vector<std::string> other_names_;
  std::size_t entry_count_ = 0;
  std::size_t code_count_ = 0;
  std::size_t code_size_ = 0;
  std::size_t script_size_ = 0;
  std::size_t data_size_ = 0;
  std::size_t unpacked_size_ = 0;
};

// Gives the submission its sources from among the files, or else its reason for review.
void choose_for(Submission& submission, std::vector<SourceFile> files);

}  // namespace arena

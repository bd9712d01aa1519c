// What a grading reads and checks before it writes anything to its folder.
#pragma once

#include <list>

#include "grading/adjustments/adjustments.hpp"
#include "grading/store/shards.hpp"

namespace arena {

// The arguments of `arena grade`.
struct GradingRequest {
  fs::path rubric, submissions;
  std::optional<fs::path> out, gradebook, adjustments, groups;
  std::string layout;  // empty if it is to be guessed
  std::optional<std::string> column;
  std::vector<std::string> only;
  std::vector<fs::path> compare_with;
  bool individual_grades = false;
  bool reveal = false;
  Protections protections;
  Exposure exposure = Exposure::refused;
  int jobs = 1;
  std::optional<Shard> shard{};
  ShardOptions options{};              // for a shard to keep
  std::vector<GradingShard> merged{};  // whose results this grading takes
};

fs::path grading_folder_path(const GradingRequest& request);

std::optional<Gradebook> read_gradebook(const GradingRequest& request, const fs::path& folder);

// Without --out, each download has a folder of its own. These are the others of this assignment.
using OtherGradings = std::list<GradingRecord>;
OtherGradings other_gradings(const GradingRequest& request, const fs::path& out, const Rubric& rubric,
                             Reporter& reporter);

Decisions read_adjustments(const GradingRequest& request, const Rubric& rubric, const GradingRecord& record,
                           const OtherGradings& others, Reporter& reporter);

// Each student with the work that is theirs, after groups and decisions.
Download read_class(const GradingRequest& request, const Rubric& rubric,
                    const std::optional<Gradebook>& gradebook, const Decisions& decisions,
                    GradingRecord& record, const OtherGradings& others, Reporter& reporter);

// With the students' teammates, who share their mark.
std::set<std::string> read_only_ids(const GradingRequest& request, const Download& download);

}  // namespace arena

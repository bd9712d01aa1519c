// One grading of a class, from its download to its folder.
#pragma once

#include "grading/class_grading.hpp"
#include "grading/class_input.hpp"
#include "grading/similarity/pairs.hpp"
#include "grading/store/grading_folder.hpp"
#include "record/staging.hpp"

namespace arena {

class ClassJob {
 public:
  // Reads and checks all its input, and writes nothing to the folder.
  ClassJob(GradingRequest request, Reporter& reporter);

  // Gives the rows that were asked for. Each student's results are stored as they come.
  std::vector<Grade> grade();

  // Stores the grading and exports it, whole or not at all. False if the arena has failed some student.
  bool publish();

  // In the place of those two, for a request with a shard.
  PlayedClass grade_shard();

  const Rubric& rubric() const { return rubric_; }

 private:
  std::vector<fs::path> secrets() const;
  ShardFacts facts_of_games(const BotFactory& factory) const;
  void play();
  FilledGradebook fill_gradebook() const;
  Grading describe_grading(const std::string& grades_json, const std::string& gradebook) const;
  void export_rows(Staging& staging) const;
  void set_old_gradebook_aside(const Grading& grading, Staging& staging) const;

  GradingRequest request_;
  Reporter& reporter_;
  fs::path out_;
  std::optional<Gradebook> gradebook_;
  GradingFolder folder_;
  GradingRecord record_;
  Rubric rubric_;
  Decisions decisions_;
  Download download_;
  std::set<std::string> only_;
  std::vector<similarity::Work> other_works_;

  GradingShard shard_;  // if the request has one
  RosterMatch match_;
  PlayedClass played_;
  std::vector<Grade> grades_;
  std::set<std::string> held_back_;  // from the gradebook
};

}  // namespace arena

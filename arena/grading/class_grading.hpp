// Plays the tests of a class.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "grading/store/grading_record.hpp"

namespace arena {

struct ClassPlay {
  const Rubric& rubric;
  std::optional<std::string> rubric_failure;  // why the machine could not prepare its opponents
  BotFactory& factory;
  GradingRecord& record;
  const std::set<std::string>&
      only;  // if any, these are graded afresh, and the others keep the rows that they have
  int jobs;
  Reporter& reporter;
  std::optional<Shard> shard;           // which gives only its own students, without their ranks
  std::vector<fs::path> shard_folders;  // whose results stand in for playing
};

// A row before adjustments, with a hash of all that its games depend on.
struct Played {
  Grade row;
  std::string basis;
  const Sources* sources = nullptr;  // if they are the submission's
};

struct PlayedClass {
  std::vector<Played> students;
  bool arena_failed = false;  // to grade, rank or store some student this time
};

// A row for each submission, whatever becomes of the others. Results that the record has for the same
// sources, rubric and compiler are kept, and new ones are stored as they come.
PlayedClass play_class(const ClassPlay& play, const std::vector<Submission>& submissions);

// The version of each of the rubric's languages' compilers that this machine has, by language.
std::map<std::string, std::string> compilers_for(const Rubric& rubric, const BotFactory& factory);

// A bot in a language that the rubric does not accept needs review.
void refuse_other_languages(const Rubric& rubric, Submission& submission);

// One student's folder, archive or file, as a grading would take it.
Submission read_upload(const Rubric& rubric, const fs::path& path);

// A submission's row before any test has run; final if it needs review.
Grade blank_grade(const Rubric& rubric, const Submission& submission);

Grade missing_grade(const Rubric& rubric, const Student& student);

void blame_arena(Grade& grade, const std::string& reason);

}  // namespace arena

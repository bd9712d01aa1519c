#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "support/program.hpp"

namespace arena::test {

// An instructor's folder, and in it a copy of Gradescope's /autograder.
class Autograder : public Desk {
 public:
  Autograder();

  // Packs the rubric, and unpacks the zip as Gradescope does.
  void unpack(const std::string& rubric, const std::string& time_limit = "10min") const;

  // The same, and then runs its setup.sh.
  void set_up(const std::string& rubric, const std::string& time_limit = "10min") const;

  // Runs run_autograder on this one file, or on an empty upload, and gives results.json.
  nlohmann::json grade(const std::string& source, bool with_landlock = true,
                       const std::string& name = "bot.cpp") const;

  fs::path root() const { return path() / "autograder"; }
};

Need needs_gradescopes_tools();  // root, its compiler, and unzip

}  // namespace arena::test

#pragma once

// A class site. The server stores uploads and answers requests. All that unpacks, builds or plays is a job: a
// child process, which leaves its results in the site's folder.

#include <optional>

#include "base/system/files.hpp"
#include "base/system/hashing.hpp"
#include "grading/adjustments/decisions.hpp"

namespace arena::site {

// The arguments of `arena serve`, which its jobs get too.
struct Options {
  fs::path rubric, roster, out;
  std::optional<fs::path> ladder;
  int jobs = 1;

  fs::path assignment_folder() const { return out / "assignment"; }
  fs::path challenges_folder() const { return out / "challenges"; }
  fs::path challenge_folder(int number) const { return challenges_folder() / std::to_string(number); }
  fs::path desk_folder() const { return out / "desk"; }
  fs::path desks_adjustments() const { return desk_folder() / adjustments_name; }
  fs::path ladder_folder() const { return out / "ladder"; }
  fs::path standings_file() const { return ladder_folder() / "standings.json"; }
  fs::path games_page(const std::string& team) const {
    return ladder_folder() / "private" / (sha256(team) + ".html");
  }
};

}  // namespace arena::site

#pragma once

#include "base/text/reporter.hpp"
#include "league/history.hpp"
#include "tournament/store/results.hpp"

namespace arena::league {

// A league's folder, while this process plays its next edition.
class League {
 public:
  // Makes the folder if it is new. One that holds something else is an InputError.
  League(fs::path folder, Reporter& reporter);

  const History& history() const { return history_; }

  // The steps of an edition follow, in their order. This one writes nothing, and gives the notes of
  // follow_people.
  std::vector<std::string> recognise(const Tournament& tournament);

  // See prepare_versions.
  void prepare(Tournament& tournament, BotFactory& factory, int jobs);

  // Gives the pairings that are still to be played a chance that nobody has seen. `rules` are the config's.
  void draw_chance(Tournament& tournament, const config::Value& rules) const;

  // The folder for the next edition's run. It has the games of an attempt that was cut off, or else those of
  // the last edition with the same settings.
  fs::path open_edition(const Tournament& tournament) const;

  // Writes the pages, and then makes the edition count.
  void publish(const Tournament& tournament, const Results& results, bool has_real_names, int jobs);

 private:
  fs::path folder_;
  Reporter& reporter_;
  Descriptor lock_;
  History history_;
  std::map<std::string, int> playing_;  // versions, by entrant's name
  std::vector<Student> former_ids_;
};

// Removes their pages, and the list that names them, so that none can reach whoever has the id now.
void withdraw_pages(const fs::path& folder, const std::vector<Student>& students);

// public/, private/ and students.csv, for the history's last edition.
void write_pages(const fs::path& folder, const History& history, const Tournament& tournament,
                 const Results& results, bool has_real_names, int jobs);

}  // namespace arena::league

#pragma once

#include <mutex>
#include <nlohmann/json.hpp>

#include "grading/adjustments/site_decisions.hpp"
#include "site/challenges.hpp"
#include "site/doors.hpp"
#include "site/queue.hpp"

namespace arena::site {

// What does not change while the site runs.
struct Assignment {
  Json shown;
  std::string rubric;  // as a verdict has it
  Scale scale;
  Deadline deadline;
  std::string frame;  // of the page of a game
};

// All that the server knows. Each change is on disk first, so a kill loses nothing.
class Site {
 public:
  // Checks all its input, and goes on with whatever the folder holds. Throws InputError.
  Site(Options its_options, Address address, Reporter& its_reporter);

  // Starts and ends jobs, until an interrupt.
  [[noreturn]] void work();

  const Options options;
  Reporter& reporter;
  Assignment assignment;
  std::timed_mutex making_a_page;

  // The rest needs this lock.
  std::mutex mutex;

  // Gives a sentence for each kind of change.
  std::vector<std::string> change_roster(std::string_view bytes, const std::string& file_name,
                                         const std::string& roster_hash);
  void change_people(People people, const std::string& roster_hash);
  void write_links() const;
  void change_decisions(const Json& written);
  void plan(const Task& task);  // and mark it as wanted, for the next start and for a final
  void plan_check(const std::string& team);
  bool has_decision_for(const std::string& id) const { return decisions_.contains(id); }
  const Decision& decision_for(const SitePerson& person) const;  // which may be empty
  const Receipt* counted_for(const SitePerson& person) const {
    return counted_upload(folder, person.team(), decisions_);
  }
  // The newest upload that has no verdict under this rubric, unless a newer one works.
  const Receipt* next_to_check(const Receipts& receipts) const;

  Descriptor lock;
  SiteFolder folder;
  int last_number = 0;  // that an upload was given
  Doors doors;
  Challenges challenges;
  Queue queue;
  Json written_decisions = Json::object();
  std::shared_ptr<const Json> ladder;            // which a reader may keep without the lock
  std::map<std::string, int> editions_of_pages;  // by team
  std::string desk_problem;

 private:
  void load_ladder();
  void unmark_finished_work() const;
  void finish(const Queue::Ending& ending);

  std::map<std::string, Decision> decisions_;
};

}  // namespace arena::site

#include "site/site.hpp"

#include <fmt/core.h>
#include <sys/wait.h>

#include <fstream>
#include <thread>

#include "base/config/yaml.hpp"
#include "base/system/errors.hpp"
#include "base/system/interrupt.hpp"
#include "base/text/escape.hpp"
#include "league/league_job.hpp"
#include "platforms/site_roster.hpp"

namespace arena::site {
namespace {

Descriptor claim_folder(const Options& options) {
  read_site_roster(read_file(options.roster, roster_size_limit), options.roster.string());
  if (!holds_site(options.out) && !may_become_site(options.out)) {
    throw InputError(options.out.string() +
                     ": this folder is neither empty nor a site's, which has site.json and uploads/. "
                     "Choose another --out, or restore what is missing.");
  }
  make_private_folder(options.out);
  Descriptor lock = lock_folder(options.out);
  for (const fs::path& folder : {options.out, site_uploads(options.out)}) remove_drafts(folder);
  return lock;
}

Assignment read_assignment(const Options& options, Reporter& reporter) {
  const Finished described = run_to_end(job_command(options, JobKind::describe));
  check_interrupt();
  const std::string said(text::trim(described.output));
  if (WIFEXITED(described.status) && WEXITSTATUS(described.status) == 2) throw InputError(said);
  if (described.status != 0) throw MachineError("the site could not be prepared.\n" + said);
  if (!said.empty()) reporter.note(said);
  const Json facts = read_json(facts_file(options));
  return {facts.at("shown"),
          facts.at("rubric"),
          {facts.at("total"), facts.at("manual")},
          read_deadline(config::load_yaml(options.rubric)),
          read_file(options.assignment_folder() / "frame.html", 64 * mebibyte)};
}

}  // namespace

Site::Site(Options its_options, Address address, Reporter& its_reporter)
    : options(std::move(its_options)),
      reporter(its_reporter),
      lock(claim_folder(options)),
      folder(options.out),
      last_number(folder.receipts().empty() ? 0 : folder.receipts().rbegin()->first),
      doors(std::move(address)),
      challenges(options),
      queue(options.jobs, [this](const Task& task, int cores) {
        Options own = options;
        own.jobs = cores;
        return job_command(own, task.kind, std::to_string(task.number));
      }) {
  assignment = read_assignment(options, reporter);
  if (is_there(decisions_file(options.out))) {
    const config::Value written = config::load_yaml(decisions_file(options.out));
    decisions_ = read_decisions(written, assignment.scale);
    if (written.is_map()) written_decisions = written.json();
  }
  fs::remove(backup_file(options.out));
  load_ladder();

  // A roster that was replaced on the site stands until the file changes too.
  const std::string roster = read_file(options.roster, roster_size_limit);
  if (sha256(roster) == folder.roster_hash()) {
    change_people(folder.people(), folder.roster_hash());
  } else {
    const bool is_first = folder.people().empty();
    for (const std::string& change : change_roster(roster, options.roster.string(), sha256(roster))) {
      if (!is_first) reporter.note(text::printable(change));
    }
  }
  write_links();
  if (is_there(wanted_file(options.out, name_of(JobKind::desk)))) plan({JobKind::desk});
  if (options.ladder) plan({JobKind::ladder});
  if (options.ladder && folder.teams().size() > league::league_size_limit)
    reporter.warn(fmt::format("the ladder will stop once it has over {} entrants",
                              text::grouped(league::league_size_limit)));
  for (const auto& [team, asked] : challenges.by_team()) {
    if (asked.back().outcome.empty()) queue.want({JobKind::challenge, team, asked.back().number});
  }
  unmark_finished_work();
}

std::vector<std::string> Site::change_roster(std::string_view bytes, const std::string& file_name,
                                             const std::string& roster_hash) {
  const People before = folder.people();
  std::map<std::string, const Receipt*> counted;
  for (const auto& [id, person] : before) counted[id] = counted_for(person);
  change_people(with_roster(before, read_site_roster(bytes, file_name), file_name), roster_hash);
  if (options.ladder) plan({JobKind::ladder});

  std::map<std::string, std::vector<std::string>> names;  // by change
  for (const auto& [id, now] : folder.people()) {
    const bool was_absent = !before.contains(id) || before.at(id).has_left;
    if (was_absent != now.has_left) names[was_absent ? "Joined" : "Left"].push_back(now.name);
    if (was_absent || now.has_left) continue;
    if (before.at(id).name != now.name) names["Renamed"].push_back(before.at(id).name + " to " + now.name);
    if (before.at(id).group != now.group) names["In another group"].push_back(now.name);
    if (counted[id] != counted_for(now))
      names[counted_for(now) == nullptr ? "Now without an upload" : "Another upload counts for"].push_back(
          now.name);
  }
  std::vector<std::string> changes;
  changes.reserve(names.size());
  for (const auto& [change, people] : names)
    changes.push_back(fmt::format("{}: {}.", change, text::joined(people, "; ")));
  return changes;
}

void Site::change_people(People people, const std::string& roster_hash) {
  folder.store_people(std::move(people), roster_hash);
  doors.open_to(folder.people());
  for (const auto& [team, members] : folder.teams()) plan_check(team);
}

void Site::write_links() const { write_file(links_file(options.out), doors.links_csv(folder.people())); }

void Site::change_decisions(const Json& written) {
  const std::string yaml = config::to_yaml(written);
  auto decisions = read_decisions(config::parse_yaml(yaml, {}), assignment.scale);
  write_file(decisions_file(options.out), yaml);
  flush_to_disk(options.out);
  decisions_ = std::move(decisions);
  written_decisions = written;
}

const Decision& Site::decision_for(const SitePerson& person) const {
  static const Decision none;
  return decisions_.contains(person.id) ? decisions_.at(person.id) : none;
}

const Receipt* Site::next_to_check(const Receipts& receipts) const {
  const Receipt* next = nullptr;
  for (const Receipt* receipt : receipts) {
    const bool is_checked = receipt->verdict && receipt->verdict->rubric == assignment.rubric;
    if (!is_checked) next = receipt;
    if (is_checked && receipt->verdict->works) next = nullptr;
  }
  return next;
}

void Site::plan_check(const std::string& team) {
  if (const Receipt* next = next_to_check(folder.receipts_of(team)))
    plan({JobKind::check, team, next->number});
}

void Site::plan(const Task& task) {
  queue.want(task);
  // Unchecked, as a full disk must not stop the site.
  const std::ofstream mark(wanted_file(options.out, name_of(task.kind)));
}

void Site::unmark_finished_work() const {
  const std::vector<Queue::Place> places = queue.places();
  for (const JobKind kind : {JobKind::check, JobKind::ladder, JobKind::desk}) {
    const auto is_of_kind = [&](const Queue::Place& place) { return place.task.kind == kind; };
    if (std::error_code ignored; std::ranges::none_of(places, is_of_kind))
      fs::remove(wanted_file(options.out, name_of(kind)), ignored);
  }
}

void Site::load_ladder() {
  const Json none{
      {"edition", 0}, {"is_finished", true}, {"standings", Json::array()}, {"names", Json::object()}};
  ladder = std::make_shared<const Json>(
      options.ladder && is_there(options.standings_file()) ? read_json(options.standings_file()) : none);
  if (ladder->at("is_finished") == false) plan({JobKind::ladder});
}

void Site::finish(const Queue::Ending& ending) {
  const Task& task = ending.task;
  // A check says something only if the staff should know. The others repeat what students have been told.
  if (ending.has_failed || (task.kind == JobKind::check && !ending.said.empty())) {
    reporter.note(fmt::format("The {}{} {}:\n{}", name_of(task.kind),
                              task.is_for_class() ? "" : " for " + task.team,
                              ending.has_failed ? "failed" : "says", ending.said));
  }
  if (task.kind == JobKind::desk) desk_problem = ending.has_failed ? ending.said : "";
  if (task.kind == JobKind::challenge) challenges.finish(task.team, task.number);
  if (ending.has_failed) return;
  if (task.kind == JobKind::ladder) load_ladder();
  if (task.kind != JobKind::check) return;
  const Receipts one{&folder.receipts().at(task.number)};
  const bool has_worked = last_working(one) != nullptr;
  folder.load_verdict(task.number);
  if (options.ladder && has_worked != (last_working(one) != nullptr)) plan({JobKind::ladder});
  plan_check(task.team);
}

void Site::work() {
  for (;; std::this_thread::sleep_for(std::chrono::milliseconds(25))) {
    check_interrupt();
    const std::lock_guard held(mutex);
    const std::vector<Queue::Ending> endings = queue.advance();
    for (const Queue::Ending& ending : endings) finish(ending);
    if (!endings.empty()) unmark_finished_work();
  }
}

}  // namespace arena::site

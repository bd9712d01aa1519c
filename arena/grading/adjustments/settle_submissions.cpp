#include <fmt/core.h>

#include <algorithm>

#include "base/text/words.hpp"
#include "grading/adjustments/adjustments.hpp"
#include "platforms/groups.hpp"
#include "platforms/student.hpp"

namespace arena {
namespace {

class Settlement {
 public:
  Settlement(const Decisions& decisions, const Roll& roll, const GradingRecord& record, Download& download,
             Reporter& reporter)
      : decisions_(decisions),
        roll_(roll),
        record_(record),
        reporter_(reporter),
        submissions_(download.submissions) {
    for (const Submission& submission : submissions_) {
      names_[submission.id] = submission.name;
      if (!submission.provenance.team.empty()) groups_.insert(group_key(submission.provenance.team));
    }
    for (const RosterEntry& student : roll.without_submission.value_or(std::vector<RosterEntry>()))
      names_.emplace(student.id, student.name);
    for (const Student& student : download.without_upload) names_.emplace(student.id, student.name);
  }

  void run() {
    for (const auto& [key, decision] : decisions_.by_key) {
      // Without a gradebook, nothing lists the teammate who handed nothing in.
      if (decision.is_withdrawn && !is_known(key)) {
        reporter_.warn(fmt::format("{}: {} is withdrawn, but no student has that id", decision.key.where(),
                                   text::in_quotes(key)));
        continue;
      }
      if (decision.same_as.empty() || roll_.without_submission) require_known(key, decision.key);
      require_name(present_id(key), decision);
      if (!decision.same_as.empty()) join(present_id(key), decision);
    }
    std::map<std::string, const Decision*> meant;  // by team
    for (const Submission& submission : submissions_) {
      for (const std::string& key : {submission.id, group_key(submission.provenance.team)}) {
        const Decision* decision = decisions_.find(key);
        if (decision == nullptr || decision->use.empty()) continue;
        const Decision& first =
            *meant.emplace(team_of(submission.id, submission.provenance), decision).first->second;
        if (first.use != decision->use)
          decision->written.at("use").fail("a teammate's `use` names another file, at " + first.key.where());
      }
    }
    for (Submission& submission : submissions_) {
      const auto decision = meant.find(team_of(submission.id, submission.provenance));
      if (decision != meant.end()) use(*decision->second, submission);
    }
  }

 private:
  bool was_decided(const std::string& id, const std::string& key, const std::string& value) const {
    const Classmate* known = record_.find(id);
    return known != nullptr && !known->basis_of({key}, value).empty();
  }

  // Until a student hands something in, their id is the gradebook's.
  std::string present_id(const std::string& key) const {
    for (const auto& [id, in_gradebook] : roll_.gradebook_ids) {
      if (in_gradebook == key && !names_.contains(key)) return id;
    }
    return key;
  }

  bool is_known(const std::string& key) const {
    return names_.contains(key) || groups_.contains(key) || record_.knows(key);
  }

  void require_name(const std::string& id, const Decision& decision) const {
    if (decision.name.empty() || !names_.contains(id) || is_same_person(decision.name, names_.at(id))) return;
    decision.written.at("name").fail(fmt::format("the id {} is that of {}, and not of {}", id,
                                                 text::in_quotes(names_.at(id)),
                                                 text::in_quotes(decision.name)));
  }

  void require_known(const std::string& key, const config::Value& place) const {
    if (is_known(key)) return;
    std::vector<std::string> known(groups_.begin(), groups_.end());
    for (const auto& [id, name] : names_) {
      if (text::lower(name) == text::lower(key))
        place.fail(fmt::format("name {} by their id, {}", text::in_quotes(key), text::in_quotes(id)));
      known.push_back(id);
    }
    place.fail(fmt::format("no student or group has the id {}{}; {}", text::in_quotes(key),
                           roll_.without_submission
                               ? " in grades.csv"
                               : " (one who has handed nothing in is known only from --gradebook)",
                           text::suggestion(key, known)));
  }

  void join(const std::string& id, const Decision& decision) {
    const config::Value place = decision.written.at("same_as");
    if (groups_.contains(id) && !names_.contains(id)) place.fail("same_as is for a student, not for a group");
    require_known(decision.same_as, place);
    const auto theirs = std::ranges::find(submissions_, decision.same_as, &Submission::id);
    if (theirs == submissions_.end()) {
      // A download for --only may well lack them.
      if (record_.knows(decision.same_as) && was_decided(id, "same_as", decision.same_as)) return;
      place.fail(text::in_quotes(decision.same_as) + " has no submission in this download");
    }
    Submission shared = *theirs;
    const auto own = std::ranges::find(submissions_, id, &Submission::id);
    const Provenance own_origin = own == submissions_.end() ? Provenance() : own->provenance;
    shared.id = id;
    shared.name = names_.contains(id) ? names_.at(id) : id;
    shared.provenance.same_as = decision.same_as;
    shared.provenance.email = own_origin.email;
    shared.provenance.attachment = own_origin.attachment;
    shared.provenance.circle = own_origin.circle;
    if (own_origin.upload_hash != shared.provenance.upload_hash)
      shared.provenance.own_upload_hash = own_origin.upload_hash;
    if (!names_.contains(id) && !record_.knows(id)) {
      reporter_.warn(fmt::format("{}: {} gets a row, though no download or gradebook has that id",
                                 decision.key.where(), text::in_quotes(id)));
    }
    put_submission(submissions_, std::move(shared));
  }

  // A name that fitted an earlier upload must not stop the grading of the class; the row is flagged instead.
  void use(const Decision& decision, Submission& submission) const {
    const std::optional<std::string> obstacle = use_file(submission, decision.use);
    submission.provenance.file_meant = obstacle ? "" : decision.use;
    if (obstacle && !was_decided(submission.id, "use", decision.use))
      decision.written.at("use").fail(*obstacle);
  }

  const Decisions& decisions_;
  const Roll& roll_;
  const GradingRecord& record_;
  Reporter& reporter_;
  std::vector<Submission>& submissions_;
  std::map<std::string, std::string> names_;  // by id
  std::set<std::string> groups_;
};

}  // namespace

void settle_submissions(const Decisions& decisions, const Roll& roll, const GradingRecord& record,
                        Download& download, Reporter& reporter) {
  Settlement(decisions, roll, record, download, reporter).run();
}

}  // namespace arena

#include "grading/adjustments/site_decisions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/config/yaml.hpp"
#include "base/system/errors.hpp"
#include "base/text/escape.hpp"

namespace arena {
namespace {

// Under which a decision may choose the team's upload.
std::vector<std::string> keys_of(const SiteFolder& site, const std::string& team) {
  std::vector<std::string> keys = site.teams().at(team);
  keys.push_back(group_key(site.people().at(keys[0]).group));
  return keys;
}

// The site records a choice for each member, so they differ only after a change of groups.
void settle_choice(const SiteFolder& site, const std::string& team, const Decisions& files,
                   std::map<std::string, Decision>& recorded) {
  const bool is_overruled = std::ranges::any_of(keys_of(site, team), [&](const std::string& key) {
    return files.find(key) != nullptr && files.find(key)->upload;
  });
  const auto number_of = [](const Receipt* receipt) { return receipt == nullptr ? 0 : receipt->number; };
  const int last = number_of(counted_upload(site, team, {}));
  const int counted = number_of(counted_upload(site, team, recorded));
  for (const std::string& id : site.teams().at(team)) {
    if (!recorded.contains(id) && counted == last) continue;
    Decision& own = recorded.try_emplace(id, Decision{config::scalar_value(id, "the site")}).first->second;
    own.site_chose_for_other_group = !is_overruled && own.upload.value_or(last) != counted;
    if (is_overruled || own.site_chose_for_other_group) own.upload.reset();
  }
}

void give_way(Decision& sites, const Decision* files) {
  if (files == nullptr) return;
  if (files->extension) sites.extension.reset();
  if (files->late_by) sites.late_by.reset();
  if (files->score) sites.score.reset();
  if (files->score || (!sites.score && !files->reason.empty())) sites.reason.clear();
  if (!files->comment.empty()) sites.comment.clear();
  if (files->written.find("withdrawn")) sites.is_withdrawn = false;
  std::erase_if(sites.points, [&](const auto& given) { return files->points.contains(given.first); });
}

void take_up(const Decision& sites, Decision& files) {
  if (sites.extension) files.extension = sites.extension;
  if (sites.late_by) files.late_by = sites.late_by;
  if (sites.upload) files.upload = sites.upload;
  if (sites.score) files.score = sites.score;
  if (!sites.reason.empty()) files.reason = sites.reason;
  if (!sites.comment.empty()) files.comment = sites.comment;
  files.is_withdrawn = files.is_withdrawn || sites.is_withdrawn;
  files.site_chose_for_other_group = sites.site_chose_for_other_group;
  files.points.insert(sites.points.begin(), sites.points.end());
}

void mark_as_sites(const Decision& sites, const Receipt* counted, Decision& merged) {
  if (sites.late_by) merged.from_site.emplace("late_by", "");
  if (sites.score) merged.from_site.emplace("score", "");
  for (const auto& [test, points] : sites.points) merged.from_site.emplace("points", test);
  merged.site_saw_another_upload =
      counted != nullptr && sites.for_submission != std::to_string(counted->number);
}

void warn_of_those_who_left(const SiteFolder& site, Download& download) {
  std::set<std::string> senders;
  for (const auto& [number, receipt] : site.receipts()) senders.insert(receipt.sender);
  for (const auto& [id, person] : site.people()) {
    if (person.is_student() || !senders.contains(id)) continue;
    download.warnings.push_back(text::printable(fmt::format(
        "{} ({}) has handed work in, but is left out: they are no longer a student on the site's roster",
        person.name, id)));
  }
}

}  // namespace

const Receipt* counted_upload(const SiteFolder& site, const std::string& team,
                              const std::map<std::string, Decision>& decisions) {
  const Receipts receipts = site.receipts_of(team);
  if (receipts.empty()) return nullptr;
  const std::vector<std::string> keys = keys_of(site, team);
  const auto chosen = std::find_if(receipts.rbegin(), receipts.rend(), [&](const Receipt* receipt) {
    return std::ranges::any_of(keys, [&](const std::string& key) {
      return decisions.contains(key) && decisions.at(key).upload == receipt->number;
    });
  });
  return chosen == receipts.rend() ? receipts.back() : *chosen;
}

void add_sites_decisions(const SiteFolder& site, const Rubric& rubric, const GradingRecord& record,
                         Decisions& decisions) {
  std::map<std::string, Decision> recorded;
  if (const fs::path file = decisions_file(site.path()); is_there(file))
    recorded = read_decisions(config::load_yaml(file), scale_of(rubric));
  std::erase_if(recorded, [&](const auto& one) {
    return !site.people().contains(one.first) || !site.people().at(one.first).is_student();
  });

  const Decisions files = decisions;
  for (const auto& [team, members] : site.teams()) settle_choice(site, team, files, recorded);
  for (auto& [id, decision] : recorded) {
    const SitePerson& person = site.people().at(id);
    for (const std::string& key : {id, group_key(person.group)}) give_way(decision, files.find(key));
    take_up(decision,
            decisions.by_key.try_emplace(id, Decision{decision.key, decision.written}).first->second);
  }
  for (const auto& [id, decision] : recorded)
    mark_as_sites(decision, counted_upload(site, site.people().at(id).team(), decisions.by_key),
                  decisions.by_key.at(id));
  for (const auto& [id, person] : site.people()) {
    if (!person.is_student() && record.knows(id))
      decisions.by_key.try_emplace(id, Decision{config::scalar_value(id, "the site's roster")})
          .first->second.is_withdrawn = true;
  }
}

Download read_sites_class(const SiteFolder& site, const Rubric& rubric, const Decisions& decisions) {
  for (const auto& [key, decision] : decisions.by_key) {
    const std::string team = site.people().contains(key) ? site.people().at(key).team()
                             : key.starts_with("group ") ? key
                                                         : site_team("", key);
    if (decision.upload && !site.has_upload(team, *decision.upload))
      decision.key.fail(
          fmt::format("upload {} is not one of those of {}", *decision.upload, text::in_quotes(key)));
  }
  Download download = read_site(site, rubric.loading_limits().files, [&](const std::string& team) {
    return counted_upload(site, team, decisions.by_key);
  });
  if (download.submissions.empty())
    throw InputError(site.path().string() + ": nobody on this site's roster has handed anything in");
  warn_of_those_who_left(site, download);
  // The times are exact. In the offset of `due`, no change of the clocks leaves them in doubt.
  if (const std::optional<Moment>& due = rubric.deadline.due) {
    for (Submission& submission : download.submissions)
      submission.provenance.time = {submission.provenance.time.value().clock + due->offset.value(),
                                    due->offset};
  }
  return download;
}

}  // namespace arena

#include "platforms/site_folder.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "base/system/errors.hpp"
#include "base/text/words.hpp"
#include "platforms/groups.hpp"

namespace arena {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SitePerson, id, name, email, group, is_staff, key, has_left)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Verdict, rubric, works, has_score, score, max_score, unpacked_size)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Receipt, file, size, sender, group, members)

namespace {

constexpr int site_schema = 1;

template <class Read>
void read_stored(const fs::path& file, const Read& read) {
  const auto refuse = [&] {
    throw InputError(file.string() + ": this file is damaged; restore it from a backup");
  };
  try {
    read(nlohmann::json::parse(read_file(file, 256 * mebibyte)));
  } catch (const nlohmann::json::exception&) {
    refuse();
  } catch (const std::bad_optional_access&) {
    refuse();
  }
}

void write_stored(const fs::path& file, const nlohmann::json& json) {
  write_file(file, json.dump(1) + '\n', for_owner_only);
  flush_to_disk(file.parent_path());
}

}  // namespace

const Receipt* last_working(const Receipts& receipts) {
  const auto found = std::find_if(receipts.rbegin(), receipts.rend(), [](const Receipt* receipt) {
    return receipt->verdict && receipt->verdict->works;
  });
  return found == receipts.rend() ? nullptr : *found;
}

bool holds_site(const fs::path& folder) {
  return is_there(people_file(folder)) && is_there(site_uploads(folder));
}

bool may_become_site(const fs::path& folder) {
  std::error_code absent;
  return std::ranges::all_of(fs::directory_iterator(folder, absent), [](const fs::path& entry) {
    const std::string name = entry.filename().string();
    return name == ".lock" || name == backup_file({}) || name == "assignment" || name == "lost+found" ||
           name.starts_with(draft_prefix) || (name == "uploads" && fs::is_empty(entry));
  });
}

void write_receipt(const fs::path& upload, const Receipt& receipt) {
  nlohmann::json json = receipt;
  json["time"] = text::format_moment(receipt.time);
  write_stored(upload / "receipt.json", json);
}

void write_verdict(const fs::path& upload, const Verdict& verdict) {
  write_stored(upload / "verdict.json", verdict);
}

SiteFolder::SiteFolder(fs::path path) : path_(std::move(path)) {
  if (!holds_site(path_)) return;
  read_stored(people_file(path_), [&](const nlohmann::json& json) {
    if (json.at("schema") > site_schema)
      throw InputError(
          path_.string() +
          ": this site is from a newer arena. It was left as it is; upgrade the arena to open it.");
    json.at("roster_hash").get_to(roster_hash_);
    for (const nlohmann::json& person : json.at("people")) person.get_to(people_[person.at("id")]);
  });
  form_teams();
  for (const fs::directory_entry& entry : fs::directory_iterator(site_uploads(path_))) {
    const auto number = static_cast<int>(text::parse_integer(entry.path().filename().string()).value_or(0));
    if (number <= 0) continue;
    read_stored(entry.path() / "receipt.json", [&](const nlohmann::json& json) {
      Receipt receipt = json;
      receipt.number = number;
      receipt.time = text::parse_moment(json.at("time").get<std::string>()).value();
      add(std::move(receipt));
    });
    load_verdict(number);
  }
}

void SiteFolder::form_teams() {
  teams_.clear();
  for (const auto& [id, person] : people_) {
    if (person.is_student()) teams_[person.team()].push_back(id);
  }
}

void SiteFolder::store_people(std::map<std::string, SitePerson> people, const std::string& roster_hash) {
  nlohmann::json json{{"schema", site_schema}, {"roster_hash", roster_hash}};
  for (const auto& [id, person] : people) json["people"].push_back(person);
  make_folders(site_uploads(path_));
  write_stored(people_file(path_), json);
  people_ = std::move(people);
  roster_hash_ = roster_hash;
  form_teams();
}

void SiteFolder::add(Receipt receipt) {
  const int number = receipt.number;
  for (const std::string& id : receipt.members) numbers_by_member_[id].push_back(number);
  receipts_[number] = std::move(receipt);
}

void SiteFolder::load_verdict(int number) {
  const fs::path file = upload_folder(path_, number) / "verdict.json";
  if (is_there(file))
    read_stored(file,
                [&](const nlohmann::json& json) { receipts_.at(number).verdict = json.get<Verdict>(); });
}

Receipts SiteFolder::receipts_of(const std::string& team) const {
  if (!teams_.contains(team)) return {};
  const std::vector<std::string>& members = teams_.at(team);
  std::set<int> numbers;
  for (const std::string& id : members) {
    if (const auto theirs = numbers_by_member_.find(id); theirs != numbers_by_member_.end())
      numbers.insert(theirs->second.begin(), theirs->second.end());
  }
  Receipts own;
  for (const int number : numbers) {
    const Receipt& receipt = receipts_.at(number);
    if (site_team(receipt.sender, receipt.group) == team || std::ranges::includes(members, receipt.members) ||
        std::ranges::includes(receipt.members, members))
      own.push_back(&receipt);
  }
  return own;
}

bool SiteFolder::has_upload(const std::string& team, int number) const {
  return std::ranges::count(receipts_of(team), number, &Receipt::number) > 0;
}

Download read_site(const SiteFolder& site, std::size_t data_limit,
                   const std::function<const Receipt*(const std::string& team)>& choose) {
  Download download{std::string(site_layout)};
  for (const auto& [team, members] : site.teams()) {
    const Receipt* counted = choose(team);
    const Submission work =
        counted == nullptr
            ? Submission()
            : read_submission(files_in(upload_folder(site.path(), counted->number)), data_limit);
    for (const std::string& id : members) {
      const SitePerson& person = site.people().at(id);
      if (counted == nullptr) {
        download.without_upload.push_back({id, person.name, person.email});
        continue;
      }
      Submission own = person.group.empty() ? work : as_member(work, {id, person.name}, person.group);
      own.id = id;
      own.name = person.name;
      own.provenance.layout = site_layout;
      own.provenance.email = person.email;
      own.provenance.time = counted->time;
      if (counted != site.receipts_of(team).back())
        own.notes.push_back("this is not the last upload, but that of " + text::format_moment(counted->time));
      put_submission(download.submissions, std::move(own));
    }
  }
  return download;
}

}  // namespace arena

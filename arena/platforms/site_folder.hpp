#pragma once

// What a class site has stored: who may come in, and what they have handed in. Only the site writes it, a
// whole file at a time, so any process may read it while the site runs.

#include <functional>
#include <map>

#include "platforms/submissions.hpp"

namespace arena {

constexpr std::string_view site_layout = "site";

// Those who share their uploads have the same, which is also their entrant's name in a tournament.
inline std::string site_team(const std::string& id, const std::string& group) {
  return group.empty() ? id : "group " + group;
}

struct SitePerson {
  std::string id, name, email{}, group{};
  bool is_staff = false;
  std::string key{};
  bool has_left = false;  // the roster; if they come back, they have their key and their uploads again

  bool is_student() const { return !is_staff && !has_left; }
  std::string team() const { return site_team(id, group); }
};

// What the visible tests made of an upload.
struct Verdict {
  std::string rubric;  // a hash of what decided it
  bool works = false;  // it builds and loads
  bool has_score = false;
  double score = 0, max_score = 0;
  std::size_t unpacked_size = 0;
};

struct Receipt {
  int number = 0;  // in the order of arrival
  Moment time;
  std::string file;
  std::size_t size = 0;
  std::string sender, group;
  std::vector<std::string> members;  // of the sender's team, as it was
  std::optional<Verdict> verdict{};
};

using Receipts = std::vector<const Receipt*>;  // the oldest first

const Receipt* last_working(const Receipts& receipts);  // or null

bool holds_site(const fs::path& folder);
// Whether the folder is absent, or has no more than what a site or its backup writes before it is one.
bool may_become_site(const fs::path& folder);

inline fs::path people_file(const fs::path& site) { return site / "site.json"; }
inline fs::path links_file(const fs::path& site) { return site / "links.csv"; }
inline fs::path decisions_file(const fs::path& site) { return site / "decisions.yaml"; }
inline fs::path site_uploads(const fs::path& site) { return site / "uploads"; }
inline fs::path upload_folder(const fs::path& site, int number) {
  return site_uploads(site) / std::to_string(number);
}
// It exists while a job of this kind is still to be done, even if the site is stopped.
inline fs::path wanted_file(const fs::path& site, const std::string& job) { return site / (job + ".wanted"); }
// It exists in a copy that has never been served.
inline fs::path backup_file(const fs::path& site) { return site / ".backup"; }
inline fs::path files_in(const fs::path& upload) { return upload / "files"; }

void write_receipt(const fs::path& upload, const Receipt& receipt);
void write_verdict(const fs::path& upload, const Verdict& verdict);

class SiteFolder {
 public:
  // Empty if there is no site yet. Damage is an InputError.
  explicit SiteFolder(fs::path path);

  const fs::path& path() const { return path_; }

  const std::map<std::string, SitePerson>& people() const { return people_; }  // by id
  const std::string& roster_hash() const { return roster_hash_; }              // of the last --roster
  void store_people(std::map<std::string, SitePerson> people, const std::string& roster_hash);

  // The ids of the students on the roster.
  const std::map<std::string, std::vector<std::string>>& teams() const { return teams_; }

  const std::map<int, Receipt>& receipts() const { return receipts_; }
  // What was sent under its name, by a part of it, or by a group that all of it was in.
  Receipts receipts_of(const std::string& team) const;
  bool has_upload(const std::string& team, int number) const;
  void add(Receipt receipt);  // which is on disk already
  void load_verdict(int number);

 private:
  void form_teams();

  fs::path path_;
  std::map<std::string, SitePerson> people_;
  std::string roster_hash_;
  std::map<std::string, std::vector<std::string>> teams_;
  std::map<int, Receipt> receipts_;
  std::map<std::string, std::vector<int>> numbers_by_member_;
};

// The upload of each team that `choose` gives one for.
Download read_site(const SiteFolder& site, std::size_t data_limit,
                   const std::function<const Receipt*(const std::string& team)>& choose);

}  // namespace arena

#pragma once

#include <nlohmann/json.hpp>

#include "output/report/page.hpp"
#include "output/report/sides.hpp"

// The pages of a league's edition. They are anonymous reports, with the names that the league gives.
namespace arena::page {

// What anyone may know of an entrant.
struct Billing {
  std::string name;
  std::vector<std::array<std::int64_t, 3>> history;  // editions, each with the rank and the version
};

struct Edition {
  int number = 0;         // none for games that do not count
  int compared_with = 0;  // for changes of rank
  std::string time;
};

// The student whose page it is.
struct Reader {
  std::size_t entrant = 0;
  std::vector<std::pair<int, std::string>> versions{};  // the edition in which each came, and its problem
  std::string bot{};                                    // as they would type it
};

class LeaguePages {
 public:
  // `billings` is by entrant. Each page opens the run for itself.
  LeaguePages(std::function<Database()> open_run, const Tournament& tournament, const Results& results,
              std::vector<Billing> billings, const Edition& edition);

  const std::string& name_of(std::size_t entrant) const { return billings_[entrant].name; }

  // Only that of a knockout has games.
  std::string public_html() const;

  // Many threads may call it.
  std::string private_html(const Reader& reader) const;

 private:
  std::function<Database()> open_run_;
  const Tournament& tournament_;
  const Results& results_;
  std::vector<Billing> billings_;
  Frame frame_;
  Json heading_;
  Roster roster_;
  std::vector<std::vector<PairingResult>> pairings_;  // by entrant
};

}  // namespace arena::page

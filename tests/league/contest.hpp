#pragma once

#include <nlohmann/json.hpp>

#include "support/messages.hpp"
#include "support/program.hpp"

namespace arena::test {

using nlohmann::json;

struct Contest : Desk {
  const std::string seed = "7316259048113377";
  const std::string weak = "2 if last == 1 else 1";
  const std::string strong =
      "next((t for t in (1, 2, 3) if t != last and t < cakes and (cakes - t) % 4 == 1), " + weak + ')';
  const std::vector<std::string> command{"league", "contest.yaml", "--out", "contest", "--format", "json"};
  std::string said;

  Contest() { configure(""); }
  void configure(const std::string& more) const {
    write("contest.yaml",
          "game: cakes\nseed: " + seed +
              "\nrules: {cakes: {from: 5, to: 12}}\nbots: [{submissions: class}, builtin:modest]\n" + more);
  }
  void upload(const std::string& id, const std::string& move) const {
    write("class/" + id + "/mine.py",
          python_bot("print('said by " + id + "'); return " + move + "  # source of " + id));
  }
  json play() {
    const Outcome outcome = arena(command);
    said = outcome.err;
    return outcome.json();
  }
  json data_of(const std::string& page) const {
    const std::string html = read("contest/" + page + ".html");
    const std::size_t start = html.find("application/json\">") + 18;
    return json::parse(html.substr(start, html.find("</script>", start) - start))["run"];
  }
  std::string pseudonym(const std::string& id) const {
    return data_of("private/" + id)["entrants"][0]["name"];
  }
  // A hash of every file and its name.
  std::string contents() const { return shell("find contest -type f | sort | xargs -d '\\n' sha256sum").out; }
  // One statement on an edition, as a run of its own.
  std::string query_edition(int edition, const std::string& sql) const {
    shell("rm -rf copy; arena merge contest/editions/" + std::to_string(edition) + " --out copy");
    return query("copy/run.db", sql);
  }
  std::string pairings(int edition, const std::string& without) const {
    return query_edition(edition,
                         "SELECT * FROM pairings WHERE NOT EXISTS (SELECT 1 FROM entrants "
                         "WHERE entrants.id IN (first, second) AND name IN (" +
                             without + "))");
  }
  // Gives a league of one edition the files that version 1.2 had, but for its students.csv.
  void as_released() const {
    shell(R"(arena merge contest/editions/1 --out released; mv released/run.db contest/editions/1; cd contest
             rm class.db students.csv; sed -i 's/"schema":2/"schema":1/' league.json editions/1/league.json)");
  }
  int last_edition() const { return std::stoi(query("contest/class.db", "SELECT max(edition) FROM league")); }
};

}  // namespace arena::test

#pragma once

#include <map>
#include <nlohmann/json.hpp>

#include "platforms/entries.hpp"
#include "support/messages.hpp"
#include "support/program.hpp"

namespace arena::test {

// A cakes bot in Python that plays as well as it can, but for so many random moves in 100.
inline std::string erring_bot(int errors) {
  return R"(import functools, random
def moves(cakes, last): return [take for take in (1, 2, 3) if take != last and take <= cakes]
@functools.cache
def wins(cakes, last):
    return not moves(cakes, last) or any(not wins(cakes - take, take) for take in moves(cakes, last))
class Player:
    def firstmove(self, cakes): return wins(cakes, 0)
    def move(self, cakes, last):
        if random.randrange(100) < )" +
         std::to_string(errors) + R"(: return random.choice(moves(cakes, last))
        return min(moves(cakes, last), key=lambda take: wins(cakes - take, take))
)";
}

// Rules of 168 short games to a pairing, with which a small class soon has played all that it may.
inline std::string many_short_games() {
  std::string cakes = "9";
  for (int opening = 1; opening < 84; ++opening) cakes += ", " + std::to_string(5 + opening % 3);
  return "{cakes: [" + cakes + "]}";
}

// An instructor's folder, with rubric.yaml, the download in class/, and the results in out/.
struct Course : Desk {
  std::vector<std::string> flags;  // of every grading

  Outcome attempt(const std::vector<std::string>& more = {}, const std::string& download = "class") const {
    std::vector<std::string> words{"grade", "rubric.yaml", download, "--out", "out"};
    for (const auto& part : {flags, more}) words.insert(words.end(), part.begin(), part.end());
    return arena(words);
  }
  // Gives what it said on standard error.
  std::string grade(const std::vector<std::string>& more = {}, const std::string& download = "class") const {
    const Outcome outcome = attempt(more, download);
    REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
    return outcome.err;
  }
  void decide(const std::string& yaml) const { write("out/adjustments.yaml", yaml); }

  // A rubric that is quickly graded, with these further keys, and a bot that gets its 100 points.
  void set_homework(const std::string& keys = "") const {
    write("rubric.yaml", "title: Homework\ngame: cakes\nlanguages: python\n" + keys +
                             "\ntests: [{name: Loads, check: loads, points: 100}]\n");
  }
  void hand_in(const std::string& file, const std::string& mark = "") const {
    write(file, python_bot("return 1  # " + mark));
  }
  // Gives what it said, and requires that it changed nothing in out/.
  std::string refusal(const std::vector<std::string>& more = {},
                      const std::string& download = "class") const {
    const std::string listing = "[ ! -d out ] || find out -type f -exec sha256sum {} + | sort";
    const std::string before = shell(listing).out;
    const Outcome outcome = attempt(more, download);
    CHECK_MESSAGE(outcome.status == 2, outcome.err);
    CHECK(shell(listing).out == before);
    return outcome.err;
  }

  nlohmann::json rows() const { return nlohmann::json::parse(read("out/grades.json"))["students"]; }
  nlohmann::json row(const std::string& id) const {
    for (const nlohmann::json& one : rows()) {
      if (one["id"] == id) return one;
    }
    return {};
  }
  // As in "ada=10 bob=missing". Each score must be the sum that its row shows.
  std::string marks() const {
    std::string line;
    for (const nlohmann::json& one : rows()) {
      line += (line.empty() ? "" : " ") + one["id"].get<std::string>() + '=' +
              (one["score"].is_null() ? one["status"].get<std::string>() : one["score"].dump());
      if (one["score"].is_null()) continue;
      double sum = one["earned"].is_null() ? 0 : one["earned"].get<double>();
      for (const nlohmann::json& adjustment : one["adjustments"]) sum += adjustment["points"].get<double>();
      CHECK(sum == doctest::Approx(one["score"].get<double>()));
    }
    return line;
  }
  std::map<std::string, std::string> returned() const { return unpacked(read("out/feedback.zip")); }

  static std::map<std::string, std::string> unpacked(const std::string& archive) {
    std::map<std::string, std::string> files;
    visit_archive_bytes(archive,
                        [&](const Entry& entry) { files[entry.name] = entry.read(mebibyte).value_or(""); });
    return files;
  }
};

}  // namespace arena::test

#pragma once

#include <algorithm>
#include <arena/fields.hpp>
#include <arena/random.hpp>
#include <unordered_map>

#include "referee/game.hpp"

namespace arena {

// Counts a setup's games once if they were all alike, move for move, and each of them otherwise.
class EvidenceCounter {
 public:
  // A hash of a game's moves and result.
  static std::uint64_t course_of(const GameRecord& record) {
    std::uint64_t course = mixed(0, encode(record.scores));
    for (const std::optional<Fault>& fault : record.faults) course = 2 * course + (fault ? 1 : 0);
    for (const Turn& turn : record.turns) course = mixed(course, turn.answer);
    return course;
  }

  static std::uint64_t hash_of(const Setup& setup) { return mixed(0, setup); }

  void add(const Setup& setup, const GameRecord& record) {
    const std::uint64_t course = course_of(record);
    Repeats& repeats = by_setup_.try_emplace(hash_of(setup), Repeats{course}).first->second;
    repeats.varied = repeats.varied || course != repeats.first_course;
    ++repeats.games;
  }

  std::int64_t total() const {
    std::int64_t games = 0;
    for (const auto& [setup, repeats] : by_setup_) games += repeats.varied ? repeats.games : 1;
    return games;
  }

  bool has_variation() const {
    return std::ranges::any_of(by_setup_, [](const auto& setup) { return setup.second.varied; });
  }

 private:
  struct Repeats {
    std::uint64_t first_course = 0;
    std::int64_t games = 0;
    bool varied = false;
  };

  static std::uint64_t mixed(std::uint64_t hash, const Message& message) {
    for (const int number : message.numbers) hash = Random(hash + static_cast<unsigned>(number))();
    for (const std::string& text : message.texts) hash = Random(hash + std::hash<std::string>()(text))();
    return hash;
  }

  std::unordered_map<std::uint64_t, Repeats> by_setup_;
};

}  // namespace arena

#include "plugins/tablebase.hpp"

#include <fmt/core.h>

#include "base/text/words.hpp"

namespace arena::plugin {
namespace {

constexpr std::int64_t quick_work = 200'000, work_of_a_small_game = 10'000'000;

int value_by(Search& search, const Position& position) {
  if (search.forces_win(position, true, Search::to_the_end)) return 1;
  return search.forces_win(position, false, Search::to_the_end) ? -1 : 0;
}

bool has_slow_rules(const GameLibrary& game, const Position& position) {
  using namespace std::chrono_literals;
  // The quickest of a few, as the machine may be busy.
  for (int tries = 0; tries < 5 && !position.is_over; ++tries) {
    const auto began = std::chrono::steady_clock::now();
    game.position_after(position, game.call(game.moves, {position.value}).at(0));
    if (std::chrono::steady_clock::now() - began < 500us) return false;
  }
  return !position.is_over;
}

}  // namespace

std::string Tablebase::why_too_large() {
  return fmt::format("it is too large to solve by trying {} moves", text::grouped(most_work));
}

bool Tablebase::ask(const std::function<void(Search&)>& questions, std::int64_t work) {
  const std::lock_guard lock(mutex_);
  bool is_answered = true;
  search_->allow(std::min(work, limit_));
  try {
    questions(*search_);
  } catch (const Search::OutOfWork&) {
    is_answered = false;
  }
  search_->allow(0);
  return is_answered;
}

// What earlier questions have left may help or hinder, so the last try is without it.
bool Tablebase::settle(const Position& position, const std::function<void(Search&)>& questions) {
  const std::lock_guard lock(mutex_);
  const std::string key = key_of(position.value);
  while (!refused_.contains(key)) {
    const bool is_from_scratch = !search_->knows_anything();
    if (ask(questions, quick_work) || (!is_hopeless(game_, position) && ask(questions))) return true;
    search_.emplace(game_);
    if (is_from_scratch) refused_.insert(key);
  }
  return false;
}

std::optional<int> Tablebase::value(const Position& position) {
  std::optional<int> found;
  settle(position, [&](Search& search) { found = value_by(search, position); });
  return found;
}

std::vector<Message> Tablebase::best_moves(const Position& position) {
  std::vector<Message> best;
  settle(position, [&](Search& search) {
    const int value = value_by(search, position);
    best = value < 0 ? game_.call(game_.moves, {position.value})
                     : search.moves_that(value > 0, position, Search::to_the_end);
  });
  return best;
}

bool Tablebase::is_listable(const Position& opening) {
  const std::lock_guard lock(mutex_);
  const std::string key = key_of(opening.value);
  if (!is_listable_.contains(key)) is_listable_.emplace(key, listing_.has_room_for(opening));
  if (is_listable_[key]) is_small_[key] = true;
  return is_listable_[key];
}

bool Tablebase::is_small(const Position& opening) {
  const std::lock_guard lock(mutex_);
  const std::string key = key_of(opening.value);
  if (const auto known = is_small_.find(key); known != is_small_.end()) return known->second;
  if (large_openings_ >= 3) return false;
  const auto solve = [&](Search& search) { value_by(search, opening); };
  const bool is_small =
      !has_slow_rules(game_, opening) &&
      (few_.has_room_for(opening) || (!is_vast(game_, opening) && ask(solve, work_of_a_small_game)));
  large_openings_ += is_small ? 0 : 1;
  return is_small_[key] = is_small;
}

}  // namespace arena::plugin

#include "plugins/tablebase.hpp"

#include <fmt/core.h>

#include "base/text/words.hpp"

namespace arena::plugin {
namespace {

constexpr std::int64_t quick_work = 200'000;
constexpr int most_large_openings = 3;

int value_by(Search& search, const Position& position) {
  if (search.forces_win(position, true, Search::to_the_end)) return 1;
  return search.forces_win(position, false, Search::to_the_end) ? -1 : 0;
}

}  // namespace

std::string Tablebase::why_too_large() {
  return fmt::format("it is too large to solve by trying {} moves", text::grouped(most_work));
}

bool Tablebase::ask(const std::function<void(Search&)>& questions, std::int64_t work) {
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

bool Tablebase::Verdicts::on(const Position& opening, bool may_guess) {
  const std::string key = key_of(opening.value);
  if (const auto found = known.find(key); found != known.end()) return found->second;
  if (may_guess && large_openings >= most_large_openings) return false;
  const bool has_room = listing.has_room_for(opening);
  large_openings += has_room ? 0 : 1;
  return known[key] = has_room;
}

bool Tablebase::is_listable(const Position& opening, bool may_guess) {
  const std::lock_guard lock(mutex_);
  return listable_.on(opening, may_guess);
}

bool Tablebase::is_small(const Position& opening) {
  const std::lock_guard lock(mutex_);
  const auto listed = listable_.known.find(key_of(opening.value));
  if (listed != listable_.known.end()) return listed->second;
  if (!is_slow_) is_slow_ = has_slow_rules(game_, opening);
  return !*is_slow_ && (game_.slowness() == 1 ? listable_ : few_).on(opening, true);
}

}  // namespace arena::plugin

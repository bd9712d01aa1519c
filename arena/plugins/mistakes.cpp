// Marks the mistakes in a game of turns: exactly where it can, and elsewhere within a few moves.
#include <fmt/core.h>

#include <span>

#include "base/text/words.hpp"
#include "plugins/game.hpp"
#include "plugins/rules.hpp"

namespace arena::plugin {
namespace {

using namespace std::chrono_literals;

class Review {
 public:
  Review(const PluginGame& game, const Setup& setup, std::vector<Step>& steps) : game_(game), setup_(setup) {
    for (Step& step : steps) {
      if (step.exchange) moves_.push_back(&step);
    }
  }

  void judge_exactly(Search& search) {
    for (Step* move : from_the_last()) move->mistake = judge(search, *move, Search::to_the_end);
  }

  // Only slow rules have a clock, so that all others get the same answer on every machine.
  Sight judge_within(std::int64_t work, bool is_slow) {
    const Duration time = std::min<Duration>(3s, 300ms + 20us * work);
    const auto began = std::chrono::steady_clock::now();
    const auto after = [&](Duration part) { return is_slow ? std::optional(began + part) : std::nullopt; };
    Search search(game_.library());
    Sight sight{0};
    try {
      search.allow(INT64_MAX, after(time));
      for (Step* move : moves_) move->mistake = judge(search, *move, 2);
      sight.moves = 2;

      search.allow(work / 2, after(time * 2 / 3));
      const std::size_t unsolved = judge_endgame(search);
      if (unsolved == 0 && !moves_.empty()) return {};
      if (moves_.size() - unsolved >= 4) sight.exact_from = moves_[unsolved]->move;

      search.allow(work / 2, after(time));
      for (int ahead = 4; ahead <= 20 && search.work_left() > work / 3; ahead += 2) {
        std::vector<std::string> found;
        for (Step* move : std::span(moves_).first(unsolved))
          found.push_back(judge_afresh(search, *move, ahead));
        for (std::size_t place = 0; place < unsolved; ++place) moves_[place]->mistake = found[place];
        sight.moves = ahead;
      }
    } catch (const Search::OutOfWork&) {
      // What the last whole look has found stands.
    }
    return sight;
  }

 private:
  struct Played {
    Position before, after;
    bool keeps_the_turn = after.has_the_mover_of(before);
  };

  std::vector<Step*> from_the_last() const { return {moves_.rbegin(), moves_.rend()}; }

  Played played_in(const Step& step) const {
    const auto& [call, move] = step.exchange.value();
    Position before = game_.library().position_of(call.arguments);
    Position after = game_.library().position_after(before, move);
    return {std::move(before), std::move(after)};
  }

  // From the last move back. Gives how many are left.
  std::size_t judge_endgame(Search& search) {
    std::vector<std::string> found;
    try {
      for (const Step* move : from_the_last()) found.push_back(judge(search, *move, Search::to_the_end));
    } catch (const Search::OutOfWork&) {
      // The endgame begins after this move.
    }
    const bool is_whole = found.size() == moves_.size();
    for (auto move = moves_.rbegin(); const std::string& mistake : found) {
      Step& step = **move++;
      if (is_whole || !mistake.empty() || !missed_at_once_.contains(&step)) step.mistake = mistake;
    }
    return moves_.size() - found.size();
  }

  // A win that was there for the taking stays marked, even if a longer one is left.
  std::string judge_afresh(Search& search, const Step& step, int ahead) {
    return missed_at_once_.contains(&step) ? step.mistake : judge(search, step, ahead);
  }

  std::string judge(Search& search, const Step& step, int ahead) {
    const Played played = played_in(step);
    const auto& [before, after, keeps_the_turn] = played;
    const bool is_exact = ahead == Search::to_the_end;
    const int left = is_exact ? ahead : ahead - 1;
    if (search.forces_win(after, keeps_the_turn, left)) return {};
    const auto playing = [&](bool win, int moves) {
      const std::vector<Message> better = search.moves_that(win, played.before, moves);
      const std::string call = game_.describe_call(setup_, step.exchange.value().first);
      return fmt::format("{} {}{}", step.board.empty() ? "In " + call + ", playing" : "Playing",
                         better.size() > 1 ? "any of " : "", game_.move_texts(played.before.value, better));
    };
    const auto soonest = [&](const Position& position, bool is_for_mover) {
      int moves = 0;
      while (!search.forces_win(position, is_for_mover, moves)) ++moves;
      return moves;
    };

    if (search.forces_win(before, true, ahead)) {
      if (is_exact) return fmt::format("That gave away a won position. {} wins.", playing(true, ahead));
      const int moves = soonest(before, true);
      if (moves == 1) missed_at_once_.insert(&step);
      return fmt::format("That missed a {}. {} wins {}.", moves == 1 ? "win" : "quick win",
                         playing(true, moves), in_time(moves));
    }
    if (!search.forces_win(after, !keeps_the_turn, left) || search.forces_win(before, false, ahead))
      return {};
    if (is_exact)
      return fmt::format("That gave away a tied position. {} holds the tie.", playing(false, ahead));
    return fmt::format("That let the opponent win {}. {} avoids that.",
                       in_time(soonest(after, !keeps_the_turn)), playing(false, ahead));
  }

  static std::string in_time(int moves) {
    return moves <= 1 ? "at once" : "within " + text::counted(moves, "move");
  }

  const PluginGame& game_;
  const Setup& setup_;
  std::vector<Step*> moves_;
  std::unordered_set<const Step*> missed_at_once_;
};

}  // namespace

Sight PluginGame::mark_mistakes(const Setup& setup, std::vector<Step>& steps, std::int64_t work) const {
  if (!is_of_turns()) return {0};
  Review review(*this, setup, steps);
  const Position opening = library_->position_of(Start::of(setup).opening);
  if (tablebase_.is_small(opening) &&
      tablebase_.settle(opening, std::bind_front(&Review::judge_exactly, &review)))
    return {};
  return review.judge_within(work / library_->slowness(), has_slow_rules(*library_, opening));
}

}  // namespace arena::plugin

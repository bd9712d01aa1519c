#include "exploration/explorer.hpp"

#include <algorithm>
#include <utility>

#include "base/system/errors.hpp"

namespace arena {
namespace {

// However slow a bot is, it plays so many games of a sample, and so many calls of a game.
constexpr int least_sampled_games = 2;
constexpr std::size_t least_calls = 50;
constexpr int many_faults = 20;
constexpr std::size_t positions_kept = 100'000;  // from one trial to the next

bool shows_every_flaw(const Exploration& found) {
  return std::ranges::all_of(found.examples, [](const auto& example) { return example.has_value(); });
}

}  // namespace

// The games of one trial.
class Explorer::Run {
 public:
  Run(Explorer& explorer, const Trial& trial, const Horizon& horizon)
      : explorer_(explorer),
        bot_(explorer.bot_),
        graph_(explorer.graph_),
        trial_(trial),
        start_(graph_.node_of(explorer.turns_.start(trial.setup))),
        opponent_(explorer.turns_.game(), graph_, start_, trial, horizon) {}

  Exploration play() {
    if (trial_.coverage != Coverage::sample) search();
    if (trial_.coverage == Coverage::sample || found_.was_cut_short || found_.met_other_answers) sample();
    // A bot that faults before it can be handed a win has converted none.
    if (fault_in_a_tie_ && (!has_held_a_win_ || timed_out_) && !found_.showing(Flaw::lost_win))
      example_of(Flaw::lost_win) = std::move(fault_in_a_tie_);
    return std::move(found_);
  }

 private:
  void search() {
    for (play_line(); opponent_.take_next_line(); play_line()) {
      if (found_.met_other_answers && trial_.sampled_games > 0) return;
      found_.was_left_off = is_settled();
      if (found_.was_left_off) return;
      found_.was_cut_short =
          found_.moves >= trial_.most_moves || (found_.games >= trial_.least_games && bot_.must_skip());
      if (found_.was_cut_short) return;
    }
  }

  void sample() {
    opponent_.turn_to_sampling();
    for (int game = 0; game < trial_.sampled_games && !is_settled(); ++game) {
      if (game >= least_sampled_games && bot_.must_skip()) return;
      play_line();
    }
  }

  // Waiting out every line of a bot that hangs or crashes would teach nothing more. Further games only look
  // for a shorter example, and it is the first failing trial's that is shown.
  bool is_settled() const {
    return timed_out_ || (shows_every_flaw(found_) && (faults_ >= many_faults || explorer_.has_examples_));
  }

  void play_line() {
    GameRecord record = play_game();
    // A fault counts for more in a won position than in a lost one, so one of unknown place is sought again.
    if (record.faults[0] && record.faults[0]->may_be_later) {
      explorer_.has_foresight_ = false;
      if (GameRecord again = play_game(); again.faults[0]) record = std::move(again);
    }
    const bool kept_to_line = opponent_.finish_line();
    ++found_.games;
    found_.moves += std::ssize(record.turns);
    judge(record);
    found_.met_other_answers = found_.met_other_answers || (!kept_to_line && !timed_out_);
  }

  GameRecord play_game() {
    opponent_.begin_line();
    try {
      return bot_.play(trial_.setup, trial_.seed, opponent_, [this](const Call& call, Forecast& forecast) {
        if (trial_.may_be_given_up && call.number > least_calls && bot_.must_skip()) opponent_.resign();
        if (explorer_.has_foresight_) opponent_.foresee(call, forecast);
      });
    } catch (const UnforeseenCall&) {
      fail_as_unrepeatable();
    }
  }

  [[noreturn]] void fail_as_unrepeatable() const {
    throw GameError(explorer_.turns_.game().name(), "went on differently after the same moves");
  }

  // A fault counts as a move that loses.
  void judge(const GameRecord& record) {
    const std::optional<Fault>& fault = record.faults[0];
    PositionGraph::Node* now = &start_;
    int held = graph_.value(*now);
    std::size_t turn = 0;
    for (; turn < record.turns.size(); ++turn) {
      PositionGraph::Edge* edge = graph_.edge_of(*now, record.turns[turn].answer);
      if (edge == nullptr && !fault) fail_as_unrepeatable();
      if (edge == nullptr) break;
      if (now->mover == 0) {
        now->last_answer = edge;
        found_.chances = {true, found_.gave_chance(Flaw::lost_win) || held > 0,
                          found_.gave_chance(Flaw::lost_tie) || held >= 0};
      }
      now = &graph_.after(*now, *edge);
      const int before = std::exchange(held, graph_.value(*now));
      note_fall(before, held, turn, record);
    }
    if (!fault) return;
    ++faults_;
    timed_out_ = timed_out_ || fault->kind == FaultKind::timeout;
    note(Flaw::fault, turn, record);
    note_fall(held, -1, turn, record);
    if (held == 0 && !fault_in_a_tie_) fault_in_a_tie_ = {turn, record};
  }

  void note_fall(int before, int after, std::size_t turn, const GameRecord& record) {
    has_held_a_win_ = has_held_a_win_ || before > 0;
    if (before > 0 && after <= 0) note(Flaw::lost_win, turn, record);
    if (before >= 0 && after < 0) note(Flaw::lost_tie, turn, record);
  }

  void note(Flaw flaw, std::size_t turn, const GameRecord& record) {
    std::optional<Exploration::Example>& known = example_of(flaw);
    if (!known || turn < known->turn) known = {turn, record};
  }

  std::optional<Exploration::Example>& example_of(Flaw flaw) {
    return found_.examples.at(static_cast<std::size_t>(flaw));
  }

  Explorer& explorer_;
  BotUnderTest& bot_;
  PositionGraph& graph_;
  const Trial& trial_;
  PositionGraph::Node& start_;
  ExploringOpponent opponent_;
  Exploration found_;
  int faults_ = 0;
  bool timed_out_ = false, has_held_a_win_ = false;
  std::optional<Exploration::Example> fault_in_a_tie_;
};

Exploration Explorer::explore(const Trial& trial, const Horizon& horizon) {
  if (graph_.size() > positions_kept) graph_.clear();
  Exploration found = Run(*this, trial, horizon).play();
  has_examples_ = has_examples_ || shows_every_flaw(found);
  return found;
}

}  // namespace arena

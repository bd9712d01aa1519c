#include "exploration/opponent.hpp"

#include <algorithm>

namespace arena {
namespace {

constexpr std::size_t calls_foreseen = 32;
const Message no_guess;

}  // namespace

ExploringOpponent::ExploringOpponent(const Game& game, PositionGraph& graph, Node& start, const Trial& trial,
                                     const Horizon& horizon)
    : game_(game),
      graph_(graph),
      trial_(trial),
      horizon_(horizon),
      coverage_(trial.coverage),
      chance_(trial.seed) {
  if (trial.first_answer) {
    const Edge* first = graph.edge_of(start, *trial.first_answer);
    branches_.push_back({0, &start, static_cast<std::size_t>(first - start.edges.data())});
    trunk_ = 1;
  }
  take_line(trunk_);
}

void ExploringOpponent::take_line(std::size_t branch) {
  line_.clear();
  for (; branch != 0; branch = branches_[branch].parent) line_.push_back(branch);
  std::ranges::reverse(line_);
}

bool ExploringOpponent::take_next_line() {
  const bool is_deep = trial_.order == Order::depth_first;
  while (!open_.empty()) {
    const std::size_t next = is_deep ? open_.back() : open_.front();
    is_deep ? open_.pop_back() : open_.pop_front();
    Branch& branch = branches_[next];
    if (!branch.has_claimed && !is_new(destination(branch))) continue;
    claim(branch);
    take_line(next);
    return true;
  }
  return false;
}

void ExploringOpponent::turn_to_sampling() {
  coverage_ = Coverage::sample;
  take_line(trunk_);
}

void ExploringOpponent::begin_line() {
  take_back_from(0);
  turns_played_ = 0;
  resigns_ = false;
}

bool ExploringOpponent::finish_line() {
  take_back_from(turns_played_);
  for (std::size_t turn = line_.size(); turn < turns_played_ && !draws_.empty(); ++turn) draws_.pop_front();
  const auto began_at = [&](std::size_t branch, const Decision& made) {
    return branches_[branch].from == made.at;
  };
  const bool was_kept = std::ranges::mismatch(line_, decisions_, began_at).in1 == line_.end();
  decisions_.clear();
  return was_kept;
}

void ExploringOpponent::resign() {
  take_back_from(turns_played_);
  resigns_ = true;
}

void ExploringOpponent::foresee(const Call& call, Forecast& forecast) {
  take_back_from(turns_played_);
  for (Node* now = &graph_.node_of({0, call}); !now->is_over;) {
    Edge* edge = now->mover == 0 ? guess(*now) : decide(*now).edge;
    if (now->mover == 0) {
      forecast.exchanges.push_back({&now->call, edge != nullptr ? edge->move : &no_guess});
      if (edge == nullptr || forecast.exchanges.size() == calls_foreseen) return;
    }
    if (edge == nullptr) break;
    now = &graph_.after(*now, *edge);
  }
  forecast.ends_game = true;
}

// What the bot answered on this line, or else when it last had this position.
PositionGraph::Edge* ExploringOpponent::guess(Node& now) const {
  if (decisions_.size() >= line_.size()) return now.last_answer;
  const Node* expected = branches_[line_[decisions_.size()]].from;
  if (now.last_answer != nullptr && now.last_answer->next == expected) return now.last_answer;
  const auto earlier = std::ranges::find(now.edges, expected, &Edge::next);
  return earlier != now.edges.end() ? &*earlier : now.last_answer;
}

std::optional<Fault> ExploringOpponent::call(const Call& call, Message& answer) {
  const Node* foreseen = turns_played_ < decisions_.size() ? decisions_[turns_played_].at : nullptr;
  if (foreseen == nullptr || !asks_the_same(foreseen->call, call)) {
    take_back_from(turns_played_);
    decide(graph_.node_of({1, call}));
  }
  const Edge* edge = decisions_[turns_played_++].edge;
  if (edge == nullptr) return Fault{FaultKind::exit, "gave up."};
  answer = *edge->move;
  return std::nullopt;
}

const ExploringOpponent::Decision& ExploringOpponent::decide(Node& now) {
  const std::size_t turn = decisions_.size();
  const std::size_t parent = turn == 0 ? 0 : decisions_.back().branch;
  Decision made{.at = &now, .branches_before = branches_.size()};
  if (resigns_ || (horizon_ && horizon_(now.call))) return decisions_.emplace_back(made);
  if (turn >= line_.size() && coverage_ == Coverage::sample) {
    made.edge = &random_edge(now);
  } else if (turn >= line_.size() && coverage_ == Coverage::best_line) {
    made.edge = graph_.edge_of(now, game_.good_answer(trial_.setup, now.call));
  } else {
    const std::span<Edge> edges = graph_.edges(now);
    made.branch = turn < line_.size() ? line_[turn] : branch_out(parent, now);
    // A bot that has left the line may have left fewer moves.
    made.edge = &edges[branches_[made.branch].move % edges.size()];
  }
  return decisions_.emplace_back(made);
}

void ExploringOpponent::take_back_from(std::size_t turn) {
  if (turn >= decisions_.size()) return;
  const std::size_t kept = decisions_[turn].branches_before;
  decisions_.resize(turn);
  while (!open_.empty() && open_.back() >= kept) open_.pop_back();
  for (; branches_.size() > kept; branches_.pop_back()) {
    if (branches_.back().has_claimed) claimed_.erase(&destination(branches_.back()));
  }
}

// Gives the first move that leads somewhere new, or else the last, and keeps the other new ones for later.
std::size_t ExploringOpponent::branch_out(std::size_t parent, Node& now) {
  const std::size_t taken = branches_.size();
  for (std::size_t move = 0; move < now.edges.size(); ++move) {
    if (!is_new(graph_.after(now, now.edges[move]))) continue;
    const bool waits = branches_.size() > taken;
    if (waits) open_.push_back(branches_.size());
    branches_.push_back({parent, &now, move});
    // Depth first, another line may well get there before this one's turn.
    if (!waits || trial_.order == Order::breadth_first) claim(branches_.back());
  }
  if (branches_.size() == taken) branches_.push_back({parent, &now, now.edges.size() - 1});
  return taken;
}

void ExploringOpponent::claim(Branch& branch) {
  if (coverage_ != Coverage::every_position) return;
  claimed_.insert(&destination(branch));
  branch.has_claimed = true;
}

// If possible, a move that does not end the game.
PositionGraph::Edge& ExploringOpponent::random_edge(Node& now) {
  const std::size_t draw = decisions_.size() - line_.size();
  while (draws_.size() <= draw) draws_.push_back(chance_());
  const std::span<Edge> edges = graph_.edges(now);
  const auto goes_on = [&](Edge& edge) { return !graph_.after(now, edge).is_over; };
  const auto count = static_cast<std::uint64_t>(std::ranges::count_if(edges, goes_on));
  if (count == 0) return edges.front();
  std::uint64_t to_pass = draws_[draw] % count;
  return *std::ranges::find_if(edges, [&](Edge& edge) { return goes_on(edge) && to_pass-- == 0; });
}

}  // namespace arena

#include "plugins/search.hpp"

#include <algorithm>
#include <arena/random.hpp>

namespace arena::plugin {
namespace {

constexpr std::size_t largest_table = 1 << 24;  // of 16 bytes each
constexpr std::size_t most_stack_bytes = 400'000'000;

}  // namespace

struct Search::Choice {
  Message move;
  std::int64_t* merit;
};

struct Search::Question {
  Position position;
  bool is_for_mover = false;
  int moves = 0;
  Key key = position.is_over || moves == 0 ? Key() : hash_of(position.value);
};

// A position whose moves are being tried, from the last.
struct Search::Frame {
  Question question;
  std::vector<Choice> untried;
  std::size_t stack_bytes = 0;
};

void fail_as_endless(const GameLibrary& game, const Message& repeated_position) {
  game.fail("may never end: the position " + game.position_type.written_out(repeated_position) +
            " can come round again. Count the moves in the position, and end the game at some number");
}

void Search::allow(std::int64_t work, std::optional<std::chrono::steady_clock::time_point> deadline) {
  work_left_ = work;
  deadline_ = deadline;
  progress_.reset();
  if (!deadline && work > 0) progress_.emplace("Solving, at most", work);
}

// With 96 bits, no two of the positions that fit the table will share one.
Search::Key Search::hash_of(const Message& value) {
  std::uint64_t low = value.numbers.size();
  std::uint64_t high = 1;
  const auto add = [&](std::uint64_t part) {
    low = Random(low ^ part)();
    high = (high + part) * 0x9FB21C651E98DF25 + (high >> 29);
  };
  for (const int number : value.numbers) add(static_cast<unsigned>(number));
  for (const std::string& text : value.texts) {
    add(text.size());
    for (std::size_t place = 0; place < text.size(); place += sizeof(std::uint64_t)) {
      std::uint64_t part = 0;
      text.copy(reinterpret_cast<char*>(&part), sizeof part, place);
      add(part);
    }
  }
  return {low | 1, static_cast<std::uint32_t>(Random(high)())};
}

// Its own, or the free one that it would take.
Search::Entry& Search::slot_for(Key key) {
  for (std::size_t place = key.low >> 1;; ++place) {
    Entry& entry = table_[place & (table_.size() - 1)];
    if (entry.low == 0 || (entry.low == key.low && entry.high == key.high)) return entry;
  }
}

std::optional<bool> Search::known(const Question& question) {
  const auto& [position, is_for_mover, moves, key] = question;
  if (position.is_over) return position.outcome == (is_for_mover ? 1 : -1);
  if (moves == 0) return false;
  const Entry& entry = slot_for(key);
  const std::size_t side = is_for_mover ? 1 : 0;
  if (entry.won_within[side] > 0 && entry.won_within[side] <= moves) return true;
  if (entry.not_won_within[side] >= moves || entry.won_within[1 - side] > 0) return false;
  return std::nullopt;
}

bool Search::note(const Question& question, bool is_won) {
  if (known_ >= table_.size() / 4 * 3) {
    if (table_.size() == largest_table) throw OutOfWork();
    for (const Entry& entry : std::exchange(table_, std::vector<Entry>(2 * table_.size()))) {
      if (entry.low != 0) slot_for({entry.low, entry.high}) = entry;
    }
  }
  Entry& entry = slot_for(question.key);
  if (entry.low == 0) entry = {question.key.low, question.key.high}, ++known_;
  (is_won ? entry.won_within : entry.not_won_within)[question.is_for_mover ? 1 : 0] =
      static_cast<std::uint8_t>(question.moves);
  return is_won;
}

Search::Question Search::after(const Question& question, const Message& move) {
  if (--work_left_ < 0 || (deadline_ && std::chrono::steady_clock::now() > *deadline_)) throw OutOfWork();
  if (progress_) progress_->advance();
  Position next = game_.position_after(question.position, move);
  const bool is_for_mover = next.has_the_mover_of(question.position) == question.is_for_mover;
  return {std::move(next), is_for_mover, question.moves - (question.moves == to_the_end ? 0 : 1)};
}

// The answer, unless that must wait for deeper searches. A look at every move is cheap, and often settles it.
std::optional<bool> Search::enter(Question question, std::vector<Frame>& stack) {
  if (const std::optional<bool> answer = known(question)) return answer;
  std::vector<Choice> choices;
  for (Message& move : game_.call(game_.moves, {question.position.value})) {
    std::int64_t& merit = merits_[hash_of(move).low + (question.is_for_mover ? 1 : 0)];
    choices.push_back({std::move(move), &merit});
  }
  std::ranges::stable_sort(choices, {}, [](const Choice& choice) { return -*choice.merit; });
  std::vector<Choice> untried;
  for (Choice& choice : choices) {
    const std::optional<bool> answer = known(after(question, choice.move));
    if (answer == question.is_for_mover) return note(question, question.is_for_mover);
    if (!answer) untried.push_back(std::move(choice));
  }
  if (untried.empty()) return note(question, !question.is_for_mover);

  std::ranges::reverse(untried);
  if (!on_the_way_.insert(question.key.low).second) fail_as_endless(game_, question.position.value);
  const std::size_t bytes = (stack.empty() ? 0 : stack.back().stack_bytes) + 2 * sizeof(Frame) +
                            bytes_of(question.position.value) + untried.size() * (sizeof(Choice) + 32);
  if (bytes > most_stack_bytes) throw OutOfWork();
  stack.push_back({std::move(question), std::move(untried), bytes});
  return std::nullopt;
}

// On a stack of its own, as a game may be very long.
bool Search::forces_win(const Position& position, bool is_for_mover, int moves) {
  std::vector<Frame> stack;
  on_the_way_ = {};
  std::optional<bool> answer = enter({position, is_for_mover, moves}, stack);
  while (!stack.empty()) {
    auto& [question, untried, bytes] = stack.back();
    const bool is_settled = answer == question.is_for_mover;
    if (answer) {
      *untried.back().merit += is_settled ? 1 : -1;
      untried.pop_back();
    }
    if (is_settled || untried.empty()) {
      answer = note(question, is_settled == question.is_for_mover);
      on_the_way_.erase(question.key.low);
      stack.pop_back();
    } else {
      answer = enter(after(question, untried.back().move), stack);
    }
  }
  return answer.value_or(false);
}

std::vector<Message> Search::moves_that(bool win, const Position& position, int moves) {
  std::vector<Message> found = game_.call(game_.moves, {position.value});
  std::erase_if(found, [&](const Message& move) {
    const Question next = after({position, win, moves}, move);
    return forces_win(next.position, next.is_for_mover, next.moves) != win;
  });
  return found;
}

}  // namespace arena::plugin

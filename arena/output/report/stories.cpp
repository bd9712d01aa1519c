#include "output/report/stories.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/system/interrupt.hpp"
#include "output/report/budgets.hpp"
#include "referee/story.hpp"

namespace arena::page {
namespace {

constexpr std::size_t sentence_bytes = 600;
constexpr std::size_t output_bytes_per_step = 500;
constexpr std::size_t output_bytes_per_game = 8000;

std::string printed_during(const StoredGame& game, const Step& step) {
  std::string printed;
  for (const OutputPiece& piece : game.output[*step.side]) {
    if (piece.call == static_cast<std::int64_t>(step.call)) printed += piece.text;
  }
  return printed;
}

std::string answer_fields(const Message& answer) {
  std::vector<std::string> texts;
  texts.reserve(answer.texts.size());
  for (const std::string& item : answer.texts) texts.push_back(json_text(item, sentence_bytes));
  return (answer.numbers.empty() ? "" : R"(,"numbers":)" + json_list(answer.numbers)) +
         (texts.empty() ? "" : R"(,"texts":)" + json_list(texts));
}

}  // namespace

Stories::Stories(const Source& source, const Sides& sides)
    : source_(source),
      sides_(sides),
      stored_moves_(source.database.prepare(
          "SELECT length(moves), setup || substr(moves, 1, ?2), EXISTS (SELECT 1 FROM faults WHERE game = "
          "?1) "
          "OR EXISTS (SELECT 1 FROM output WHERE game = ?1) FROM games WHERE id = ?1")) {}

std::optional<std::size_t> Stories::add(const Pairing& pairing, std::int64_t index) {
  check_interrupt();
  const std::int64_t id = game_id(source_.tournament, pairing.id, sides_.counterpart(pairing, index));
  if (!stored_moves_.with(id, budget::move_bytes_per_game).next())
    source_.database.fail_as_damaged("a pairing lacks one of its games");
  bytes_read_ += stored_moves_.integer(0);
  if (stored_moves_.integer(0) > budget::move_bytes_per_game) return std::nullopt;

  const bool moves_tell_all = stored_moves_.integer(2) == 0;
  const std::string key = (sides_.are_swapped(pairing) ? '-' : '+') + stored_moves_.text(1);
  if (const auto known = known_.find(key); moves_tell_all && known != known_.end()) return known->second;
  ++games_read_;
  bytes_read_ += std::ssize(key);
  const std::size_t story = write(sides_.shown(load_game(source_.database, source_.tournament, id).value()));
  if (moves_tell_all) known_[key] = story;
  return story;
}

std::size_t Stories::write(const StoredGame& game) {
  const Game& rules = *source_.tournament.game;
  std::array<std::vector<const Message*>, 2> answers;
  for (const Turn& turn : game.record.turns) answers[turn.side].push_back(&turn.answer);

  std::string story =
      fmt::format("\"{},{}",
                  openings_.place_of(fmt::format(R"({{"text":{},"numbers":{}}})",
                                                 setup_sentence(rules, game.setup, sentence_bytes),
                                                 json_list(game.setup.numbers))),
                  static_cast<int>(game.record.result));
  std::size_t output_bytes = 0;
  for (const Step& step : retell(rules, game.setup, game.record)) {
    const bool hide_cause = step.is_fault && source_.anonymous;
    const FaultKind kind =
        step.is_fault ? game.record.faults[*step.side].value_or(Fault()).kind : FaultKind();
    std::string json =
        R"({"text":)" + json_text(hide_cause ? anonymous_cause(kind) : step.text, sentence_bytes);
    if (step.side) json += fmt::format(R"(,"side":{})", *step.side);
    if (!step.mistake.empty()) json += R"(,"mistake":)" + json_text(step.mistake, sentence_bytes);
    if (step.is_fault) json += R"(,"fault":true)";
    // An illegal answer has no step of its own, so whatever is drawn is legal.
    if (step.side && !step.is_fault && step.call < answers[*step.side].size())
      json += answer_fields(*answers[*step.side][step.call]);
    const std::string printed = step.side && !source_.anonymous ? printed_during(game, step) : "";
    if (!printed.empty()) {
      json += R"(,"output":)" +
              json_text(printed, output_bytes < output_bytes_per_game ? output_bytes_per_step : 0);
      output_bytes += std::min(printed.size(), output_bytes_per_step);
    }
    story += fmt::format(",{}", steps_.place_of(json + '}'));
  }
  return stories_.place_of(story + '"');
}

bool Stories::has_read_enough() const {
  return games_read_ >= budget::games_read || bytes_read_ >= budget::move_bytes_read;
}

Rules::Settings Stories::fields() const {
  return {{"openings", openings_.json()}, {"steps", steps_.json()}, {"stories", stories_.json()}};
}

std::string setup_sentence(const Game& game, const Setup& setup, std::size_t most_bytes) {
  return json_text(game.describe_setup(setup, {"\uE000", "\uE001"}), most_bytes);
}

std::string anonymous_cause(FaultKind kind) {
  switch (kind) {
    case FaultKind::illegal_move: return "gave an illegal answer.";
    case FaultKind::timeout: return "ran out of time.";
    case FaultKind::crash: return "crashed.";
    case FaultKind::exception: return "threw an exception.";
    case FaultKind::exit: return "ended its own process.";
    case FaultKind::memory: return "ran out of memory.";
    case FaultKind::forbidden: return "tried something that the sandbox forbids.";
    case FaultKind::load_error: return "could not be loaded.";
    case FaultKind::build_error: return "did not compile.";
  }
  return "faulted.";
}

}  // namespace arena::page

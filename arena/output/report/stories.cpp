#include "output/report/stories.hpp"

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

}  // namespace

std::size_t JsonSet::place_of(Json item) {
  const auto [entry, is_new] = places_.try_emplace(embedded(item), items_.size());
  if (!is_new) return entry->second;
  items_.push_back(std::move(item));
  bytes_ += entry->first.size() + 1;
  return entry->second;
}

std::optional<std::size_t> Stories::add(const Pairing& pairing, std::int64_t index) {
  check_interrupt();
  const std::int64_t id = game_id(source_.tournament, pairing.id, sides_.counterpart(pairing, index));
  const GameSummaries::Moves moves = source_.games.moves(id, budget::move_bytes_per_game);
  bytes_read_ += moves.bytes;
  if (moves.bytes > budget::move_bytes_per_game) return std::nullopt;

  const std::string key = (sides_.are_swapped(pairing) ? '-' : '+') + moves.key;
  if (const auto known = known_.find(key); moves.tell_all && known != known_.end()) return known->second;
  ++games_read_;
  bytes_read_ += std::ssize(key);
  const std::size_t story = write(sides_.shown(load_game(source_.database, source_.tournament, id).value()));
  if (moves.tell_all) known_[key] = story;
  return story;
}

std::size_t Stories::write(const StoredGame& game) {
  const Game& rules = *source_.tournament.game;
  const Json opening{{"text", setup_sentence(rules, game.setup, sentence_bytes)},
                     {"setup", rules.setup_json(game.setup)}};
  std::string story = std::to_string(openings_.place_of(opening)) + ',' +
                      std::to_string(static_cast<int>(game.record.result));
  std::size_t output_bytes = 0;
  for (const Step& step : retell(rules, game.setup, game.record)) {
    Json json = Json::object();
    // Growing would copy the values, and a page has millions of steps.
    json.get_ref<Json::object_t&>().reserve(4);
    const bool hide_cause = step.is_fault && source_.anonymous;
    json["text"] = hide_cause ? anonymous_cause(game.record.faults[*step.side].value_or(Fault()).kind)
                              : excerpt(step.text, sentence_bytes);
    if (step.side) json["side"] = *step.side;
    if (!step.mistake.empty()) json["mistake"] = excerpt(step.mistake, sentence_bytes);
    if (step.is_fault) json["fault"] = true;
    for (const std::string& row : step.board) json["board"].push_back(excerpt(row, sentence_bytes));
    if (step.exchange) json["answer"] = rules.answer_json(step.exchange->first, step.exchange->second);
    const std::string printed = step.side && !source_.anonymous ? printed_during(game, step) : "";
    if (!printed.empty()) {
      json["output"] = excerpt(printed, output_bytes < output_bytes_per_game ? output_bytes_per_step : 0);
      output_bytes += std::min(printed.size(), output_bytes_per_step);
    }
    story += ',' + std::to_string(steps_.place_of(std::move(json)));
  }
  return stories_.place_of(story);
}

bool Stories::has_read_enough() const {
  return games_read_ >= budget::games_read || bytes_read_ >= budget::move_bytes_read;
}

Json Stories::json() const {
  return {{"openings", openings_.json()}, {"steps", steps_.json()}, {"stories", stories_.json()}};
}

std::string setup_sentence(const Game& game, const Setup& setup, std::size_t most_bytes) {
  return excerpt(game.describe_setup(setup, {"\uE000", "\uE001"}), most_bytes);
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

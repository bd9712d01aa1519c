#include "output/report/stories.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/system/interrupt.hpp"
#include "output/report/budgets.hpp"
#include "referee/check.hpp"
#include "referee/story.hpp"
#include "tournament/store/columns.hpp"

namespace arena::page {
namespace {

constexpr std::size_t sentence_bytes = 600;
constexpr std::size_t refused_word_bytes = 60;
constexpr std::size_t output_bytes_per_step = 500;
constexpr std::size_t output_bytes_per_game = 8000;

std::string printed_during(const StoredGame& game, const Step& step) {
  std::string printed;
  for (const OutputPiece& piece : game.output[*step.side]) {
    if (piece.call == static_cast<std::int64_t>(step.call)) printed += piece.text;
  }
  const std::optional<Fault>& fault = game.record.faults[*step.side];
  const bool is_lost =
      step.is_fault && fault && fault->kind != FaultKind::build_error && game.output_was_cut[*step.side];
  return is_lost && !fault->output.empty() ? fault->output : printed;
}

// The texts of a side's answer that was illegal, such as the items of a loadout.
std::vector<std::string> refused_words(const GameRecord& record, Side side, std::size_t call) {
  constexpr std::size_t most = 12;
  for (const Turn& turn : record.turns) {
    if (turn.side != side || call-- > 0) continue;
    const std::span words = std::span(turn.answer.texts).first(std::min(turn.answer.texts.size(), most));
    return {words.begin(), words.end()};
  }
  return {};
}

// Equal for steps that the page would tell alike.
const std::string& key_of(const Step& step, std::string& key) {
  key = step.text;
  key.append(1, '\0').append(1, step.side ? static_cast<char>('0' + *step.side) : '-').append(step.mistake);
  for (const std::string& row : step.board) key.append(1, '\0').append(row);
  if (step.exchange)
    key.append(1, static_cast<char>(step.exchange->first.method))
        .append(columns::write_message(step.exchange->second));
  return key;
}

Json opening_json(const Game& game, const Setup& setup) {
  Json opening{{"text", setup_sentence(game, setup, sentence_bytes)}, {"setup", game.setup_json(setup)}};
  if (const std::optional<Axes> axes = game.axes(setup))
    opening["axes"] = {{"columns", axes->columns}, {"rows", axes->rows}};
  return opening;
}

Json step_json(const Game& game, const GameRecord& record, const Step& step, bool shows_all) {
  Json json{{"text", excerpt(step.text, sentence_bytes)}};
  if (step.side) json["side"] = *step.side;
  if (!step.mistake.empty()) json["mistake"] = excerpt(step.mistake, sentence_bytes);
  for (const std::string& row : step.board) json["board"].push_back(excerpt(row, sentence_bytes));
  if (step.exchange) json["answer"] = game.answer_json(step.exchange->first, step.exchange->second);
  if (!step.is_fault || !step.side) return json;
  json["fault"] = true;
  const Fault fault = record.faults[*step.side].value_or(Fault());
  if (!shows_all) {
    json["text"] = anonymous_cause(fault.kind);
    return json;
  }
  if (!fault.trace.empty())
    json["line"] = excerpt(fault.place() + ": " + fault.trace[0].code, sentence_bytes);
  for (const std::string& word : refused_words(record, *step.side, step.call))
    json["refused"].push_back(excerpt(word, refused_word_bytes));
  return json;
}

}  // namespace

Json lone_game_json(const Game& game, const Rules& rules, const Setup& setup, const GameRecord& record) {
  const Story story = retell(game, setup, record, effort::for_feedback);
  Json steps = Json::array();
  for (const Step& step : story.steps) {
    Json& json = steps.emplace_back(step_json(game, record, step, step.side == Side{0}));
    if (step.is_fault && step.side == Side{0} && !record.faults[0]->output.empty())
      json["output"] = ending(record.faults[0]->output, output_bytes_per_game);
  }
  return {{"game", excerpt(game.name(), 200)},
          {"rules", short_rules(rules)},
          {"rankBy", rank_by_names[static_cast<std::size_t>(game.traits().rank_by)]},
          {"names", feedback_names(0, record.sides())},
          {"opening", opening_json(game, setup)},
          {"steps", std::move(steps)},
          {"ending", ending_code(record)},
          {"sight", sight_in_words(game, story.sight)}};
}

Json short_rules(const Rules& rules) {
  const Json all = rules.settings();
  Json kept = Json::object();
  for (const auto& rule : all.items()) {
    if (text::json_line(rule.value()).size() <= 32 * kibibyte) kept[rule.key()] = rule.value();
  }
  return kept;
}

std::size_t JsonSet::place_of(Json item) {
  const auto [entry, is_new] = places_.try_emplace(embedded(item), items_.size());
  if (!is_new) return entry->second;
  items_.push_back(std::move(item));
  bytes_ += entry->first.size() + 1;
  return entry->second;
}

Stories::Stories(const Source& source, const Sides& sides, const GameBudget& budget)
    : source_(source),
      sides_(sides),
      budget_(budget),
      token_bytes_by_entrant_(source.tournament.entrants.size()),
      work_(effort::for_each_of(source.results.games)),
      progress_("Reading the games, at most", std::min(budget.games_read, source.results.games)) {
  const auto bots = std::ranges::count(source.tournament.entrants, false, &Entrant::is_plan);
  if (!source.reader) budget_.token_bytes /= static_cast<std::size_t>(std::max<std::ptrdiff_t>(bots, 1));
}

bool Stories::wants_token(std::size_t entrant) const {
  return token_bytes_by_entrant_[entrant] < budget_.token_bytes && source_.shows_all_of(entrant) &&
         !source_.tournament.entrants[entrant].is_plan();
}

std::optional<ToldGame> Stories::add(const Pairing& pairing, std::int64_t index) {
  check_interrupt();
  const std::int64_t id = game_id(source_.tournament, pairing.id, sides_.counterpart(pairing, index));
  const GameSummaries::Moves moves = source_.games.moves(id, budget::move_bytes_per_game);
  bytes_read_ += moves.bytes;
  if (moves.bytes > budget::move_bytes_per_game) return std::nullopt;

  const std::string key = (sides_.are_swapped(pairing) ? '-' : '+') + moves.key;
  const auto known = moves.tell_all ? known_.find(key) : known_.end();
  if (known != known_.end() &&
      std::ranges::none_of(pairing.entrants, std::bind_front(&Stories::wants_token, this)))
    return ToldGame{known->second};
  ++games_read_;
  progress_.advance();
  bytes_read_ += std::ssize(key);
  StoredGame stored = source_.loader.load(id).value();
  ToldGame told;
  for (Side side = 0; side < pairing.entrants.size(); ++side) {
    if (!wants_token(pairing.entrants[side])) continue;
    std::string token = to_token(sides_.shown_case(stored, side));
    token_bytes_by_entrant_[pairing.entrants[side]] += token.size() + 16;
    if (token.size() > budget::longest_token) continue;
    token_bytes_ += token.size() + 16;
    told.tokens.resize(pairing.entrants.size());
    told.tokens[sides_.are_swapped(pairing) ? other(side) : side] = std::move(token);
  }
  told.story = known != known_.end() ? known->second : write(sides_.shown(std::move(stored)));
  if (moves.tell_all) known_[key] = told.story;
  return told;
}

std::size_t Stories::write_opening(const StoredGame& game) {
  const auto [known, is_new] = known_openings_.try_emplace(columns::write_message(game.setup));
  if (is_new) known->second = openings_.place_of(opening_json(*source_.tournament.game, game.setup));
  return known->second;
}

std::size_t Stories::write(const StoredGame& game) {
  std::string steps;
  std::string key;
  std::size_t output_bytes = 0;
  std::vector<bool> is_cut = game.output_was_cut;
  const auto place_of = [&](const Step& step, bool shows_all) {
    const std::string printed = shows_all ? printed_during(game, step) : "";
    const auto told = [&] { return step_json(*source_.tournament.game, game.record, step, shows_all); };
    if (printed.empty() && !step.is_fault) {
      const auto [known, is_new] = known_steps_.try_emplace(key_of(step, key));
      if (is_new) known->second = steps_.place_of(told());
      return known->second;
    }
    Json json = told();
    const std::size_t room =
        step.is_fault || output_bytes < output_bytes_per_game ? output_bytes_per_step : 0;
    // What a bot printed last tells most about its fault.
    if (!printed.empty()) json["output"] = step.is_fault ? ending(printed, room) : excerpt(printed, room);
    if (step.side && printed.size() > room) is_cut[*step.side] = true;
    output_bytes += std::min(printed.size(), room);
    return steps_.place_of(std::move(json));
  };
  const Story story = retell(*source_.tournament.game, game.setup, game.record, work_);
  sight_.narrow_to(story.sight);
  for (const Step& step : story.steps) {
    const bool shows_all = step.side && source_.shows_all_of(game.pairing.entrants[*step.side]);
    steps += ',' + std::to_string(place_of(step, shows_all));
    // The time is the story's, so that games still share the step.
    if (shows_all && step.time >= notable_time)
      steps += ':' + std::to_string(std::chrono::round<std::chrono::milliseconds>(step.time).count());
  }
  int cut_bits = 0;
  for (Side side = 0; side < is_cut.size(); ++side)
    cut_bits += is_cut[side] && source_.shows_all_of(game.pairing.entrants[side]) ? 1 << side : 0;
  return stories_.place_of(
      fmt::format("{},{},{}{}", write_opening(game), ending_code(game.record), cut_bits, steps));
}

bool Stories::has_read_enough() const {
  return games_read_ >= budget_.games_read || bytes_read_ >= budget::move_bytes_read;
}

Json Stories::json() const {
  return {{"openings", openings_.json()},
          {"steps", steps_.json()},
          {"stories", stories_.json()},
          {"sight", sight_in_words(*source_.tournament.game, sight_)}};
}

std::string ending_code(const GameRecord& record) {
  if (!record.goes_on_after_faults()) return std::to_string(static_cast<int>(record.result()));
  std::string code;
  for (Side side = 0; side < record.sides(); ++side)
    code += fmt::format("{}{};", record.scores[side], record.faults[side] ? "!" : "");
  return code;
}

std::string setup_sentence(const Game& game, const Setup& setup, std::size_t most_bytes) {
  const Names places{"\uE000", "\uE001", "\uE002", "\uE003", "\uE004", "\uE005", "\uE006", "\uE007"};
  return excerpt(game.describe_setup(setup, places), most_bytes);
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

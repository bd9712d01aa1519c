// The checks that follow from a game's rules, and those that its author adds.
#include <fmt/core.h>

#include "base/system/hashing.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "exploration/survey.hpp"
#include "plugins/endgames.hpp"
#include "plugins/game.hpp"
#include "referee/story.hpp"

namespace arena::plugin {
namespace {

constexpr std::int64_t moves_per_test = 2'000'000;

class PluginTurns : public Turns {
 public:
  explicit PluginTurns(const PluginGame& game) : game_(game), library_(game.library()) {}

  const Game& game() const override { return game_; }
  Situation start(const Setup& setup) const override {
    const Start start = Start::of(setup);
    return {start.first, {0, start.opening}, library_.position_of(start.opening).is_over};
  }
  std::vector<Message> moves(const Call& call) const override {
    return library_.call(library_.moves, {call.arguments});
  }
  Situation after(const Situation& now, const Message& move) const override {
    const Position position = library_.position_of(now.call.arguments);
    Position next = library_.position_after(position, move);
    const Side mover = next.has_the_mover_of(position) ? now.mover : other(now.mover);
    return {mover, {0, std::move(next.value)}, next.is_over};
  }
  int value(const Call& call) const override {
    return game_.tablebase().value(library_.position_of(call.arguments)).value();
  }

 private:
  const PluginGame& game_;
  const GameLibrary& library_;
};

// Explores each opening, and passes those on which the bot does not show the flaw.
struct ExploringCheck {
  const PluginGame& game;
  Flaw flaw;
  std::vector<Message> openings;
  bool are_endgames;  // then the bot only moves first
  std::uint64_t seed;

  std::vector<Trial> trials_of(std::int64_t index, std::int64_t moves_played) const {
    const std::int64_t count = std::ssize(openings);
    const Side sides = are_endgames ? 1 : 2;
    std::vector<Trial> trials;
    trials.reserve(sides);
    for (Side first = 0; first < sides; ++first) {
      trials.push_back({.setup = Start{first, 0, openings[static_cast<std::size_t>(index)]}.setup(),
                        .seed = game_seed(seed, index + 1),
                        .order = Order::breadth_first,
                        .least_games = std::max<std::int64_t>(1, least_sample / count),
                        // What small openings leave of their share goes to the later ones.
                        .most_moves = (moves_per_test - moves_played) / (count - index) / 2});
    }
    return trials;
  }

  Finding operator()(BotUnderTest& bot) const {
    const char* noun = are_endgames ? "endgame" : "opening";
    const PluginTurns turns(game);
    Survey survey(turns, bot, flaw);
    const Survey::Account& all = survey.account();
    Finding finding =
        survey.walk({std::ssize(openings), noun,
                     [&](std::int64_t index) { return trials_of(index, all.moves); }, moves_per_test});
    const std::int64_t idle = all.cases_idle;
    if (idle == finding.total) {
      const std::optional<Failure> fault = survey.explain_first_fault();
      return {
          .total = 1,
          .summary = "The bot never had a move of the kind that this test is about.",
          .failure = fault,
          .doubt = fault ? "" : "under its rules, it was never the bot's move in a position that it is about",
          .is_void = !fault};
    }
    finding.coverage = fmt::format("Played {}: {}", text::counted(all.games, "game"),
                                   coverage(all, finding.failure.has_value()));
    if (const std::int64_t left = std::ssize(openings) - finding.total; left > 0)
      finding.coverage += fmt::format(" That left no room for the last {}.", text::counted(left, noun));
    if (finding.failure && idle > 0 && !bot.may_stop_early()) {
      finding.summary +=
          fmt::format(" Of those, {} asked nothing of the bot, and so earned no points.", idle);
      finding.passed -= idle;
      finding.total -= idle;
    }
    return finding;
  }

  std::string coverage(const Effort& all, bool failed) const {
    std::string account = "every position that the bot can be led to";
    if (all.met_other_answers)
      account = "a sample of the positions, as the bot answered a replayed line differently";
    if (all.was_left_off) account = "a sample of the positions, as the bot timed out or kept faulting";
    if (all.was_cut_short)
      account = "a sample of the positions, as there are too many to lead the bot to each";
    account += are_endgames ? ". The whole game has too many positions to try each, so these endgames are a "
                              "sample from random play."
                            : ", moving first and second.";
    return failed ? account + " A test may leave off once it has failed." : account;
  }
};

// Plays against random moves or a check's own opponent, and passes the games with no fault or objection.
struct SamplingCheck {
  const PluginGame& game;
  std::shared_ptr<const Rules> rules;
  std::optional<Message> own_check;  // its place among the author's
  int samples;
  std::uint64_t seed;

  Finding operator()(BotUnderTest& bot) const {
    Finding finding{.total = samples};
    Random random(Digest().add("opponent").add(seed).number());
    FunctionSeat opponent([&](const Call& call) { return opponents_move(call.arguments, random); });
    std::int64_t moves = 0;
    CaseWalk walk(bot, samples, "game");
    while (const auto step = walk.next(finding)) {
      // Each setup in turn, if there are games enough, and otherwise any.
      const std::size_t count = rules->setup_count();
      const std::size_t place =
          count <= static_cast<std::size_t>(samples) ? static_cast<std::size_t>(step->index) : random();
      const Setup setup = rules->with_chance(rules->setup(place % count), step->index);
      const std::uint64_t bot_seed = game_seed(seed, step->index + 1);
      const GameRecord record = bot.play(setup, bot_seed, opponent, {});
      if (const std::optional<Side> rival = record.faulty_rival_of(0))
        game.library().fail("refused its own opponent, which " + record.faults[*rival]->cause);

      const std::string objection = record.faults[0] || !own_check ? "" : first_objection(setup, record);
      if (!record.faults[0] && objection.empty()) {
        finding.passed += step->weight;
      } else if (!finding.failure) {
        finding.failure = bot.explain(setup, record, bot_seed);
        if (!objection.empty()) finding.failure = {text::printable_lines(objection), finding.failure->replay};
      }
      moves += std::ssize(record.turns);
      if (moves > moves_per_test) finding.total = walk.covered();
    }
    const std::string against = own_check ? "" : ", against random moves";
    finding.summary = fmt::format("{} These games are a sample{}.", walk.summary(finding),
                                  rules->sides() > 1 ? against : "");
    return finding;
  }

  Message opponents_move(const Message& position, Random& random) const {
    const Message its_seed = encode(random());
    std::vector<Message> given;
    if (own_check) given = game.library().call(game.library().opponent, {position, its_seed, *own_check});
    return given.empty() ? game.random_move(position, random) : given[0];
  }

  // Referees the record again, to see each position with its move.
  std::string first_objection(const Setup& setup, const GameRecord& record) const {
    std::string account;
    FunctionSeat both([&, turn = record.turns.begin()](const Call& call) mutable {
      if (turn == record.turns.end()) game.library().fail("did not repeat a game under its seed");
      const Message& move = turn->answer;
      if (turn++->side != 0 || !account.empty()) return move;
      const std::string objection =
          game.library().text_from(game.library().objection, {call.arguments, move, *own_check});
      if (!objection.empty()) {
        const auto [sentence, board] = game.look(call.arguments);
        account =
            fmt::format("{}\n{}Your bot played {}.\n  in: {}\n{}\n",
                        game.describe_setup(setup, feedback_names(0, record.sides())),
                        sentence.empty() ? board_lines(board) : sentence + '\n',
                        game.move_text(call.arguments, move), game.describe_call(setup, call), objection);
      }
      return move;
    });
    play_game(game, setup, {{&both, &both}});
    return account;
  }
};

int read_samples(const CheckSettings& settings) {
  const auto samples = settings.test.find("samples");
  return samples ? samples->small_integer(1, 10'000) : 50;
}

Check read_rule_check(const PluginGame& game, Flaw flaw, const CheckSettings& settings) {
  const int samples = read_samples(settings);
  const auto rules = std::make_shared<PluginRules>(game, settings.rules, settings.seed);
  const auto is_listable = [&](const Message& opening) {
    return game.tablebase().is_listable(game.library().position_of(opening));
  };
  if (game.library().is_of_turns() && std::ranges::all_of(rules->openings(), is_listable))
    return ExploringCheck{game, flaw, rules->openings(), false, settings.seed};
  if (flaw == Flaw::fault) return SamplingCheck{game, rules, std::nullopt, samples, settings.seed};

  const bool won = flaw == Flaw::lost_win;
  const std::vector<Message> endgames =
      sample_endgames(game.library(), rules->openings(), won ? 1 : 0, static_cast<std::size_t>(samples),
                      game_seed(settings.seed, 0));
  if (endgames.empty()) {
    settings.test.fail(
        fmt::format("under these rules {} cannot have this check: it has too many positions to try each, and "
                    "random play led to no small {} endgame",
                    game.name(), won ? "won" : "tied"));
  }
  return ExploringCheck{game, flaw, endgames, true, settings.seed};
}

}  // namespace

std::vector<CheckKind> PluginGame::checks() const {
  std::vector<CheckKind> kinds;
  for (const auto& [check, flaw] :
       {std::pair("legal", Flaw::fault), {"converts_wins", Flaw::lost_win}, {"keeps_ties", Flaw::lost_tie}}) {
    if (flaw != Flaw::fault && !library_->is_of_turns()) break;
    kinds.push_back({check, {"samples"}, std::bind_front(read_rule_check, std::cref(*this), flaw)});
  }

  int place = 0;
  for (const Message& given :
       library_->checks ? library_->call(library_->checks, {}) : std::vector<Message>()) {
    const std::string check = text::lower(text::joined(given.texts));
    if (std::ranges::count(kinds, check, &CheckKind::name) + std::ranges::count(checks_of_any_game, check) >
        0)
      library_->fail("has a check named " + text::in_quotes(check) + ", but that name is taken");
    kinds.push_back(
        {check, {"samples"}, [this, own = encode(place++)](const CheckSettings& settings) -> Check {
           return SamplingCheck{*this, read_rules(settings.rules, settings.seed), own, read_samples(settings),
                                settings.seed};
         }});
  }
  return kinds;
}

}  // namespace arena::plugin

#include "output/replay/reproduction.hpp"
#include "players/process/bot_seat.hpp"

#include <algorithm>

namespace arena {
namespace {

Reproduction play_case(const Game& game, const Case& one_case, Seat& bot, std::int64_t number) {
  FunctionSeat opponent = opponent_of(game, one_case);
  Seating seating{{&bot, &opponent}, {one_case.seed, 0}};
  if (one_case.side == 1) seating = {{&opponent, &bot}, {0, one_case.seed}};
  Reproduction played{.setup = one_case.setup, .number = number};
  played.record =
      play_game(game, one_case.setup, seating, [&](const Step& step) { played.steps.push_back(step); });
  played.went_wrong = std::any_of(played.steps.begin(), played.steps.end(), [&](const Step& step) {
    return step.side == one_case.side && (step.is_fault || !step.mistake.empty());
  });
  return played;
}

// In the first of the builds with run-time checks that can play it.
struct CheckedGame {
  std::optional<Program> program;
  std::optional<Fault> fault;
};

CheckedGame play_with_checks(const Game& game, const Case& one_case, const Rebuild& rebuild,
                             Launcher& launcher) {
  CheckedGame played;
  for (const BuildKind kind : checked_kinds) {
    const Bot checked = rebuild(kind);
    if (checked.fault) continue;
    BotSeat seat(launcher, checked.program, one_case.limits);
    seat.stop_at(std::chrono::seconds(10) + checked.program.slowdown * one_case.limits.move);
    played = {checked.program, reproduce(game, one_case, seat, {}).record.faults[one_case.side]};
    if (!played.fault || is_run_time_error(*played.fault)) break;
  }
  return played;
}

}  // namespace

Reproduction reproduce(const Game& game, const Case& one_case, Seat& bot,
                       const std::function<void(std::int64_t)>& before_game) {
  const auto play = [&](const Case& next, std::int64_t number) {
    if (before_game) before_game(number);
    return play_case(game, next, bot, number);
  };
  Reproduction first = play(one_case, 0);
  const auto is_found = [&](const Reproduction& played) {
    return one_case.ended_in_fault ? played.record.faults[one_case.side].has_value() : played.went_wrong;
  };
  if (is_found(first) || one_case.earlier_games <= 0) return first;

  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(10);
  const std::shared_ptr<const Rules> usual = game.read_rules({}, 0);
  for (std::int64_t played = 0;
       played <= one_case.earlier_games && std::chrono::steady_clock::now() < deadline; played += 2) {
    const Case another{one_case.game,
                       usual->setup(static_cast<std::size_t>(played / 2) % usual->setup_count()),
                       one_case.side};
    Reproduction again = play(another, played + 1);
    if (!is_found(again)) again = play(one_case, played + 2);
    if (is_found(again)) return again;
  }
  return first;
}

Rebuild rebuild_of(const BotFactory& factory, const Bot& bot) {
  if (!bot.program.source_map) return {};
  return
      [&factory, map = bot.program.source_map, built = std::map<BuildKind, Bot>()](BuildKind kind) mutable {
        if (!built.contains(kind)) built[kind] = factory.prepare(map->sources(), kind);
        return built[kind];
      };
}

bool is_run_time_error(const Fault& fault) {
  return (fault.kind == FaultKind::crash && !fault.is_stack_overflow) || fault.kind == FaultKind::exception;
}

Program program_for(const Game& game, const Case& one_case, const Program& usual, const Rebuild& rebuild,
                    Launcher& launcher) {
  if (!one_case.needs_checks || !rebuild) return usual;
  return play_with_checks(game, one_case, rebuild, launcher).program.value_or(usual);
}

void find_cause_of_crash(Fault& fault, const Game& game, const Case& one_case, const Rebuild& rebuild,
                         Launcher& launcher) {
  if (!rebuild || fault.kind != FaultKind::crash || fault.is_stack_overflow) return;
  const std::optional<Fault> found = play_with_checks(game, one_case, rebuild, launcher).fault;
  if (!found || !is_run_time_error(*found) || found->trace.empty()) return;
  if (found->cause != fault.cause) fault.cause += " Built with run-time checks, it " + found->cause;
  fault.trace = found->trace;
}

}  // namespace arena

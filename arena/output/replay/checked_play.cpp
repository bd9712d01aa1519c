#include "output/replay/checked_play.hpp"

#include <fmt/core.h>

#include "output/replay/reproduction.hpp"
#include "players/process/bot_seat.hpp"

namespace arena {
namespace {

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
    seat.stop_at(std::chrono::seconds(10) + checked.program.slowdown * one_case.limits.longest_move());
    played = {checked.program, reproduce(game, one_case, seat, {}).record.faults[one_case.side]};
    if (!played.fault || is_run_time_error(*played.fault)) break;
  }
  return played;
}

// Makes one more call as each game begins.
class PrimedSeat : public Seat {
 public:
  PrimedSeat(Seat& bot, Call first) : bot_(bot), first_(std::move(first)) {}

  void begin_game(const Message& opening, std::uint64_t seed) override { bot_.begin_game(opening, seed); }
  std::optional<Fault> end_game() override { return bot_.end_game(); }
  std::optional<Fault> call(const Call& call, Message& answer) override {
    const std::optional<Fault> fault = call.number == 1 ? bot_.call(first_, answer) : std::nullopt;
    return fault ? fault : bot_.call(call, answer);
  }

 private:
  Seat& bot_;
  Call first_;
};

}  // namespace

Rebuild rebuild_of(const BotFactory& factory, const Bot& bot) {
  if (!bot.program.source_map) return {};
  return
      [&factory, map = bot.program.source_map, built = std::map<BuildKind, Bot>()](BuildKind kind) mutable {
        if (!built.contains(kind)) built[kind] = factory.prepare(map->sources(), kind);
        return built[kind];
      };
}

bool is_run_time_error(const Fault& fault) {
  return (fault.kind == FaultKind::crash || fault.kind == FaultKind::exception) && !fault.is_stack_overflow;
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
  if (found->cause != fault.cause)
    fault.cause = found->cause + " Run-time checks found that. Without them, it " + fault.cause;
  if (found->call != fault.call) fault.cause += " The line below ran earlier, in " + found->call + '.';
  fault.trace = found->trace;
}

std::string blame_on_skipped_call(const Fault& fault, const Game& game, const Case& one_case,
                                  const Program& program, Launcher& launcher) {
  const std::optional<Call> skipped = game.skipped_call(one_case.setup, one_case.side);
  if (!skipped || !is_run_time_error(fault)) return {};
  Case alone = one_case;
  alone.earlier_games = 0;
  BotSeat plain(launcher, program, alone.limits);
  if (!reproduce(game, alone, plain, {}).shows(alone)) return {};
  BotSeat bot(launcher, program, alone.limits);
  PrimedSeat primed(bot, *skipped);
  if (reproduce(game, alone, primed, {}).shows(alone)) return {};
  return fmt::format(
      "It works after {}, but that is not called in every game. Set up what the bot needs in its "
      "constructor.\n",
      game.describe_call(alone.setup, *skipped));
}

}  // namespace arena

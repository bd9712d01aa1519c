// The check no_undefined_behaviour. Another check chooses the games, and only run-time errors in them count.
#include <fmt/core.h>

#include <arena/random.hpp>

#include "base/system/hashing.hpp"
#include "base/text/words.hpp"
#include "grading/rubric.hpp"
#include "output/replay/reproduction.hpp"
#include "referee/story.hpp"

namespace arena {
namespace {

const char* limit_in(const Fault& fault) {
  if (fault.is_stack_overflow) return "ran out of stack";
  if (fault.kind == FaultKind::timeout) return "ran out of time";
  if (fault.kind == FaultKind::memory) return "ran out of memory";
  return fault.kind == FaultKind::load_error ? "did not load" : nullptr;
}

// Equal for games that went alike.
std::uint64_t course_of(const GameRecord& record) {
  std::uint64_t course = record.faults[0] ? 1 : 0;
  for (const Turn& turn : record.turns) {
    for (const int number : turn.answer.numbers) course = Random(course + number)();
    for (const std::string& text : turn.answer.texts) course = Digest().add(course).add(text).number();
  }
  return course;
}

// What one build of the bot did in the games, up to its first error or limit.
struct Watch {
  struct Game {
    Case again;
    std::uint64_t course = 0;
  };
  // The same few for any order of play.
  struct Draw {
    std::map<std::uint64_t, Game> games;

    void offer(const TestRun& run, const Setup& setup, const GameRecord& record, std::uint64_t seed) {
      const std::uint64_t course = course_of(record);
      const std::uint64_t lot = Random(course + seed)();
      if (games.size() == least_sample && lot >= games.rbegin()->first) return;
      games[lot] = {case_of(run.subject().game, setup, record, 0, seed, run.limits()), course};
      if (games.size() > least_sample) games.erase(std::prev(games.end()));
    }
  };

  Finding finding;  // of the check that chose the games, if it came to its end
  std::optional<Failure> error, stop;
  const char* limit_met = nullptr;
  bool has_thrown = false;
  std::string place;  // where it stopped
  std::int64_t games = 0, games_spoilt = 0;
  std::map<std::uint64_t, bool> has_sound_game;  // by a hash of the setup
  Draw sound, spoilt;
};

Watch watch(const TestRun& test, const Program& program, Duration budget, Overrun overrun,
            const Check& games) {
  Watch seen;
  TestRun::Subject subject{test.subject().game, test.limits(), test.subject().sandbox, program,
                           test.subject().jobs.load()};
  subject.on_call = test.subject().on_call;
  subject.on_game = [&](TestRun& run, const Setup& setup, const GameRecord& record, std::uint64_t seed) {
    const std::lock_guard lock(subject.mutex);
    const std::optional<Fault>& fault = record.faults[0];
    const char* limit = fault ? limit_in(*fault) : nullptr;
    if (limit != nullptr || (fault && is_run_time_error(*fault))) {
      (limit != nullptr ? seen.stop : seen.error) = run.explain(setup, record, seed);
      seen.limit_met = limit;
      seen.has_thrown = fault->kind == FaultKind::exception;
      throw CutShort();
    }
    ++seen.games;
    seen.games_spoilt += fault ? 1 : 0;
    seen.has_sound_game[course_of({.turns = {{0, setup}}})] |= !fault;
    // A replay would go on where the opponent gave up.
    if (!record.faulty_rival_of(0)) (fault ? seen.spoilt : seen.sound).offer(run, setup, record, seed);
  };
  TestRun run(subject, budget, false, overrun);
  try {
    seen.finding = run.judge(games);
    seen.limit_met = nullptr;
  } catch (const OverBudget&) {
    seen.limit_met = "was too slow";
    seen.stop.reset();
  } catch (const CutShort&) {
    // `seen` says why.
  }
  seen.place = run.place();
  return seen;
}

GameRecord play_alone(const TestRun::Subject& subject, Launcher& launcher, const Program& program,
                      const Case& one_case, Duration at_most = Duration::max()) {
  BotSeat seat(launcher, program, subject.limits);
  seat.stop_at(at_most);
  return reproduce(subject.game, one_case, seat, {}).record;
}

// Whether the usual build repeats itself in one of the games, and the checked one plays it otherwise. A slow
// bot is compared in fewer.
bool plays_otherwise(const TestRun::Subject& subject, const Watch::Draw& draw, const Program& checked) {
  const Duration allowed = std::chrono::seconds(2) + subject.limits.longest_move();
  const auto deadline = std::chrono::steady_clock::now() + allowed;
  Launcher launcher(subject.sandbox);
  for (const auto& [lot, game] : draw.games) {
    if (std::chrono::steady_clock::now() > deadline) break;
    Case alone = game.again;
    alone.earlier_games = 0;
    const auto course = [&](const Program& program) {
      const GameRecord record = play_alone(subject, launcher, program, alone, allowed * program.slowdown);
      return record.faults[0] && limit_in(*record.faults[0]) != nullptr ? std::nullopt
                                                                        : std::optional(course_of(record));
    };
    const auto usual = course(subject.program);
    if (usual && usual != game.course && usual != course(checked) && usual == course(subject.program))
      return true;
  }
  return false;
}

bool stops_anyway(const TestRun::Subject& subject, const Watch& seen) {
  Launcher launcher(subject.sandbox);
  return seen.stop && play_alone(subject, launcher, subject.program, *seen.stop->replay).faults[0];
}

// There are points only if the games were played through, and most of them to their end.
Finding finding_of(const Watch& seen, const std::string& how) {
  if (seen.error) {
    return {0, 1,
            seen.has_thrown ? "The bot did not catch an exception, so the rest of it could not be checked."
                            : how + ", the bot made an error.",
            seen.error};
  }
  if (seen.limit_met != nullptr) {
    return {0, 1,
            fmt::format("{}, the bot {} at {}, so the rest could not be checked.", how, seen.limit_met,
                        seen.place),
            seen.stop};
  }
  const std::string spoilt = fmt::format("{} of the {} ended early, at an illegal move or another fault.",
                                         text::grouped(seen.games_spoilt), text::counted(seen.games, "game"));
  // A case that is spoilt at once has far fewer games than one that is played through.
  const auto cases_spoilt =
      std::ranges::count_if(seen.has_sound_game, [](const auto& one) { return !one.second; });
  if (2 * seen.games_spoilt > seen.games || 2 * cases_spoilt > std::ssize(seen.has_sound_game))
    return {0, 1, "Too little of the bot could be checked: " + spoilt, seen.finding.failure};
  return {.passed = 1,
          .total = 1,
          .summary = how + ", the bot showed no error.",
          .coverage = seen.games_spoilt > 0 ? spoilt : seen.finding.summary + ' ' + seen.finding.coverage,
          .doubt = seen.finding.doubt};
}

// The checks see nothing of a bot that is another one under them.
Finding finding_of_checked_build(const TestRun::Subject& subject, const Watch& seen, const Program& checked) {
  Finding finding = finding_of(seen, "Built with run-time checks");
  if (finding.failure) finding.failure->replay->needs_checks = true;
  if (seen.error) return finding;
  if (seen.limit_met == nullptr) {
    finding.summary +=
        " The checks do not look for use after delete, bad pointers or variables that were given no value. "
        "`arena replay --sanitize` finds the first two.";
  }
  if (seen.limit_met != nullptr) {
    if (stops_anyway(subject, seen)) return finding;
    return {.total = 1,
            .summary =
                finding.summary + " The usual build has no such trouble, so the staff must mark this test.",
            .doubt = fmt::format("only under run-time checks, the bot {} at {}", seen.limit_met, seen.place),
            .is_void = true};
  }
  const bool spoils_other_games = plays_otherwise(subject, seen.spoilt, checked);
  if (!spoils_other_games && !plays_otherwise(subject, seen.sound, checked)) return finding;
  if (spoils_other_games) finding.passed = 0;
  finding.doubt = "the bot plays otherwise when it is built with run-time checks";
  finding.summary +=
      "\nThe bot plays otherwise when it is built with these checks. Look for a variable that is used before "
      "it has a value.";
  return finding;
}

Finding look_for_errors(const TestRun& test, const Check& games) {
  const TestRun::Subject& subject = test.subject();
  if (!subject.rebuild) {
    const Runtime& runtime = *subject.program.runtime;
    return finding_of(watch(test, subject.program, test.budget(), Overrun::samples, games),
                      runtime.is_compiled
                          ? "Played as it is, since only a source can be built with run-time checks"
                          : fmt::format("Under {}'s own run-time checks", runtime.name));
  }
  std::optional<Fault> unbuilt;
  std::optional<Finding> finding;
  for (const BuildKind kind : checked_kinds) {
    const Bot checked = subject.rebuild(kind);
    unbuilt = checked.fault;
    if (checked.fault) continue;
    // A bot that is slow without the optimiser gets further with it.
    const bool is_last = kind == checked_kinds.back();
    const Watch seen = watch(test, checked.program, test.budget() / 10 * (is_last ? 9 : 1),
                             is_last ? Overrun::samples : Overrun::throws, games);
    finding = finding_of_checked_build(subject, seen, checked.program);
    if (!finding->is_void) break;
  }
  return finding ? *finding : Finding{0, 1, describe_fault("With run-time checks, your bot", *unbuilt)};
}

}  // namespace

std::function<Finding(TestRun&)> without_undefined_behaviour(Check games) {
  return [games = std::move(games)](TestRun& test) { return look_for_errors(test, games); };
}

}  // namespace arena

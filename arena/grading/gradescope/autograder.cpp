#include "grading/gradescope/autograder.hpp"

#include <atomic>
#include <utility>

#include "base/system/errors.hpp"
#include "base/system/parallel.hpp"
#include "grading/class_grading.hpp"
#include "grading/grade_json.hpp"
#include "grading/marking.hpp"
#include "platforms/starter.hpp"

namespace arena {
namespace {

struct OutOfTime : std::exception {};

// The clock is read five times a second. A longer gap than this is a pause of the job or of the machine.
constexpr Duration longest_tick = std::chrono::milliseconds(250);

}  // namespace

Grade autograde(const fs::path& rubric_file, const fs::path& submission, const fs::path& results,
                Duration time_limit, const Protections& protections) {
  const auto began = std::chrono::steady_clock::now();
  const auto elapsed = [&] { return std::chrono::steady_clock::now() - began; };
  Grade grade;
  blame_arena(grade, "Grading was cut off before it could finish.");
  write_file(results, gradescope_json(grade, {}));

  Rubric rubric;
  std::atomic<Duration> time_used{};
  Duration time_used_before_submission = time_limit;
  const auto work = [&] {
    rubric = read_rubric(rubric_file);
    drop_class_tests(rubric);
    drop_manual_tests(rubric);
    BotFactory factory(protections, rubric.files);
    prepare_opponents(rubric, factory, 1);
    Submission upload = read_submission(submission);
    use_entry(upload, rubric.entry);
    if (rubric.languages.size() > 1) pass_over_starter(*rubric.game, upload);
    refuse_other_languages(rubric, upload);
    grade = blank_grade(rubric, upload);
    if (!upload.sources) return;
    grade.compiler = factory.builder(runtime_of(*upload.sources)).version();
    time_used_before_submission = time_used;
    Bot bot = factory.prepare(*upload.sources);
    mark(rubric, factory, bot, as_handed_in(*upload.sources), grade);
  };
  const auto watch_the_time = [&, last_tick = Duration{}]() mutable {
    const Duration previous = std::exchange(last_tick, elapsed());
    time_used = time_used.load() + std::min(last_tick - previous, longest_tick);
    if (time_used.load() > time_limit) throw OutOfTime();
  };
  try {
    run_workers(1, work, watch_the_time);
  } catch (const OutOfTime&) {
    // The tests that ended keep their points.
    for (std::size_t next = grade.tests.size(); next < rubric.tests.size(); ++next) {
      grade.tests.push_back(
          failed_test(rubric.tests[next],
                      "The bot was too slow: the autograder's time ran out before this test ended.\n"));
    }
    if (time_used_before_submission > time_limit / 2)
      blame_arena(grade, "Time ran out, and most of it had passed before the submission was built.");
  } catch (const Interrupted&) {
    throw;
  } catch (const std::exception& error) {
    blame_arena(grade, error.what());
  }
  write_file(results, gradescope_json(grade, elapsed()));
  return grade;
}

}  // namespace arena

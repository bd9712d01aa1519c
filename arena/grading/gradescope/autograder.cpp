#include "grading/gradescope/autograder.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "base/system/errors.hpp"
#include "base/system/parallel.hpp"
#include "base/text/escape.hpp"
#include "grading/class_grading.hpp"
#include "grading/grade_json.hpp"
#include "grading/marking.hpp"

namespace arena {
namespace {

struct OutOfTime : std::exception {};

// The clock is read five times a second. A longer gap than this is a pause of the job or of the machine.
constexpr Duration longest_tick = std::chrono::milliseconds(250);

}  // namespace

void require_public_leaderboard(const Rubric& rubric) {
  for (const config::Value& written : rubric.written.at("tests").one_or_more()) {
    const auto test = std::ranges::find(rubric.tests, written.at("name").text(), &RubricTest::name);
    if (test == rubric.tests.end() || test->leaderboard.empty() || test->visibility == Visibility::visible)
      continue;
    written.at("leaderboard").fail("every student sees the leaderboard, so only a visible test can be on it");
  }
}

Grade autograde(const fs::path& rubric_file, const fs::path& submission, const fs::path& results,
                Duration time_limit, const Protections& protections, Exposure exposure, Reporter& reporter) {
  const auto began = std::chrono::steady_clock::now();
  const auto elapsed = [&] { return std::chrono::steady_clock::now() - began; };
  Grade grade;
  blame_arena(grade, "Grading was cut off before it could finish.");
  write_file(results, gradescope_json(grade, {}));

  Rubric rubric;
  std::atomic<Duration> time_used{};
  Duration time_used_before_submission = time_limit;
  const auto work = [&] {
    rubric = read_rubric_to_grade(rubric_file);
    drop_class_tests(rubric);
    drop_manual_tests(rubric);
    require_public_leaderboard(rubric);
    // A slow bot's samples must fit into the platform's time too.
    for (RubricTest& test : rubric.tests) {
      if (test.overrun == Overrun::samples && test.budget > time_limit / 2 / std::ssize(rubric.tests))
        test.budget = std::chrono::ceil<std::chrono::seconds>(time_limit / 2 / std::ssize(rubric.tests));
    }
    BotFactory factory(protections, with_secrets_of(*rubric.game, rubric.files), exposure);
    prepare_opponents(rubric, factory, 1, reporter);
    const Submission upload = read_upload(rubric, submission);
    grade = blank_grade(rubric, upload);
    if (!upload.sources) return;
    grade.compiler = factory.builder(runtime_of(*upload.sources)).version(rubric.loading_limits().packages);
    time_used_before_submission = time_used;
    Bot bot = factory.prepare(*upload.sources);
    mark(rubric, factory, bot, as_handed_in(rubric, *upload.sources, upload.provenance.layout), grade);
    // The results are the student's to read, so the cause goes to the staff's log.
    if (const auto test = std::ranges::find_if(grade.tests, &TestResult::is_void);
        test != grade.tests.end()) {
      reporter.warn(text::printable_lines(test->name + ": " + test->doubt));
      blame_arena(grade, "One of the tests could not be marked.");
    }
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

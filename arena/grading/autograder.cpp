#include "grading/autograder.hpp"

#include "grading/class_grading.hpp"
#include "grading/grade_json.hpp"
#include "grading/marking.hpp"
#include "system/errors.hpp"
#include "system/parallel.hpp"

namespace arena {
namespace {

struct OutOfTime : std::exception {};

}  // namespace

Grade autograde(const fs::path& rubric_file, const fs::path& submission, const fs::path& results,
                Duration time_limit, const Protections& protections) {
  const auto began = std::chrono::steady_clock::now();
  const auto elapsed = [&] { return std::chrono::steady_clock::now() - began; };
  Grade grade;
  blame_arena(grade, "Grading was cut off before it could finish.");
  write_file(results, gradescope_json(grade, {}));

  Rubric rubric;
  bool submission_was_reached = false;
  const auto work = [&] {
    rubric = read_rubric(rubric_file);
    drop_class_tests(rubric);
    Workshop workshop(protections, rubric.files);
    prepare_opponents(rubric, workshop, 1);
    const Submission upload = read_submission(submission);
    grade = blank_grade(rubric, upload);
    if (!upload.sources) return;
    grade.compiler = compiler_version(find_compiler());
    submission_was_reached = true;
    Bot bot = workshop.prepare(*upload.sources);
    mark(rubric, workshop, bot, local_name(*upload.sources), grade);
  };
  try {
    run_workers(1, work, [&] {
      if (elapsed() > time_limit) throw OutOfTime();
    });
  } catch (const OutOfTime&) {
    // The tests that ended keep their points.
    for (std::size_t next = grade.tests.size(); submission_was_reached && next < rubric.tests.size();
         ++next) {
      grade.tests.push_back(
          failed_test(rubric.tests[next],
                      "The bot was too slow: the autograder's time ran out before this test ended.\n"));
    }
  } catch (const std::exception& error) {
    blame_arena(grade, error.what());
  }
  write_file(results, gradescope_json(grade, elapsed()));
  return grade;
}

}  // namespace arena

#include <fmt/core.h>

#include "base/system/errors.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "cli/common_options.hpp"
#include "cli/console.hpp"
#include "grading/gradescope/autograder.hpp"
#include "grading/marking.hpp"
#include "grading/rubric_review.hpp"

namespace arena::cli {
namespace {

using namespace std::chrono_literals;

int write_autograder(const Arguments& arguments) {
  const Duration platform_limit = read_gradescopes_time_out(arguments, 10min);
  const fs::path target = arguments.has("--output") ? arguments.value("--output")->path() : "autograder.zip";
  if (target.extension() != ".zip") throw InputError(target.string() + ": -o must name a .zip file");
  Rubric rubric = read_rubric_to_grade(arguments.text("RUBRIC"));
  require_public_leaderboard(rubric);
  for (const std::string& note : rubric.notes) console::note(note);
  console::reporter().warn_of_each(rubric.warnings);
  if (drop_class_tests(rubric))
    console::warn("Gradescope grades one student at a time, so class_rank tests are left out there");
  if (drop_manual_tests(rubric))
    console::warn(
        "manual tests are left out of the autograder; enable manual grading on Gradescope for them");
  if (rubric.deadline.penalty > 0)
    console::warn(
        "the autograder takes no penalty for late work; `arena grade` does, on Gradescope's export");
  // A broken opponent should show now, not at the first submission.
  BotFactory factory(detect_protections(true));
  prepare_opponents(rubric, factory, 1, console::reporter());
  const std::vector<TestCost> costs = estimate_costs(rubric, factory.sandbox, 2);
  for (const TestCost& cost : costs) {
    if (!cost.opponents_fault.empty())
      console::warn(text::printable_lines(fmt::format("the test {} gives no mark while {}",
                                                      text::in_quotes(cost.name), cost.opponents_fault)));
  }
  if (const std::string why = check_time_out(rubric, costs, platform_limit, console::reporter());
      !why.empty()) {
    console::warn(
        text::printable(why + ". Raise --time-limit, or allow less; `arena test-rubric` lists the costs."));
  }
  write_file(target, autograder_zip(rubric, platform_limit), for_owner_only);
  console::note(
      text::printable(fmt::format("Wrote {}. Upload it as the autograder of an assignment worth {} points.",
                                  target.string(), format_points(rubric.total()))));
  return 0;
}

int grade_for_gradescope(const Arguments& arguments) {
  const auto limit = arguments.value("--time-limit");
  const Protections protections = detect_protections(true);
  const Exposure exposure = read_exposure(arguments, protections);
  console::reporter().warn_of_each(protections.warnings());
  const Grade grade =
      autograde(arguments.text("RUBRIC"), arguments.text("SUBMISSION"), arguments.text("--output"),
                limit ? limit->duration(1s, 24h) : 9min, protections, exposure, console::reporter());
  if (grade.status == Status::arena_error) throw MachineError(grade.reason);
  return 0;
}

}  // namespace

Command gradescope_command() {
  return {"gradescope",
          "Write an autograder zip for Gradescope",
          {"arena gradescope rubric.yaml -o autograder.zip"},
          {{"RUBRIC", "", "The rubric's YAML file", Option::Need::required},
           {"-o,--output", "ZIP", "The file to write (default: autograder.zip)"},
           {"--time-limit", "TIME", "The assignment's time-out on Gradescope, up to 40min (default: 10min)"}},
          write_autograder};
}

Command autograde_command() {
  return {"autograde",
          "Grade one upload into Gradescope's results.json, as the autograder zip does",
          {"arena autograde rubric.yaml submission -o results.json"},
          {{"RUBRIC", "", "The rubric's YAML file", Option::Need::required},
           {"SUBMISSION", "", "One student's folder, archive or source file", Option::Need::required},
           {"-o,--output", "FILE", "The results to write", Option::Need::required},
           {"--time-limit", "TIME", "When to stop and write what there is (default: 9min)"},
           exposure_option},
          grade_for_gradescope};
}

}  // namespace arena::cli

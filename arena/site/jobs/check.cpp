#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/system/errors.hpp"
#include "base/system/parallel.hpp"
#include "base/text/escape.hpp"
#include "grading/class_grading.hpp"
#include "grading/grade_json.hpp"
#include "grading/marking.hpp"
#include "grading/test_rules.hpp"
#include "output/report/stories.hpp"
#include "platforms/site_folder.hpp"
#include "site/jobs/jobs.hpp"

namespace arena::site {
namespace {

constexpr std::size_t most_moves_shown = 5000;

struct TookTooLong : std::exception {};

class UploadCheck {
 public:
  UploadCheck(const Options& options, int number, Reporter& reporter)
      : options_(options),
        folder_(upload_folder(options.out, number)),
        reporter_(reporter),
        facts_(read_json(facts_file(options))),
        rubric_(read_rubric(options.rubric)) {
    if (facts_.at("rubric_as_read") != hash_of_checks(rubric_))
      throw InputError(options.rubric.string() +
                       ": the tests have changed since the site was started; start it again");
    for (const WrittenTest& written : written_tests(rubric_)) rules_[written.test.name] = written.rules;
    left_out_ = keep_own_tests(rubric_);
  }

  void run() {
    const auto deadline = std::chrono::steady_clock::now() + longest_check;
    try {
      run_workers(
          1, [&] { play(); },
          [&] {
            if (std::chrono::steady_clock::now() > deadline) throw TookTooLong();
          });
    } catch (const TookTooLong&) {
      for (const RubricTest& test : std::span(rubric_.tests).subspan(grade_.tests.size())) {
        grade_.tests.push_back(failed_test(
            test,
            fmt::format("The site stops a check after {} minutes. The final grading has no such limit.\n",
                        longest_check.count())));
      }
    }
    for (const TestResult& test : grade_.tests) {
      if (!test.is_void()) continue;
      reporter_.warn(text::printable_lines(test.name + ": " + test.doubt));
      grade_.status = Status::needs_review;
      grade_.reason = no_mark_reason(test);
    }
    write_json(folder_ / "result.json", result_json());
    write_verdict(folder_,
                  {facts_.at("rubric"), works_, grade_.score().has_value(),
                   as_number(grade_.score().value_or(0)), as_number(grade_.max_score), unpacked_size_});
    fs::remove(folder_ / "progress.json");
  }

 private:
  void play() {
    const Submission upload = read_upload(rubric_, files_in(folder_));
    grade_ = blank_grade(rubric_, upload);
    grade_.notes.insert(grade_.notes.end(), left_out_.begin(), left_out_.end());
    if (!upload.sources) return;

    unpacked_size_ = upload.sources->data_size();
    for (const SourceFile& file : upload.sources->files) unpacked_size_ += file.bytes.size();
    BotFactory factory(detect_protections(true), secrets_in(facts_));
    prepare_opponents(rubric_, factory, options_.jobs, reporter_);
    factory.builds_checked_too =
        options_.jobs > 1 && std::ranges::any_of(rubric_.tests, &RubricTest::needs_checked_build);
    Bot bot = factory.prepare(*upload.sources);
    factory.builds_checked_too = false;
    const Typed typed = as_handed_in(rubric_, *upload.sources, "");
    works_ = !why_unplayable(rubric_, factory, bot, typed);
    mark(rubric_, factory, bot, typed, grade_, options_.jobs,
         {.on_result =
              [&](const TestResult&) {
                write_temporary_file(folder_ / "progress.json", text::json_line(result_json()));
              },
          .on_failed_game = std::bind_front(&UploadCheck::keep_game, this)});
  }

  void keep_game(const Setup& setup, const GameRecord& record) {
    if (record.turns.size() > most_moves_shown) return;
    const std::size_t place = grade_.tests.size();
    const std::string& test = rubric_.tests.at(place).name;
    Json game = page::lone_game_json(*rubric_.game, *rubric_.game->read_rules(rules_.at(test), rubric_.seed),
                                     setup, record);
    game["title"] = test;
    write_file(folder_ / fmt::format("game-{}.json", place), page::embedded({{"loneGame", std::move(game)}}));
    games_.push_back(place);
  }

  Json result_json() const {
    const Json row = student_json(grade_);
    return {{"tests", row.at("tests")},
            {"games", games_},
            {"reason", grade_.score() ? "" : grade_.reason},
            {"notes", grade_.notes},
            {"advice", grade_.advice}};
  }

  const Options& options_;
  fs::path folder_;
  Reporter& reporter_;
  Json facts_;
  Rubric rubric_;
  std::map<std::string, config::Value> rules_;  // by test
  std::vector<std::string> left_out_;
  Grade grade_;
  bool works_ = false;
  std::size_t unpacked_size_ = 0;
  std::vector<std::size_t> games_;  // the places of the tests that have one
};

}  // namespace

void check_upload(const Options& options, int number, Reporter& reporter) {
  UploadCheck(options, number, reporter).run();
}

}  // namespace arena::site

#include "grading/lateness.hpp"

#include <fmt/core.h>

#include "base/config/yaml.hpp"
#include "grading/course.hpp"
#include "support/golden.hpp"

namespace arena::test {
namespace {

constexpr auto daily_penalty = "late: {penalty: 10%, per: 1d}\n";

// The periods of a day that are charged for an upload at this time, or -1 if that is in doubt.
std::int64_t days_charged(const std::string& keys, const std::string& time) {
  const Deadline deadline = read_deadline(config::parse_yaml(daily_penalty + keys, {"rubric.yaml", {}}));
  const Delay delay = deadline.delay_of(text::parse_moment(time)).value_or(Delay{});
  const std::int64_t share = deadline.share_lost(delay.least);
  return share == deadline.share_lost(delay.most) ? share / deadline.penalty : -1;
}

struct Worksheet : Course {
  void list(const std::vector<std::string>& statuses,
            std::string csv =
                "Identifier,Full name,Status,Grade,Maximum grade,Last modified (submission),Last modified "
                "(grade),Feedback comments\n") {
    for (char name = 'A'; const std::string& status : statuses) {
      const std::string id = std::to_string(name);
      csv += fmt::format("Participant {},{}a,{},,100,Monday,-,\n", id, name, status);
      hand_in(fmt::format("class/{}a_{}_assignsubmission_file/bot.py", name++, id));
    }
    write("worksheet.csv", csv);
    flags = {"--gradebook", "worksheet.csv"};
  }
};

}  // namespace

TEST_CASE("with a timezone, days of lateness are the calendar's") {
  const std::string autumn = "timezone: America/New_York\ndue: 2026-10-31 20:00";
  CHECK(days_charged(autumn, "2026-11-01T00:00:00Z") == 0);
  CHECK(days_charged(autumn, "2026-11-01T00:00:01Z") == 1);
  CHECK(days_charged(autumn, "2026-11-01 20:00:00-05:00") == 1);
  CHECK(days_charged(autumn, "2026-11-01 20:00:01-05:00") == 2);
  CHECK(days_charged(autumn, "2026-11-03 19:30") == 3);
  const std::string spring = "timezone: America/New_York\ndue: 2027-03-13T20:00:00-05:00";
  CHECK(days_charged(spring, "2027-03-14 20:00:00-04:00") == 1);
  CHECK(days_charged(spring, "2027-03-14 20:30:00-04:00") == 2);
}

TEST_CASE("without a timezone, only an hour that decides is in doubt") {
  const std::string due = "due: 2026-10-31T20:00:00-04:00";
  CHECK(days_charged(due, "2026-11-01 19:30:00-05:00") == -1);
  CHECK(days_charged(due, "2026-11-01 18:30:00-05:00") == 1);
  CHECK(days_charged(due, "2026-11-01 20:30:00-05:00") == 2);
  CHECK(days_charged(due, "2026-11-02 00:30:00Z") == 2);
}

TEST_CASE_FIXTURE(Course, "a row that a change of the clocks decides waits for the rubric's timezone") {
  Golden golden("timezone");
  const std::string deadline = std::string(daily_penalty) + "due: 2026-10-31T20:00:00-04:00\n";
  set_homework(deadline);
  hand_in("class/submission_1/bot.py");
  write("class/submission_metadata.yml",
        "submission_1:\n  :submitters:\n  - {':name': Ana Quill, ':sid': '1001'}\n"
        "  :created_at: 2026-11-01 19:30:00.000000000 -05:00\n");
  golden.add("without a timezone", grade());
  CHECK(marks() == "1001=needs_review");
  set_homework(deadline + "timezone: America/New_York");
  golden.add("with one", grade());
  CHECK(marks() == "1001=90");
  for (const std::string zone : {"America/Gotham", "localtime", "/etc/localtime"}) {
    set_homework(std::string(deadline).append("timezone: ").append(zone));
    golden.add(zone, refusal());
  }
  set_homework("due: 2026-10-31 20:00");
  golden.add("a deadline without an offset", refusal());
}

TEST_CASE_FIXTURE(Worksheet, "a delay that Moodle cuts short counts with what was cut") {
  Golden golden("cut-short");
  list({"Submitted for grading - 1 day late", "Submitted for grading - 23 hours 59 mins late",
        "Submitted for grading - 2 days 3 hours late", "Submitted for grading - 5 mins late"});
  set_homework(daily_penalty);
  grade();
  CHECK(marks() == "65=80 66=90 67=70 68=90");
  golden.add("1 day late", read("out/feedback/65.txt"));
  decide("65: {extension: 1d}\n67: {extension: 2d 3h 30min}");
  grade();
  CHECK(marks() == "65=90 66=90 67=needs_review 68=90");
}

TEST_CASE_FIXTURE(Worksheet, "drafts and reopened attempts on Moodle are flagged") {
  set_homework();
  SUBCASE("in English") {
    list({"Submitted for grading -  - ", "Draft (not submitted) -  - ", "Reopened - Graded",
          "Submitted for grading - Graded"});
  }
  SUBCASE("in German") {
    list({"Zur Bewertung abgegeben", "Entwurf (nicht abgegeben)", "Erneut geöffnet",
          "Zur Bewertung abgegeben - Bewertet"},
         "ID,Vollständiger Name,Status,Bewertung,Bestwertung,Zuletzt geändert (Abgabe),Zuletzt geändert "
         "(Bewertung),Feedback\n");
  }
  const auto flagged = [&] {
    std::string ids;
    for (const nlohmann::json& one : rows())
      ids += one.contains("attention") ? one["id"].get<std::string>() + ' ' : "";
    return ids;
  };
  CHECK(grade() == Has{"its status on Moodle is"});
  CHECK(flagged() == "66 67 ");
  flags.clear();
  grade();
  CHECK(flagged() == "66 67 ");
}

}  // namespace arena::test

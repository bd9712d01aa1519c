// How marks have changed from one grading to the next.
#pragma once

#include "grading/store/grading_record.hpp"

namespace arena {

// Either is absent for a student whom that grading does not list.
struct Change {
  std::optional<Mark> was, now;

  const Mark& latest() const { return now ? *now : was.value(); }
};

std::vector<Change> changes_between(const Marks& before, const Marks& after);  // by id

// Of those who had a mark before. Empty if there are none.
std::string account_of(std::vector<Change> changes);

// The lines of history.csv that follow the inherited ones.
std::string history_rows(const GradingRecord& record);
constexpr auto history_headings = "time,id,name,was,now,cause,earlier_grades\n";

}  // namespace arena

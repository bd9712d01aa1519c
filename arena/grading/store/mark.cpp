#include "grading/store/mark.hpp"

namespace arena {

Mark mark_of(const Grade& row) {
  Mark mark{.id = row.id,
            .name = row.name,
            .status = row.status,
            .score = row.score(),
            .earned = row.earned(),
            .max_score = row.max_score,
            .submission_hash = row.submission_hash,
            .rubric_hash = row.rubric_hash,
            .upload_hash = row.provenance.upload_hash,
            .has_work = (row.unadjusted ? row.unadjusted->status : row.status) != Status::missing,
            .is_absent = row.provenance.is_absent};
  for (const TestResult& test : row.tests) {
    if (test.is_manual && !test.awaits_points) mark.manual[test.name] = test.score;
  }
  for (const Adjustment& line : row.adjustments) mark.adjusted[line.kind] += line.points;
  return mark;
}

}  // namespace arena

#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace arena {

// A fixed plan is an entrant without code: it gives these numbers as its answer to every call.
using Plan = std::vector<int>;

struct NamedPlan {
  Plan plan;
  std::string name;    // empty if the file gives none
  std::string author;  // likewise
  std::int64_t line = 0;
};

struct RejectedRow {
  std::string file;
  std::int64_t line = 0;
  std::string reason;
};

struct PlanFile {
  std::vector<NamedPlan> plans;
  std::vector<RejectedRow> rejected;
};

// One line for each of the first few rows, and a count of them all.
std::vector<std::string> rejection_warnings(const std::vector<RejectedRow>& rejected);

constexpr std::size_t entrant_limit = 2'000'000;

}  // namespace arena

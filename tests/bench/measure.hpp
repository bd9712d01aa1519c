#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <functional>
#include <string>
#include <vector>

#include "support/folders.hpp"

namespace arena::bench {

template <class Work>
double seconds_for(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

inline double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

// Confines this thread, and what it starts, to a few of its cores while it lives.
class Cores {
 public:
  explicit Cores(std::size_t count, std::size_t skipped = 0);
  Cores(const Cores&) = delete;
  Cores& operator=(const Cores&) = delete;
  ~Cores();

 private:
  std::vector<int> before_;
};

struct Usage {
  double seconds = 0;
  double megabytes = 0;  // the largest resident size of any one of its processes
  int status = 0;
};

// Which arena a figure is of.
enum class Build { present, released };
inline fs::path released_arena() { return test::build_folder() / "released/build/bin/arena"; }

// A folder in which the real arena is timed, as a whole process with its defaults.
class Stand : public test::Scratch {
 public:
  explicit Stand(Build which = Build::present) : build(which) {}

  Build build;

  // Its standard output goes to the file "out". Any exit status above 1 ends the benchmark.
  Usage arena(const std::vector<std::string>& arguments) const;

  // Runs the config into a fresh folder "run".
  Usage run(const std::string& config, int jobs, const std::string& format = "json") const;
  double query(const std::string& sql) const;
  double calls() const { return query("SELECT sum(first_calls + second_calls) FROM pairings"); }
};

// One for each arena.
struct Stands : std::array<Stand, 2> {
  Stands() : std::array<Stand, 2>{Stand(Build::present), Stand(Build::released)} {}
};

// The same work, done without the arena.
struct Baseline {
  std::string name{};
  std::function<double()> seconds{};
};

struct Row {
  std::string work;
  int rounds = 7;
  Baseline baseline{};
  double allowed = 1.1;  // times the release's time
};

// Times the work on both arenas in turn, so that a change in the machine's pace reaches both. Prints a row,
// counts a miss if the median ratio is more than is allowed, and gives the present arena's seconds.
double compare(const Row& row, const Stands& stands, const std::function<double(const Stand&)>& seconds);

// These print one row. The first two also count a miss.
void at_most(const std::string& work, double figure, double target);
void at_least(const std::string& work, double figure, double target);
void observe(const std::string& work, const std::string& measured);
void print_headings();
int misses();

}  // namespace arena::bench

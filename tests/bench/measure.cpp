#include "bench/measure.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <utility>

#include "base/system/child.hpp"
#include "base/system/errors.hpp"
#include "base/system/parallel.hpp"
#include "tournament/store/run_file.hpp"

namespace arena::bench {
namespace {

int missed = 0;

void confine_to(const std::vector<int>& cores, std::size_t count, std::size_t skipped) {
  cpu_set_t set;
  CPU_ZERO(&set);
  for (std::size_t i = 0; i < std::min(count, cores.size()); ++i)
    CPU_SET(cores[(skipped + i) % cores.size()], &set);
  sched_setaffinity(0, sizeof set, &set);
}

void print_row(const std::string& work, const std::string& measured, const std::string& released,
               const std::string& verdict, const std::string& baseline = "") {
  fmt::print("{:<50} {:<10} {:<10} {:<20} {}\n", work, measured, released, verdict, baseline);
  std::fflush(stdout);
}

std::string verdict_on(double figure, const char* sign, double target, bool met) {
  missed += met ? 0 : 1;
  return fmt::format("{:.2f} {} {:g} {}", figure, sign, target, met ? "ok" : "MISSED");
}

std::string shown(double seconds) {
  if (seconds < 1e-3) return fmt::format("{:.3g} us", seconds * 1e6);
  return seconds < 1 ? fmt::format("{:.3g} ms", seconds * 1e3) : fmt::format("{:.3g} s", seconds);
}

}  // namespace

Cores::Cores(std::size_t count, std::size_t skipped) : before_(allowed_cores()) {
  confine_to(before_, count, skipped);
}
Cores::~Cores() { confine_to(before_, before_.size(), 0); }

Usage Stand::arena(const std::vector<std::string>& arguments) const {
  const Descriptor out(::open(write("out", "").c_str(), O_WRONLY | O_CLOEXEC));
  const Descriptor err(::open(write("err", "").c_str(), O_WRONLY | O_CLOEXEC));
  const Invocation command{build == Build::present ? test::build_folder() / "bin/arena" : released_arena(),
                           arguments,
                           {"PATH=/usr/bin:/bin", "ARENA_CACHE=" + (path() / "cache").string()},
                           path(),
                           -1,
                           out.get(),
                           err.get()};
  int status = 0;
  rusage resources{};
  const double seconds = seconds_for([&] { wait4(spawn(command), &status, 0, &resources); });
  if (!WIFEXITED(status) || WEXITSTATUS(status) > 1) throw MachineError("the arena failed: " + read("err"));
  return {seconds, static_cast<double>(resources.ru_maxrss) * 1024 / 1e6, WEXITSTATUS(status)};
}

Usage Stand::run(const std::string& config, int jobs, const std::string& format) const {
  write("bench.yaml", "seed: 1\n" + config);
  fs::remove_all(path() / "run");
  const Usage usage =
      arena({"run", "bench.yaml", "--out", "run", "--jobs", std::to_string(jobs), "--format", format});
  if (query("SELECT count(*) FROM faults") > 0)
    throw MachineError("a bot faulted, so the figure would be wrong");
  return usage;
}

double Stand::query(const std::string& sql) const {
  const Database run = open_run(path() / "run", false);
  Statement row = run.prepare(sql);
  return row.next() ? std::stod(row.text(0)) : 0;
}

double compare(const Row& row, const Stands& stands, const std::function<double(const Stand&)>& seconds) {
  std::array<std::vector<double>, 2> times;
  std::vector<double> ratios;
  std::vector<double> plain;
  for (std::size_t round = 0; std::cmp_less(round, row.rounds); ++round) {
    for (const std::size_t side : {round % 2, 1 - round % 2})
      times.at(side).push_back(seconds(stands.at(side)));
    ratios.push_back(times[0].back() / times[1].back());
    if (row.baseline.seconds) plain.push_back(row.baseline.seconds());
  }
  const double present = median(times[0]);
  print_row(row.work, shown(present), shown(median(times[1])),
            verdict_on(median(ratios), "<=", row.allowed, median(ratios) <= row.allowed),
            plain.empty() ? ""
                          : fmt::format("{:.2g} times {}, {}", present / median(plain), row.baseline.name,
                                        shown(median(plain))));
  return present;
}

void at_most(const std::string& work, double figure, double target) {
  print_row(work, "", "", verdict_on(figure, "<=", target, figure <= target));
}

void at_least(const std::string& work, double figure, double target) {
  print_row(work, "", "", verdict_on(figure, ">=", target, figure >= target));
}

void observe(const std::string& work, const std::string& measured) {
  fmt::print("{:<50} {}\n", work, measured);
}

void print_headings() { print_row("Work", "Now", "Release", "Ratio or figure", "Baseline"); }

int misses() { return missed; }

}  // namespace arena::bench

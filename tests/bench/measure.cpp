#include "bench/measure.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/wait.h>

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

void print_row(const std::string& work, const std::string& measured, const std::string& baseline,
               const std::string& verdict) {
  fmt::print("{:<46} {:<20} {:<32} {}\n", work, measured, baseline, verdict);
  std::fflush(stdout);
}

std::string verdict_on(double figure, const char* sign, double target, bool met) {
  missed += met ? 0 : 1;
  return fmt::format("{:.2f} {} {:g}  {}", figure, sign, target, met ? "ok" : "MISSED");
}

}  // namespace

Cores::Cores(std::size_t count, std::size_t skipped) : before_(allowed_cores()) {
  confine_to(before_, count, skipped);
}
Cores::~Cores() { confine_to(before_, before_.size(), 0); }

Usage Stand::arena(const std::vector<std::string>& arguments) const {
  const Descriptor out(::open(write("out", "").c_str(), O_WRONLY | O_CLOEXEC));
  const Descriptor err(::open(write("err", "").c_str(), O_WRONLY | O_CLOEXEC));
  const Invocation command{test::build_folder() / "bin/arena",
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
  return static_cast<double>(open_run(path() / "run", false).single_integer(sql));
}

void at_most(const std::string& work, const std::string& measured, const std::string& baseline, double figure,
             double target) {
  print_row(work, measured, baseline, verdict_on(figure, "<=", target, figure <= target));
}

void at_least(const std::string& work, const std::string& measured, const std::string& baseline,
              double figure, double target) {
  print_row(work, measured, baseline, verdict_on(figure, ">=", target, figure >= target));
}

void observe(const std::string& work, const std::string& measured, const std::string& baseline) {
  print_row(work, measured, baseline, "");
}

int misses() { return missed; }

}  // namespace arena::bench

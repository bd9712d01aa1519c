#include "site/queue.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "base/system/errors.hpp"
#include "base/text/words.hpp"

namespace arena::site {
namespace {

std::string last_words_in(const Descriptor& output) {
  constexpr off_t most = 2000;
  std::array<char, most> words{};
  const off_t from = std::max<off_t>(0, lseek(output.get(), 0, SEEK_END) - most);
  const ssize_t count = pread(output.get(), words.data(), words.size(), from);
  return std::string(text::trim({words.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))}));
}

template <class Jobs>
auto find_like(Jobs& jobs, const Task& task) {
  return std::ranges::find_if(jobs, [&](const auto& job) { return job.task.is_like(task); });
}

template <class Jobs>
bool has_like(const Jobs& jobs, const Task& task) {
  return find_like(jobs, task) != jobs.end();
}

}  // namespace

void Queue::want(const Task& task) {
  // A job of the whole class that is running may not know of the change.
  if (std::ranges::count(waiting_, task, &Job::task) > 0 ||
      (!task.is_for_class() && std::ranges::count(running_, task, &Job::task) > 0))
    return;
  const auto place = find_like(waiting_, task);
  (place == waiting_.end() ? waiting_.emplace_back() : *place) = Job{.task = task, .since = Clock::now()};
}

bool Queue::has_room(bool in_slow_lane) const {
  return std::ranges::count_if(running_, [&](const Job& job) {
           return !job.task.is_for_class() && !job.is_stopping && job.is_in_slow_lane == in_slow_lane;
         }) < cores_;
}

bool Queue::is_ready(const Job& waiting) const {
  return waiting.since <= Clock::now() && !has_like(running_, waiting.task);
}

void Queue::start(Job& job) const {
  const auto is_a_teams = [](const Job& other) { return !other.task.is_for_class(); };
  const bool is_alone =
      std::ranges::count_if(waiting_, is_a_teams) + std::ranges::count_if(running_, is_a_teams) == 1;
  Invocation command = command_(job.task, job.task.is_for_class() ? std::max(1, cores_ / 2)
                                          : is_alone              ? cores_
                                                                  : 1);
  job.output = Descriptor(memfd_create("output", MFD_CLOEXEC));
  command.output = command.errors = job.output.get();
  job.since = Clock::now();
  job.process = Child(command);
}

bool Queue::is_held_up(Pace pace) const {
  return !has_room(false) && (pace == Pace::quick || !has_room(true)) &&
         std::ranges::any_of(waiting_, [&](const Job& job) {
           return !job.task.is_for_class() && job.pace == pace && is_ready(job);
         });
}

void Queue::watch(Job& running) {
  constexpr int slices_in_slow_lane = 40;
  const Clock::duration age = Clock::now() - running.since;
  if (running.task.is_for_class() || age < slice_) return;
  if (age > longest_check + std::chrono::minutes(5)) running.process.signal(SIGKILL);
  if (running.is_stopping) return;
  if (!running.is_in_slow_lane && has_room(true)) running.is_in_slow_lane = true;
  const bool has_had_its_turn =
      running.pace != Pace::slowest && age > slices_in_slow_lane * slice_ && is_held_up(Pace::slow);
  running.pace = has_had_its_turn ? Pace::slowest : std::max(running.pace, Pace::slow);
  if (has_had_its_turn || has_like(waiting_, running.task) ||
      (!running.is_in_slow_lane && is_held_up(Pace::quick))) {
    running.is_stopping = true;
    running.process.signal(SIGTERM);
  }
}

void Queue::end(Job job, int status, std::vector<Ending>& endings) {
  Job again{job.task, job.pace, job.failures};
  if (status == 0 || !job.is_stopping) {
    const std::string said = job.output ? last_words_in(job.output) : job.problem;
    endings.push_back(
        {job.task, status != 0, said.empty() && status != 0 ? "It ended without a word." : said});
    if (status == 0 || (job.task.kind != JobKind::check && job.task.kind != JobKind::ladder)) return;
    again.problem = endings.back().said;
    again.since = Clock::now() + std::chrono::seconds(1 << std::min(again.failures++, 8));
  }
  if (!has_like(waiting_, again.task)) waiting_.push_back(std::move(again));
}

void Queue::start_those_of(Pace pace, std::vector<Ending>& endings) {
  for (auto next = waiting_.begin(); next != waiting_.end();) {
    const auto job = next++;
    if (job->pace != pace) continue;
    // In a rush, one edition takes the uploads of a while together.
    if (job->task.kind == JobKind::ladder && Clock::now() < job->since + slice_ && is_held_up(Pace::quick))
      continue;
    job->is_in_slow_lane = pace == Pace::slowest || (pace == Pace::slow && has_room(true));
    if ((!job->task.is_for_class() && !has_room(job->is_in_slow_lane)) || !is_ready(*job)) continue;
    try {
      start(*job);
      running_.splice(running_.end(), waiting_, job);
    } catch (const MachineError& error) {
      Job failed{job->task, job->pace, job->failures, error.what()};
      waiting_.erase(job);
      end(std::move(failed), 1, endings);
    }
  }
}

std::vector<Queue::Ending> Queue::advance() {
  std::vector<Ending> endings;
  for (auto job = running_.begin(); job != running_.end();) {
    const std::optional<int> status = job->process.wait_for({});
    if (status) end(std::move(*job), *status, endings);
    job = status ? running_.erase(job) : std::next(job);
  }
  for (const Pace pace : {Pace::quick, Pace::slow, Pace::slowest}) start_those_of(pace, endings);
  for (Job& job : running_) watch(job);
  return endings;
}

std::vector<Queue::Place> Queue::places() const {
  std::vector<Place> all;
  all.reserve(running_.size() + waiting_.size());
  for (const Job& job : running_) all.push_back({job.task, true});
  int ahead = 0;
  for (const Pace pace : {Pace::quick, Pace::slow, Pace::slowest}) {
    for (const Job& job : waiting_) {
      if (job.pace == pace)
        all.push_back({job.task, false, job.task.is_for_class() ? 0 : ahead++, job.problem});
    }
  }
  return all;
}

}  // namespace arena::site

#pragma once

#include <functional>
#include <list>
#include <map>

#include "site/jobs/jobs.hpp"

namespace arena::site {

struct Task {
  JobKind kind = JobKind::check;
  std::string team{};
  int number = 0;

  bool is_for_class() const { return team.empty(); }
  bool is_like(const Task& other) const { return kind == other.kind && team == other.team; }
  bool operator==(const Task&) const = default;
};

// Starts jobs in turn. A team has at most one of a kind that waits, and one that runs.
//
// There are two lanes, each with a place for every core. A job begins in the quick lane, and after its slice
// it moves to the slow one. If it cannot, and others wait, it is stopped. It begins again wherever there is
// room. In the slow lane it may be stopped once more, after 40 slices. A job of the whole class runs beside
// both.
class Queue {
 public:
  using Clock = std::chrono::steady_clock;
  using Command = std::function<Invocation(const Task&, int cores)>;

  struct Place {
    Task task;
    bool is_running = false;
    int ahead = 0;          // of it in the queue
    std::string problem{};  // from its last try
  };
  struct Ending {
    Task task;
    bool has_failed = false;  // a check or an edition is then tried again, ever more rarely
    std::string said;
  };

  Queue(int cores, Command command, Clock::duration slice = std::chrono::seconds(15))
      : cores_(cores), command_(std::move(command)), slice_(slice) {}

  // It takes the place of a like one that waits, and stops one that is in the slow lane.
  void want(const Task& task);
  // Call it often, and always on the same thread, as a job ends with the thread that started it.
  std::vector<Ending> advance();

  std::vector<Place> places() const;  // those that run come first

 private:
  enum class Pace { quick, slow, slowest };  // as far as is known
  struct Job {
    Task task;
    Pace pace = Pace::quick;
    int failures = 0;
    std::string problem{};
    bool is_in_slow_lane = false;
    bool is_stopping = false;
    Clock::time_point since{};  // when it began, or else may begin
    Child process{};
    Descriptor output{};
  };

  bool has_room(bool in_slow_lane) const;
  bool is_ready(const Job& waiting) const;
  bool is_held_up(Pace pace) const;
  void start(Job& job) const;
  void start_those_of(Pace pace, std::vector<Ending>& endings);
  void watch(Job& running);
  void end(Job job, int status, std::vector<Ending>& endings);

  int cores_;
  Command command_;
  Clock::duration slice_;
  std::list<Job> waiting_, running_;
};

}  // namespace arena::site

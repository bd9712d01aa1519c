#include <csignal>
#include <fstream>

#include "base/system/child.hpp"
#include "base/system/errors.hpp"
#include "base/system/parallel.hpp"
#include "bench/benchmarks.hpp"
#include "support/web_client.hpp"

namespace arena::bench {
namespace {

using namespace std::chrono_literals;

// A short rubric for cakes, and a ladder. Every upload is a right bot in Python, and unlike any other.
class TimedSite : public test::WebClient<Stand> {
 public:
  explicit TimedSite(int students) {
    write("cakes.yaml",
          "game: cakes\nlanguages: python\nrules: {cakes: {from: 1, to: 30}}\ntests:\n"
          "  - {name: Sound, check: no_faults, points: 50}\n  - {name: Wins, check: wins_as_chooser, points: "
          "50}");
    fs::copy(test::source_folder() / "tests/python/bots/perfect.py", path());
    write("ladder.yaml",
          "{game: cakes, rules: {cakes: [20, 21]}, bots: [{path: builtin:random, benchmark: true}]}");
    std::string roster = "id,name\n";
    for (int id = 0; id < students; ++id) roster += fmt::format("{0},Student {0}\n", id);
    write("roster.csv", roster);
    server_ = Child({test::build_folder() / "bin/arena",
                     {"serve", "cakes.yaml", "--roster", "roster.csv", "--out", "site", "--ladder",
                      "ladder.yaml", "--listen", "127.0.0.1:0"},
                     {"PATH=/usr/bin:/bin", "ARENA_CACHE=" + (path() / "cache").string()},
                     path()});
    if (!meet(path() / "site", [&] { return server_.wait_for({}).has_value(); }))
      throw MachineError("the site did not start");
  }

  test::Reply insist(const std::string& request, const std::string& id, const std::string& body = "") const {
    test::Reply reply = ask(request, id, body);
    if (reply.status / 100 != 2)
      throw MachineError(fmt::format("{} gave {}: {}", request, reply.status, reply.body));
    return reply;
  }
  std::string bot(std::size_t number) const { return fmt::format("{}# {}\n", read("perfect.py"), number); }
  std::string upload(std::size_t id) const {
    return insist("POST /api/uploads?name=bot.py", std::to_string(id), bot(id)).json().at("id").dump();
  }
  void await_quiet() const {
    while (insist("GET /api/class", "staff").json().at("queue").at("length") > 0)
      std::this_thread::sleep_for(500ms);
  }

  double peak_megabytes() const {
    std::ifstream status(fmt::format("/proc/{}/status", server_.pid()));
    std::string word;
    while (status >> word && word != "VmHWM:") {
    }
    status >> word;
    return std::stod(word) * 1024 / 1e6;
  }

 private:
  Child server_;
};

double slowest_but_a_hundredth(std::vector<double> seconds) {
  std::ranges::sort(seconds);
  return seconds[seconds.size() * 99 / 100];
}

// All upload within 20 s. Meanwhile 300 open pages ask for news each second, students load pages anew, and
// the staff watch the class.
void measure_rush(const TimedSite& site, std::size_t students) {
  std::vector<double> uploads(students);
  std::vector<double> pages;
  std::vector<double> class_lists;
  const auto began = std::chrono::steady_clock::now();
  const auto upload = [&](std::size_t id) {
    std::this_thread::sleep_until(began + 20'000ms * id / students);
    uploads[id] = seconds_for([&] { site.upload(id); });
  };
  const std::jthread open_pages([&](const std::stop_token& stop) {
    for (std::size_t turn = 0; !stop.stop_requested(); ++turn) {
      std::this_thread::sleep_until(began + 1000ms * turn / 300);
      for (const char* request : {"GET /api/me", "GET /api/uploads/1", "GET /api/ladder"})
        site.ask(request, std::to_string(turn % 300));
    }
  });
  parallel_for(students, 30, upload, [&] {
    pages.push_back(seconds_for([&] {
      for (const char* part : {"/", "/site.js", "/api/assignment", "/api/me", "/api/ladder"})
        site.insist(fmt::format("GET {}", part), std::to_string(pages.size() % students));
    }));
    if (pages.size() % 5 == 0)
      class_lists.push_back(seconds_for([&] { site.insist("GET /api/class", "staff"); }));
  });
  const bool has_targets = students <= 300;
  const auto row = [&](const std::string& work, double figure, double target) {
    has_targets ? at_most(work, figure, target) : observe(work, fmt::format("{:.0f}", figure));
  };
  row(fmt::format("{} upload in 20 s: ms to acknowledge, 99th percentile", students),
      1000 * slowest_but_a_hundredth(uploads), 1000);
  row("  ms for a student's page, in five requests", 1000 * slowest_but_a_hundredth(pages), 200);
  row("  ms for the staff's list of the class", 1000 * slowest_but_a_hundredth(class_lists), 200);
  row("  the server's megabytes", site.peak_megabytes(), 200);
}

}  // namespace

void measure_site() {
  const Cores two(2);
  {
    const TimedSite site(300);
    std::vector<double> delays;
    for (std::size_t id = 0; id < 5; ++id) {
      site.await_quiet();
      site.write("own.py", site.bot(1000 + id));
      delays.push_back(-site.arena({"check", "own.py", "--rubric", "cakes.yaml"}).seconds + seconds_for([&] {
        const std::string request = "GET /api/uploads/" + site.upload(id);
        while (site.insist(request, std::to_string(id)).json().at("status") != "done")
          std::this_thread::sleep_for(20ms);
      }));
    }
    at_most("Seconds by which an idle site is later than arena check", median(delays), 1);

    const double seconds = seconds_for([&] { measure_rush(site, 300), site.await_quiet(); });
    const nlohmann::json students = site.insist("GET /api/class", "staff").json().at("students");
    at_least("  those who got full marks",
             static_cast<double>(std::ranges::count_if(
                 students, [](const nlohmann::json& one) { return one.at("last").at("score") == 100; })),
             300);
    observe("  seconds until all had them, and the ladder was played", fmt::format("{:.0f}", seconds));
    at_most("  the server's megabytes by then", site.peak_megabytes(), 200);
  }
  measure_rush(TimedSite(3000), 3000);
}

}  // namespace arena::bench

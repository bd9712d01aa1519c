#pragma once

#include <doctest/doctest.h>

#include <csignal>

#include "players/sandbox/waiting.hpp"
#include "support/messages.hpp"
#include "support/program.hpp"
#include "support/web_client.hpp"

namespace arena::test {

inline const std::string legal_bot = python_bot("pass");
inline const std::string crashing_bot = python_bot("raise ValueError('</script><b>oops')");
inline const std::string broken_bot = "class Player(\n";

inline const std::string site_rubric = R"(title: Cakes
game: cakes
languages: python
rules: {cakes: [5, 6]}
limits: {move: 5s}
tests:
  - {name: Loads, check: loads, points: 10}
  - {name: Meets the staff, check: no_faults, opponents: [staff.py], points: 40}
  - {name: Unspeakable, check: no_faults, points: 40, visibility: hidden}
)";

// A desk with a site. Ada and Bo are a group; Cy and Di work alone.
struct ClassSite : WebClient<Desk> {
  ClassSite() {
    fs::permissions(path(), fs::perms::owner_all);
    write("rubric.yaml", site_rubric);
    write("staff.py", "# The staff's secret.\n" + legal_bot);
    write("roster.csv",
          "id,name,email,group\nada,Ada Quill,ada@example.edu,Red\nbo,Bo Marsh,,Red\ncy,Cy Reed,,\ndi,Di "
          "Vale,,\n");
  }

  std::vector<std::string> command{"serve", "rubric.yaml", "--roster", "roster.csv",
                                   "--out", "site",        "--listen", "127.0.0.1:0"};
  std::unique_ptr<Running> server;

  void serve() {
    stop();
    fs::remove(*this / "site/links.csv");
    server.reset(new Running(start(command)));  // NOLINT(modernize-make-unique): it cannot be moved
    if (!meet(*this / "site", [&] { return server->process().wait_for({}).has_value(); }))
      FAIL(server->finish().err);
  }

  void serve_with_ladder(const std::string& config) {
    write("ladder.yaml", config);
    command.insert(command.end(), {"--ladder", "ladder.yaml"});
    serve();
  }

  // Gives its log.
  std::string stop(int signal = SIGTERM) {
    if (!server) return "";
    server->process().signal(signal);
    return std::exchange(server, nullptr)->finish().err;
  }

  nlohmann::json get(const std::string& target, const std::string& id) const {
    const Reply reply = ask("GET " + target, id);
    REQUIRE_MESSAGE(reply.status == 200, reply.body);
    return reply.json();
  }

  template <class Condition>
  nlohmann::json await(const std::string& target, const std::string& id, Condition condition) const {
    nlohmann::json last;
    const bool came = comes_true(
        [&] {
          return std::this_thread::sleep_for(std::chrono::milliseconds(20)),
                 condition(last = get(target, id));
        },
        std::chrono::seconds(120));
    REQUIRE_MESSAGE(came, last.dump(), get("/api/class", "staff").at("queue").dump());
    return last;
  }

  // Gives its address.
  std::string upload(const std::string& id, const std::string& bytes,
                     const std::string& name = "bot.py") const {
    const Reply reply = ask("POST /api/uploads?name=" + name, id, bytes);
    REQUIRE_MESSAGE(reply.status == 202, reply.body);
    return "/api/uploads/" + reply.json().at("id").dump();
  }

  nlohmann::json verdict(const std::string& address, const std::string& id) const {
    return await(address, id, [](const nlohmann::json& json) { return json.at("status") == "done"; });
  }

  nlohmann::json hand_in(const std::string& id, const std::string& bytes,
                         const std::string& name = "bot.py") const {
    return verdict(upload(id, bytes, name), id);
  }

  Reply decide(const std::string& whom, const std::string& decision) const {
    return ask("PUT /api/decisions?id=" + whom, "staff", decision);
  }

  nlohmann::json await_quiet() const {
    return await("/api/class", "staff",
                 [](const nlohmann::json& json) { return json.at("queue").at("length") == 0; });
  }
};

}  // namespace arena::test

#include <set>

#include "http/server.hpp"
#include "site/class_site.hpp"
#include "site/routes.hpp"

namespace arena::test {

TEST_CASE_FIXTURE(ClassSite,
                  "every route answers nobody, a classmate, the owner and the staff as it should") {
  serve_with_ladder(
      "{game: cakes, rules: {cakes: 5}, bots: {path: builtin:random, name: Dice, benchmark: true}}");
  hand_in("ada", crashing_bot);
  REQUIRE(ask("POST /api/desk", "staff").status == 202);
  await_quiet();
  REQUIRE(ask("POST /api/challenges?against=Dice", "ada").status == 202);
  await_quiet();

  struct Row {
    std::string method, target;
    std::array<int, 4> statuses;
    std::string body{};
  };
  constexpr std::array for_members{401, 200, 200, 200};
  constexpr std::array for_owner{401, 404, 200, 200};
  constexpr std::array for_staff{401, 403, 403, 200};
  const std::vector<Row> rows{{"GET", "/link/" + keys.at("di"), {303, 303, 303, 303}},
                              {"GET", "/link/0", {401, 401, 401, 401}},
                              {"GET", "/", for_members},
                              {"GET", "/site.css", for_members},
                              {"GET", "/site.js", for_members},
                              {"POST", "/api/leave", for_members},
                              {"GET", "/api/assignment", for_members},
                              {"GET", "/files/bot.py", for_members},
                              {"GET", "/files/..%2Ffacts.json", {401, 404, 404, 404}},
                              {"GET", "/site.json", {401, 404, 404, 404}},
                              {"GET", "/api/me", for_members},
                              {"DELETE", "/api/me", {401, 405, 405, 405}},
                              {"GET", "/api/uploads/1", for_owner},
                              {"GET", "/uploads/1/file", for_owner},
                              {"GET", "/uploads/1/games/1", for_owner},
                              {"GET", "/api/ladder", for_members},
                              {"GET", "/ladder/games", {401, 404, 200, 403}},
                              {"GET", "/challenges/1", {401, 404, 200, 403}},
                              {"POST", "/api/challenges?against=Dice", {401, 409, 202, 403}},
                              {"POST", "/api/uploads?name=a.txt", {401, 202, 202, 403}, "words"},
                              {"GET", "/api/class", for_staff},
                              {"GET", "/api/student?id=ada", for_staff},
                              {"PUT", "/api/decisions?id=ada", for_staff, "{extension: 1d}"},
                              {"POST", "/api/links?id=di", for_staff},
                              {"GET", "/links.csv", for_staff},
                              {"PUT", "/api/roster", for_staff, read("roster.csv")},
                              {"GET", "/desk", for_staff},
                              {"GET", "/grades.csv", for_staff},
                              {"POST", "/api/desk", {401, 403, 403, 202}}};
  std::set<const site::Route*> tried;
  for (const Row& row : rows) {
    http::Request request;
    request.read_target(row.target);
    for (const site::Route& route : site::routes()) {
      if (route.method == row.method && http::match(route.pattern, request.path)) tried.insert(&route);
    }
    for (std::size_t who = 0; const std::string id : {"", "cy", "ada", "staff"}) {
      const Reply reply = ask(row.method + ' ' + row.target, id, row.body);
      INFO(row.target, " as ", id, ": ", reply.body.substr(0, 300));
      CHECK(reply.status == row.statuses.at(who++));
      CHECK(reply.head == Has{"Referrer-Policy: no-referrer"});
      CHECK(reply.head == Has{"frame-ancestors 'none'"});
      if (id == "staff") continue;
      for (const char* secret : {"Unspeakable", "staff's secret", "Di Vale"})
        CHECK(reply.body != Has{secret});
      if (id != "ada") CHECK(reply.body != Has{"Ada Quill"});
    }
  }
  CHECK(tried.size() == site::routes().size());
  const std::string log = stop();
  for (const auto& [id, key] : keys) CHECK(log != Has{key});
}

TEST_CASE_FIXTURE(ClassSite,
                  "a link gives a safe cookie, which no other site can use, and which a new link ends") {
  serve();
  const std::string signed_in = ask("GET /link/" + keys.at("cy"), "").head;
  CHECK(signed_in == Has{"; HttpOnly; SameSite=Lax"});
  CHECK(signed_in != Has{keys.at("cy")});
  const std::size_t start = signed_in.find("Cookie: ");
  const std::string cookie = signed_in.substr(start, signed_in.find(';', start) - start) + "\r\n";
  const auto status = [&](const std::string& request, const std::string& headers) {
    return ask(request, "", "", cookie + headers).status;
  };

  CHECK(status("POST /api/leave", fmt::format("Origin: http://127.0.0.1:{}\r\n", port)) == 200);
  for (const char* foreign :
       {"Origin: http://127.0.0.1:1\r\n", "Origin: null\r\n", "Sec-Fetch-Site: same-site\r\n"}) {
    CHECK(status("POST /api/leave", foreign) == 403);
    CHECK(status("GET /api/me", foreign) == 403);
  }
  CHECK(status("GET /api/me?as=cy", "") == 200);
  CHECK(status("POST /api/uploads?name=bot.py&as=di", "") == 409);
  const std::string from_a_mail = "Sec-Fetch-Site: cross-site\r\nSec-Fetch-Mode: navigate\r\n";
  CHECK(status("GET /", from_a_mail) == 200);
  CHECK(status("POST /api/leave", from_a_mail) == 403);

  const std::string link = ask("POST /api/links?id=cy", "staff").json().at("link");
  CHECK(status("GET /api/me", "") == 401);
  CHECK(ask("GET /api/me", "cy").status == 401);
  CHECK(read("site/links.csv") == Has{"cy,Cy Reed,,student," + link});
  serve();
  CHECK(link.ends_with('/' + keys.at("cy")));
  CHECK(shell("find site -perm /077").out == "");
}

TEST_CASE_FIXTURE(ClassSite, "idle connections and a flood of requests keep nobody else out") {
  serve();
  std::vector<Descriptor> idle(http::Server::connection_limit + 20);
  for (Descriptor& socket : idle) write_all((socket = connect()).get(), "GET / HTTP/1.1\r\nA: ");
  CHECK(ask("GET /api/me", "cy").status == 200);
  CHECK(send(idle.front(), "b\r\n\r\n").status == 0);
  CHECK(send(idle.back(), "").status == 408);

  std::vector<Descriptor> stalled(17);
  for (Descriptor& socket : stalled)
    write_all((socket = connect()).get(), head("POST /api/uploads?name=a.py", "cy", 9));
  // Any other request before one of them is refused could take the place of a second.
  const auto is_answered = [](const Descriptor& socket) {
    char first = 0;
    return recv(socket.get(), &first, 1, MSG_PEEK | MSG_DONTWAIT) > 0;
  };
  REQUIRE(comes_true([&] { return std::ranges::any_of(stalled, is_answered); }, std::chrono::seconds(5)));
  CHECK(ask("GET /api/me", "cy").status == 429);
  CHECK(std::ranges::count_if(stalled, is_answered) == 1);
  CHECK(ask("GET /api/me", "di").status == 200);
  stalled.clear();
  CHECK(comes_true([&] { return ask("GET /api/me", "cy").status == 200; }, std::chrono::seconds(5)));
  CHECK(get("/api/me", "cy").at("uploads").empty());
}

TEST_CASE("whoever asks without a pause is held back, and an address gives the browser's origin") {
  site::Doors doors(site::Address("https://Arena.example.edu:443/course/"));
  CHECK(doors.address().origin == "https://arena.example.edu");
  CHECK(doors.link_of({.key = "k"}) == "https://Arena.example.edu:443/course/link/k");
  CHECK(doors.session_cookie("k").ends_with("; Secure"));
  const auto flood = [&](int requests) {
    while (requests-- > 0) doors.count_request("cy");
  };
  CHECK_NOTHROW(flood(900));
  CHECK_THROWS_AS(flood(100'000), http::Refusal);
  CHECK_NOTHROW(doors.count_request("di"));
  for (const char* wrong : {"arena.example.edu", "https://", "https://a b", "http://a/?b"})
    CHECK(refusal([&] { return site::Address(wrong); }) == Has{"--url must be"});
}

TEST_CASE_FIXTURE(ClassSite, "a site does not start on bad input, or on a folder or port that is in use") {
  const auto refused = [&](const std::string& more) {
    return shell("arena serve rubric.yaml --roster roster.csv --listen 127.0.0.1:0 " + more, 2).err;
  };
  CHECK(refused("--out .") == Has{"neither empty nor a site's"});
  CHECK(refused("--out site --listen 8080") == Has{"is not an address and a port"});
  for (const auto& [config, cause] : {std::pair("game: rpg", "not the game of the rubric"),
                                      {"{game: cakes, format: knockout}", "cannot keep this format"},
                                      {"game: cakes\nbots: [lost.py]", "ladder.yaml:2:"}}) {
    write("ladder.yaml", config);
    CHECK(refused("--out site --ladder ladder.yaml") == Has{cause});
  }
  serve();
  CHECK(refused("--out site") == Has{"another arena is writing"});
  CHECK(refused(fmt::format("--out other --listen 127.0.0.1:{}", port)) == Has{"cannot listen"});
  write("staff.py", broken_bot);
  CHECK(refused("--out other") == Has{"the opponent"});
}

}  // namespace arena::test

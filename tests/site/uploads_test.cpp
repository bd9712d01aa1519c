#include <arena/random.hpp>

#include "platforms/entries.hpp"
#include "site/class_site.hpp"

namespace arena::test {

TEST_CASE_FIXTURE(
    ClassSite, "an upload gets what `arena check` gives, also against the staff's bot, and its failed game") {
  serve();
  for (const std::string& bot : {legal_bot, crashing_bot, broken_bot}) {
    write("bot.py", bot);
    const nlohmann::json checked =
        arena({"check", "bot.py", "--rubric", "rubric.yaml", "--format", "json"}).json().at("students").at(0);
    const nlohmann::json shown = hand_in("cy", bot);
    CHECK(shown.at("score") == checked.at("score"));
    CHECK(shown.at("max_score") == 50);
    CHECK(shown.at("tests") == checked.at("tests"));
  }
  const std::string page = ask("GET /uploads/2/games/1", "cy").body;
  CHECK(page == Has{R"(\u003c/script>\u003cb>oops)"});
  CHECK(page != Has{"<b>oops"});
  CHECK(ask("GET /uploads/2/file", "cy").body == crashing_bot);

  const nlohmann::json uploads = get("/api/me", "cy").at("uploads");
  CHECK(uploads.at(1).at("plays") == true);
  CHECK(uploads.at(2).at("works") == false);
}

TEST_CASE_FIXTURE(ClassSite,
                  "a zip brings a bot its files, a wrong file is told why, and a bot cannot read the site") {
  serve();
  const std::string reader =
      python_bot("assert open('book.txt').read() == 'yes' and helper.OK", "import helper\n");
  CHECK(hand_in("cy",
                make_zip({{"my/bot.py", reader}, {"my/helper.py", "OK = True"}, {"my/book.txt", "yes"}}),
                "my.zip")
            .at("score") == 50);
  CHECK(hand_in("cy", "PK", "cut.zip").at("reason").get<std::string>() == Has{"damaged"});
  CHECK(hand_in("cy", cakes_bot(""), "bot.cpp").at("reason").get<std::string>() ==
        Has{"accepts only Python"});

  const nlohmann::json spy = hand_in(
      "di", python_bot("raise ValueError(open('" + (*this / "site/links.csv").string() + "').read())"));
  CHECK(spy.at("score") == 10);
  CHECK(spy.dump() != Has{keys.at("ada")});
}

TEST_CASE_FIXTURE(ClassSite, "bad names, sizes and rates are refused, and leave nothing behind") {
  serve();
  for (const std::string& name : std::vector<std::string>{"", "..%2Fbot.py", "a%5Cb.py", "..", "a%0A.py",
                                                          "a%00.py", std::string(300, 'a')})
    CHECK(ask("POST /api/uploads?name=" + name, "cy", legal_bot).status == 400);
  CHECK(ask("POST /api/uploads?name=bot.py", "cy").status == 400);
  CHECK(send(connect(),
             head("POST /api/uploads?name=bot.py", "cy", 64 * mebibyte + 1, "Expect: 100-continue\r\n"))
            .status == 413);
  CHECK(fs::is_empty(*this / "site/uploads"));

  for (int count = 0; count < 30; ++count) upload(count % 2 == 0 ? "ada" : "bo", "words", "a.txt");
  serve();
  const Reply refused = ask("POST /api/uploads?name=bot.py", "bo", legal_bot);
  CHECK(refused.status == 429);
  CHECK(refused.body == Has{"30 times an hour"});
  upload("cy", legal_bot, "%3Cb%3E%22.py");
  CHECK(ask("GET /uploads/31/file", "cy").head == Has{"filename*=UTF-8''%3Cb%3E%22.py"});
}

TEST_CASE_FIXTURE(ClassSite, "a new upload replaces one that waits, unless the new one does not work") {
  command.insert(command.end(), {"--jobs", "1"});
  serve();
  const std::string slow = upload("di", python_bot("time.sleep(0.3)", "import time\n"));
  await(slow, "di", [](const nlohmann::json& json) { return !json.at("tests").empty(); });
  const std::array addresses{upload("ada", legal_bot), upload("bo", crashing_bot), upload("cy", legal_bot),
                             upload("cy", broken_bot)};
  CHECK(get(addresses[1], "ada").at("status") == "queued");
  CHECK(get(addresses[3], "cy").at("ahead") == 1);
  await_quiet();
  CHECK(get(addresses[0], "bo").at("replaced_by") == 3);
  CHECK(get(addresses[1], "ada").at("score") == 10);
  CHECK(get(addresses[2], "cy").at("plays") == true);
}

TEST_CASE_FIXTURE(ClassSite, "another rubric checks the last upload again, but another deadline does not") {
  serve();
  const std::string address = upload("cy", legal_bot);
  CHECK(verdict(address, "cy").at("score") == 50);
  write("rubric.yaml", site_rubric + "due: 2020-01-01T00:00Z\n");
  serve();
  CHECK(get(address, "cy").at("status") == "done");
  CHECK(get(address, "cy").at("late") == true);
  write("rubric.yaml", site_rubric + "  - {name: More, check: loads, points: 5}\n");
  const std::string held = upload("di", legal_bot);
  await(held, "di", [](const nlohmann::json& json) { return json.value("is_delayed", false); });
  CHECK(get("/api/class", "staff").at("queue").dump() ==
        Has{"the tests have changed since the site was started"});
  serve();
  CHECK(verdict(held, "di").at("score") == 55);
  CHECK(verdict(address, "cy").at("score") == 55);
}

TEST_CASE_FIXTURE(ClassSite,
                  "what cannot be stored is refused, and a check that the site fails is tried again") {
  program = {"/bin/bash", "-c", R"(ulimit -f 2000; exec "$0" "$@")", program[0]};
  serve();
  CHECK(ask("POST /api/uploads?name=a.bin", "cy", std::string(3 * mebibyte, 'a')).status == 503);
  CHECK(fs::is_empty(*this / "site/uploads"));

  fs::rename(*this / "staff.py", *this / "away.py");
  const std::string address = upload("cy", legal_bot);
  const nlohmann::json delayed =
      await(address, "cy", [](const nlohmann::json& json) { return json.value("is_delayed", false); });
  CHECK(delayed.dump() != Has{"staff.py"});
  fs::rename(*this / "away.py", *this / "staff.py");
  CHECK(verdict(address, "cy").at("score") == 50);
}

TEST_CASE_FIXTURE(ClassSite, "a new roster stands, and its links can be had, where their file has no room") {
  program = {"/bin/bash", "-c", R"(ulimit -f 2000; exec "$0" "$@")", program[0]};
  const std::string long_path(4000, 'a');
  serve();
  stop();
  command.back() = "127.0.0.1:" + std::to_string(port);
  command.insert(command.end(), {"--url", "http://" + command.back() + '/' + long_path});
  serve();
  std::string roster = "id,name\n";
  for (int id = 0; id < 600; ++id) roster += fmt::format("{0},Student {0}\n", id);
  CHECK(ask("PUT /api/roster", "staff", roster).status == 200);
  CHECK_FALSE(fs::exists(*this / "site/links.csv"));
  CHECK(ask("GET /links.csv", "staff").body == Has{"599,Student 599,"});
  stop();
  Running again = start(command);
  REQUIRE(again.process().wait_for(std::chrono::seconds(60)));
  CHECK(again.finish().err == Has{"links.csv: cannot be written"});
}

TEST_CASE_FIXTURE(ClassSite, "100 kills during uploads lose none that was acknowledged") {
  constexpr int students = 100;
  write("rubric.yaml", "{game: cakes, tests: [{name: Style, check: manual, points: 1}]}");
  std::string roster = "id,name\n";
  for (int id = 0; id < students; ++id) roster += fmt::format("{0},Student {0}\n", id);
  write("roster.csv", roster);
  command.insert(command.end(), {"--jobs", "1"});

  Random random(1);
  std::multimap<std::string, std::string>
      acknowledged;  // by request. The id of a lost one would be given again.
  for (int round = 0; round < students; ++round) {
    serve();
    std::atomic<bool> has_one = false;
    std::thread sender([&] {
      for (int count = 0; count < 25; ++count, has_one = true) {
        std::string bytes = fmt::format("{} {} {}", round, count, std::string(20'000, 'a'));
        const Reply reply = ask("POST /api/uploads?name=a.txt", std::to_string(round), bytes);
        if (reply.status != 202 || !nlohmann::json::accept(reply.body)) break;
        acknowledged.emplace("GET /uploads/" + reply.json().at("id").dump() + "/file", std::move(bytes));
      }
      has_one = true;
    });
    while (!has_one) std::this_thread::sleep_for(std::chrono::microseconds(200));
    std::this_thread::sleep_for(std::chrono::microseconds(random.between(0, 8000)));
    stop(SIGKILL);
    sender.join();
  }
  serve();
  CHECK(acknowledged.size() >= students);
  for (const auto& [request, bytes] : acknowledged)
    CHECK(ask(request, bytes.substr(0, bytes.find(' '))).body == bytes);
  CHECK(shell("find site/uploads -maxdepth 1 -name '.*'").out == "");
}

}  // namespace arena::test

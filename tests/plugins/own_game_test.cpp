// An instructor's own game, with an installed arena and an empty cache.
#include "plugins/game_desk.hpp"

namespace arena::test {

TEST_CASE_FIXTURE(Desk, "a new game goes through every command" * test::needs_program("unzip")) {
  shell("cmake --install '" + build_folder().string() + "' --prefix installed");
  program = {path() / "installed/bin/arena"};
  environment = {"PATH=" + (path() / "installed/bin").string() + ":/usr/bin:/bin", "HOME=" + path().string()};
  const auto json_of = [&](const std::string& command) { return shell(command + " --format json").json(); };

  shell("arena new game my-nim && arena test-game my-nim && arena new my-nim class/ada");
  CHECK(arena({"new", "game", "my-nim"}).err == Has{"already exists"});
  CHECK(json_of("arena solve my-nim") == nlohmann::json{{"value", "win"}, {"best_moves", {"1 2"}}});
  CHECK(shell("arena check class/ada.cpp", 2).err == Has{"add --game"});
  CHECK(shell("arena check class/ada.cpp --game my-nim", 1).out == Has{"playing 1 2 wins."});
  CHECK(standing_of(json_of("arena match class/ada.cpp builtin:perfect --game my-nim"),
                    "perfect")["record"] == "2-0-0");
  CHECK(arena({"play", "my-nim", "class/ada.cpp", "--rules", "heaps: 3"}, "2 1\n1, 3\n").out ==
        Has{"You won."});

  write("my-nim/bots/hasty.py",
        "class Player:\n  def move(self, position):\n    return position.moves()[0]\n");
  CHECK(json_of("arena match builtin:hasty builtin:perfect --game my-nim")["fault_examples"].empty());

  // A student's own copy of the header is not the one that counts.
  fs::remove(path() / "class/my-nim.hpp");
  write("class/bo/bot.cpp", plugin_bot("my-nim", "my_nim_game", "return {position.heaps.at(9), 1};"));
  write("class/bo/my-nim.hpp", "#error out of date\n");
  const std::string config = "game: my-nim\nseed: 1\nrules: {heaps: [2, 3]}\nbots: [class/*, builtin:random]";
  const nlohmann::json results = run(config, {"--out", "run"});
  CHECK(standing_of(results, "bo")["faults"]["exception"] == 4);
  CHECK(run(config, {"--out", "run", "--resume"}) == results);
  CHECK(results["fault_examples"][0]["at"].get<std::string>() == Has{"bot.cpp:"});
  for (const std::string shard : {"1", "2"}) run(config, {"--out", shard, "--shard", shard + "/2"});
  CHECK(json_of("arena merge 1 2 --out merged") == results);
  const std::string story = shell("arena replay run 3").out;
  CHECK(story == Has{"The heaps are 2 3."});
  const std::string replay =
      "arena replay --bot class/bo --case " + results["fault_examples"][0]["case"].get<std::string>();
  CHECK(shell(replay).out == Has{"in: move(heaps=["});
  CHECK(shell(replay + " --debug").out == Has{"std::out_of_range"});
  shell("arena report run");
  CHECK(read("run/report.html") == Has{"The heaps are"});

  const std::string grade = "arena grade my-nim/rubric.yaml class --out marks";
  CHECK(shell(grade + " --format csv").out ==
        Has{"ada,ada,graded,40,100,,,10,20,10,0,40,\nbo,bo,graded,10,"});
  CHECK(shell(grade).err == Has{"Kept the earlier results"});
  shell(R"(arena gradescope my-nim/rubric.yaml && unzip -q autograder.zip 'rubric/*'
           arena autograde rubric/rubric.yaml class/ada.cpp -o results.json)");
  CHECK(nlohmann::json::parse(read("results.json"))["score"] == 40);

  shell("arena build my-nim -o ready/nim.so && cp my-nim/my-nim.hpp my-nim/rubric.yaml ready");
  CHECK(shell("arena check class/ada.cpp --game ready/nim.so", 1).out == Has{"Score: 40/100"});

  // Under changed rules the run does not go on and marks are not kept, but the old games are told as they
  // were.
  shell("sed -i s/Outcome::loss/Outcome::win/ my-nim/my-nim.hpp");
  const std::string old_id = "my-nim@" + results["game_hash"].get<std::string>();
  CHECK(shell("arena run tournament.yaml --out run --resume", 2).err ==
        Has{"not " + old_id + " as in the stored run"});
  CHECK(shell(grade).err != Has{"Kept the earlier results"});
  CHECK(shell("arena replay run 3").out == story);

  // Neither a run nor a token brings code, though the run has a copy that the user may name.
  fs::remove_all(path() / ".cache");
  for (const std::string& command :
       {replay, std::string("arena replay run 3"), std::string("arena report run"),
        std::string("arena merge 1 2 --out again")})
    CHECK(shell(command, 2).err == Has{"which you have not built here"});
  CHECK(shell("find .cache -name '*.so'").out.empty());
  CHECK(shell("arena run tournament.yaml --out run --resume", 2).err == Has{"the game has changed"});
  CHECK(shell(replay + " --game my-nim").err == Has{"this token is from " + old_id});
  CHECK(shell("arena replay run 3 --game run/" + old_id).out == story);
}

}  // namespace arena::test

#include "base/text/words.hpp"
#include "python/python_desk.hpp"

namespace arena::test {
namespace {

// It wins wherever it can, with numpy's own types for answers.
constexpr auto numpy_bot = R"(import numpy as np
LOST = np.load("lost.npy")
class Player:
  def firstmove(self, cakes): return ~LOST[cakes, 0]
  def move(self, cakes, last):
    takes = np.array([take for take in (1, 2, 3) if take != last and take <= cakes])
    return takes[np.argmax(LOST[cakes - takes, takes])]
)";

// Whether the side to move loses, by the cakes that are left and the last take.
constexpr auto tables = R"(import json, sys
lost = [[False] * 4]
for cakes in range(1, 13):
  lost.append([not any(lost[cakes - take][take] for take in (1, 2, 3) if take != last and take <= cakes)
               for last in range(4)])
  if cakes == 1: lost[1][1] = False
if "numpy" in sys.argv:
  import numpy
  numpy.save("lost.npy", lost)
json.dump(lost, open("book.json", "w"))
open("weights.bin", "wb").write(bytes(sum(lost, [])))
)";

constexpr auto book_bot = R"(import json, pathlib
LOST = json.loads((pathlib.Path(__file__).resolve().parent / "book.json").read_text())
class Player:
  def firstmove(self, cakes): return not LOST[cakes][0]
  def move(self, cakes, last):
    return max((take for take in (1, 2, 3) if take != last and take <= cakes), key=lambda take: LOST[cakes - take][take])
)";

constexpr auto weights_bot = R"(#include <arena/sdk.hpp>
#include <cstdio>
struct Weighted : arena::cakes::Player {
  char lost[13][4] = {};
  Weighted() {
    if (std::FILE* file = std::fopen("weights.bin", "rb")) std::fread(lost, 1, sizeof lost, file), std::fclose(file);
  }
  bool firstmove(int cakes) override { return !lost[cakes][0]; }
  int move(int cakes, int last) override {
    int best = 0;
    for (int take = 1; take <= 3 && take <= cakes; ++take)
      if (take != last && (best == 0 || lost[cakes - take][take])) best = take;
    return best;
  }
};
ARENA_BOT(Weighted)
)";

struct DataDesk : Desk {
  DataDesk() {
    write("tables.py", tables);
    write("rubric.yaml", "game: cakes\nlanguages: [cpp, python]\nrules: {cakes: {from: 1, to: 12}}\n" + test);
  }
  std::string faults(const std::string& bot, const std::vector<std::string>& more = {}) const {
    std::vector<std::string> words{"match", bot, "builtin:modest", "--rules", "cakes: 9", "--format", "json"};
    words.insert(words.end(), more.begin(), more.end());
    return arena(words).json()["fault_examples"].dump();
  }

  const std::string test = "tests: [{name: Wins, check: wins_as_chooser, positions_up_to: 12, points: 10}]\n";
};

}  // namespace

TEST_CASE_FIXTURE(DataDesk,
                  "bots with numpy, a book and weights are graded from a Canvas zip and from Gradescope" *
                      needs_package("numpy")) {
  write("rubric.yaml", read("rubric.yaml") + "packages: [numpy]\n");
  write("ada/bot.py", numpy_bot);
  write("canvas/bo_1002_5002_bot.py", book_bot);
  write("canvas/bo_1002_5003_book.json", "[]");
  write("cy/src/bot.cpp", weights_bot);
  write("canvas/di_1004_5006_bot.cpp", weights_bot);
  shell(
      R"(${ARENA_PYTHON:-python3} tables.py numpy; cp lost.npy ada; cp weights.bin cy/src; touch ada/report.pdf
    cp book.json canvas/bo_1002_5004_book-1.json
    python3 -m zipfile -c canvas/ada_1001_5001_work.zip ada; python3 -m zipfile -c canvas/cy_1003_5005_work.zip cy
    (cd canvas; python3 -m zipfile -c ../canvas.zip *))");
  const std::vector<std::string> grade{"grade", "rubric.yaml", "canvas.zip", "--out",
                                       "marks", "--format",    "csv"};
  const std::string grades = arena(grade).out;
  for (const char* row :
       {"1001,ada,graded,10,", "1002,bo,graded,10,", "1003,cy,graded,10,", "1004,di,graded,0,"})
    CHECK(grades == Has{row});
  CHECK(read("marks/feedback/1004.txt") == Has{R"(It looked for "weights.bin")"});
  CHECK(nlohmann::json::parse(read("marks/grades.json"))["students"][0]["compiler"].get<std::string>() ==
        Has{", numpy "});
  CHECK(shell("cd marks/sources; cmp 1001/lost.npy ../../lost.npy; ls 1001 1002").out ==
        "1001:\nbot.py\nlost.npy\n\n1002:\nbook.json\nbot.py\n");

  // Another model is another bot.
  shell(R"(head -c 52 /dev/zero > cy/src/weights.bin; python3 -m zipfile -c canvas/cy_1003_5005_work.zip cy
    (cd canvas; python3 -m zipfile -c ../canvas.zip *))");
  const Outcome again = arena(grade);
  CHECK(again.err == Has{"Kept the earlier results of 3 students"});
  CHECK(again.out == Has{"1003,cy,graded,0,"});
  CHECK(read("marks/feedback/1003.txt") == Has{"--bot . "});
  CHECK(read("marks/history/uploads/1003/1/weights.bin") == read("weights.bin"));
  shell("arena report marks; cp weights.bin cy/src; cp -r marks/sources/1002 bo");

  for (const std::string student : {"ada", "bo", "cy"}) {
    shell("arena autograde rubric.yaml " + student + " --output results.json");
    CHECK(nlohmann::json::parse(read("results.json"))["score"] == 10);
  }
}

TEST_CASE_FIXTURE(DataDesk, "a package is seeded for each game, has one thread, and costs the bot no memory" *
                                needs_package("numpy")) {
  write("dice.py",
        python_bot("print(np.random.rand(), np.random.default_rng().random(), (SQUARE @ SQUARE).sum()); "
                   "assert cakes != 3 + np.random.randint(2)",
                   "import numpy as np, numpy.ma\nSQUARE = np.random.rand(300, 300)\n"));
  const std::string config =
      "game: cakes\nseed: 5\npackages: numpy\nlimits: {memory: 24MiB, move: 2s}\nrules: {cakes: [3, 4, 5, "
      "6]}\n"
      "bots: [dice.py, builtin:modest]";
  const nlohmann::json results = run(config, {"--out", "one"});
  CHECK(run(config, {"--out", "two"}) == results);
  const std::string printed = "SELECT DISTINCT text FROM output ORDER BY game, piece";
  CHECK(query("one/run.db", printed) == query("two/run.db", printed));
  CHECK(query("one/run.db", "SELECT count(DISTINCT substr(text, 1, 9)) > 3 FROM output") == "1\n");
  REQUIRE(results["fault_examples"].size() == 1);
  const nlohmann::json& fault = results["fault_examples"][0];
  CHECK(fault["cause"].get<std::string>() == Has{"AssertionError"});
  CHECK(arena({"replay", "--bot", "dice.py", "--case", fault["case"]}).out == Has{fault["cause"]});

  // Its games must not be taken to repeat.
  write("share.yaml",
        "{game: cakes, languages: python, packages: numpy, rules: {cakes: 30}, tests: "
        "[{name: A, check: score_share, opponents: builtin:modest, share: 99%, points: 1}]}");
  for (const std::string generator : {"np.random", "np.random.default_rng()", "random.Random()"}) {
    write("coin.py", python_bot("return CHANCE.choice([t for t in (1, 2, 3) if t != last and t <= cakes])",
                                "import random, numpy as np\nCHANCE = " + generator + '\n'));
    CHECK(arena({"check", "coin.py", "--rubric", "share.yaml"}).out == Has{"Over very many games"});
  }
}

TEST_CASE_FIXTURE(DataDesk,
                  "a missing package is the machine's fault, and one that is not named is the bot's" *
                      needs_package("numpy")) {
  write("bot.py", python_bot("pass", "import numpy\n"));
  CHECK(faults("bot.py") ==
        Has{"the module numpy is not available. A bot may import the standard library, arena, and"});
  CHECK(faults("bot.py", {"--packages", "numpy,math"}) == "[]");
  write("other.py", python_bot("pass", "import pip\n"));
  CHECK(faults("other.py", {"--packages", "numpy"}) ==
        Has{"the standard library, arena, numpy, and its own"});

  const Outcome missing = arena({"match", "bot.py", "builtin:modest", "--packages", "numpy,no_such_package"});
  CHECK(missing.status == 3);
  CHECK(missing.err == Has{"may import no_such_package, but"});
  CHECK(missing.err == Has{" install "});
  CHECK(arena({"match", "bot.py", "builtin:modest", "--packages", "numpy==2.0"}).status == 2);

  write("lacking.yaml", read("rubric.yaml") + "packages: [no_such_package]\n");
  CHECK(
      shell("mkdir class; cp bot.py class/ada.py; arena grade lacking.yaml class --out marks --format csv", 3)
          .out == Has{"may import no_such_package, but"});

  write("rubric.yaml", read("rubric.yaml") + "packages: [numpy]\n");
  shell("arena handout rubric.yaml -o handout");
  CHECK(read("handout/README.md") == Has{"--packages numpy"});
  CHECK(shell("cd handout; arena check ../bot.py --rubric rubric.yaml", 1).out != Has{"not available"});
}

TEST_CASE_FIXTURE(DataDesk, "a bot reads and lists its own files by ordinary code, and none can change") {
  write("bot/data/book.txt", "opening");
  write("bot/src/near.pickle", "I7\n.");
  write("bot/src/bot.py", python_bot("pass", R"(import glob, os, pickle, sqlite3
open("near.pickle", "w").write("spoilt")
assert pickle.load(open("near.pickle", "rb")) == 7 and os.access("near.pickle", os.R_OK)
assert sorted(os.listdir()) == ["book.db", "bot.py", "near.pickle"] and open("near.pickle", "r+").read(2) == "I7"
assert sqlite3.connect("book.db").execute("SELECT * FROM book").fetchall() == [(4,)]
assert len(glob.glob("../data/*.many")) == 2000 and len(list(os.walk(".."))) == 3
os.chdir("../data")
assert open("book.txt").read() == "opening"
)"));
  shell(
      R"sh(python3 -c "import sqlite3; sqlite3.connect('bot/src/book.db').executescript('CREATE TABLE book AS SELECT 4')")sh");
  shell("cd bot/data; seq -f %g.many 2000 | xargs touch");
  CHECK(faults("bot") == "[]");
}

TEST_CASE_FIXTURE(DataDesk, "a file that was left behind is named, and too many bytes are refused") {
  shell("python3 tables.py; mkdir bot; cp book.json bot");
  write("bot/bot.py", book_bot);
  write("bot/careful.txt",
        python_bot("pass", "import os\nBOOK = os.path.exists('book.json') and open('book.json')\n"));
  CHECK(faults("bot") == "[]");
  CHECK(faults("bot/bot.py") ==
        Has{"No such file or directory: 'book.json' (It looked for \\\"book.json\\\""});
  shell("mv bot/careful.txt careful.py");
  CHECK(arena({"check", "careful.py", "--rubric", "rubric.yaml"}).out ==
        Has{R"(About your bot: It looked for "book.json")"});

  write("bot/model.bin", std::string(2 * mebibyte, 'x'));
  const std::string refusal = "its data files are larger than the limit `files`, which is 1MiB";
  CHECK(faults("bot", {"--limits", "files: 1MiB"}) == Has{refusal});
  write("rubric.yaml", read("rubric.yaml") + "limits: {files: 1MiB}\n");
  shell("mkdir class; mv bot class/ada; truncate -s 100G class/ada/film.mp4 class/ada/model.bin");
  const std::vector<std::string> grade{"grade", "rubric.yaml", "class", "--out", "marks", "--format", "csv"};
  CHECK(arena(grade).out == Has{refusal});
  write("marks/adjustments.yaml", "ada: {use: bot.py}");
  CHECK(arena(grade).out == Has{"ada,ada,graded,10,"});
}

TEST_CASE_FIXTURE(DataDesk, "data reach the bot in whatever pieces Canvas has them") {
  shell(R"(python3 tables.py; mkdir canvas
    cp book.json canvas/ada_1001_5002_book.json; cp book.json canvas/cy_1003_5006_book-1.json; echo [] > canvas/cy_1003_5005_book.json
    python3 -m zipfile -c canvas/bo_1002_5004_data.zip book.json)");
  write("work/bot.py", book_bot);
  write("canvas/bo_1002_5003_bot.py", book_bot);
  write("canvas/cy_1003_5007_bot.py", text::replaced(book_bot, R"("book.json")", R"(("book" + ".json"))"));
  const std::string grades = shell(
                                 "python3 -m zipfile -c canvas/ada_1001_5001_work.zip work; arena grade "
                                 "rubric.yaml canvas --out marks --format csv")
                                 .out;
  for (const char* row : {"1001,ada,graded,10,", "1002,bo,graded,10,", "1003,cy,graded,10,"})
    CHECK(grades == Has{row});
}

}  // namespace arena::test

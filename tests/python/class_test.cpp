#include "players/sources/sources.hpp"
#include "python/python_desk.hpp"
#include "support/golden.hpp"

namespace arena::test {

TEST_CASE_FIXTURE(PythonDesk,
                  "a mixed class is graded from a Canvas zip, in the languages that the rubric accepts") {
  Golden golden("languages");
  write("download/ada_1001_5001_bot.py", "raise SystemExit\n");
  write("download/ada_1001_5002_bot-1.py", "import helper\n" + read("perfect.py"));
  write("download/ada_1001_5003_helper-1.py", "");
  write("download/bo_1002_5004_bot.cpp", cakes_bot(""));
  write("download/bo_1002_5005_plot.py", "import matplotlib\n");
  write("download/cy_1003_5006_bot.py", "def firstmove(:\n");
  write("download/di_1004_5007_Bot.java", "class Bot {}\n");
  write("download/ed_1005_5008_one.py", read("modest.py"));
  write("download/ed_1005_5009_two.py", read("perfect.py"));
  shell("cd download && python3 -m zipfile -c ../canvas.zip *");
  const auto grade = [&](const std::string& languages, const std::vector<std::string>& more = {}) {
    write("rubric.yaml", "game: cakes\n" + languages +
                             "\ntests: [{name: Wins, check: wins_as_chooser, positions_up_to: 12, points: 7},"
                             " {name: Rank, check: class_rank, points: 3}]");
    std::vector<std::string> words{"grade", "rubric.yaml", "canvas.zip", "--out", "marks", "--format", "csv"};
    words.insert(words.end(), more.begin(), more.end());
    return arena(words);
  };

  const std::string mixed = grade("languages: [cpp, python]").out;
  golden.add("with both languages", mixed);
  for (const char* row :
       {"1001,ada,graded,10,", "1002,bo,graded,0,", "1003,cy,build_error,0,", "1004,di,needs_review,,"})
    CHECK(mixed == Has{row});
  CHECK(nlohmann::json::parse(read("marks/grades.json"))["students"][0]["compiler"].get<std::string>() ==
        Has{"Python 3."});
  CHECK(grade("languages: [cpp, python]").err == Has{"Kept the earlier results of 5 students"});
  CHECK(grade("languages: [cpp, python]", {"--only", "1002"}).status == 0);
  CHECK(read("marks/grades.csv") == mixed);

  CHECK(golden.add("with C++ alone", grade("").out) == Has{"1001,ada,needs_review,,10,"});
  CHECK(arena({"check", "perfect.py", "--rubric", "rubric.yaml"}).status == 2);
  CHECK(golden.add("with a misspelt language", grade("languages: [pyhton]").err) ==
        Has{"rubric.yaml:2:13: "});
}

TEST_CASE_FIXTURE(PythonDesk, "a package keeps its name, and scripts cost a C++ bot or a class nothing") {
  const std::string huge(source_size_limit + 1, '#');
  write("download/rename.py", "def main(): pass\n");
  write("download/class/ada/work/mybot/player.py", "from mybot.helper import X\n" + read("perfect.py"));
  write("download/class/ada/work/mybot/helper.py", "X = 1\n");
  write("download/class/bo/bot.cpp", "#include \"table.txt\"\n" + cakes_bot(""));
  write("download/class/bo/gen.py", huge.substr(2));
  write("download/class/bo/more.py", huge);
  write("download/class/bo/table.txt", std::string(100, '\n'));
  write("download/class/cy/bot.py", "import table\n" + read("perfect.py"));
  write("download/class/cy/table.py", huge);
  write("download/class/di/bot.cpp", "int main() {}\n");
  write("download/class/di/sketch.py", read("perfect.py"));
  write("rubric.yaml",
        "game: cakes\nlanguages: [cpp, python]\n"
        "tests: [{name: Wins, check: wins_as_chooser, positions_up_to: 12, points: 7}]");
  const auto graded = arena({"grade", "rubric.yaml", "download", "--out", "marks", "--format", "csv"});
  for (const char* row : {"ada,ada,graded,7,", "bo,bo,graded,0,", "cy,cy,needs_review,,",
                          "the sources are larger than the limit", "di,di,graded,7,"})
    CHECK(graded.out == Has{row});
  CHECK(graded.err == Has{"rename.py"});
  CHECK(read("marks/grades.json") == Has{"none of them has ARENA_BOT"});
}

}  // namespace arena::test

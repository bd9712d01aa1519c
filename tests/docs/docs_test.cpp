#include <cctype>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "base/text/words.hpp"
#include "support/messages.hpp"
#include "support/needs.hpp"
#include "support/program.hpp"

using namespace arena;
using test::Desk;
using test::Has;

namespace {

struct Block {
  std::string language, before, content;  // `before` is the last line of prose above it
};

std::vector<Block> blocks_of(const std::string& page) {
  const std::string markdown = read_file(test::source_folder() / page, mebibyte);
  std::vector<Block> blocks;
  std::string prose;
  bool inside = false;
  for (const std::string_view line : text::lines(markdown)) {
    if (line.starts_with("```")) {
      inside = !inside;
      if (inside) blocks.push_back({std::string(line.substr(3)), std::exchange(prose, ""), ""});
    } else if (inside) {
      blocks.back().content.append(line) += '\n';
    } else if (!line.empty()) {
      prose = line;
    }
  }
  return blocks;
}

// Saves each file that the page says to, runs each `$` line, and looks for the lines below it in its output.
int follow(const Desk& desk, const std::string& page) {
  constexpr std::string_view saving = "Save this as `";
  int commands = 0;
  for (const Block& block : blocks_of(page)) {
    if (block.before.starts_with(saving))
      desk.write(block.before.substr(saving.size(), block.before.rfind('`') - saving.size()), block.content);
    if (block.language != "console") continue;
    std::string output;
    for (const std::string_view line : text::lines(block.content)) {
      if (!line.starts_with("$ ")) {
        CHECK(output == Has{std::string(line)});
        continue;
      }
      const test::Outcome outcome =
          desk.shell(std::string(line.substr(2)), line.starts_with("$ arena check") ? 1 : 0);
      output = outcome.out + outcome.err;
      ++commands;
    }
  }
  return commands;
}

// As GitHub names a heading in an address.
std::string anchor_of(std::string_view heading) {
  std::string anchor = text::lower(text::replaced(text::trim(heading), " ", "-"));
  std::erase_if(anchor, [](unsigned char one) { return std::isalnum(one) == 0 && one != '-' && one != '_'; });
  return anchor;
}

struct Outline {
  std::set<std::string> anchors;
  std::vector<std::string> links;  // the relative ones, as they are written
};

Outline outline_of(const fs::path& page) {
  const std::string markdown = read_file(page, mebibyte);
  Outline outline;
  bool is_code = false;
  for (const std::string_view line : text::lines(markdown)) {
    if (line.starts_with("```")) is_code = !is_code;
    if (is_code) continue;
    if (line.starts_with('#')) outline.anchors.insert(anchor_of(line.substr(line.find(' ') + 1)));
    for (auto at = line.find("]("); at != std::string_view::npos; at = line.find("](", at + 1)) {
      const std::string_view link = line.substr(at + 2, line.find(')', at) - at - 2);
      if (link.find("://") == std::string_view::npos) outline.links.emplace_back(link);
    }
  }
  return outline;
}

std::set<fs::path> pages_in_docs() {
  std::set<fs::path> pages;
  for (const auto& entry : fs::recursive_directory_iterator(test::source_folder() / "docs")) {
    if (entry.path().extension() == ".md") pages.insert(entry.path());
  }
  return pages;
}

}  // namespace

TEST_CASE("every link of the manual leads to a file and a heading that exist") {
  std::set<fs::path> pages = pages_in_docs();
  pages.insert({test::source_folder() / "README.md", test::source_folder() / "CHANGELOG.md"});
  int anchors = 0;
  for (const fs::path& page : pages) {
    for (const std::string& link : outline_of(page).links) {
      INFO(page.string(), " links to ", link);
      const std::size_t hash = link.find('#');
      const fs::path target = hash == 0 ? page : page.parent_path() / link.substr(0, hash);
      CHECK(fs::exists(target));
      if (hash == std::string::npos || !fs::exists(target)) continue;
      CHECK(outline_of(target).anchors.contains(link.substr(hash + 1)));
      ++anchors;
    }
  }
  CHECK(anchors > 0);
}

TEST_CASE("the README links to every page of the manual") {
  std::set<fs::path> linked;
  for (const std::string& link : outline_of(test::source_folder() / "README.md").links)
    linked.insert(test::source_folder() / link);
  for (const fs::path& page : pages_in_docs()) CHECK_MESSAGE(linked.contains(page), page.string());
}

TEST_CASE_FIXTURE(Desk, "the README's commands do what it shows") { CHECK(follow(*this, "README.md") >= 5); }

TEST_CASE_FIXTURE(Desk, "the tutorial's commands do what it shows") {
  CHECK(follow(*this, "docs/students/tutorial.md") >= 11);
}

TEST_CASE_FIXTURE(Desk, "the guide to writing a game does what it shows") {
  CHECK(follow(*this, "docs/instructors/writing-a-game.md") >= 9);
  CHECK(follow(Desk(), "docs/instructors/writing-a-game-in-python.md") >= 12);
}

TEST_CASE_FIXTURE(Desk, "the SDK page's war compiles, and ends as it says") {
  write("war.cpp", "#include <arena/sdk.hpp>\n#include <cstdio>\nint main() {\n" +
                       blocks_of("docs/students/sdk.md").at(0).content +
                       "std::printf(\"%s %s %s\", ranked[0].name.c_str(), ranked[0].record().c_str(), "
                       "theirs.record().c_str());\n}\n");
  CHECK(shell("g++ war.cpp -I '" + (test::source_folder() / "sdk/include").string() + "' && ./a.out").out ==
        "All to Castle Ten 2-0-0 0-1-0");
}

TEST_CASE_FIXTURE(Desk, "the guide to grading does what it shows") {
  CHECK(follow(*this, "docs/instructors/grading.md") >= 15);
}

TEST_CASE_FIXTURE(Desk, "the guides to contests and to comparing bots do what they show") {
  CHECK(follow(*this, "docs/instructors/contests.md") >= 13);
  CHECK(follow(*this, "docs/students/comparing.md") >= 4);
}

TEST_CASE_FIXTURE(Desk, "the guide to a search assignment does what it shows") {
  CHECK(follow(*this, "docs/instructors/search.md") >= 13);
}

TEST_CASE_FIXTURE(Desk, "the rubrics page's rubric gives a right bot full marks") {
  write("rubric.yaml", blocks_of("docs/instructors/rubrics.md").at(0).content);
  write("staff.cpp", test::cakes_bot(""));
  CHECK(arena({"check", "builtin:perfect", "--rubric", "rubric.yaml"}).out == Has{"Score: 70/70"});
}

TEST_CASE_FIXTURE(Desk, "the castles tutorial's commands do what it shows") {
  CHECK(follow(*this, "docs/students/tutorial-castles.md") >= 9);
}

TEST_CASE_FIXTURE(Desk, "the tutorial on training does what it shows" * test::needs_package("numpy")) {
  const std::string page = "docs/students/training.md";
  environment.push_back(shell(blocks_of(page).at(0).content + "printf PYTHONPATH=%s \"$PYTHONPATH\"").out);
  CHECK(follow(*this, page) >= 5);
}

TEST_CASE_FIXTURE(Desk, "the RPG tutorial's commands do what it shows") {
  CHECK(follow(*this, "docs/students/tutorial-rpg.md") >= 5);
}

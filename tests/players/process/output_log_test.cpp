#include "players/process/output_log.hpp"

#include <doctest/doctest.h>

#include <random>

#include "base/text/words.hpp"

namespace arena {
namespace {

std::string all_kept(const OutputLog& log) {
  std::string text;
  for (const OutputPiece& piece : log.pieces()) text += piece.text;
  return text;
}

}  // namespace

TEST_CASE("output is filed under its game and call") {
  OutputLog log(100);
  log.append("a");
  log.append("b");
  log.move_to(0, 1);
  log.move_to(3, 2);
  log.append("c");
  const std::vector<OutputPiece> pieces = log.pieces();
  REQUIRE(pieces.size() == 2);
  CHECK(pieces[0].text == "ab");
  CHECK(pieces[1].game == 3);
  CHECK(pieces[1].call == 2);
  CHECK(pieces[1].text == "c");
}

TEST_CASE("all output is kept up to the limit, and beyond it the beginning and the end") {
  std::mt19937 random(1);
  for (int trial = 0; trial < 500; ++trial) {
    const std::size_t limit = 1 + random() % 40;
    OutputLog log(static_cast<std::int64_t>(limit));
    std::string printed;
    for (auto writes = random() % 12; writes > 0; --writes) {
      std::string bytes(random() % 20, ' ');
      for (char& letter : bytes) letter = static_cast<char>('a' + random() % 26);
      log.move_to(0, static_cast<std::int64_t>(writes / 2));
      log.append(bytes);
      printed += bytes;
    }
    if (printed.size() > limit) {
      const std::size_t dropped = printed.size() - limit;
      printed.replace(
          limit / 2, dropped,
          "\n[" + text::counted(static_cast<std::int64_t>(dropped), "byte") + " of output dropped]\n");
    }
    REQUIRE(all_kept(log) == printed);
  }
}

TEST_CASE("a limit of nothing keeps nothing") {
  OutputLog log(0);
  log.append("hello");
  CHECK(log.pieces().empty());
  CHECK(log.take_recent().empty());
}

TEST_CASE("a fault gets the last thousand bytes, once") {
  OutputLog log(4096);
  log.append("an earlier game");
  log.forget_recent();
  log.append("this one");
  CHECK(log.take_recent() == "this one");
  log.append(std::string(100'000, 'x'));
  log.append("end");
  CHECK(log.take_recent() == std::string(997, 'x') + "end");
  CHECK(log.take_recent().empty());
}

}  // namespace arena

#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace arena {

// What a bot printed during one call. The destructor counts as the call after the last.
struct OutputPiece {
  std::int64_t game = 0;
  std::int64_t call = 0;
  std::string text;
  bool follows_gap = false;  // output before it was dropped
};

// Keeps the beginning and the end of what one bot prints, within a limit.
class OutputLog {
 public:
  explicit OutputLog(std::int64_t limit) : limit_(static_cast<std::size_t>(limit)) {}

  void move_to(std::int64_t game, std::int64_t call) { game_ = game, call_ = call; }
  void append(std::string_view bytes);

  // The last lines since the previous take, for the report of a fault.
  std::string take_recent();
  void forget_recent() { recent_.clear(); }

  // Where bytes were dropped, a line between the beginning and the end says how many.
  std::vector<OutputPiece> pieces() const;

 private:
  void add_to(std::deque<OutputPiece>& part, std::string_view bytes) const;
  void trim_end(std::deque<OutputPiece>& end, std::size_t& size, std::int64_t& dropped) const;

  std::size_t limit_;
  std::int64_t game_ = 0, call_ = 0;
  std::deque<OutputPiece> beginning_, end_;
  std::size_t beginning_size_ = 0, end_size_ = 0;
  std::int64_t dropped_ = 0;
  std::string recent_;
};

}  // namespace arena

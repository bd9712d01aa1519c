#include "players/process/output_log.hpp"

#include <algorithm>
#include <utility>

#include "base/text/words.hpp"

namespace arena {

void OutputLog::add_to(std::deque<OutputPiece>& part, std::string_view bytes) const {
  if (bytes.empty()) return;
  if (part.empty() || part.back().game != game_ || part.back().call != call_)
    part.push_back({game_, call_, {}});
  part.back().text += bytes;
}

void OutputLog::append(std::string_view bytes) {
  const std::size_t recent_limit = std::min<std::size_t>(limit_, 1000);
  recent_ += bytes.substr(bytes.size() - std::min(bytes.size(), recent_limit));
  recent_.erase(0, recent_.size() - std::min(recent_.size(), recent_limit));

  const std::string_view for_beginning = bytes.substr(0, limit_ / 2 - beginning_size_);
  add_to(beginning_, for_beginning);
  beginning_size_ += for_beginning.size();
  bytes.remove_prefix(for_beginning.size());

  add_to(end_, bytes);
  end_size_ += bytes.size();
  // Trimming moves the bytes that stay, so it waits until there are as many to drop.
  if (end_size_ > limit_) trim_end(end_, end_size_, dropped_);
}

void OutputLog::trim_end(std::deque<OutputPiece>& end, std::size_t& size, std::int64_t& dropped) const {
  const std::size_t room = limit_ - limit_ / 2;
  while (size > room) {
    std::string& oldest = end.front().text;
    const std::size_t cut = std::min(oldest.size(), size - room);
    oldest.erase(0, cut);
    size -= cut;
    dropped += static_cast<std::int64_t>(cut);
    if (oldest.empty()) end.pop_front();
  }
}

std::string OutputLog::take_recent() { return std::exchange(recent_, {}); }

std::vector<OutputPiece> OutputLog::pieces() const {
  if (beginning_.empty() && end_.empty()) return {};
  std::deque<OutputPiece> end = end_;
  std::size_t size = end_size_;
  std::int64_t dropped = dropped_;
  trim_end(end, size, dropped);
  if (dropped > 0 && !end.empty()) {
    end.front().text.insert(0, "\n[" + text::counted(dropped, "byte") + " of output dropped]\n");
    end.front().follows_gap = true;
  }
  std::vector<OutputPiece> kept(beginning_.begin(), beginning_.end());
  kept.insert(kept.end(), end.begin(), end.end());
  return kept;
}

}  // namespace arena

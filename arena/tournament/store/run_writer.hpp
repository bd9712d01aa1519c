#pragma once

#include <chrono>
#include <mutex>

#include "tournament/pairing.hpp"
#include "tournament/store/database.hpp"

namespace arena {

// Stores the games of many workers. A pairing counts from the moment that its own row is committed, which
// comes after those of its games; games without one are dropped when the run is resumed.
class RunWriter {
 public:
  RunWriter(const Database& database, const Tournament& tournament);

  // One worker's pairing. It holds few games, however many the pairing has.
  class Draft {
   public:
    Draft(RunWriter& writer, Pairing pairing) : writer_(writer), pairing_(std::move(pairing)) {}

    void add(std::int64_t game_index, GameRecord& record);
    void finish(const PairingResult& result);

   private:
    struct Row {
      std::int64_t id;
      std::string_view result;
      std::string setup, moves, times;
      std::optional<std::string> scores;
      Faults faults;
    };
    void write_rows();

    RunWriter& writer_;
    Pairing pairing_;
    std::vector<Row> rows_;
    std::size_t bytes_ = 0;
  };

  void commit_if_due();
  void commit();
  void in_batch(const std::function<void()>& step);  // which counts from the next commit

 private:
  const Database& database_;
  const Tournament& tournament_;
  Statement insert_game_, insert_times_, insert_fault_, insert_line_, insert_output_, insert_pairing_;
  std::mutex mutex_;
  bool batch_is_open_ = false;
  std::exception_ptr failure_;
  std::chrono::steady_clock::time_point last_commit_ = std::chrono::steady_clock::now();
};

}  // namespace arena

#include "base/system/parallel.hpp"

#include <doctest/doctest.h>

#include <atomic>
#include <future>
#include <stdexcept>
#include <thread>

namespace arena {

TEST_CASE("only work that gives up its place has other work beside it") {
  std::atomic<int> with_a_place = 0;
  std::atomic<int> done_alone = 0;
  std::promise<void> last_has_begun;
  std::future_status waiting = std::future_status::timeout;
  const auto work = [&](std::size_t index, const GiveUpPlace& give_up_place) {
    if (index == 0) {
      give_up_place();
      waiting = last_has_begun.get_future().wait_for(std::chrono::seconds(30));
      return;
    }
    done_alone += ++with_a_place == 1 ? 1 : 0;
    if (index == 20) last_has_begun.set_value();
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    --with_a_place;
  };
  parallel_for_with_waits(21, 1, work, {});
  CHECK(waiting == std::future_status::ready);
  CHECK(done_alone == 20);
}

TEST_CASE("work that fails frees its place, and the rest is not done") {
  std::atomic<int> begun = 0;
  const auto work = [&](std::size_t index, const GiveUpPlace& /*give_up_place*/) {
    ++begun;
    if (index == 0) throw std::range_error("failed");
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  };
  CHECK_THROWS_AS(parallel_for_with_waits(10'000, 1, work, {}), std::range_error);
  CHECK(begun < 10'000);
}

}  // namespace arena

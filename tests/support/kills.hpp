#pragma once

#include <arena/random.hpp>
#include <chrono>

#include "support/program.hpp"

namespace arena::test {

// Starts the command so many times, and kills it at a seeded moment within `span`. It may have ended by then.
template <class Before, class After>
void kill_at_random(const Desk& desk, const std::vector<std::string>& arguments, int times,
                    std::chrono::nanoseconds span, Before before, After after) {
  Random chance(1);
  const auto milliseconds = static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(span).count());
  for (int time = 0; time < times; ++time) {
    before(time);
    Running running = desk.start(arguments);
    running.process().wait_for(std::chrono::milliseconds(chance.between(0, milliseconds)));
    running.process().kill();
    after(time);
  }
}

}  // namespace arena::test

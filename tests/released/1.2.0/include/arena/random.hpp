// Chance that the arena can replay.
#pragma once

#include <cstdint>
#include <random>

namespace arena {

// A uniform random bit generator (SplitMix64), for std::shuffle and the distributions of <random>.
// It cannot be copied, as a copy would repeat the same numbers: write `auto& random = arena::rng();`.
class Random {
 public:
  using result_type = std::uint64_t;

  explicit constexpr Random(result_type seed = 0) : state_(seed) {}
  Random(const Random&) = delete;
  Random& operator=(const Random&) = delete;

  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return UINT64_MAX; }
  void seed(result_type value) { state_ = value; }

  result_type operator()() {
    result_type bits = state_ += 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
  }

  // A whole number from `least` to `most`, both included. The same with every compiler.
  int between(int least, int most) {
    if (most <= least) return least;
    const auto choices = static_cast<result_type>(std::int64_t{most} - least + 1);
    return static_cast<int>(least + static_cast<std::int64_t>((*this)() % choices));
  }

 private:
  result_type state_;
};

// The bot's generator. The arena seeds it, and rand(), anew for each game and seat.
inline Random& rng() {
  static Random generator;
  return generator;
}

}  // namespace arena

#pragma once

#include "plugins/library.hpp"
#include "referee/game.hpp"

namespace arena::plugin {

class PluginGame;

// What a plugin's Setup holds. The game's own seat 0 is played by the side `first`, and so on round the
// table.
struct Start {
  Side first = 0;
  std::uint64_t seed = 0;  // of a referee's chance
  Message opening;
  std::size_t sides = 2;

  static Start of(const Setup& setup);
  static std::size_t sides_in(const Setup& setup);
  Setup setup() const;
};

// Each of the game's openings, with each side in each seat once.
class PluginRules final : public Rules {
 public:
  PluginRules(const PluginGame& game, const config::Value& rules, std::uint64_t seed);

  std::size_t sides() const override { return sides_; }
  std::size_t setup_count() const override { return sides_ * openings_.size(); }
  Setup setup(std::size_t index) const override {
    return Start{index % sides_, 0, openings_[index / sides_], sides_}.setup();
  }
  Setup with_chance(Setup setup, std::int64_t game_index) const override;
  Json settings() const override;
  void try_out() const override;
  std::string why_unsolved() const override;

  const std::vector<Message>& openings() const { return openings_; }

 private:
  const PluginGame& game_;
  std::uint64_t seed_;
  std::shared_ptr<Json> settings_;
  std::vector<Message> openings_;
  std::size_t sides_;
};

}  // namespace arena::plugin

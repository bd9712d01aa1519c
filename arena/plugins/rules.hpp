#pragma once

#include "plugins/library.hpp"
#include "referee/game.hpp"

namespace arena::plugin {

class PluginGame;

// What a plugin's Setup holds. The game's own side 0 is played by `first`.
struct Start {
  Side first = 0;
  std::uint64_t seed = 0;  // of a referee's chance
  Message opening;

  static Start of(const Setup& setup);
  Setup setup() const;
};

// Each of the game's openings twice, with each side beginning once.
class PluginRules final : public Rules {
 public:
  PluginRules(const PluginGame& game, const config::Value& rules, std::uint64_t seed);

  std::size_t setup_count() const override { return 2 * openings_.size(); }
  Setup setup(std::size_t index) const override { return Start{index % 2, 0, openings_[index / 2]}.setup(); }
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
};

}  // namespace arena::plugin

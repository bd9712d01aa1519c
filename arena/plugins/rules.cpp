#include "plugins/rules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/system/hashing.hpp"
#include "base/text/words.hpp"
#include "plugins/game.hpp"
#include "plugins/self_test.hpp"
#include "referee/number_list.hpp"

namespace arena::plugin {
namespace {

constexpr std::int64_t most_openings = 1'000'000;

// Answers a game's questions about its rules, and notes each answer.
class RuleServer {
 public:
  RuleServer(const config::Value& rules, Json& settings) : rules_(rules), settings_(settings) {}

  Message answer(int kind, const Message& question) {
    const std::string& key = question.texts.at(0);
    const std::optional<config::Value> given = rules_.find(key);
    const std::vector<int>& numbers = question.numbers;
    std::vector<std::string> texts(question.texts.begin() + 1, question.texts.end());
    switch (kind) {
      case ARENA_GAME_NUMBER:
        return noted(key, given ? given->small_integer(numbers.at(0), numbers.at(1)) : numbers.at(2));
      case ARENA_GAME_NUMBERS: {
        const std::vector<int> list = given ? read_number_list(*given, numbers.at(0), numbers.at(1))
                                            : std::vector(numbers.begin() + 2, numbers.end());
        settings_[key] = number_list_json(list);
        return encode(list);
      }
      case ARENA_GAME_FLAG:
        return noted(key, given ? given->choice({"false", "true", "no", "yes", "off", "on"}) % 2 == 1
                                : numbers.at(0) != 0);
      case ARENA_GAME_CHOICE: {
        for (std::string& choice : texts) choice = text::lower(choice);
        const std::size_t chosen = given ? given->choice(texts) : 0;
        settings_[key] = texts.at(chosen);
        return encode(static_cast<int>(chosen));
      }
      case ARENA_GAME_TEXTS:
        if (given) texts.clear();
        for (const config::Value& item : given ? given->one_or_more() : std::vector<config::Value>())
          texts.push_back(item.text());
        return noted(key, texts);
      default: given.value_or(rules_).fail(text::in_quotes(key) + ' ' + text::joined(texts));
    }
  }

  // The game may have read that rule itself, and so have given it a default.
  std::size_t players(std::array<int, 2> range) {
    const auto [least, most] = range;
    if (least == most) return static_cast<std::size_t>(most);
    const Json read = settings_.value("players", Json());
    const int by_default = read.is_number() ? std::clamp(read.get<int>(), least, most) : most;
    return static_cast<std::size_t>(
        answer(ARENA_GAME_NUMBER, {{least, most, by_default}, {"players"}}).numbers[0]);
  }

  void refuse_unread_keys() const {
    std::vector<std::string> keys;
    for (const auto& setting : settings_.items()) keys.push_back(setting.key());
    rules_.allow_keys(keys);
  }

 private:
  template <class Value>
  Message noted(const std::string& key, const Value& value) {
    settings_[key] = value;
    return encode(value);
  }

  const config::Value& rules_;
  Json& settings_;
};

}  // namespace

// The first number is `first`, plus most_sides times the number of sides unless that is two.
std::size_t Start::sides_in(const Setup& setup) {
  const std::size_t count = static_cast<unsigned>(setup.numbers.at(0)) / most_sides;
  return count == 0 ? 2 : count;
}

Start Start::of(const Setup& setup) {
  const auto half = [&](std::size_t place) {
    return std::uint64_t{static_cast<unsigned>(setup.numbers.at(place))};
  };
  return {half(0) % most_sides,
          half(2) << 32 | half(1),
          {{setup.numbers.begin() + 3, setup.numbers.end()}, setup.texts},
          sides_in(setup)};
}

Setup Start::setup() const {
  Setup whole{{static_cast<int>(first + (sides == 2 ? 0 : sides * most_sides))}, opening.texts};
  append(seed, whole);
  append(opening.numbers, whole);
  return whole;
}

PluginRules::PluginRules(const PluginGame& game, const config::Value& rules, std::uint64_t seed)
    : game_(game), seed_(seed), settings_(std::make_shared<Json>(Json::object())) {
  const GameLibrary& library = game.library();
  RuleServer server(rules, *settings_);
  Message reply;
  // An opening is shown to bots, and must not tell them the seed.
  const Message hashed_seed = encode(Digest().add("openings").add(seed).number());
  openings_ =
      library.call(library.openings, {hashed_seed}, [&](int kind, int /*side*/, const Message& question) {
        return &(reply = server.answer(kind, question));
      });
  sides_ = server.players(game.players());
  server.refuse_unread_keys();
  if (openings_.empty()) rules.fail(fmt::format("under these rules {} has no opening", game.name()));
  if (std::ssize(openings_) > most_openings) {
    rules.fail(fmt::format("under these rules {} has {}, but the most is {}", game.name(),
                           text::counted(std::ssize(openings_), "opening"), text::grouped(most_openings)));
  }
}

Setup PluginRules::with_chance(Setup setup, std::int64_t game_index) const {
  if (game_.library().is_of_turns()) return setup;
  Start start = Start::of(setup);
  start.seed = Digest().add("chance").add(seed_).add(static_cast<std::uint64_t>(game_index)).number();
  return start.setup();
}

// An empty list can only be a default, and could not be read back.
Json PluginRules::settings() const {
  Json written = Json::object();
  for (const auto& setting : settings_->items()) {
    if (!setting.value().empty()) written[setting.key()] = setting.value();
  }
  return written;
}

void PluginRules::try_out() const {
  require_repeatable_rules(game_, *this, seed_);
  play_random_games(game_, *this, {.games = 8, .moves = 100'000, .seed = seed_});
}

std::string PluginRules::why_unsolved() const {
  for (const Message& opening : openings_) {
    if (!game_.tablebase().value(game_.library().position_of(opening))) return Tablebase::why_too_large();
  }
  return {};
}

}  // namespace arena::plugin

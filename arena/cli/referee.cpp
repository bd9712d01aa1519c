// The other side of sdk/python/arena/testing.py, whose Players run in a process of the user's own. The two
// exchange lines of JSON.
#include <fmt/core.h>

#include <iostream>
#include <nlohmann/json.hpp>

#include "base/system/errors.hpp"
#include "base/system/hashing.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "cli/common_options.hpp"
#include "cli/console.hpp"
#include "cli/named_bots.hpp"
#include "players/process/bot_seat.hpp"
#include "plugins/rules.hpp"
#include "referee/story.hpp"

namespace arena::cli {
namespace {

struct CallerLeft : std::exception {};

void tell_caller(const Json& event) { console::print(text::json_line(event) + '\n'); }

// As bytes, because a game's texts need not be UTF-8.
Json message_json(const Message& message) {
  std::string texts;
  detail::pack(message, texts);
  return {{"numbers", message.numbers}, {"texts", std::vector<unsigned char>(texts.begin(), texts.end())}};
}

Message hear_caller() {
  std::string line;
  if (!std::getline(std::cin, line)) throw CallerLeft();
  const Json json = Json::parse(line);
  const std::vector<char> texts = json.at("texts");
  Message message;
  detail::unpack({nullptr, texts.data(), 0, static_cast<std::uint32_t>(texts.size())}, message);
  json.at("numbers").get_to(message.numbers);
  return message;
}

class CallersSeat : public Seat {
 public:
  explicit CallersSeat(Side side) : side_(side) {}

  void begin_game(const Message& opening, std::uint64_t /*seed*/) override {
    tell_caller({{"seat", side_}, {"given", message_json(opening)}});
  }

  std::optional<Fault> call(const Call& call, Message& answer) override {
    tell_caller({{"seat", side_}, {"method", call.method}, {"given", message_json(call.arguments)}});
    answer = hear_caller();
    return std::nullopt;
  }

 private:
  Side side_;
};

Json facts_of(const Game& game, const Rules& rules, const Limits& limits) {
  Json facts{
      {"name", game.name()},
      {"seconds", std::chrono::duration<double>(limits.move_limit().value_or(limits.longest_move())).count()},
      {"openings", Json::array()}};
  const GameKit& kit = game.kit();
  if (kit.header.empty()) return facts;
  if (kit.rules_library) {
    facts["library"] =
        Cache().find_or_store(sha256(kit.rules_library()) + ".so", kit.rules_library()).string();
  } else {
    facts["folder"] = fs::absolute(kit.folder).string();
  }
  for (std::size_t index = 0; game.is_of_turns() && index < rules.setup_count(); index += 2)
    facts["openings"].push_back(message_json(plugin::Start::of(rules.setup(index)).opening));
  return facts;
}

// One in which side 0 begins, if they name a side.
Setup draw_setup(const Game& game, const Rules& rules, std::uint64_t seed) {
  const std::size_t index = Random(seed)() % rules.setup_count();
  const bool names_a_side = rules.sides() > 2 || game.swap_sides(rules.setup(index)) != rules.setup(index);
  return rules.with_chance(rules.setup(names_a_side ? index - index % rules.sides() : index), 0);
}

// An empty name is one of the caller's Players.
Json play(const Game& game, const Setup& setup, const std::vector<std::string>& bots, const Limits& limits,
          std::uint64_t seed) {
  const std::size_t sides = game.sides_in(setup);
  if (bots.size() != sides)
    throw InputError(
        fmt::format("{} takes {}", game.name(), text::counted(static_cast<std::int64_t>(sides), "player")));
  BotFactory factory(detect_protections(true));
  std::vector<std::string> own = bots;
  std::erase(own, "");
  const NamedBots named = prepare_named_bots(own, &game, factory, limits);
  auto entry = named.entries.begin();
  Launcher launcher(factory.sandbox);
  std::vector<std::unique_ptr<Seat>> seats(sides);
  Seating seating;
  Names names;
  for (Side side = 0; side < sides; ++side) {
    names.push_back(bots[side].empty() ? fmt::format("Player {}", side + 1) : bots[side]);
    if (bots[side].empty()) {
      seats[side] = std::make_unique<CallersSeat>(side);
    } else {
      const Bot& bot = (*entry++)->bot;
      if (const auto fault = fault_in_game(bot, game.name()))
        throw InputError(describe_fault(names[side], *fault));
      seats[side] = std::make_unique<BotSeat>(launcher, bot.program, limits);
    }
    seating.seats.push_back(seats[side].get());
    seating.seeds.push_back(Digest().add(seed).add(side).number());
  }

  std::string story = game.describe_setup(setup, names) + '\n';
  const GameRecord record = play_game(game, setup, seating, [&](const Step& step) {
    story += text::printable(sentence(step, names)) + '\n' + board_lines(step.board);
  });
  Json ending{{"story", story + verdict(record, names)}, {"scores", record.scores}};
  for (Side side = 0; side < sides; ++side) {
    if (const std::optional<Fault>& fault = record.faults[side])
      ending[bots[side].empty() ? "objection" : "error"] = text::trim(describe_fault(names[side], *fault));
    ending["outcomes"].push_back(record.tally(side).outcome());
  }
  return ending;
}

int referee(const Arguments& arguments) {
  try {
    const Game& game = named_game(*arguments.value("GAME"));
    const std::uint64_t seed = read_seed(arguments).value_or(0);
    const Limits limits = read_limits_option(arguments);
    const std::shared_ptr<const Rules> rules = game.read_rules(read_section(arguments, "rules"), seed);
    const Setup setup = arguments.has("--start") ? plugin::Start{.opening = hear_caller()}.setup()
                                                 : draw_setup(game, *rules, seed);
    if (!game.is_setup(setup)) throw InputError("that is no position of " + game.name());
    tell_caller(arguments.has("BOT") ? play(game, setup, arguments.all("BOT"), limits, seed)
                                     : facts_of(game, *rules, limits));
  } catch (const CallerLeft&) {
    return 1;
  } catch (const std::runtime_error& error) {
    tell_caller({{"error", error.what()}});
    return 2;
  }
  return 0;
}

}  // namespace

Command referee_command() {
  return {"referee",
          "",
          {},
          {game_argument(),
           {"BOT", "", "", Option::Need::any_number},
           {"--start"},
           rules_option,
           limits_option,
           seed_option},
          referee};
}

}  // namespace arena::cli

#pragma once

#include <nlohmann/json.hpp>

#include "base/text/words.hpp"
#include "referee/check.hpp"
#include "referee/solver.hpp"
#include "referee/table.hpp"

// How the arena's own games are written: as a struct of static functions over their types (see
// <arena/fields.hpp>), from which GameOf makes a Game. Game tells what each function is for.
//
//   using Setup = Pile;                          what one game starts from
//   using Calls = std::tuple<FirstMove, Move>;   each has a `method` number, a `name`, an `Answer` type, and
//                                                `answer_is`, which says in words what that type is
//   static constexpr Traits traits{...};
//   read_rules(rules, seed), is_setup(setup), referee(setup, table), describe_setup(setup, names)
//
// For each of its calls:
//   why_illegal(setup, call, answer), good_answer(setup, call), prompt(setup, call),
//   parse_answer(setup, call, line), and optionally mistake(setup, call, answer) and describe_call(setup,
//   call, its number)
//
// Optionally: swap_sides(setup), if a setup names a side; after_random_moves(setup, count, random), in a game
// of turns; skipped_call(setup, side); checks(); solver(); largest_made_up(check, test); largest_under(rules,
// seed, is_games_check).
namespace arena {

template <class Enum>
std::string name_of(Enum value) {
  return std::string(name_at(arena_names(value), static_cast<std::size_t>(value)));
}

template <class Enum>
Enum read_choice(const config::Value& value) {
  std::vector<std::string> choices;
  while (!name_at(arena_names(Enum()), choices.size()).empty())
    choices.emplace_back(name_at(arena_names(Enum()), choices.size()));
  return static_cast<Enum>(value.choice(choices));
}

template <class Value>
Json json_of(const Value& value) {
  if constexpr (has_fields<Value>) {
    Json object = Json::object();
    const std::string_view names = fields_of(const_cast<Value&>(value)).names;
    for_each_field(value, [&](const auto& field, bool /*is_last*/) {
      object.emplace(std::string(name_at(names, object.size())), json_of(field));
    });
    return object;
  } else if constexpr (std::is_enum_v<Value>) {
    return name_of(value);
  } else if constexpr (std::is_class_v<Value> && !std::is_same_v<Value, std::string>) {
    Json list = Json::array();
    for (const auto& item : value) list.push_back(json_of(item));
    return list;
  } else {
    return value;
  }
}

// As in move(cakes=9, last=1).
template <class Asked>
std::string written_out(const Asked& call) {
  std::vector<std::string> arguments;
  const Json all = json_of(call);
  for (const auto& field : all.items())
    arguments.push_back(field.key() + '=' + text::json_line(field.value()));
  return Asked::name + ('(' + text::joined(arguments) + ')');
}

// Gives visit(the call as its own type), for whichever of `Calls` it is.
template <class Calls, std::size_t Index = 0, class Visit>
auto visit_call(const Call& call, Visit visit) {
  using Typed = std::tuple_element_t<Index, Calls>;
  if constexpr (Index + 1 < std::tuple_size_v<Calls>) {
    if (call.method != Typed::method) return visit_call<Calls, Index + 1>(call, visit);
  }
  return visit(decode<Typed>(call.arguments).value());
}

// A seat that answers each of `Calls` with answer(call).
template <class Calls, class Answer>
FunctionSeat seat_answering(Answer answer) {
  return FunctionSeat([answer](const Call& call) {
    return visit_call<Calls>(call, [&](const auto& typed) { return encode(answer(typed)); });
  });
}

template <class Definition>
class GameOf final : public Game {
 public:
  const Traits& traits() const override { return Definition::traits; }
  const GameKit& kit() const override {
    static const GameKit kit = installed_kit(name());
    return kit;
  }

  std::shared_ptr<const Rules> read_rules(const config::Value& rules, std::uint64_t seed) const override {
    return Definition::read_rules(rules, seed);
  }
  bool is_setup(const Setup& setup) const override {
    return decode<TypedSetup>(setup) && Definition::is_setup(typed(setup));
  }
  Setup swap_sides(const Setup& setup) const override {
    if constexpr (requires { &Definition::swap_sides; }) return encode(Definition::swap_sides(typed(setup)));
    return setup;
  }
  bool is_of_turns() const override {
    return requires { &Definition::after_random_moves; };
  }
  Setup after_random_moves(const Setup& setup, [[maybe_unused]] int count,
                           [[maybe_unused]] Random& random) const override {
    if constexpr (requires { &Definition::after_random_moves; })
      return encode(Definition::after_random_moves(typed(setup), count, random));
    return setup;
  }
  Scores referee(const Setup& setup, Table& table) const override {
    return scores_of(Definition::referee(typed(setup), table));
  }

  std::string why_illegal(const Setup& setup, const Call& call, const Message& answer) const override {
    return visit(call, [&]<class Asked>(const Asked& asked) -> std::string {
      if (const auto given = decode<typename Asked::Answer>(answer))
        return Definition::why_illegal(typed(setup), asked, *given);
      if (std::is_same_v<typename Asked::Answer, bool> && decode<int>(answer))
        return "answered neither true nor false.";
      return std::string("gave an answer that is not ") + Asked::answer_is + '.';
    });
  }
  Message good_answer(const Setup& setup, const Call& call) const override {
    return visit(call,
                 [&](const auto& asked) { return encode(Definition::good_answer(typed(setup), asked)); });
  }
  Sight mark_mistakes(const Setup& setup, std::vector<Step>& steps, std::int64_t /*work*/) const override {
    Sight sight;
    for (Step& step : steps) {
      if (!step.exchange) continue;
      step.mistake = visit(step.exchange->first, [&]<class Asked>([[maybe_unused]] const Asked& asked) {
        const auto given = decode<typename Asked::Answer>(step.exchange->second).value();
        if constexpr (requires { Definition::mistake(typed(setup), asked, given); }) {
          return Definition::mistake(typed(setup), asked, given);
        } else {
          sight.moves = 0;
          return std::string();
        }
      });
    }
    return sight;
  }

  bool has_few_positions(const Setup& /*setup*/) const override { return is_of_turns(); }
  std::optional<Call> skipped_call([[maybe_unused]] const Setup& setup,
                                   [[maybe_unused]] Side side) const override {
    if constexpr (requires { &Definition::skipped_call; })
      return Definition::skipped_call(typed(setup), side);
    return std::nullopt;
  }

  std::string describe_setup(const Setup& setup, const Names& names) const override {
    return Definition::describe_setup(typed(setup), names);
  }
  std::string describe_call(const Setup& setup, const Call& call) const override {
    return visit(call, [&](const auto& asked) {
      if constexpr (requires { Definition::describe_call(typed(setup), asked, call.number); }) {
        return Definition::describe_call(typed(setup), asked, call.number);
      } else {
        return written_out(asked);
      }
    });
  }
  Json setup_json(const Setup& setup) const override { return json_of(typed(setup)); }
  Json answer_json(const Call& call, const Message& answer) const override {
    return visit(call, [&]<class Asked>(const Asked&) {
      return json_of(decode<typename Asked::Answer>(answer).value());
    });
  }

  Prompt prompt(const Setup& setup, const Call& call) const override {
    return visit(call, [&](const auto& asked) { return Definition::prompt(typed(setup), asked); });
  }
  Message parse_answer(const Setup& setup, const Call& call, std::string_view line) const override {
    return visit(
        call, [&](const auto& asked) { return encode(Definition::parse_answer(typed(setup), asked, line)); });
  }

  std::vector<CheckKind> checks() const override {
    if constexpr (requires { Definition::checks(); }) return Definition::checks();
    return {};
  }
  Json largest_made_up(const std::string& check, const config::Value& test) const override {
    if constexpr (requires { &Definition::largest_made_up; }) return Definition::largest_made_up(check, test);
    return Game::largest_made_up(check, test);
  }
  Json largest_under(const config::Value& rules, std::uint64_t seed, bool is_games_check) const override {
    if constexpr (requires { &Definition::largest_under; })
      return Definition::largest_under(rules, seed, is_games_check);
    return Game::largest_under(rules, seed, is_games_check);
  }
  const Solver* solver() const override {
    if constexpr (requires { Definition::solver(); }) return &Definition::solver();
    return nullptr;
  }

 private:
  using TypedSetup = typename Definition::Setup;

  static TypedSetup typed(const Setup& setup) { return decode<TypedSetup>(setup).value(); }
  static auto visit(const Call& call, auto visitor) {
    return visit_call<typename Definition::Calls>(call, visitor);
  }
};

}  // namespace arena

// Makes the C functions of <arena/game_abi.h> from a game's struct. <arena/game.hpp> includes it.
#pragma once

#include <arena/detail/game_types.hpp>
#include <exception>

namespace arena::detail {

template <class Position>
concept ListsMoves = requires(const Position& position) {
  { position.moves() } -> std::same_as<std::vector<typename Position::Move>>;
};

template <class Position>
concept JudgesMoves = requires(const Position& position, const typename Position::Move& move,
                               Random& random) {
  position.why_illegal(move);
  position.random_move(random);
};

template <class Position>
concept LooksAhead = requires(const Position& position, const typename Position::Move& move) {
  { position.after(move) } -> std::same_as<Position>;
};

template <class Position>
concept TakesTurns = ListsMoves<Position> && LooksAhead<Position> && requires(const Position& position) {
  { position.outcome() } -> std::same_as<Outcome>;
};

template <class Definition>
concept HasReferee = requires {
  &Definition::referee;
};

template <class Definition, class Opening>
concept GivesScores = requires(const Opening& opening, GameTable<typename Definition::Position>& table) {
  Definition::referee(opening, table).begin();
};

// No exception may cross the C boundary.
template <void (*Function)(GameHost&)>
void guarded(const arena_game_host* arena, const arena_message* arguments) {
  GameHost host(arena, arguments);
  try {
    Function(host);
  } catch (const Stop&) {
    // The arena knows why.
  } catch (const std::exception& error) {
    host.request(ARENA_GAME_FAIL, 0, encode("threw an exception: " + std::string(error.what())));
  } catch (...) {
    host.request(ARENA_GAME_FAIL, 0, encode(std::string("threw an exception")));
  }
}

template <class Position>
class PositionFunctions {
 public:
  using Move = typename Position::Move;

  // Extensions are asked by name, so that one with a wrong signature is a compiler's error rather than passed
  // over.
  template <bool IsOfTurns>
  static arena_game_function find(const char* c_name) {
    const std::string_view name = c_name;
    if constexpr (ListsMoves<Position>) {
      if (name == "moves") return guarded<moves>;
    }
    if constexpr (JudgesMoves<Position>) {
      if (name == "why_illegal") return guarded<why_illegal>;
      if (name == "random_move") return guarded<random_move>;
    }
    if constexpr (IsOfTurns) {
      if (name == "state") return guarded<state>;
      if (name == "after") return guarded<after>;
    }
    if constexpr (requires { &Position::look; }) {
      if (name == "look") return guarded<look>;
    }
    // An older game may have something else of that name.
    if constexpr (requires(const Position& position) {
                    { position.axes() } -> std::same_as<Axes>;
                  }) {
      if (name == "axes") return guarded<axes>;
    }
    if constexpr (requires { &Position::text; }) {
      if (name == "text") return guarded<text>;
    }
    return nullptr;
  }

 private:
  static void moves(GameHost& host) {
    for (const Move& move : host.argument<Position>(0).moves()) host.give(move);
  }

  static void why_illegal(GameHost& host) {
    const std::optional<Move> move = host.try_argument<Move>(1);
    host.give<std::string>(move ? host.argument<Position>(0).why_illegal(*move) : "it is not a move at all");
  }

  static void random_move(GameHost& host) {
    Random random(host.argument<std::uint64_t>(1));
    host.give<Move>(host.argument<Position>(0).random_move(random));
  }

  static void give_state(GameHost& host, const Position& position) {
    const bool is_over = position.moves().empty();
    std::array state{is_over ? 1 : 0, is_over ? static_cast<int>(position.outcome()) : 0, -1};
    if constexpr (requires { &Position::mover; }) state[2] = position.mover();
    host.give(state);
  }

  static void state(GameHost& host) { give_state(host, host.argument<Position>(0)); }

  static void after(GameHost& host) {
    const Position next = host.argument<Position>(0).after(host.argument<Move>(1));
    host.give(next);
    give_state(host, next);
  }

  static void look(GameHost& host) {
    const auto seen = host.argument<Position>(0).look();
    if constexpr (std::is_same_v<decltype(seen), const Grid>) {
      host.require(ARENA_GAME_GIVE, 0, {{1}, seen});
    } else if constexpr (std::is_convertible_v<decltype(seen), std::string>) {
      host.require(ARENA_GAME_GIVE, 0, {{0}, {seen}});
    } else {
      static_assert(sizeof(seen) == 0,
                    "look() gives a std::string, or an arena::Grid: a std::vector of std::string.");
    }
  }

  static void axes(GameHost& host) { host.give(host.argument<Position>(0).axes()); }

  static void text(GameHost& host) {
    host.give<std::string>(host.argument<Position>(0).text(host.argument<Move>(1)));
  }
};

template <class Definition>
class GameFunctions {
 public:
  using Position = typename Definition::Position;
  using Move = typename Position::Move;
  using Opening = typename decltype(Definition::openings(std::declval<RuleReader&>()))::value_type;

  static arena_game_function find(const char* c_name) {
    const std::string_view name = c_name;
    if (name == "openings") return guarded<openings>;
    if constexpr (HasReferee<Definition>) {
      if (name == "referee") return guarded<referee>;
      if constexpr (GivesScores<Definition, Opening>) {
        if (name == "scoring") return guarded<scoring>;
      }
    }
    if constexpr (requires { &Definition::describe; }) {
      if (name == "describe") return guarded<describe>;
    }
#if !defined(ARENA_WITHOUT_CHECKS)
    if constexpr (requires { &Definition::checks; }) {
      if (name == "checks") return guarded<checks>;
      if (name == "objection") return guarded<objection>;
      if (name == "opponent") return guarded<opponent>;
    }
#endif
    return PositionFunctions<Position>::template find<!HasReferee<Definition>>(c_name);
  }

 private:
  static void openings(GameHost& host) {
    RuleReader rules(host, host.argument<std::uint64_t>(0));
    for (const Opening& opening : Definition::openings(rules)) host.give(opening);
  }

  static void referee(GameHost& host) {
    GameTable<Position> table(host, host.argument<std::uint64_t>(1), host.argument<int>(2));
    const auto ending = Definition::referee(host.argument<Opening>(0), table);
    if constexpr (GivesScores<Definition, Opening>) {
      host.give(Scores(ending.begin(), ending.end()));
    } else {
      host.give(static_cast<int>(Outcome{ending}));
    }
  }

  static void scoring(GameHost& host) {
    Players players;
    Message given{{}, {""}};
    double worst_score = 0;
    if constexpr (requires { Definition::players; }) players = Players{Definition::players};
    if constexpr (requires { Definition::rank_by; }) given.texts[0] = Definition::rank_by;
    if constexpr (requires { Definition::worst_score; }) worst_score = Definition::worst_score;
    given.numbers = {players.fewest, players.most};
    append(worst_score, given);
    host.require(ARENA_GAME_GIVE, 0, given);
  }

  static void describe(GameHost& host) {
    host.give<std::string>(Definition::describe(host.argument<Opening>(0)));
  }

  static const std::vector<GameCheck<Position>>& all_checks() {
    static const std::vector<GameCheck<Position>> all = Definition::checks();
    return all;
  }

  static void checks(GameHost& host) {
    for (const GameCheck<Position>& check : all_checks()) host.give(check.name);
  }

  static void objection(GameHost& host) {
    const GameCheck<Position>& check = all_checks().at(host.argument<unsigned>(2));
    host.give(check.objection(host.argument<Position>(0), host.argument<Move>(1)));
  }

  static void opponent(GameHost& host) {
    const GameCheck<Position>& check = all_checks().at(host.argument<unsigned>(2));
    Random random(host.argument<std::uint64_t>(1));
    if (check.opponent) host.give(check.opponent(host.argument<Position>(0), random));
  }
};

// The `if constexpr` keeps one mistake to one error message.
template <class Definition>
const arena_game_descriptor* describe_game() {
  using Functions = GameFunctions<Definition>;
  using Position = typename Functions::Position;
  constexpr bool has_moves = ListsMoves<Position> || JudgesMoves<Position>;
  constexpr bool is_of_turns = TakesTurns<Position> && std::is_same_v<typename Functions::Opening, Position>;
  static_assert(HasReferee<Definition> || is_of_turns,
                "Without a referee, openings() gives Positions, and a Position needs: std::vector<Move> "
                "moves() const, Position after(Move) const and arena::Outcome outcome() const.");
  static_assert(
      !HasReferee<Definition> || has_moves,
      "A Position needs std::vector<Move> moves() const, or else both std::string why_illegal(Move) "
      "const and Move random_move(arena::Random&) const.");
  if constexpr (
      requires { requires std::is_const_v<decltype(Definition::rank_by)>; } ||
      requires {
        requires Players { Definition::players }
        .fewest != 2 || Players{Definition::players}.most != 2;
      }) {
    static_assert(
        GivesScores<Definition, typename Functions::Opening>,
        "A game with rank_by, or for other than two players, needs a referee that gives arena::Scores.");
  }
  if constexpr (HasReferee<Definition> ? has_moves : is_of_turns) {
    static const std::string types = types_json<typename Functions::Opening, Position>();
    static const arena_game_descriptor descriptor{ARENA_GAME_ABI_VERSION, Position::game, types.c_str(),
                                                  Functions::find};
    return &descriptor;
  }
  return nullptr;
}

}  // namespace arena::detail

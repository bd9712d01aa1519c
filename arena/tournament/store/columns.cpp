#include "tournament/store/columns.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/text/escape.hpp"

namespace arena::columns {
namespace {

// Written by hand because every move of every game passes through here, and `./dev bench` times that.
// Each item with a comma after it.
void append_items(const Message& message, std::string& json) {
  std::array<char, 16> digits{};
  for (const int number : message.numbers) {
    json.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr) += ',';
  }
  for (const std::string& item : message.texts) json.append(text::json_string(item)) += ',';
}

void close_array(std::string& json) {
  if (json.back() == ',') json.pop_back();
  json += ']';
}

std::optional<Message> message_from(const nlohmann::json& items) {
  if (!items.is_array()) return std::nullopt;
  Message message;
  for (const nlohmann::json& item : items) {
    if (!item.is_number_integer() && !item.is_string()) return std::nullopt;
    if (item.is_string()) message.texts.push_back(item.get<std::string>());
    if (!item.is_string()) message.numbers.push_back(item.get<int>());
  }
  return message;
}

// A page reads 100,000 games, which a tree of JSON values for each would make slow.
struct TurnsReader {
  std::size_t sides;
  std::vector<Turn> turns{};
  int depth = 0;
  bool has_side = false;

  bool start_array(std::size_t /*size*/) {
    has_side = false;
    return ++depth <= 2;
  }
  bool end_array() { return --depth == 0 || has_side; }
  bool number_integer(std::int64_t number) {
    if (std::exchange(has_side, true)) {
      turns.back().answer.numbers.push_back(static_cast<int>(number));
    } else {
      turns.push_back({static_cast<Side>(number < 0 ? -1 - number : number), {}, {}, number < 0});
    }
    return depth == 2 && turns.back().side < sides;
  }
  bool number_unsigned(std::uint64_t number) { return number_integer(static_cast<std::int64_t>(number)); }
  bool string(std::string& text) {
    if (has_side) turns.back().answer.texts.push_back(std::move(text));
    return has_side && depth == 2;
  }

  static bool null() { return false; }
  static bool boolean(bool /*value*/) { return false; }
  static bool number_float(double /*value*/, const std::string& /*text*/) { return false; }
  static bool binary(nlohmann::json::binary_t& /*value*/) { return false; }
  static bool start_object(std::size_t /*size*/) { return false; }
  static bool key(std::string& /*key*/) { return false; }
  static bool end_object() { return false; }
  static bool parse_error(std::size_t /*at*/, const std::string& /*token*/, const std::exception& /*error*/) {
    return false;
  }
};

constexpr std::array<std::string_view, 4> result_names{"first", "second", "tie", "neither"};

// Nothing if the text is not JSON of the shape that `read` expects.
template <class Read>
auto parsed(std::string_view json, Read read) -> std::optional<decltype(read(Json()))> {
  try {
    return read(Json::parse(json));
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

}  // namespace

std::string_view write_result(const GameRecord& record) {
  return record.sides() == 2 ? result_names.at(static_cast<std::size_t>(record.result())) : "scores";
}

std::optional<Scores> read_scores(std::string_view result, std::string_view scores, std::size_t sides) {
  std::optional<Scores> read;
  if (!scores.empty()) {
    read = parsed(scores, [](const Json& json) { return json.get<Scores>(); });
  } else if (const auto* const name = std::ranges::find(result_names, result); name != result_names.end()) {
    read = scores_of(static_cast<Result>(name - result_names.begin()));
  }
  return read && read->size() == sides ? read : std::nullopt;
}

std::string write_scores(const Scores& scores) { return fmt::format("[{}]", fmt::join(scores, ",")); }

std::string write_sides(const PairingResult& result) {
  Json all;
  for (const SideResult& side : result.sides) {
    all.push_back({{"entrant", result.pairing.entrants[all.size()]},
                   {"wins", side.tally.wins},
                   {"ties", side.tally.ties},
                   {"points", side.points.sum},
                   {"squares", side.points.squares},
                   {"half_points_against", side.half_points_against},
                   {"calls", side.call_times.calls},
                   {"total_ns", side.call_times.total.count()},
                   {"slowest_ns", side.call_times.slowest.count()}});
  }
  return all.dump();
}

bool read_sides(std::string_view json, std::int64_t games, PairingResult& result) {
  const auto read = [&](const Json& all) {
    for (std::size_t place = 0; SideResult & side : result.sides) {
      const Json& one = all.at(place);
      const std::int64_t wins = one.at("wins");
      const std::int64_t ties = one.at("ties");
      side = {{wins, games - wins - ties, ties},
              {one.at("calls"), Duration(one.at("total_ns").get<std::int64_t>()),
               Duration(one.at("slowest_ns").get<std::int64_t>())},
              {static_cast<double>(games), one.at("points"), one.at("squares")},
              one.at("half_points_against")};
      if (one.at("entrant") != result.pairing.entrants[place++] ||
          side.half_points_against.size() != result.sides.size())
        return false;
    }
    return true;
  };
  return parsed(json, read).value_or(false);
}

std::optional<std::vector<Company>> read_tables(std::string_view json, std::size_t sides,
                                                std::size_t entrants) {
  auto tables = parsed(json, [](const Json& all) { return all.get<std::vector<Company>>(); });
  const auto is_sound = [&](const Company& table) {
    return table.size() == sides && std::ranges::max(table) < entrants;
  };
  return tables && std::ranges::all_of(*tables, is_sound) ? tables : std::nullopt;
}

std::string write_message(const Message& message) {
  std::string json = "[";
  append_items(message, json);
  close_array(json);
  return json;
}

std::optional<Message> read_message(std::string_view json) {
  return message_from(nlohmann::json::parse(json, nullptr, false));
}

std::string write_turns(const std::vector<Turn>& turns) {
  std::string json = "[";
  for (const Turn& turn : turns) {
    json += turn.is_stand_in ? "[-" : "[";
    json += static_cast<char>('0' + turn.side + (turn.is_stand_in ? 1 : 0));
    json += ',';
    append_items(turn.answer, json);
    close_array(json);
    json += ',';
  }
  close_array(json);
  return json;
}

std::optional<std::vector<Turn>> read_turns(std::string_view json, std::size_t sides) {
  TurnsReader reader{sides};
  return nlohmann::json::sax_parse(json, &reader) ? std::optional(std::move(reader.turns)) : std::nullopt;
}

std::string write_times(const GameRecord& record) {
  Side side = 0;
  while (side < record.sides() && record.time_of(side) < notable_time) ++side;
  if (side == record.sides()) return {};
  nlohmann::json times;
  for (const Turn& turn : record.turns) times.push_back(turn.time / std::chrono::microseconds(1));
  return times.dump();
}

bool read_times(std::string_view json, std::vector<Turn>& turns) {
  const nlohmann::json times = nlohmann::json::parse(json, nullptr, false);
  if (!times.is_array() || times.size() != turns.size()) return false;
  for (std::size_t turn = 0; turn < turns.size(); ++turn) {
    if (!times[turn].is_number_unsigned()) return false;
    turns[turn].time =
        std::chrono::microseconds(std::min<std::uint64_t>(times[turn].get<std::uint64_t>(), UINT32_MAX));
  }
  return true;
}

}  // namespace arena::columns

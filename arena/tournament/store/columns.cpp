#include "tournament/store/columns.hpp"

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
  std::vector<Turn> turns;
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
      turns.push_back({number == 0 ? 0U : 1U, {}});
    }
    return depth == 2;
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

}  // namespace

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
    json += turn.side == 0 ? "[0," : "[1,";
    append_items(turn.answer, json);
    close_array(json);
    json += ',';
  }
  close_array(json);
  return json;
}

std::optional<std::vector<Turn>> read_turns(std::string_view json) {
  TurnsReader reader;
  return nlohmann::json::sax_parse(json, &reader) ? std::optional(std::move(reader.turns)) : std::nullopt;
}

std::string write_times(const GameRecord& record) {
  if (std::max(record.time_of(0), record.time_of(1)) < notable_time) return {};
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

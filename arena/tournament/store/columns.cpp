#include "tournament/store/columns.hpp"

#include <charconv>
#include <nlohmann/json.hpp>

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
  const nlohmann::json parsed = nlohmann::json::parse(json, nullptr, false);
  if (!parsed.is_array()) return std::nullopt;
  std::vector<Turn> turns;
  for (const nlohmann::json& items : parsed) {
    std::optional<Message> answer = message_from(items);
    if (!answer || answer->numbers.empty()) return std::nullopt;
    const Side side = answer->numbers[0] == 0 ? 0 : 1;
    answer->numbers.erase(answer->numbers.begin());
    turns.push_back({side, *std::move(answer)});
  }
  return turns;
}

}  // namespace arena::columns

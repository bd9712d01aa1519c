#include "base/config/value.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "base/system/errors.hpp"
#include "base/text/words.hpp"

namespace arena::config {

using text::in_quotes;

Value::Value() : Value(std::make_shared<Origin>(), std::make_shared<Node>(), "the value") {}

Value::Value(std::shared_ptr<const Origin> origin, std::shared_ptr<const Node> node, std::string label)
    : origin_(std::move(origin)), node_(std::move(node)), label_(std::move(label)) {}

std::string Value::where() const {
  if (origin_->name.empty()) return label_;
  if (origin_->name.starts_with("--")) return origin_->name;  // the value of a command-line option
  return fmt::format("{}:{}:{}", origin_->name, node_->line, node_->column);
}

void Value::fail(const std::string& cause) const {
  throw InputError(origin_->name.empty() ? cause : where() + ": " + cause);
}

void Value::fail_expecting(const std::string& expected) const {
  std::string found = "is empty";
  if (is_scalar()) found = "is " + in_quotes(node_->scalar);
  if (is_list()) found = node_->children.empty() ? "is an empty list" : "is a list";
  if (is_map()) found = "is a set of keys and values";
  fail(fmt::format("{} must be {}, but {}", label_, expected, found));
}

std::string Value::text() const {
  if (!is_scalar() || text::trim(node_->scalar).empty()) fail_expecting("text");
  if (node_->scalar.find('\0') != std::string::npos) fail(label_ + " holds a zero byte");
  return std::string(text::trim(node_->scalar));
}

std::int64_t Value::integer(std::int64_t least, std::int64_t most) const {
  std::string_view digits = text::trim(node_->scalar);
  if (digits.ends_with(".0")) digits.remove_suffix(2);
  const auto number = text::parse_integer(digits);
  if (!number || *number < least || *number > most) {
    fail_expecting(fmt::format("a whole number from {} to {}", text::grouped(least), text::grouped(most)));
  }
  return *number;
}

double Value::number(double least, double most) const {
  const auto number = text::parse_number(text::trim(node_->scalar));
  if (!number || *number < least || *number > most)
    fail_expecting(fmt::format("a number from {} to {}", least, most));
  return *number;
}

Duration Value::duration(Duration least, Duration most) const {
  if (text::parse_number(node_->scalar)) {
    const bool is_long = most > std::chrono::days(7);
    fail(fmt::format("{0} needs a unit: write {1}{2} or {1}{3}", label_, node_->scalar, is_long ? "h" : "ms",
                     is_long ? "d" : "s"));
  }
  const auto time = text::parse_duration(node_->scalar);
  if (!time || *time < least || *time > most) {
    if (!time && most > std::chrono::days(7)) fail_expecting("a length of time, such as 26h or 2d");
    fail_expecting(
        fmt::format("a time from {} to {}", text::format_duration(least), text::format_duration(most)));
  }
  return *time;
}

std::int64_t Value::size(std::int64_t least, std::int64_t most) const {
  if (node_->scalar == "0" && least == 0) return 0;
  if (text::parse_number(node_->scalar)) {
    fail(fmt::format("{0} needs a unit: write {1}KiB or {1}MiB", label_, node_->scalar));
  }
  const auto bytes = text::parse_size(node_->scalar);
  if (!bytes || *bytes < least || *bytes > most) {
    fail_expecting(fmt::format("a size from {} to {}", text::format_size(least), text::format_size(most)));
  }
  return *bytes;
}

std::size_t Value::choice(const std::vector<std::string>& choices) const {
  if (!is_scalar()) fail_expecting("one of " + text::joined(choices));
  const auto chosen = std::find(choices.begin(), choices.end(), text::lower(text::trim(node_->scalar)));
  if (chosen == choices.end()) {
    fail(fmt::format("{} cannot be {}; {}", label_, in_quotes(node_->scalar),
                     text::suggestion(node_->scalar, choices)));
  }
  return static_cast<std::size_t>(chosen - choices.begin());
}

fs::path Value::path() const {
  const std::string written = text();
  const char* home = std::getenv("HOME");
  if (written.starts_with("~/") && home != nullptr) return fs::path(home) / written.substr(2);
  return origin_->folder / written;
}

fs::path Value::existing_path() const {
  fs::path found = path();
  std::error_code error;
  if (!fs::exists(fs::status(found, error))) {
    const bool absent = error == std::errc::no_such_file_or_directory;
    fail(found.string() + (absent ? " does not exist" : ": " + error.message()));
  }
  origin_->paths_read.push_back(found);
  return found;
}

std::vector<Value> Value::items() const {
  if (!is_list()) fail_expecting("a list");
  std::vector<Value> values;
  values.reserve(node_->children.size());
  for (const auto& child : node_->children) values.emplace_back(origin_, child, "each item of " + label_);
  return values;
}

std::vector<Value> Value::one_or_more() const {
  if (node_->kind == Node::Kind::null || (is_list() && node_->children.empty())) {
    fail_expecting("a list of at least one item");
  }
  return is_list() ? items() : std::vector{*this};
}

void Value::expect_map() const {
  if (!is_map() && node_->kind != Node::Kind::null) fail_expecting("a set of keys and values (key: value)");
}

void Value::allow_keys(const std::vector<std::string>& keys) const {
  expect_map();
  for (std::size_t i = 0; i < node_->children.size(); i += 2) {
    const std::string& key = node_->children[i]->scalar;
    if (std::find(keys.begin(), keys.end(), key) != keys.end()) continue;
    const std::string advice = key.find(':') != std::string::npos ? "put a space after the colon"
                               : keys.empty()                     ? label_ + " takes none"
                                                                  : text::suggestion(key, keys);
    Value(origin_, node_->children[i], key).fail(fmt::format("unknown key {}; {}", in_quotes(key), advice));
  }
}

std::optional<Value> Value::find(std::string_view key) const {
  expect_map();
  for (std::size_t i = 0; i < node_->children.size(); i += 2) {
    if (node_->children[i]->scalar != key) continue;
    // The parser places an empty value at whatever follows it, so its key's place is the better one.
    const Node& found = *node_->children[i];
    const bool empty = node_->children[i + 1]->kind == Node::Kind::null;
    return Value(origin_,
                 empty ? std::make_shared<const Node>(Node{.line = found.line, .column = found.column})
                       : node_->children[i + 1],
                 in_quotes(key));
  }
  return std::nullopt;
}

Value Value::at(std::string_view key) const {
  auto value = find(key);
  if (!value) fail(fmt::format("the key {} is missing", in_quotes(key)));
  return *std::move(value);
}

Value Value::section(std::string_view key) const {
  auto value = find(key);
  if (!value)
    return {origin_, std::make_shared<Node>(Node{.line = node_->line, .column = node_->column}),
            in_quotes(key)};
  value->expect_map();
  return *std::move(value);
}

std::vector<Value> Value::keys() const {
  expect_map();
  std::vector<Value> found;
  for (std::size_t i = 0; i < node_->children.size(); i += 2)
    found.emplace_back(origin_, node_->children[i], "a key");
  return found;
}

Value Value::with_more(const std::string& key, const Value& more) const {
  Node map = *node_;
  const std::optional<Value> given = find(key);
  if (!given) {
    map.children.insert(map.children.end(),
                        {std::make_shared<Node>(Node{Node::Kind::scalar, key}), more.node_});
  } else {
    Node list{.kind = Node::Kind::list, .line = given->node_->line, .column = given->node_->column};
    if (given->is_list()) list.children = given->node_->children;
    if (given->is_scalar() || given->is_map()) list.children = {given->node_};
    list.children.push_back(more.node_);
    for (std::size_t i = 0; i < map.children.size(); i += 2) {
      if (map.children[i]->scalar == key) map.children[i + 1] = std::make_shared<Node>(list);
    }
  }
  return {origin_, std::make_shared<Node>(map), label_};
}

Json Value::json() const {
  if (is_scalar()) return node_->scalar;
  Json whole = is_map() ? Json::object() : is_list() ? Json::array() : Json();
  for (const Value& item : is_list() ? items() : std::vector<Value>()) whole.push_back(item.json());
  for (const Value& key : is_map() ? keys() : std::vector<Value>()) whole[key.node_->scalar] = at(key).json();
  return whole;
}

}  // namespace arena::config

#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/system/files.hpp"
#include "base/text/json.hpp"
#include "base/text/quantities.hpp"

namespace arena::config {

struct Origin {
  std::string name;  // what messages call the file
  fs::path folder;   // what its paths are relative to
  mutable std::vector<fs::path> paths_read{};
};

// One parsed YAML node. Aliases share their target, and can form no cycle.
struct Node {
  enum class Kind { null, scalar, list, map };

  Kind kind = Kind::null;
  std::string scalar;
  std::vector<std::shared_ptr<const Node>> children;  // a map's keys and values alternate
  int line = 1;
  int column = 1;
  std::size_t expanded_size = 1;
};

// A value in a YAML file. Each reader checks it, and throws an InputError with its file, line and column.
class Value {
 public:
  Value();  // absent: reads as an empty map
  Value(std::shared_ptr<const Origin> origin, std::shared_ptr<const Node> node, std::string label);

  bool is_scalar() const { return node_->kind == Node::Kind::scalar; }
  bool is_list() const { return node_->kind == Node::Kind::list; }
  bool is_map() const { return node_->kind == Node::Kind::map; }

  std::string where() const;  // "class.yaml:7:3"
  [[noreturn]] void fail(const std::string& cause) const;

  std::string text() const;  // never empty
  std::int64_t integer(std::int64_t least, std::int64_t most) const;
  int small_integer(int least, int most) const { return static_cast<int>(integer(least, most)); }
  double number(double least, double most) const;
  Duration duration(Duration least, Duration most) const;
  std::int64_t size(std::int64_t least, std::int64_t most) const;
  std::size_t choice(const std::vector<std::string>& choices) const;  // the index of the one chosen
  fs::path path() const;                                              // relative to the file; may not exist
  fs::path existing_path() const;
  // All that existing_path() has given, for any value of this file.
  const std::vector<fs::path>& paths_read() const { return origin_->paths_read; }

  std::vector<Value> items() const;
  std::vector<Value> one_or_more() const;  // a list that is not empty, or a single item without brackets

  void allow_keys(const std::vector<std::string>& keys) const;
  std::optional<Value> find(std::string_view key) const;
  Value at(std::string_view key) const;
  Value at(const Value& key) const { return at(key.node_->scalar); }
  Value section(std::string_view key) const;  // an optional map, empty if absent
  std::vector<Value> keys() const;

  // This map with `more` under the key, as a further item if the key has any already.
  Value with_more(const std::string& key, const Value& more) const;

  Json json() const;  // with every scalar as a string

 private:
  [[noreturn]] void fail_expecting(const std::string& expected) const;
  void expect_map() const;

  std::shared_ptr<const Origin> origin_;
  std::shared_ptr<const Node> node_;
  std::string label_;
};

}  // namespace arena::config

#pragma once

#include <arena/message.hpp>
#include <memory>
#include <optional>
#include <string>

#include "base/text/json.hpp"

namespace arena::plugin {

// One of a game's types, as its library describes it (see <arena/game_abi.h>).
class ValueType {
 public:
  ValueType() = default;
  // Throws if the description tells of a member that has no name.
  ValueType(const Json& description, const std::string& name);

  bool holds(const Message& value) const;
  Json json(const Message& value) const;  // with its fields by name; null unless it holds

  // For programmers: "3", or "(column=4, row=1)". Long ones are cut.
  std::string written_out(const Message& value) const;

  // For players: "4 1".
  std::string words(const Message& value) const;
  std::optional<Message> from_words(const std::vector<std::string>& words) const;

 private:
  std::shared_ptr<const Json> description_;
};

}  // namespace arena::plugin

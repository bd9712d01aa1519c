#include "games/rpg/boss_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>

#include "config/yaml.hpp"
#include "games/rpg/encounters.hpp"
#include "system/errors.hpp"
#include "text/unicode.hpp"
#include "text/words.hpp"

namespace arena::rpg {
namespace {

const std::vector<std::string> boss_labels{"Hit Points", "Damage", "Armor"};

std::optional<std::size_t> boss_label_index(std::string_view label) {
  std::string letters = text::lower(label);
  std::erase_if(letters, [](char c) { return c < 'a' || c > 'z'; });
  if (letters == "hitpoints" || letters == "hp") return 0;
  if (letters == "damage") return 1;
  if (letters == "armor" || letters == "armour") return 2;
  return std::nullopt;
}

}  // namespace

Fighter read_boss_file(const fs::path& file) {
  const std::string content = text::decode(read_file(file, mebibyte));
  std::array<std::optional<int>, 3> numbers;
  int line_number = 0;
  for (std::string_view line : text::lines(content)) {
    const std::string place = fmt::format("{}:{}", file.string(), ++line_number);
    line = text::trim(line.substr(0, line.find('#')));
    if (line.empty()) continue;
    const std::size_t split = std::min(line.find_first_of(":="), line.find_first_of("+-0123456789"));
    if (split == std::string_view::npos) {
      throw InputError(fmt::format("{}: expected a line such as \"Damage: 8\", but found {}", place,
                                   text::in_quotes(line)));
    }
    const std::string_view label = text::trim(line.substr(0, split));
    const auto index = boss_label_index(label);
    if (!index) {
      throw InputError(fmt::format("{}: a boss has no {}; {}", place, text::in_quotes(label),
                                   text::suggestion(label, boss_labels)));
    }
    if (numbers[*index])
      throw InputError(fmt::format("{}: \"{}\" is given twice", place, boss_labels[*index]));
    const std::string number(line.substr(line[split] == ':' || line[split] == '=' ? split + 1 : split));
    numbers[*index] = config::scalar_value(std::string(text::trim(number)),
                                           place + ": " + text::in_quotes(boss_labels[*index]))
                          .small_integer(*index == 0 ? 1 : 0, number_limit);
  }
  for (std::size_t index = 0; index < numbers.size(); ++index) {
    if (numbers[index]) continue;
    throw InputError(fmt::format("{}:{}: the line \"{}: N\" is missing", file.string(),
                                 std::max(1, line_number), boss_labels[index]));
  }
  return {*numbers[0], *numbers[1], *numbers[2]};
}

}  // namespace arena::rpg

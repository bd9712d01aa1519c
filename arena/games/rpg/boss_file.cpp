#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <optional>
#include <set>
#include <sstream>

#include "base/config/yaml.hpp"
#include "base/system/errors.hpp"
#include "base/text/unicode.hpp"
#include "base/text/words.hpp"
#include "games/rpg/encounters.hpp"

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

constexpr const char* keep_advice =
    R"(keep only the boss's lines "Hit Points: N", "Damage: N" and "Armor: N")";

std::vector<std::string> lower_case_words(std::string_view line) {
  std::istringstream stream(text::lower(line));
  return {std::istream_iterator<std::string>(stream), {}};
}

bool is_shop_heading(std::string_view line) {
  return text::joined(lower_case_words(line), " ").ends_with("cost damage armor");
}

// A name, then a cost, a damage and an armor.
bool is_shop_row(std::string_view line) {
  const std::vector<std::string> words = lower_case_words(line);
  return words.size() > 3 && line.find_first_of(":=") == std::string_view::npos &&
         std::all_of(words.end() - 3, words.end(),
                     [](auto& word) { return text::parse_integer(word).has_value(); });
}

// To pass over another shop would be to solve another puzzle.
void require_shop(const std::set<std::vector<std::string>>& listed, const std::vector<Item>& shop,
                  const fs::path& file) {
  std::set<std::vector<std::string>> sold;
  for (const Item& item : shop)
    sold.insert(lower_case_words(fmt::format("{} {} {} {}", item.name, item.cost, item.damage, item.armor)));
  if (listed.empty() || listed == sold) return;
  throw InputError(fmt::format(
      R"({}: the items in this file differ from the game's shop; {}, and give any other shop as "shop" in the rules)",
      file.string(), keep_advice));
}

}  // namespace

Fighter read_boss_file(const fs::path& file, const std::vector<Item>& shop) {
  const std::string content = text::decode_exactly(read_file(file, mebibyte), file.string());
  std::array<std::optional<int>, 3> numbers;
  std::set<std::vector<std::string>> items;
  int line_number = 0;
  for (std::string_view line : text::lines(content)) {
    const std::string place = fmt::format("{}:{}", file.string(), ++line_number);
    line = text::trim(line.substr(0, line.find('#')));
    if (line.empty() || is_shop_heading(line)) continue;
    if (is_shop_row(line)) {
      items.insert(lower_case_words(line));
      continue;
    }
    const std::size_t split = std::min(line.find_first_of(":="), line.find_first_of("+-0123456789"));
    const std::string_view label = text::trim(line.substr(0, split));
    const auto index = boss_label_index(label);
    if (!index || split == std::string_view::npos) {
      const bool is_slip = !index && text::closest(label, boss_labels);
      throw InputError(fmt::format("{}: cannot read the line {}; {}", place, text::in_quotes(line),
                                   is_slip ? text::suggestion(label, boss_labels) : keep_advice));
    }
    if (numbers[*index])
      throw InputError(fmt::format("{}: \"{}\" is given twice; {}", place, boss_labels[*index], keep_advice));
    const std::string number(line.substr(line[split] == ':' || line[split] == '=' ? split + 1 : split));
    numbers[*index] = config::scalar_value(std::string(text::trim(number)),
                                           place + ": " + text::in_quotes(boss_labels[*index]))
                          .small_integer(*index == 0 ? 1 : 0, number_limit);
  }
  require_shop(items, shop, file);
  for (std::size_t index = 0; index < numbers.size(); ++index) {
    if (numbers[index]) continue;
    throw InputError(fmt::format("{}:{}: the line \"{}: N\" is missing", file.string(),
                                 std::max(1, line_number), boss_labels[index]));
  }
  return {*numbers[0], *numbers[1], *numbers[2]};
}

}  // namespace arena::rpg

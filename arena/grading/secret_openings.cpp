#include "grading/secret_openings.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/config/yaml.hpp"
#include "base/text/words.hpp"

namespace arena {
namespace {

using WordSet = std::set<std::string>;

void add_words(const Json& value, WordSet& words) {
  if (value.is_string() && value.get_ref<const std::string&>().size() >= 3) words.insert(value);
  if (!value.is_structured()) return;
  for (const Json& part : value) add_words(part, words);
}

// Those that two seeds both give, as a draw from a public list is no secret.
WordSet words_under(const Game& game, const config::Value& written) {
  std::array<WordSet, 2> drawn;
  for (std::uint64_t seed = 0; WordSet & words : drawn) {
    const std::shared_ptr<const Rules> rules = game.read_rules(written, ++seed);
    for (std::size_t place = 0; place < std::min<std::size_t>(rules->setup_count(), 2000); ++place)
      add_words(game.setup_json(rules->setup(place)), words);
  }
  return drawn[0] == drawn[1] ? drawn[0] : WordSet();
}

bool lists(const std::string& file, const WordSet& words) {
  std::size_t first = file.size();
  std::size_t last = 0;
  std::size_t room = 0;
  for (const std::string& word : words) {
    const std::size_t place = file.find(word);
    if (place == std::string::npos) return false;
    first = std::min(first, place);
    last = std::max(last, place);
    room += 2 * (word.size() + 4);
  }
  return last - first < room;
}

}  // namespace

void require_no_secret_openings(const Game& game, const GameKit::HandoutNeeds& needs,
                                const GameKit::Files& files) {
  if (needs.secret_rules.empty()) return;
  WordSet known;
  for (const config::Value& rules : needs.own_rules) known.merge(words_under(game, rules));
  const GameKit::Files open = game.kit().public_files();
  for (const config::Value& rules : needs.secret_rules) {
    WordSet secret = words_under(game, rules);
    std::erase_if(secret, [&](const std::string& word) { return known.contains(word); });
    if (secret.size() < 3) continue;
    for (const auto& [name, bytes] : files) {
      if (open.contains(name) || !lists(bytes, secret)) continue;
      rules.fail(
          fmt::format("students would get {}, which lists what this test starts from, such as {}. Have the "
                      "game read those "
                      "from a rule of this test, or in Python from a file that only this test's rules open",
                      name, text::in_quotes(*secret.begin())));
    }
  }
}

}  // namespace arena

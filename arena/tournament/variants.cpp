#include "tournament/variants.hpp"

#include <fmt/core.h>

#include <utility>

#include "base/text/words.hpp"
#include "players/runtimes/gather.hpp"

namespace arena {

std::vector<Defines> read_variants(const config::Value& defines) {
  constexpr std::size_t variant_limit = 1000;
  std::vector<Defines> variants(1);
  for (const config::Value& key : defines.keys()) {
    const std::vector<config::Value> values = defines.at(key).one_or_more();
    if (variants.size() * values.size() > variant_limit)
      key.fail(fmt::format("these values make more than {} variants", text::grouped(variant_limit)));
    for (const Defines& shorter : std::exchange(variants, {})) {
      for (const config::Value& value : values) {
        if (const std::string objection = objection_to_define(key.text(), value.text()); !objection.empty())
          value.fail(objection);
        variants.emplace_back(shorter).emplace_back(key.text(), value.text());
      }
    }
  }
  return variants;
}

std::shared_ptr<BotEntry> make_variant(BotEntry plain, const Defines& defines, const config::Value& place) {
  if (plain.is_bundled() || !needs_building(plain.path) || !plain.defines.empty())
    place.fail(plain.source + " cannot take defines; they need a source file or a folder");
  try {
    plain.sources = with_defines(gather_sources({plain.path}), defines);
  } catch (const UnusableSources& refusal) {
    place.fail(fmt::format("{}: {}", plain.source, refusal.what()));
  }
  plain.source = variant_of(plain.source, defines);
  plain.defines = defines;
  return std::make_shared<BotEntry>(std::move(plain));
}

std::string variant_words(const BotEntry& entry) {
  std::string words;
  for (const auto& [name, value] : entry.defines) words += fmt::format(" {}={}", name, value);
  return words;
}

}  // namespace arena

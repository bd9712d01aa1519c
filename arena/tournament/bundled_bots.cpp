#include "tournament/bundled_bots.hpp"

#include "base/text/words.hpp"

namespace arena {

void hash_by_source(Bot& bundled) {
  constexpr std::string_view mark = "bundled-source-";
  constexpr std::size_t digits = 16;
  if (bundled.from_source || bundled.program.file.empty()) return;
  const std::string library = Cache::read(bundled.program.file);
  if (const std::size_t place = library.find(mark); place != std::string::npos)
    bundled.hash = library.substr(place + mark.size(), digits);
}

void hash_as_released(BotEntry& entry, const Game& game) {
  // These stay as they are when a bot changes.
  static const std::map<std::string, std::string> released{
      {"cakes/modest", "bc896f00413593f3"},     {"cakes/perfect", "926c1f208593b995"},
      {"cakes/random", "bfaf31255f6b8c75"},     {"castles/adaptive", "b8b54eada70812da"},
      {"castles/copycat", "017b801cb8892bd1"},  {"castles/historian", "6013dbac0eb56689"},
      {"castles/majority", "848d4d6e7468e312"}, {"castles/proportional", "cf4941c9d536d06a"},
      {"castles/random", "d4b07d92637232a9"},   {"castles/switcher", "245f974efd10ea58"},
      {"castles/uniform", "77471fb304caee94"},  {"rpg/greedy", "a23429b1cebe844a"},
      {"rpg/optimal", "710caf64305c3f55"},      {"rpg/random", "9722418868b6ccff"}};
  if (!entry.is_bundled()) return;
  const std::string name(text::trim(std::string_view(entry.source).substr(builtin_prefix.size())));
  if (const auto found = released.find(game.name() + '/' + name); found != released.end())
    entry.bot.hash = found->second;
}

}  // namespace arena

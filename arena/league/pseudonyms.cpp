#include <fmt/core.h>

#include "base/system/hashing.hpp"
#include "league/history.hpp"

namespace arena::league {
namespace {

constexpr std::array adjectives{
    "Amber",    "Ancient",  "Arctic", "Azure",  "Bold",   "Brave",   "Breezy",  "Bright", "Brisk",  "Bronze",
    "Calm",     "Clever",   "Cobalt", "Copper", "Cosmic", "Crimson", "Curious", "Daring", "Dapper", "Eager",
    "Electric", "Fearless", "Frosty", "Gentle", "Golden", "Hardy",   "Humble",  "Jolly",  "Keen",   "Lively",
    "Lucky",    "Lunar",    "Mellow", "Mighty", "Nimble", "Noble",   "Patient", "Plucky", "Polar",  "Quiet",
    "Rapid",    "Silver",   "Solar",  "Steady", "Swift",  "Tidy",    "Velvet",  "Witty"};
constexpr std::array animals{"Alpaca",  "Badger",   "Beaver",  "Bison",   "Cheetah",  "Condor",  "Coyote",
                             "Dolphin", "Egret",    "Falcon",  "Ferret",  "Flamingo", "Gazelle", "Gecko",
                             "Giraffe", "Hedgehog", "Heron",   "Ibex",    "Iguana",   "Jaguar",  "Kestrel",
                             "Koala",   "Lemur",    "Lobster", "Lynx",    "Marmot",   "Meerkat", "Moose",
                             "Narwhal", "Ocelot",   "Octopus", "Osprey",  "Otter",    "Panther", "Pelican",
                             "Penguin", "Puffin",   "Puma",    "Raccoon", "Reindeer", "Seal",    "Tapir",
                             "Toucan",  "Turtle",   "Walrus",  "Wombat",  "Yak",      "Zebra"};

}  // namespace

std::string new_pseudonym(const History& history, const std::string& name) {
  // A number is drawn rather than counted, which would tell who comes first on the roster.
  constexpr std::uint64_t attempts_without_number = 20;
  for (std::uint64_t attempt = 0;; ++attempt) {
    const std::uint64_t lot = Digest().add(history.secret).add(name).add(attempt).number();
    std::string pseudonym = fmt::format("{} {}", adjectives.at(lot % adjectives.size()),
                                        animals.at((lot >> 20) % animals.size()));
    if (attempt >= attempts_without_number) pseudonym += fmt::format(" {}", 2 + (lot >> 40) % 998);
    if (std::ranges::count(history.members, pseudonym, &Member::pseudonym) == 0) return pseudonym;
  }
}

}  // namespace arena::league

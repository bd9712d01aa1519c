// Entrants that are one source under other `defines`.
#pragma once

#include "tournament/tournament.hpp"

namespace arena {

// Every combination of the values.
std::vector<Defines> read_variants(const config::Value& defines);

// Fails at `place` unless the bot is source that mentions each name.
std::shared_ptr<BotEntry> make_variant(BotEntry plain, const Defines& defines, const config::Value& place);

// What follows a variant's name: " NOISE=2".
std::string variant_words(const BotEntry& entry);

}  // namespace arena

#include "players/runtimes/defines.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <regex>

#include "base/text/words.hpp"
#include "players/runtimes/runtime.hpp"
#include "players/sources/defaults.hpp"

namespace arena {

std::string objection_to_define(const std::string& name, const std::string& value) {
  constexpr std::size_t longest = 100;
  if (name.size() > longest || !std::regex_match(name, std::regex(R"([A-Za-z_]\w*)")))
    return text::in_quotes(name) + " is not a name that a program can have";
  const auto is_plain = [](char letter) { return letter >= ' ' && letter <= '~'; };
  if (value.empty() || value.size() > longest || !std::ranges::all_of(value, is_plain) ||
      value.find_first_of(",@\\") != std::string::npos) {
    return fmt::format(R"(the value of {} must be 1 to {} ASCII characters without , @ and \, but is {})",
                       name, longest, text::in_quotes(value));
  }
  return {};
}

std::pair<std::string, Defines> split_variant(const std::string& bot) {
  const std::size_t sign = bot.rfind('@');
  if (std::error_code absent; sign == std::string::npos || fs::exists(bot, absent)) return {bot, {}};
  Defines defines;
  for (std::size_t start = sign + 1; start <= bot.size();) {
    const std::string part = bot.substr(start, bot.find(',', start) - start);
    const std::size_t equals = part.find('=');
    if (equals == std::string::npos) return {bot, {}};
    defines.emplace_back(part.substr(0, equals), part.substr(equals + 1));
    start += part.size() + 1;
  }
  return {bot.substr(0, sign), defines};
}

std::string variant_of(const std::string& bot, const Defines& defines) {
  std::string written = bot;
  for (const auto& [name, value] : defines)
    written += fmt::format("{}{}={}", written.size() == bot.size() ? '@' : ',', name, value);
  return written;
}

Sources with_defines(Sources sources, const Defines& defines) {
  const Runtime& runtime = runtime_of(sources);
  for (const auto& define : defines) {
    const std::string& name = define.first;
    if (const std::string objection = objection_to_define(name, define.second); !objection.empty())
      throw UnusableSources(objection);
    if (std::ranges::all_of(sources.files, [&](const SourceFile& file) {
          return Tokens(file, runtime.syntax).places_of(name).empty();
        }))
      throw UnusableSources(fmt::format("it never mentions {}, so all its variants would play alike", name));
    runtime.define(sources, name, define.second);
  }
  return sources;
}

}  // namespace arena

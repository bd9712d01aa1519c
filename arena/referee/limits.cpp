#include "referee/limits.hpp"

#include <nlohmann/json.hpp>

namespace arena {
namespace {

constexpr Duration shortest_limit = std::chrono::milliseconds(1);
constexpr Duration longest_limit = std::chrono::hours(1);
constexpr std::int64_t least_memory = 4 * mebibyte;
constexpr std::int64_t most_memory = 1024 * mebibyte * 1024;

}  // namespace

std::string Limits::json() const {
  Json all{{"move", text::format_duration(move)},
           {"startup", text::format_duration(startup)},
           {"memory", text::format_size(memory)},
           {"output", text::format_size(output)},
           {"timeouts", timeouts}};
  // Left out where it is not set, as stored tournaments are known by a hash of their settings.
  if (pairing) all["pairing"] = text::format_duration(*pairing);
  return text::json_line(all);
}

bool Limits::in_range() const {
  return std::min(move, startup) >= shortest_limit && std::max(move, startup) <= longest_limit &&
         memory >= least_memory && memory <= most_memory;
}

Limits read_limits(const config::Value& value, Limits limits) {
  value.allow_keys({"move", "startup", "memory", "output", "timeouts", "pairing"});
  if (const auto move = value.find("move")) limits.move = move->duration(shortest_limit, longest_limit);
  if (const auto startup = value.find("startup"))
    limits.startup = startup->duration(shortest_limit, longest_limit);
  if (const auto memory = value.find("memory")) limits.memory = memory->size(least_memory, most_memory);
  if (const auto output = value.find("output")) limits.output = output->size(0, 64 * mebibyte);
  if (const auto timeouts = value.find("timeouts"))
    limits.timeouts = timeouts->small_integer(1, 1'000'000'000);
  if (const auto pairing = value.find("pairing"))
    limits.pairing = pairing->duration(shortest_limit, 24 * longest_limit);
  return limits;
}

}  // namespace arena

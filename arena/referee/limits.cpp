#include "referee/limits.hpp"

#include <algorithm>
#include <cctype>
#include <nlohmann/json.hpp>
#include <sstream>

#include "base/text/words.hpp"

namespace arena {
namespace {

constexpr Duration shortest_limit = std::chrono::milliseconds(1);
constexpr Duration longest_limit = std::chrono::hours(1);
constexpr std::int64_t least_memory = 4 * mebibyte;
constexpr std::int64_t most_memory = 1024 * mebibyte * 1024;

}  // namespace

Duration Limits::longest_move() const {
  return std::min(move_limit().value_or(Duration::max()), game.value_or(Duration::max()));
}

std::chrono::duration<double> Limits::longest_game(double moves) const {
  auto time = std::chrono::duration<double>::max();
  if (const auto each = move_limit())
    time = *each * (moves + (late_move_factor - 1) * std::min<double>(moves, late_moves));
  if (game) time = std::min<std::chrono::duration<double>>(time, *game + increment * moves);
  return time + setup.value_or(Duration{});
}

void Limits::widen_for_loading(const Limits& other) {
  startup = std::max(startup, other.startup);
  memory = std::max(memory, other.memory);
  files = std::max(files, other.files);
  packages.insert(other.packages.begin(), other.packages.end());
}

// What is not set is left out, as stored tournaments are known by a hash of their settings.
std::string Limits::json() const {
  Json all = Json::object();
  const auto add_time = [&](const char* key, std::optional<Duration> time) {
    if (time) all[key] = text::format_duration(*time);
  };
  add_time("move", move_limit());
  add_time("startup", startup);
  all.update(
      {{"memory", text::format_size(memory)}, {"output", text::format_size(output)}, {"timeouts", timeouts}});
  add_time("pairing", pairing);
  add_time("game", game);
  if (increment > Duration{}) add_time("increment", increment);
  add_time("setup", setup);
  if (late_moves > 0 && move_limit()) all["late_moves"] = late_moves;
  if (files != Limits().files) all["files"] = text::format_size(static_cast<std::int64_t>(files));
  if (!packages.empty()) all["packages"] = packages;
  return text::json_line(all);
}

bool Limits::in_range() const {
  const auto fits = [](std::optional<Duration> time) {
    return !time || (*time >= shortest_limit && *time <= longest_limit);
  };
  return fits(move) && fits(startup) && fits(game) && fits(setup) && increment >= Duration{} &&
         increment <= longest_limit && late_moves >= 0 && memory >= least_memory &&
         files <= largest_data_limit && memory <= most_memory &&
         std::ranges::all_of(packages, is_package_name);
}

std::string Limits::clock_words() const {
  std::vector<std::string> parts;
  if (const auto each = move_limit()) {
    parts.push_back(text::format_duration(*each) + " a move");
    if (late_moves > 0) parts.push_back(text::counted(late_moves, "late move") + " a game");
  }
  if (game) parts.push_back(text::format_duration(*game) + " a game");
  if (increment > Duration{}) parts.push_back(text::format_duration(increment) + " more after each move");
  if (setup) parts.push_back(text::format_duration(*setup) + " to set up");
  return text::joined(parts);
}

Limits read_limits(const config::Value& value, Limits limits) {
  value.allow_keys(limit_keys);
  if (const auto move = value.find("move")) limits.move = move->duration(shortest_limit, longest_limit);
  if (const auto startup = value.find("startup"))
    limits.startup = startup->duration(shortest_limit, longest_limit);
  if (const auto memory = value.find("memory")) limits.memory = memory->size(least_memory, most_memory);
  if (const auto output = value.find("output")) limits.output = output->size(0, 64 * mebibyte);
  if (const auto timeouts = value.find("timeouts"))
    limits.timeouts = timeouts->small_integer(1, 1'000'000'000);
  if (const auto pairing = value.find("pairing"))
    limits.pairing = pairing->duration(shortest_limit, 24 * longest_limit);
  if (const auto game = value.find("game")) limits.game = game->duration(shortest_limit, longest_limit);
  if (const auto increment = value.find("increment")) {
    limits.increment = increment->duration({}, longest_limit);
    if (!limits.game) increment->fail(R"("increment" is added to the time for a game, so set "game" too)");
  }
  if (const auto setup = value.find("setup")) limits.setup = setup->duration(shortest_limit, longest_limit);
  if (const auto late = value.find("late_moves")) {
    limits.late_moves = late->small_integer(0, 1'000'000);
    if (!limits.move_limit()) late->fail(R"(with only "game", no move can be late, so set "move" too)");
  }
  if (const auto files = value.find("files"))
    limits.files = static_cast<std::size_t>(files->size(0, largest_data_limit));
  if (const auto packages = value.find("packages")) limits.packages.merge(read_packages(*packages));
  return limits;
}

Limits read_limits_of(const config::Value& file) {
  const auto packages = file.find("packages");
  return read_limits(file.section("limits"), {.packages = packages ? read_packages(*packages) : Packages()});
}

Packages read_packages(const config::Value& value) {
  Packages packages;
  for (const config::Value& item : value.is_list() ? value.items() : value.one_or_more()) {
    std::istringstream names(text::replaced(item.text(), ",", " "));
    for (std::string name; names >> name; packages.insert(name)) {
      if (!is_package_name(name))
        item.fail(
            text::in_quotes(name) +
            " is not what a package is imported as; write a name such as numpy or sklearn, with no version");
    }
  }
  return packages;
}

bool is_package_name(std::string_view name) {
  const auto fits = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
  return !name.empty() && std::isalpha(static_cast<unsigned char>(name[0])) != 0 &&
         std::ranges::all_of(name, fits);
}

}  // namespace arena

#include "cli/common_options.hpp"

#include "base/config/yaml.hpp"
#include "base/system/errors.hpp"
#include "base/system/parallel.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "cli/console.hpp"
#include "plugins/catalog.hpp"
#include "tournament/tournament.hpp"

namespace arena::cli {
namespace {

// And whether that is a config or rubric, rather than only what stands under the key in one.
std::pair<config::Value, bool> read_yaml_option(const Arguments& arguments, const std::string& key) {
  const std::string flag = "--" + key;
  if (!arguments.has(flag)) return {};
  const std::string& given = arguments.text(flag);
  std::error_code ignored;
  if ((given.find(':') != std::string::npos || given == "{}") && !fs::exists(given, ignored))
    return {config::parse_yaml(given, {flag, {}}), false};
  const config::Value file = config::load_yaml(given);
  return {file, file.find("game") || file.find(key)};
}

}  // namespace

Format read_format(const Arguments& arguments) {
  const auto format = arguments.value("--format");
  return format ? static_cast<Format>(format->choice({"table", "json", "csv"})) : Format::table;
}

int read_jobs(const Arguments& arguments) {
  const auto jobs = arguments.value("--jobs");
  return jobs ? jobs->small_integer(1, 4096) : default_jobs();
}

std::optional<std::uint64_t> read_seed(const Arguments& arguments) {
  const auto seed = arguments.value("--seed");
  if (!seed) return std::nullopt;
  return seed->integer(0, seed_limit);
}

Shard read_shard(const Arguments& arguments) {
  if (!arguments.has("--shard")) return {};
  const std::string_view given = arguments.text("--shard");
  const std::size_t slash = std::min(given.find('/'), given.size());
  const std::int64_t index = text::parse_integer(given.substr(0, slash)).value_or(0);
  const std::int64_t count = text::parse_integer(given.substr(std::min(slash + 1, given.size()))).value_or(0);
  if (index < 1 || index > count || count > 100'000) {
    throw InputError("--shard must be I/N, where I counts from 1 to N and N is at most 100,000, but is " +
                     text::in_quotes(given));
  }
  return {static_cast<int>(index), static_cast<int>(count)};
}

Protections read_protections(const Arguments& arguments) {
  const auto sandbox = arguments.value("--sandbox");
  return detect_protections(!sandbox || sandbox->choice({"on", "off"}) == 0);
}

std::string why_unprotected(const Protections& protections) {
  if (!protections.seccomp)
    return "without seccomp, a submission could use the network and signal your other programs.";
  if (protections.protects_files()) return "";
  return "without Landlock, a submission could read the rubric, its classmates' work and your other "
         "files. Run as root in a container, or on a kernel with Landlock.";
}

Exposure read_exposure(const Arguments& arguments, const Protections& protections) {
  if (!protections.wanted || arguments.has("--allow-unprotected")) return Exposure::allowed;
  const std::string cause = why_unprotected(protections);
  if (cause.empty()) return Exposure::refused;
  throw InputError("A class's bots are refused here: " + cause +
                   "\nAdd --allow-unprotected to go on all the same. `arena doctor` tells more.");
}

const Game& named_game(const config::Value& name) {
  std::vector<std::string> warnings;
  const Game& game = read_game(name, warnings);
  console::reporter().warn_of_each(warnings);
  return game;
}

const Game* read_game_option(const Arguments& arguments) {
  const auto game = arguments.value("--game");
  return game ? &named_game(*game) : nullptr;
}

Option game_argument() {
  return {"GAME", "", text::joined(bundled_game_names()) + ", or a game's folder", Option::Need::required};
}

Packages read_packages_option(const Arguments& arguments) {
  const auto packages = arguments.value("--packages");
  return packages ? read_packages(*packages) : Packages();
}

Limits read_limits_option(const Arguments& arguments) {
  const auto [whole, is_file_of_keys] = read_yaml_option(arguments, "limits");
  Limits limits = is_file_of_keys ? read_limits_of(whole) : read_limits(whole);
  limits.packages.merge(read_packages_option(arguments));
  return limits;
}

config::Value read_section(const Arguments& arguments, const std::string& key) {
  const auto [whole, is_file_of_keys] = read_yaml_option(arguments, key);
  return is_file_of_keys ? whole.section(key) : whole;
}

Duration read_gradescopes_time_out(const Arguments& arguments, Duration usual) {
  const auto limit = arguments.value("--time-limit");
  if (!limit) return usual;
  if (limit->is_scalar() && text::parse_duration(limit->text()) > longest_time_out)
    limit->fail("Gradescope allows an autograder at most 40 minutes, so give 40min or less");
  return limit->duration(std::chrono::seconds(20), longest_time_out);
}

std::string command_line(const Arguments& arguments) {
  std::string line = "arena";
  for (const std::string& word : arguments.words) line += ' ' + text::shell_word(word);
  return line;
}

}  // namespace arena::cli

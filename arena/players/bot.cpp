#include "players/bot.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/system/errors.hpp"
#include "base/system/hashing.hpp"
#include "base/system/installation.hpp"
#include "base/text/words.hpp"
#include "players/process/bot_seat.hpp"

namespace arena {
namespace {

std::vector<fs::path> with_path(std::vector<fs::path> paths, const fs::path& another) {
  paths.push_back(another);
  return paths;
}

Bot unusable_bot(bool from_source, const std::exception& error) {
  const Fault fault = from_source
                          ? Fault{FaultKind::build_error, fmt::format("cannot be built: {}.", error.what())}
                          : Fault{FaultKind::load_error,
                                  fmt::format("did not load: it is not a library ({}).", error.what())};
  return {.hash = sha256(fault.cause), .fault = fault};
}

// Null for a library, or for a file that is no bot.
const Runtime* find_runtime(const fs::path& path) {
  for (const Runtime* runtime : runtimes) {
    if (runtime->recognises(path)) return runtime;
  }
  return nullptr;
}

}  // namespace

std::vector<std::string> builtin_names(const std::string& game) {
  std::vector<std::string> names;
  std::error_code error;
  for (const fs::directory_entry& entry :
       fs::directory_iterator(installation::bundled_bots() / game, error)) {
    if (entry.path().extension() == ".so") names.push_back(entry.path().stem().string());
  }
  if (error && error != std::errc::no_such_file_or_directory)
    fail_machine("cannot list the bundled bots", error.value());
  std::sort(names.begin(), names.end());
  return names;
}

fs::path builtin_library(std::string_view bot, const std::string& game) {
  const std::string name(text::trim(bot.substr(builtin_prefix.size())));
  const std::vector<std::string> names = builtin_names(game);
  if (std::count(names.begin(), names.end(), name) == 0) {
    throw InputError(fmt::format("{} has no bundled bot {}; {}", game, text::in_quotes(name),
                                 text::suggestion(name, names)));
  }
  return installation::bundled_bots() / game / (name + ".so");
}

bool needs_building(const fs::path& path) { return find_runtime(path) != nullptr; }

BotFactory::BotFactory(const Protections& protections, std::vector<fs::path> secrets)
    : sandbox(protections, with_path(std::move(secrets), cache.folder())) {
  for (const Runtime* runtime : runtimes) builders_[runtime] = runtime->make_builder(sandbox, cache);
}

void BotFactory::distrust_earlier_proof() const {
  for (const auto& [runtime, builder] : builders_) builder->distrust_earlier_proof();
}

Bot BotFactory::prepare(const Sources& sources, BuildKind kind) const {
  const Runtime* named = sources.units.empty() ? nullptr : find_runtime(sources.units[0]);
  const Runtime& runtime = named != nullptr ? *named : cpp_runtime;
  const Build build = builder(runtime).build(sources, kind);
  const std::string warnings = build.fault ? "" : build.warnings;
  return {{build.file, &runtime}, sources.hash(), {}, build.fault, sources.notes, warnings, true};
}

Bot BotFactory::prepare(const fs::path& path, BuildKind kind) const {
  const Runtime* runtime = find_runtime(path);
  Sources sources;
  std::string library;
  try {
    if (runtime != nullptr) sources = runtime->gather({path});
    if (runtime == nullptr) library = read_file(path, library_size_limit);
  } catch (const UnusableSources& error) {
    return unusable_bot(true, error);
  } catch (const InputError& error) {
    return unusable_bot(runtime != nullptr, error);
  }
  if (runtime != nullptr) return prepare(sources, kind);
  const std::string hash = sha256(library);
  const auto known = cache.find(hash + ".so");
  return {{known ? *known : cache.store(hash + ".so", library)}, hash};
}

Program BotFactory::probe_program() const {
  const Bot probe = prepare(installation::private_folder() / "probe.so");
  if (probe.fault) throw MachineError("the arena's own probe " + probe.fault->cause);
  return probe.program;
}

void BotFactory::identify(Bot& bot, Launcher& launcher, const Limits& limits) const {
  if (bot.fault) return;
  BotSeat seat(launcher, bot.program, limits);
  bot.fault = seat.load();
  bot.game = seat.game();
  if (!bot.fault) return;
  const Runtime* runtime = bot.program.runtime;
  BotSeat sound(
      launcher,
      bot.from_source ? Program{builder(*runtime).build_sound_bot(false), runtime} : probe_program(),
      Limits());
  if (const auto fault = sound.load())
    throw MachineError("even a sound bot fails on this machine: it " + fault->cause);
  if (bot.fault->kind != FaultKind::load_error)
    bot.fault->cause.insert(0, "did not load: while its global variables were set up, it ");
  bot.fault->call.clear();
}

std::optional<Fault> wrong_game_fault(const Bot& bot, const std::string& game) {
  if (bot.fault || bot.game == game) return std::nullopt;
  return Fault{FaultKind::load_error,
               fmt::format("is a bot for {}, but the game is {}.", text::in_quotes(bot.game), game)};
}

}  // namespace arena

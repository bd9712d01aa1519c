#include "players/bot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/system/errors.hpp"
#include "base/system/hashing.hpp"
#include "base/system/installation.hpp"
#include "base/system/parallel.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "players/process/bot_seat.hpp"
#include "players/runtimes/gather.hpp"

namespace arena {
namespace {

// A bot that is too slow for the first build with checks goes on to the second.
int slowdown_of(BuildKind kind) {
  if (kind == BuildKind::checked) return 5;
  return kind == BuildKind::checked_optimised ? 20 : 1;
}

std::vector<fs::path> with_path(std::vector<fs::path> paths, const fs::path& another) {
  paths.push_back(another);
  return paths;
}

// A source file's secret is also in the headers or modules that it brings along.
std::set<fs::path> with_companions(const std::vector<fs::path>& secrets) {
  std::set<fs::path> all(secrets.begin(), secrets.end());
  for (const fs::path& secret : secrets) {
    if (!is_source_name(secret) || !fs::is_regular_file(secret)) continue;
    try {
      for (const SourceFile& file : gather_sources({secret}).files)
        all.insert(secret.parent_path() / file.name);
    } catch (const UnusableSources&) {
      // Building it will tell why.
    }
  }
  return all;
}

void require_secrecy(const Sandbox& sandbox, const std::vector<fs::path>& secrets) {
  std::vector<std::string> exposed;
  for (const fs::path& path : with_companions(secrets)) {
    if (sandbox.is_exposed(path)) exposed.push_back(text::shell_word(path.string()));
  }
  if (exposed.empty()) return;
  throw InputError(
      fmt::format("Refused, as bots could read what is secret: without Landlock, they can read whatever "
                  "every user may. This makes it private:\n  chmod -R go-rwx -- {}",
                  text::printable(text::joined(exposed, " "))));
}

Bot unusable_bot(bool from_source, const std::exception& error) {
  const Fault fault = from_source
                          ? Fault{FaultKind::build_error, fmt::format("cannot be built: {}.", error.what())}
                          : Fault{FaultKind::load_error,
                                  fmt::format("did not load: it is not a library ({}).", error.what())};
  return {.hash = sha256(fault.cause), .fault = fault};
}

// For a lone file that lacks a definition.
std::string advice_on_neighbours(const Sources& sources) {
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(sources.folder, error)) {
    const std::string name = entry.path().filename();
    if (!runtime_of(sources).has_source(name) ||
        std::ranges::count(sources.files, name, &SourceFile::name) > 0)
      continue;
    return " If it is in another source file, name the folder that holds both as the bot. If it is in this "
           "one, compare its parameters there, with each const and &.";
  }
  return {};
}

Build build_beside_checked(Builder& builder, const Sources& sources, BuildKind kind) {
  struct NeedsNoChecks : std::exception {};
  Build build;
  try {
    parallel_for(2, 2, [&](std::size_t job) {
      if (job == 1) builder.build(sources, BuildKind::checked);
      if (job == 0) build = builder.build(sources, kind);
      if (job == 0 && build.fault) throw NeedsNoChecks();
    });
  } catch (const NeedsNoChecks&) {
    // That has stopped the other compiler.
  }
  return build;
}

// By name.
std::map<std::string, fs::path> builtin_paths(const Game& game) {
  const GameKit& kit = game.kit();
  std::map<std::string, fs::path> paths = kit.bots;
  for (const auto& [name, bot] : kit.house_bots)
    paths.try_emplace(name, kit.folder / "bots" / (name + ".builtin"));
  return paths;
}

}  // namespace

std::vector<std::string> builtin_names(const Game& game) {
  std::vector<std::string> names;
  for (const auto& [name, path] : builtin_paths(game)) names.push_back(name);
  return names;
}

fs::path builtin_path(std::string_view bot, const Game& game) {
  const std::string name(text::trim(bot.substr(builtin_prefix.size())));
  const std::map<std::string, fs::path> paths = builtin_paths(game);
  if (paths.contains(name)) return paths.at(name);
  throw InputError(fmt::format("{} has no bundled bot {}; {}", game.name(), text::in_quotes(name),
                               text::suggestion(name, builtin_names(game))));
}

std::optional<Bot> find_house_bot(const fs::path& path, const Game& game) {
  if (path.extension() != ".builtin") return std::nullopt;
  return Bot{
      {.house_bot = &game.kit().house_bots.at(path.stem())}, sha256(path.filename().string()), game.name()};
}

bool needs_building(const fs::path& path) {
  std::error_code ignored;
  return is_source_name(path) || fs::is_directory(path, ignored);
}

std::vector<fs::path> with_secrets_of(const Game& game, std::vector<fs::path> secrets) {
  std::ranges::copy(game.kit().secrets, std::back_inserter(secrets));
  return secrets;
}

BotFactory::BotFactory(const Protections& protections, const std::vector<fs::path>& secrets,
                       Exposure exposure)
    : sandbox(protections, with_path(secrets, cache.folder())) {
  if (exposure == Exposure::refused && protections.rests_on_file_modes()) require_secrecy(sandbox, secrets);
  for (const Runtime* runtime : runtimes()) builders_[runtime] = runtime->make_builder(sandbox, cache);
}

void BotFactory::distrust_earlier_proof() const {
  for (const auto& [runtime, builder] : builders_) builder->distrust_earlier_proof();
}

Bot BotFactory::prepare(const Sources& sources, BuildKind kind) const {
  const Runtime& runtime = runtime_of(sources);
  const Sources whole = game != nullptr ? runtime.with_game(sources, *game) : sources;
  const Build build = builds_checked_too && runtime.is_compiled
                          ? build_beside_checked(builder(runtime), whole, kind)
                          : builder(runtime).build(whole, kind);
  const std::string warnings = build.fault ? "" : build.warnings;
  Program program = Program::of(build, runtime);
  program.slowdown = slowdown_of(kind);
  if (runtime.is_compiled && game != nullptr) program.with_legal_moves = game->kit().with_legal_moves;
  if (runtime.is_compiled && !build.fault) {
    Sources own = sources;
    if (game != nullptr && game->kit().files.contains(game->kit().header))
      std::erase_if(own.files, [&](const SourceFile& file) { return file.name == game->kit().header; });
    program.source_map = std::make_shared<SourceMap>(sandbox, cache, build.file, std::move(own));
  }
  return {program,  sources.hash(), {},          build.fault,        sources.notes,
          warnings, true,           build.notes, sources.data_size()};
}

Bot BotFactory::prepare(const fs::path& path, BuildKind kind, std::size_t data_limit) const {
  const bool from_source = needs_building(path);
  Sources sources;
  std::string library;
  try {
    if (from_source) sources = gather_sources({path}, data_limit);
    if (!from_source) library = read_file(path, library_size_limit);
  } catch (const UnusableSources& error) {
    return unusable_bot(true, error);
  } catch (const InputError& error) {
    return unusable_bot(from_source, error);
  }
  if (from_source) return prepare(sources, kind);
  const std::string hash = sha256(library);
  return {{.file = cache.find_or_store(hash + ".so", library),
           .with_legal_moves = game != nullptr ? game->kit().with_legal_moves : nullptr},
          hash};
}

Program BotFactory::probe_program() const {
  const Bot probe = prepare(installation::private_folder() / "probe.so");
  if (probe.fault) throw MachineError("the arena's own probe " + probe.fault->cause);
  return probe.program;
}

void BotFactory::identify(Bot& bot, Launcher& launcher, const Limits& limits) const {
  if (bot.fault || bot.program.house_bot != nullptr) return;
  if (bot.data_size > limits.files) {
    bot.fault = {FaultKind::load_error,
                 fmt::format("did not load: its data files have {} bytes, but the limit `files` is {}.",
                             text::grouped(static_cast<std::int64_t>(bot.data_size)),
                             text::format_size(static_cast<std::int64_t>(limits.files)))};
    return;
  }
  BotSeat seat(launcher, bot.program, limits);
  bot.fault = seat.load();
  if (!bot.fault) bot.missed_file = seat.missed_file();
  bot.game = seat.game();
  if (!bot.fault) return;
  const Runtime* runtime = bot.program.runtime;
  BotSeat sound(
      launcher,
      bot.from_source ? Program::of(builder(*runtime).build_sound_bot(false), *runtime) : probe_program(),
      {.packages = limits.packages});
  if (const auto fault = sound.load())
    throw MachineError(fmt::format("even a sound bot fails on this machine, under {}: it {}",
                                   runtime->host({}).program.string(), fault->cause));
  if (bot.fault->kind != FaultKind::load_error && bot.fault->kind != FaultKind::build_error)
    bot.fault->cause.insert(0, fmt::format("did not load: while {}, it ", runtime->while_loading));
  if (bot.program.source_map && bot.fault->lacks_a_definition)
    bot.fault->cause += advice_on_neighbours(bot.program.source_map->sources());
  bot.fault->call.clear();
}

std::optional<Fault> wrong_game_fault(const Bot& bot, const std::string& game) {
  if (bot.fault || bot.game == game) return std::nullopt;
  return Fault{FaultKind::load_error,
               fmt::format("is a bot for {}, but the game is {}.", text::in_quotes(bot.game), game)};
}

}  // namespace arena

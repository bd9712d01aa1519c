#include <fmt/core.h>
#include <algorithm>

#include "base/system/errors.hpp"
#include "base/system/installation.hpp"
#include "players/runtimes/runtime.hpp"
#include "players/sources/names.hpp"

namespace arena {
namespace {

// A copy among the bot's files may be out of date, so it gives way to the game's own.
Sources with_games_header(Sources sources, const Game* game) {
  if (game == nullptr || game->kit() == nullptr) return sources;
  const auto header = game->kit()->files.find(game->name() + ".hpp");
  if (header == game->kit()->files.end()) {
    if (std::ranges::count(sources.files, game->name() + ".hpp", &SourceFile::name) > 0) return sources;
    throw GameError(game->name(),
                    fmt::format("has no {}.hpp beside its library, so no bot can be built", game->name()));
  }
  const auto& [name, bytes] = *header;
  std::erase_if(sources.files, [&](const SourceFile& file) { return file.name == header->first; });
  for (SourceFile& file : sources.files) {
    if (folded_name(base_name(file.name)) == folded_name(name))
      file.bytes =
          fmt::format("#include \"{}\"\n",
                      fs::path("/" + name).lexically_relative("/" + folder_prefix(file.name)).string());
  }
  sources.files.push_back({name, bytes});
  return sources;
}

Invocation cpp_host() {
  static const std::vector<std::string> environment = standard_library_environment();
  return {installation::host(), {}, environment};
}

}  // namespace

constinit const Runtime cpp_runtime{.key = "cpp",
                                    .name = "C++",
                                    .extension = ".cpp",
                                    .while_loading = "its global variables were set up",
                                    .owns = [](const fs::path&) { return true; },
                                    .with_game = with_games_header,
                                    .make_builder = make_cpp_builder,
                                    .host = cpp_host,
                                    .policy = {.filter = bot_filter, .readable = standard_library_folders}};

}  // namespace arena

#include "referee/game_kit.hpp"

#include "base/system/errors.hpp"
#include "base/system/installation.hpp"

namespace arena {

const std::string* GameKit::find(const std::string& name) const {
  const auto file = files.find(name);
  return file == files.end() ? nullptr : &file->second;
}

GameKit::Files GameKit::public_files() const {
  Files all = python_rules;
  if (const std::string* bytes = find(header)) all[header] = *bytes;
  return all;
}

void GameKit::add_file(const std::string& name) {
  constexpr std::size_t size_limit = 16 * mebibyte;
  if (!files.contains(name) && fs::is_regular_file(folder / name))
    files[name] = read_file(folder / name, size_limit);
}

GameKit installed_kit(const std::string& game) {
  GameKit kit{.label = game,
              .folder = installation::kits() / game,
              .starter = installation::starters() / game,
              .rubric = installation::rubrics() / (game + ".yaml")};
  kit.add_file("picture.js");
  std::error_code error;
  for (const fs::path& source : fs::directory_iterator(kit.folder / "bots", error)) {
    kit.add_file("bots/" + source.filename().string());
    const fs::path library = installation::bundled_bots() / game / source.stem().concat(".so");
    if (fs::exists(library)) kit.bots[source.stem()] = library;
  }
  if (error && error != std::errc::no_such_file_or_directory)
    fail_machine("cannot list the bundled bots", error.value());
  return kit;
}

}  // namespace arena

#define BOOST_DLL_USE_STD_FS
#include <dlfcn.h>
#include <fmt/core.h>

#include <boost/dll/shared_library.hpp>
#include <nlohmann/json.hpp>

#include "base/system/errors.hpp"
#include "plugins/code.hpp"
#include "plugins/guard.hpp"

namespace arena::plugin {
namespace {

// Null if the library gives none.
const arena_game_descriptor* find_descriptor(const fs::path& file, const std::string& label) {
  boost::dll::shared_library loaded;
  try {
    loaded.load(fs::absolute(file), static_cast<boost::dll::load_mode::type>(RTLD_NOW | RTLD_NODELETE));
  } catch (const boost::dll::fs::system_error& error) {
    const std::string_view said = error.what();
    const std::size_t reason = said.find(".so: ");
    throw InputError(fmt::format(
        "The game {} did not load: {}", label,
        reason == std::string_view::npos ? said : said.substr(reason + 5, said.rfind(')') - reason - 5)));
  }
  if (loaded.has("arena_bot") && !loaded.has("arena_game"))
    throw InputError(label + " is a bot, but a game is needed here");
  return loaded.has("arena_game") ? loaded.get<decltype(arena_game)>("arena_game")() : nullptr;
}

class CompiledCode final : public GameCode {
 public:
  explicit CompiledCode(const arena_game_descriptor& game) : game_(game) {}

  std::string name() const override { return game_.name; }
  Json types() const override { return Json::parse(game_.types); }
  bool runs_in_the_arena() const override { return true; }
  int slowness() const override { return 1; }

  Function find(const char* function) const override {
    const arena_game_function address = game_.find(function);
    if (address == nullptr) return {};
    return [address](const arena_game_host& host, std::span<const arena_message> arguments) {
      address(&host, arguments.data());
    };
  }

 private:
  const arena_game_descriptor& game_;
};

}  // namespace

std::unique_ptr<GameCode> load_compiled_code(const fs::path& file, const std::string& label) {
  const Errand loading{label, "arena_game"};
  const ErrandScope scope(&loading);
  const arena_game_descriptor* game = find_descriptor(file, label);
  if (game == nullptr) return nullptr;
  if (game->abi_version != ARENA_GAME_ABI_VERSION) {
    throw InputError(
        fmt::format("The game {} was built for version {} of the games' ABI, but this arena has version {}.",
                    label, game->abi_version, ARENA_GAME_ABI_VERSION));
  }
  return std::make_unique<CompiledCode>(*game);
}

}  // namespace arena::plugin

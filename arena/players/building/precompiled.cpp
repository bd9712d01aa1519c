#include "players/building/precompiled.hpp"

#include <fmt/core.h>

#include "base/system/hashing.hpp"
#include "base/text/words.hpp"
#include "players/building/compiler.hpp"
#include "players/sources/walk.hpp"

namespace arena {
namespace {

// Each takes about 60 MiB, and a check needs two.
constexpr std::int64_t least_room = 256 * mebibyte;

// GCC puts off the templates that a precompiled header uses, and instantiates them in every source. Only what
// it has had to evaluate is done once, so this evaluates the strings and vectors that every source pays for.
// That saves a tenth of each build, but takes as long as a dozen such savings.
constexpr std::size_t sources_worth_evaluation = 12;
constexpr auto evaluation = R"(
#if __cpp_lib_constexpr_vector >= 201907 && __cpp_lib_constexpr_string >= 201907
namespace arena::detail::precompiled {
template <class Value> constexpr bool uses_texts() {
  Value given[20]{Value('a')};
  std::basic_string<Value> text(given, 20), what(2, given[0]), type(given), range(given, given + 20);
  (text += what).append(given, 3).push_back(given[0]);
  what = text;
  type = std::move(what);
  auto answer(std::move(text));
  answer.reserve(200);
  return answer == type;
}
template <class Value> constexpr bool uses_numbers() {
  std::vector<Value> numbers, given(3);
  Value number{};
  numbers.push_back(number);
  numbers.emplace_back();
  given = numbers;
  auto answer = numbers;
  answer.assign(&number, &number + 1);
  given.clear();
  answer = std::move(given);
  return numbers == answer || numbers.empty() || numbers.back() == numbers.front() || numbers[0] == *numbers.begin();
}
static_assert((uses_texts<char>(), uses_texts<wchar_t>(), uses_texts<char8_t>(), uses_texts<char16_t>(),
               uses_texts<char32_t>(), uses_numbers<int>(), uses_numbers<unsigned>(), uses_numbers<double>(),
               uses_numbers<std::string>(), true));
}
#endif
)";

// For the same reason, the games that a source cannot mean are left out. Their standard headers stay.
std::string text_to_precompile(const Sources& sources, const std::string& header) {
  std::string text;
  for (const auto& [game, macro] :
       {std::pair{"castles", "ARENA_WITHOUT_CASTLES"}, {"rpg", "ARENA_WITHOUT_RPG"}}) {
    if (!sources.mention({game, "arena/testing.hpp"})) text += fmt::format("#define {}\n", macro);
  }
  return text + fmt::format("#include <{}>\n", header);
}

}  // namespace

// GCC passes over a precompiled header in which any defined macro is named, and reads the plain one, which
// is empty. So the source's macros are defined for just that moment.
std::vector<std::string> Precompiled::lend(const fs::path& above) const {
  std::error_code error;
  fs::create_hard_link(file, above / "sdk.hpp.gch", error);
  if (error) return {};
  std::vector<std::string> arguments{"-include", "../../sdk.hpp", "-include", "../../forget.hpp"};
  std::string forgetting;
  for (const std::string& macro : macros) {
    arguments.push_back("-D" + macro);
    forgetting += fmt::format("#undef {}\n", macro);
  }
  write_folder(above, {{"sdk.hpp", ""}, {"forget.hpp", forgetting}});
  for (const char* name : {"sdk.hpp", "forget.hpp"}) fs::permissions(above / name, fs::perms{0444});
  fs::permissions(above, fs::perms{0711});
  return arguments;
}

std::optional<Precompiled> Precompiler::for_sources(const Toolchain& toolchain, const Sources& sources,
                                                    const std::vector<std::string>& flags) {
  constexpr std::size_t most_macros = 200;
  std::optional<Preamble> preamble = preamble_of(sources);
  if (!preamble || preamble->macros.size() > most_macros || cache_.limit() < least_room) return std::nullopt;
  const std::string text = text_to_precompile(sources, preamble->header) +
                           (sources_expected_ >= sources_worth_evaluation ? evaluation : "");
  const std::string name = Digest().add(toolchain.identity).add(text::joined(flags)).add(text).hex() + ".gch";
  const std::lock_guard lock(mutex_);
  if (const auto file = cache_.find_sealed(name)) return Precompiled{*file, std::move(preamble->macros)};
  const bool is_busy =
      making_.valid() && making_.wait_for(std::chrono::seconds(0)) != std::future_status::ready;
  try {
    if (!is_busy && tried_.insert(name).second)
      making_ = std::async(std::launch::async, [=, this, &toolchain] { make(toolchain, text, flags, name); });
  } catch (const std::system_error&) {
    // There is no thread to be had.
  }
  return std::nullopt;
}

void Precompiler::wait() {
  const std::lock_guard lock(mutex_);
  if (making_.valid()) making_.wait();
}

// Clang does not check a precompiled header against the macros. Whatever else fails here, the plain build
// will meet and explain.
void Precompiler::make(const Toolchain& toolchain, const std::string& text, std::vector<std::string> flags,
                       const std::string& name) const {
  if (fs::space(cache_.folder()).available < least_room || is_clang(toolchain.compiler)) return;
  const TemporaryFolder workspace(cache_.workspaces());
  toolchain.copy_sdk(workspace.path());
  write_folder(workspace.path() / "source", {{".arena-sdk.hpp", text}});
  flags.insert(flags.end(), {"-c", "-x", "c++-header", ".arena-sdk.hpp", "-o", "../sdk.gch"});
  constexpr int seconds = 30;
  const CompilerRun run =
      run_compiler(sandbox_, toolchain.compiler, flags, workspace.path(), "source", seconds);
  if (run.succeeded && run.messages.empty()) cache_.seal(name, workspace.path() / "sdk.gch");
}

}  // namespace arena

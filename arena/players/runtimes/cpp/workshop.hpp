#pragma once

#include "base/system/errors.hpp"
#include "players/building/builder.hpp"
#include "players/runtimes/cpp/linking.hpp"
#include "players/runtimes/cpp/toolchain.hpp"

namespace arena::cpp {

struct CompilerKilled : MachineError {
  CompilerKilled()
      : MachineError("the compiler was killed from outside, as when the machine runs short of memory") {}
};

inline bool is_for_debuggers(BuildKind kind) {
  return kind == BuildKind::debug || kind == BuildKind::sanitized;
}
inline bool is_game(BuildKind kind) {
  return kind == BuildKind::game || kind == BuildKind::game_without_checks;
}
std::vector<std::string> flags_for(BuildKind kind);

// How each source file is read. With the SDK first, a plain reading has the last word if that fails.
struct Reading {
  bool has_sdk_first = false;
  std::optional<fs::path> precompiled{};
};

// One build of some C++ sources, on a copy of them.
class Workshop {
 public:
  Workshop(const Sandbox& sandbox, const Cache& cache, const Toolchain& toolchain, const Sources& sources,
           BuildKind kind);

  // Gives all of a Build but its file.
  Build build(std::vector<std::string> flags, const Reading& reading);

  std::string library() const { return read_file(workspace_.path() / "bot.so", library_size_limit); }
  bool needed_plain_reading() const { return needed_plain_reading_; }

 private:
  CompilerRun run(const fs::path& program, const std::vector<std::string>& arguments,
                  std::size_t kept_size = kept_messages_size) const;
  CompilerRun compile(const std::vector<std::string>& units, std::vector<std::string> arguments);
  ObjectFile read_object(const fs::path& lister, const std::string& unit, const std::string& file) const;
  CompilerRun link(const std::vector<ObjectFile>& objects, const Objects& chosen, bool clashes,
                   bool must_be_whole);
  CompilerRun link_with_extras(const std::vector<ObjectFile>& objects, const Linking& linking,
                               Objects& chosen, bool must_be_whole);
  Build build_from_parts();
  Build result_of(const CompilerRun& last) const;

  const Sandbox& sandbox_;
  const Toolchain& toolchain_;
  const Sources& sources_;
  BuildKind kind_;
  TemporaryFolder above_, workspace_;
  std::vector<std::string> flags_, sdk_first_, libraries_;
  CompilerTime time_;
  bool needed_plain_reading_ = false;
};

}  // namespace arena::cpp

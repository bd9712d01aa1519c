// A runtime is all that the arena knows of a bot's language: its files, how they are built, which program
// hosts the result, and what the sandbox allows it. Each is a folder here, which only runtime.cpp may include
// from.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>

#include "base/system/child.hpp"
#include "players/building/builder.hpp"
#include "players/building/source_map.hpp"
#include "players/sources/names.hpp"
#include "players/sources/outline.hpp"
#include "referee/game.hpp"

namespace arena {

struct Runtime {
  const char* key;   // in a rubric's `languages`, and for --language
  const char* name;  // for people

  Words extensions;             // of a file that can be a bot, in lower case; the first is the usual one
  Words header_extensions{};    // of a file that can only be a part of one
  const char* source_words;     // what such a file is, for one who has none
  const char* bot_mark;         // what a bot's main file has
  bool is_for_scripts = false;  // so its files may lie beside a bot or a class, and belong to neither
  const Syntax& syntax;

  Outline (*outline)(const std::string& bytes);
  // The named files, and the parts that they bring from their folder. It may hold other people's bots.
  Sources (*gather)(const std::vector<fs::path>& files);
  // Fills in the bot among all the files of a folder, of which some are in this language.
  void (*choose)(Sources& sources, const std::vector<std::string>& names, const ReadFile& read);
  // Gives the name, which the sources mention, this value in place of its default.
  void (*define)(Sources& sources, const std::string& name, const std::string& value);
  // Whether code that does not load seems to be meant for the game.
  bool (*mentions)(const std::string& code, const Game& game);

  // Into a library. Such a bot can be built again, with run-time checks or for a debugger.
  bool is_compiled = false;
  // Adds what a bot needs of its game.
  Sources (*with_game)(Sources sources, const Game& game);
  std::unique_ptr<Builder> (*make_builder)(const Sandbox& sandbox, const Cache& cache);
  std::vector<std::pair<std::string, std::string>> build_limits{};        // in words: what, and how much
  std::vector<std::string> (*debian_packages)(const Packages& packages);  // which have its tools, and these

  // A program that speaks host/protocol.hpp, once `serve` or `direct FILE` is added to its arguments.
  Invocation (*host)(const Packages& packages);
  BotPolicy (*policy)(const Packages& packages);
  // A trusted program that runs a game in this language; see plugins/python_code.hpp. Null if games are
  // compiled.
  Invocation (*game_host)() = nullptr;
  const char* while_loading;  // what a bot does then, for the words of a fault

  SourceFile (*editor_settings)();  // which show an editor the SDK
  const char* debugger;
  std::string (*debugging_advice)(const std::string& command);

  std::string extension() const { return std::string(extensions.front()); }
  bool has_source(const fs::path& file) const { return has_extension(file, extensions); }
  bool has_header(const fs::path& file) const { return has_extension(file, header_extensions); }
  bool has_file(const fs::path& file) const { return has_source(file) || has_header(file); }
};

// Where a folder has bots in several languages, the earliest is meant.
const std::vector<const Runtime*>& runtimes();

// Such as their names.
template <class Member>
std::vector<std::string> of_each_runtime(Member member) {
  std::vector<std::string> all(runtimes().size());
  std::ranges::transform(runtimes(), all.begin(),
                         [&](const Runtime* one) { return std::invoke(member, one); });
  return all;
}

// Of a ready library, of a file with any other name, and of a rubric that names no language.
inline const Runtime& default_runtime() { return *runtimes().front(); }

const Runtime& runtime_of(const fs::path& file);
inline const Runtime& runtime_of(const Sources& sources) { return runtime_of(sources.units.at(0)); }
const Runtime& read_runtime(const config::Value& language);

// In any of the languages.
inline bool is_source_name(const fs::path& file) { return runtime_of(file).has_source(file); }
inline bool is_header_name(const fs::path& file) { return runtime_of(file).has_header(file); }
inline bool is_code_name(const fs::path& file) { return runtime_of(file).has_file(file); }
inline bool is_script_name(const fs::path& file) { return runtime_of(file).is_for_scripts; }

// What a bot may read as it runs.
inline bool is_data_name(const fs::path& file) {
  return !is_code_name(file) && !is_document(file) && !is_project_text(file);
}

// Empty for a file that is no code.
Outline outline_of(const SourceFile& file);
inline bool declares_a_bot(const SourceFile& file) { return outline_of(file).declares_bot; }

class NoSource : public UnusableSources {
 public:
  explicit NoSource(const std::string& hint = "");
};

// A built bot: all that it takes to start one.
struct Program {
  fs::path file;  // in the cache, so that it cannot change during a run
  const Runtime* runtime = &default_runtime();
  const HouseBot* house_bot = nullptr;      // in place of both
  std::shared_ptr<SourceMap> source_map{};  // for a bot that was compiled from source
  int slowdown = 1;                         // how many times its usual time a build with checks gets
  std::shared_ptr<const BotFolder> folder{};
  std::function<Message(const Message&)> with_legal_moves{};  // see GameKit

  // As this bot is sent it. `room` may come to hold it.
  const Call& as_sent(const Call& call, Call& room) const {
    return with_legal_moves ? room = {call.method, with_legal_moves(call.arguments), call.number} : call;
  }

  static Program of(const Build& build, const Runtime& runtime) {
    return {.file = build.file, .runtime = &runtime, .folder = build.folder};
  }
};

}  // namespace arena

#include "players/building/workshop.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/words.hpp"
#include "players/building/hints.hpp"
#include "players/building/linking.hpp"
#include "players/building/precompiled.hpp"
#include "players/sources/outline.hpp"
#include "players/sources/walk.hpp"

namespace arena {
namespace {

std::vector<std::string> operator+(std::vector<std::string> words, const std::vector<std::string>& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

// A test program may be slow to compile, and its errors matter least.
std::vector<std::string> likeliest_first(const Sources& sources) {
  std::vector<std::pair<int, std::string>> ranked;
  for (const SourceFile& file : sources.files) {
    if (std::ranges::count(sources.units, file.name) == 0) continue;
    const Outline outline = outline_of(file.bytes);
    ranked.emplace_back(outline.declares_bot ? 0 : outline.may_have_main() ? 2 : 1, file.name);
  }
  std::ranges::sort(ranked);
  std::vector<std::string> units(ranked.size());
  std::ranges::transform(ranked, units.begin(), [](const auto& one) { return one.second; });
  return units;
}

std::string object_name(std::size_t place) { return fmt::format("../{}.o", place); }

}  // namespace

std::vector<std::string> flags_for(BuildKind kind) {
  // Without stack probes, a large local array could leap over the end of the stack unnoticed.
  std::vector<std::string> flags{"-std=c++20",
                                 "-shared",
                                 "-fPIC",
                                 "-fvisibility=hidden",
                                 "-fstack-clash-protection",
                                 "-pipe",
                                 "-Wall",
                                 "-Wno-sign-compare",
                                 "-fdiagnostics-color=never",
                                 "-I../sdk",
                                 "-idirafter.",
                                 "-iquote."};
  flags.emplace_back(is_for_debuggers(kind) || kind == BuildKind::checked ? "-O0" : "-O2");
  // Lines are all that a crash needs. Older binutils misread clang's DWARF 5.
  if (!is_game(kind)) flags.insert(flags.end(), {"-gdwarf-4", is_for_debuggers(kind) ? "-g" : "-g1"});
  if (has_checks(kind)) {
    // The host has the sanitizer's functions, and -nodefaultlibs keeps the real ones out.
    flags.insert(
        flags.end(),
        {"-fsanitize=signed-integer-overflow,integer-divide-by-zero,shift-exponent,return",
         "-fno-sanitize-recover=all", "-nodefaultlibs", "-I../sdk/checked", "-fno-optimize-sibling-calls"});
  }
  // Or std::string's indexing would be taken from the system's library, which does not check.
  if (has_checks(kind)) flags.emplace_back("-Wl,-Bsymbolic-functions");
  // With this, std::min of a static const member needs the definition that -O2 does without.
  if (kind == BuildKind::checked) flags.emplace_back("-fsanitize=null");
  // A game runs in the arena's process, so a bad index must stop it rather than damage that.
  if (is_game(kind) || has_checks(kind)) flags.emplace_back("-D_GLIBCXX_ASSERTIONS");
  // The functions and tables that only the checks use go with them. An older <iostream> has a global of its
  // own.
  if (kind == BuildKind::game_without_checks) {
    flags.insert(flags.end(), {"-DARENA_WITHOUT_CHECKS", "-ffunction-sections", "-fdata-sections",
                               "-Wl,--gc-sections", "-D__ioinit=__ioinit()"});
  }
  if (kind == BuildKind::sanitized) {
    flags.insert(flags.end(),
                 {"-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS"});
  }
  return flags;
}

Workshop::Workshop(const Sandbox& sandbox, const Cache& cache, const Toolchain& toolchain,
                   const Sources& sources, BuildKind kind)
    : sandbox_(sandbox),
      toolchain_(toolchain),
      sources_(sources),
      kind_(kind),
      above_(cache.workspaces()),
      workspace_(above_.path()),
      time_{compiler_seconds(sources.units.size()) * (has_checks(kind) ? 2 : 1)} {
  toolchain.copy_sdk(workspace_.path());
  if (has_checks(kind)) libraries_ = {"-lstdc++", "-lm", "-lgcc_s", "-lgcc", "-lc"};
}

Build Workshop::build(std::vector<std::string> flags, const Reading& reading) {
  try {
    write_temporary_folder(workspace_.path() / "source", sources_.files);
  } catch (const InputError&) {
    return {{},
            Fault{FaultKind::build_error,
                  "did not compile: its files have names that this system cannot store."}};
  }
  flags_ = std::move(flags);
  if (reading.has_sdk_first) sdk_first_ = sdk_first(above_.path(), reading.precompiled);
  for (const auto& [name, value] : sources_.predefined) flags_.push_back(fmt::format("-D{}={}", name, value));
  // Debuggers are sent to the student's own files, not to this copy.
  const bool has_home = is_for_debuggers(kind_) && !sources_.folder.empty();
  flags_.push_back(fmt::format("-fdebug-prefix-map={}={}",
                               fs::canonical(workspace_.path() / "source").string(),
                               has_home ? fs::absolute(sources_.folder).string() : nominal_source_folder));
  if (sources_.units.size() > 1 && !is_game(kind_)) return build_from_parts();
  return result_of(compile(sources_.units, libraries_ + std::vector<std::string>{"-o", "../bot.so"}));
}

CompilerRun Workshop::run(const fs::path& program, const std::vector<std::string>& arguments,
                          std::size_t kept_size) const {
  CompilerRun done = run_compiler(sandbox_, program, arguments, workspace_.path(), "source", time_,
                                  above_.path(), kept_size);
  if (done.was_killed) throw CompilerKilled();
  return done;
}

CompilerRun Workshop::compile(const std::vector<std::string>& units, std::vector<std::string> arguments) {
  std::vector<std::string> inputs{"-x", "c++"};
  for (const std::string& unit : units)
    inputs.push_back(unit.starts_with('-') || unit.starts_with('@') ? "./" + unit : unit);
  arguments = flags_ + inputs + arguments;
  CompilerRun done = run(toolchain_.compiler, sdk_first_ + arguments);
  if (!done.succeeded && done.limit_passed.empty() && !sdk_first_.empty()) {
    done = run(toolchain_.compiler, arguments);
    needed_plain_reading_ = needed_plain_reading_ || done.succeeded;
  }
  if (!done.succeeded) rule_out_the_machine(done, above_.path());
  time_.spent += done.seconds;
  return done;
}

// A file that does not compile counts only if the bot cannot do without it.
Build Workshop::build_from_parts() {
  const fs::path lister = find_symbol_lister(toolchain_.compiler);
  std::vector<ObjectFile> objects;
  std::vector<std::string> warnings;
  std::optional<CompilerRun> failure;
  std::vector<std::string> notes;
  for (const std::string& unit : likeliest_first(sources_)) {
    if (time_.spent >= time_.seconds && failure) break;
    const std::string object = object_name(objects.size());
    const CompilerRun compiled = compile({unit}, {"-c", "-o", object});
    if (!compiled.succeeded) {
      if (hints_at_shortage(compiled.messages)) return result_of(compiled);
      if (!failure) failure = compiled;
      add_note(notes, unit + " was left out: it does not compile, and the bot does not need it");
      continue;
    }
    const CompilerRun listed = run(lister, {"-P", "-g", object}, compiler_output_limit);
    if (!listed.succeeded) return result_of(listed);
    const std::string bytes = read_file(workspace_.path() / "source" / object, library_size_limit);
    objects.push_back({unit, bytes.find(".init_array") != std::string::npos});
    objects.back().read_symbols(listed.messages);
    warnings.push_back(compiled.messages);
  }
  const Linking linking = choose_objects(objects);
  if (failure && (objects.empty() || !objects[linking.objects[0]].strong.contains("arena_bot")))
    return result_of(*failure);
  if (!linking.rivals.empty()) {
    return {{},
            Fault{.kind = FaultKind::build_error,
                  .cause = "cannot be built: it is unclear which version is meant: " +
                           text::joined(linking.rivals, " or ") + '.',
                  .is_unclear = true}};
  }

  std::vector<std::string> arguments = flags_ + std::vector<std::string>{"-o", "../bot.so"};
  std::string linked_warnings;
  for (const std::size_t place : linking.objects) {
    arguments.push_back(object_name(place));
    linked_warnings += warnings[place];
  }
  if (!linking.clashes) arguments.emplace_back("-Wl,-z,muldefs");
  // A sanitizer's own symbols come only at loading. By then the bot has had an ordinary build.
  if (failure && !has_checks(kind_) && kind_ != BuildKind::sanitized) arguments.emplace_back("-Wl,-z,defs");
  time_.spent = 0;
  const CompilerRun linked = run(toolchain_.compiler, arguments + libraries_);
  if (!linked.succeeded) rule_out_the_machine(linked, above_.path());
  Build built = result_of(!linked.succeeded && failure && !linking.clashes ? *failure : linked);
  if (built.fault) return built;
  for (std::size_t place = 0; place < objects.size(); ++place) {
    if (std::ranges::count(linking.objects, place) == 0)
      add_note(notes, objects[place].source + " was left out: the bot does not need it");
  }
  built.warnings = linked_warnings + built.warnings;
  built.notes = notes;
  return built;
}

Build Workshop::result_of(const CompilerRun& last) const {
  if (last.succeeded && fs::is_regular_file(fs::symlink_status(workspace_.path() / "bot.so")))
    return {.warnings = last.messages};
  const Fault fault{FaultKind::build_error,
                    build_failure(last) + likely_cause(sources_, last.messages),
                    {},
                    first_errors(last.messages)};
  return {{}, fault, last.messages};
}

}  // namespace arena

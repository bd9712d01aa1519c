#include "players/runtimes/cpp/workshop.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text/unicode.hpp"
#include "players/runtimes/cpp/hints.hpp"
#include "players/runtimes/cpp/precompiled.hpp"
#include "players/runtimes/cpp/scan.hpp"
#include "players/sources/names.hpp"

namespace arena::cpp {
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
    const Scan outline = scan_of(file.bytes);
    ranked.emplace_back(outline.declares_bot ? 0 : outline.defined.contains("main") ? 2 : 1, file.name);
  }
  std::ranges::sort(ranked);
  std::vector<std::string> units(ranked.size());
  std::ranges::transform(ranked, units.begin(), [](const auto& one) { return one.second; });
  return units;
}

std::string why_left_out(const CompilerRun& compiled) {
  if (compiled.succeeded) return "the bot does not need it";
  const std::string errors = first_errors(compiled.messages);
  return "the bot links without it, and it " + build_failure(compiled) + ' ' +
         text::shortened(errors.substr(0, errors.find('\n')), 200);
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
    write_for_compiler(workspace_.path() / "source", sources_.files);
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
  // A warning about a header, such as that its macro is defined again, may depend on which came first.
  const bool is_doubtful = !done.succeeded || done.messages.find("included from") != std::string::npos;
  if (is_doubtful && done.limit_passed.empty() && !sdk_first_.empty()) {
    const bool had_failed = !done.succeeded;
    done = run(toolchain_.compiler, arguments);
    needed_plain_reading_ = needed_plain_reading_ || (had_failed && done.succeeded);
  }
  if (!done.succeeded) rule_out_the_machine(done, above_.path());
  time_.spent += done.seconds;
  return done;
}

ObjectFile Workshop::read_object(const fs::path& lister, const std::string& unit,
                                 const std::string& file) const {
  const CompilerRun listed = run(lister, {"-P", "-g", file}, compiler_output_limit);
  if (!listed.succeeded)
    throw MachineError(fmt::format("{} failed on {}: {}{}", lister.string(), unit, listed.limit_passed,
                                   first_errors(listed.messages)));
  const std::string bytes = read_file(workspace_.path() / "source" / file, library_size_limit);
  ObjectFile object{unit, bytes.find(".init_array") != std::string::npos};
  object.read_symbols(listed.messages);
  for (const Include& include :
       scan_of(std::ranges::find(sources_.files, unit, &SourceFile::name)->bytes).includes)
    object.includes.insert(base_name(include.spelling));
  return object;
}

// A library may leave symbols for the loader to find, unless it must be whole.
CompilerRun Workshop::link(const std::vector<ObjectFile>& objects, const Objects& chosen, bool clashes,
                           bool must_be_whole) {
  std::vector<std::string> arguments = flags_ + std::vector<std::string>{"-o", "../bot.so"};
  const auto programs =
      std::ranges::count_if(chosen, [&](std::size_t place) { return objects[place].has_main(); });
  if (programs > 1 && !clashes) arguments.emplace_back("-Wl,-z,muldefs");
  if (must_be_whole) arguments.emplace_back("-Wl,-z,defs");
  std::set<std::string> from_the_host;
  for (const std::size_t place : chosen) {
    arguments.push_back(object_name(place));
    for (const std::string& name : objects[place].undefined) {
      if (name.starts_with("arena_") || name.starts_with("__ubsan_") || name.starts_with("__asan_"))
        from_the_host.insert("-Wl,--ignore-unresolved-symbol," + name);
    }
  }
  if (must_be_whole) arguments.insert(arguments.end(), from_the_host.begin(), from_the_host.end());
  CompilerRun linked = run(toolchain_.compiler, arguments + libraries_);
  if (!linked.succeeded) rule_out_the_machine(linked, above_.path());
  time_.spent += linked.seconds;
  return linked;
}

// Links the needed objects, and each extra with which the library is whole. Those are added to `chosen`.
CompilerRun Workshop::link_with_extras(const std::vector<ObjectFile>& objects, const Linking& linking,
                                       Objects& chosen, bool must_be_whole) {
  time_.spent = 0;
  CompilerRun last;
  for (const Objects& extra : linking.extras) {
    Objects wider = chosen;
    std::ranges::copy_if(extra, std::back_inserter(wider),
                         [&](std::size_t place) { return std::ranges::count(chosen, place) == 0; });
    last = link(objects, wider, linking.clashes, true);
    if (!last.limit_passed.empty()) return last;
    if (last.succeeded) chosen = wider;
  }
  return last.succeeded ? last : link(objects, chosen, linking.clashes, must_be_whole);
}

// A file that does not compile counts only if the bot cannot be linked without it.
Build Workshop::build_from_parts() {
  const fs::path lister = find_symbol_lister(toolchain_.compiler);
  std::vector<ObjectFile> objects;
  std::map<std::string, CompilerRun> runs;
  std::optional<CompilerRun> failure;
  for (const std::string& unit : likeliest_first(sources_)) {
    if (time_.spent >= time_.seconds && failure) break;
    const std::string file = object_name(objects.size());
    const CompilerRun& compiled = runs[unit] = compile({unit}, {"-c", "-o", file});
    if (compiled.succeeded) {
      objects.push_back(read_object(lister, unit, file));
    } else if (hints_at_shortage(compiled.messages)) {
      return result_of(compiled);
    } else if (!failure) {
      failure = compiled;
    }
  }
  if (failure && std::ranges::none_of(objects, &ObjectFile::has_bot)) return result_of(*failure);

  const Linking linking = choose_objects(objects);
  Objects chosen = linking.needed;
  const CompilerRun linked = link_with_extras(objects, linking, chosen, failure.has_value());
  const bool lacks_failed_file =
      !linked.succeeded && linked.limit_passed.empty() && failure && !linking.clashes;
  Build built = result_of(lacks_failed_file ? *failure : linked);
  if (built.fault) return built;
  for (const std::size_t place : chosen) built.warnings += runs[objects[place].source].messages;
  for (const std::string& unit : sources_.units) {
    const auto has_it = [&](std::size_t place) {
      return objects[place].source == unit || objects[place].holds(unit);
    };
    if (std::ranges::none_of(chosen, has_it))
      add_note(built.notes, unit + " was left out: " + why_left_out(runs[unit]));
  }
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

}  // namespace arena::cpp

#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>

#include "base/system/errors.hpp"
#include "base/text/words.hpp"
#include "players/building/compiler.hpp"

namespace arena {
namespace {

bool mentions(const std::string& messages, std::initializer_list<const char*> phrases) {
  return std::any_of(phrases.begin(), phrases.end(),
                     [&](const char* phrase) { return messages.find(phrase) != std::string::npos; });
}

bool ran_out_of_memory(const std::string& messages) {
  return mentions(messages, {"out of memory", "memory exhausted"});
}

bool wrote_too_much(const std::string& messages) {
  return mentions(messages, {"File size limit", "File too large"});
}

bool machine_allows(int resource, std::size_t amount) {
  rlimit limit{};
  return getrlimit(resource, &limit) != 0 || limit.rlim_max >= amount;
}

}  // namespace

bool hints_at_shortage(const std::string& messages) {
  return mentions(messages, {"No space left", "quota exceeded", "Too many open files",
                             "temporarily unavailable", "cannot execute", "Input/output error",
                             "Killed signal", "Terminated signal", "command failed due to signal"});
}

bool hints_at_a_limit(const std::string& messages) {
  return ran_out_of_memory(messages) || wrote_too_much(messages);
}

void rule_out_the_machine(const CompilerRun& run, const fs::path& workspace) {
  const std::string failure = "cannot build in " + workspace.parent_path().string();
  if (mentions(run.messages, {"No space left"}) && fs::space(workspace).available < library_size_limit) {
    fail_machine(failure, ENOSPC);
  }
  if (wrote_too_much(run.messages) && !machine_allows(RLIMIT_FSIZE, library_size_limit)) {
    throw MachineError(failure + ": the limit on the size of files (ulimit -f) is too low");
  }
  if (ran_out_of_memory(run.messages) && !machine_allows(RLIMIT_AS, compiler_memory_limit)) {
    throw MachineError(failure + ": the limit on memory (ulimit -v) is too low");
  }
}

std::string build_failure(const CompilerRun& run) {
  std::string reason = run.limit_passed;
  if (reason.empty() && ran_out_of_memory(run.messages)) {
    reason = fmt::format("the compiler needed more than {} MiB of memory", compiler_memory_limit / mebibyte);
  }
  if (reason.empty() && wrote_too_much(run.messages)) {
    reason = fmt::format("the compiler's output passed {} MiB", library_size_limit / mebibyte);
  }
  return reason.empty() ? "did not compile." : "did not compile: " + reason + '.';
}

std::string first_errors(const std::string& messages) {
  const std::vector<std::string_view> lines = text::lines(messages);
  auto first = std::find_if(lines.begin(), lines.end(), [](std::string_view line) {
    return line.find("error") != std::string_view::npos && !line.starts_with(' ');
  });
  if (first == lines.end()) first = lines.begin();
  const auto leads_up = [](std::string_view line) {
    return line.ends_with(':') || line.ends_with(',') || line.ends_with("from here") ||
           line.starts_with("/usr/bin/ld");
  };
  for (int kept = 0; kept < 4 && first != lines.begin() && leads_up(first[-1]); ++kept) --first;
  if (first != lines.end() && first->starts_with("collect2")) first = lines.begin();
  std::string errors;
  for (; first != lines.end() && errors.size() < 3000; ++first) errors.append(first->substr(0, 500)) += '\n';
  return errors;
}

}  // namespace arena

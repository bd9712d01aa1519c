#include "support/needs.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>
#include <unistd.h>

#include "base/system/child.hpp"

namespace arena::test {

void report_skipped(const std::string& test, const std::string& cause) {
  fmt::print(stderr, "SKIPPED ({}): {}\n", cause, test);
}

Need needs_program(const std::string& name) {
  const auto is_in = [&](const fs::path& folder) { return access((folder / name).c_str(), X_OK) == 0; };
  return needs(environment_variable("CI") == "true" || is_in("/usr/bin") || is_in("/bin"),
               name + " is not installed");
}

Need needs_package(const std::string& name) {
  return needs(environment_variable("CI") == "true" || !environment_variable("ARENA_PYTHON").empty() ||
                   fs::exists("/usr/lib/python3/dist-packages/" + name),
               "python3-" + name + " is not installed");
}

std::vector<std::string> those_installed(std::vector<std::string> commands) {
  std::erase_if(commands, [](const std::string& command) {
    const std::string unmet = needs_program(command.substr(0, command.find(' '))).unmet;
    if (unmet.empty()) return false;
    report_skipped(fmt::format("a part of: {}", doctest::getContextOptions()->currentTest->m_name), unmet);
    return true;
  });
  return commands;
}

}  // namespace arena::test

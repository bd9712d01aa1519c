#include "players/sandbox/waiting.hpp"

#include <doctest/doctest.h>

#include <fstream>
#include <iterator>
#include <map>
#include <sstream>

namespace arena::test {

std::vector<Descendant> descendants_of(pid_t ancestor) {
  std::map<pid_t, pid_t> parents;
  std::vector<Descendant> all;
  for (const auto& entry : fs::directory_iterator("/proc")) {
    const pid_t pid = std::atoi(entry.path().filename().c_str());
    std::string line;
    if (pid == 0 || !std::getline(std::ifstream(entry.path() / "stat"), line)) continue;
    std::istringstream words(line.substr(line.rfind(')') + 1));
    const std::vector<std::string> fields{std::istream_iterator<std::string>(words), {}};
    parents[pid] = std::stoi(fields.at(1));
    const std::size_t name_start = line.find('(') + 1;
    all.push_back({pid, line.substr(name_start, line.rfind(')') - name_start),
                   std::stol(fields.at(11)) + std::stol(fields.at(12)) >= 5});
  }
  std::erase_if(all, [&](const Descendant& process) {
    pid_t above = parents[process.pid];
    while (above > 1 && above != ancestor) above = parents[above];
    return above != ancestor;
  });
  return all;
}

pid_t await_busy_descendant(Child& arena, const std::string& name) {
  pid_t found = 0;
  const auto look = [&] {
    for (const Descendant& process : descendants_of(arena.pid())) {
      if (process.is_busy && (name.empty() || process.name == name)) found = process.pid;
    }
    return found != 0 || arena.wait_for({});
  };
  comes_true(look, std::chrono::seconds(60));
  REQUIRE(found != 0);
  return found;
}

}  // namespace arena::test

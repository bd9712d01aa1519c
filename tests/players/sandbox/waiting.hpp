#pragma once

#include <chrono>
#include <thread>
#include <vector>

#include "base/system/child.hpp"

namespace arena::test {

template <class Condition>
bool comes_true(Condition condition, std::chrono::seconds patience) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return true;
}

struct Descendant {
  pid_t pid;
  std::string name;
  bool is_busy;  // it has computed for a twentieth of a second or so
};

std::vector<Descendant> descendants_of(pid_t ancestor);

// Waits for a busy process beneath `arena`, of this name if one is given. Fails the test if none comes.
pid_t await_busy_descendant(Child& arena, const std::string& name = "");

}  // namespace arena::test

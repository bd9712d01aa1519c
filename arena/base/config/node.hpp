#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "base/system/files.hpp"

namespace arena::config {

struct Origin {
  std::string name;  // what messages call the file
  fs::path folder;   // what its paths are relative to
  mutable std::vector<fs::path> paths_read{};
};

// One parsed YAML node. Aliases share their target, and can form no cycle.
struct Node {
  enum class Kind { null, scalar, list, map };

  Kind kind = Kind::null;
  std::string scalar;
  std::vector<std::shared_ptr<const Node>> children;  // a map's keys and values alternate
  int line = 1;
  int column = 1;
  std::size_t expanded_size = 1;
};

}  // namespace arena::config

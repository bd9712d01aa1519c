// A compiler or interpreter that is not the system's, such as a cluster's module, may need the user's PATH
// and LD_LIBRARY_PATH. It gets those two variables, and no other.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "base/system/files.hpp"

namespace arena {

struct SearchPaths {
  // Those of the user's folders that exist and have absolute names. The system's own programs need none.
  static SearchPaths of(const fs::path& program);

  std::vector<std::string> environment() const;

  // The compiled programs and libraries in these folders, and the scripts that the program names, or that
  // those do. A solution may lie beside them, so no folder is opened whole.
  std::set<fs::path> runnable_files(const fs::path& program) const;

  bool is_users = false;
  std::vector<std::string> programs, libraries;
};

}  // namespace arena

#pragma once

#include <string>
#include <string_view>

#include "base/system/files.hpp"
#include "support/needs.hpp"

namespace arena::test {

fs::path source_folder();
fs::path build_folder();

// ../shared/data, which is not part of the project. Tests that need it are skipped without it.
fs::path shared_data();
inline Need needs_shared_data() { return needs(fs::exists(shared_data()), "there is no ../shared/data"); }

// A temporary folder for one test's files.
class Scratch : public TemporaryFolder {
 public:
  fs::path operator/(const fs::path& relative) const { return path() / relative; }

  // Makes the folders on the way, and gives the file's full path.
  fs::path write(const fs::path& relative, std::string_view bytes) const;
  std::string read(const fs::path& relative) const;
};

}  // namespace arena::test

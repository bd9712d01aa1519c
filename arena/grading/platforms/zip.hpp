#pragma once

#include <string>
#include <vector>

namespace arena {

struct ZipEntry {
  std::string name, bytes;
  bool executable = false;
};

// The bytes of a zip file. Names are UTF-8, and the same entries always give the same bytes.
std::string make_zip(const std::vector<ZipEntry>& entries);

}  // namespace arena

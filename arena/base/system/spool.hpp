#pragma once

#include <functional>
#include <string_view>

#include "base/system/files.hpp"

namespace arena {

// Holds bytes of any size, in a temporary file that has no name.
class Spool {
 public:
  Spool();

  void add(std::string_view bytes) const;
  void pour(const std::function<void(std::string_view)>& write) const;
  std::size_t size() const;
  std::string part(std::size_t offset, std::size_t size) const;

 private:
  Descriptor file_;
};

}  // namespace arena

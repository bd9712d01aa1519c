// A file that a bot reads as it runs, such as an opening book or a trained model.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "base/system/files.hpp"

namespace arena {

class DataFile {
 public:
  // A class's files may not fit into memory, so these wait in a temporary file. Many threads may call it.
  static std::shared_ptr<const DataFile> set_aside(std::string_view bytes);
  // For a short while.
  explicit DataFile(std::string bytes);

  std::string read() const;
  std::size_t size() const { return size_; }
  const std::string& hash() const { return hash_; }

 private:
  DataFile(std::string_view bytes, std::size_t offset);

  std::size_t size_;
  std::string hash_, bytes_;
  std::size_t offset_ = 0;  // in the temporary file, unless it has its bytes
};

// For when this file takes a bot past the limit.
std::string too_much_data(std::string_view name, std::size_t limit);

}  // namespace arena

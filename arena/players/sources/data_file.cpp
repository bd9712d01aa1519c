#include "players/sources/data_file.hpp"

#include <fmt/core.h>

#include <mutex>

#include "base/system/hashing.hpp"
#include "base/system/spool.hpp"
#include "base/text/quantities.hpp"
#include "base/text/words.hpp"

namespace arena {
namespace {

const Spool& data_spool() {
  static const Spool spool;
  return spool;
}

}  // namespace

DataFile::DataFile(std::string bytes) : size_(bytes.size()), hash_(sha256(bytes)), bytes_(std::move(bytes)) {}

DataFile::DataFile(std::string_view bytes, std::size_t offset)
    : size_(bytes.size()), hash_(sha256(bytes)), offset_(offset) {}

std::shared_ptr<const DataFile> DataFile::set_aside(std::string_view bytes) {
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  const std::size_t offset = data_spool().size();
  data_spool().add(bytes);
  return std::make_shared<const DataFile>(DataFile(bytes, offset));
}

std::string DataFile::read() const {
  return bytes_.size() == size_ ? bytes_ : data_spool().part(offset_, size_);
}

std::string too_much_data(std::string_view name, std::size_t limit) {
  return fmt::format("with {}, its data files are larger than the limit `files`, which is {}",
                     text::in_quotes(name), text::format_size(static_cast<std::int64_t>(limit)));
}

}  // namespace arena

#include "base/system/spool.hpp"

#include <fcntl.h>
#include <unistd.h>
#include <utility>

#include "base/system/errors.hpp"

namespace arena {

Spool::Spool()
    : file_(open((TemporaryFolder().path() / "spool").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600)) {
  if (file_.get() < 0) fail_machine("cannot make a temporary file");
}

void Spool::add(std::string_view bytes) const {
  if (!write_all(file_.get(), bytes)) fail_machine("cannot write a temporary file");
}

std::size_t Spool::size() const { return static_cast<std::size_t>(lseek(file_.get(), 0, SEEK_CUR)); }

std::string Spool::part(std::size_t offset, std::size_t size) const {
  std::string bytes(size, '\0');
  if (std::cmp_not_equal(pread(file_.get(), bytes.data(), size, static_cast<off_t>(offset)), size))
    fail_machine("cannot read a temporary file");
  return bytes;
}

void Spool::pour(const std::function<void(std::string_view)>& write) const {
  std::string buffer(64 * kibibyte, '\0');
  for (off_t place = 0;;) {
    const ssize_t count = pread(file_.get(), buffer.data(), buffer.size(), place);
    if (count < 0) fail_machine("cannot read a temporary file");
    if (count == 0) return;
    write({buffer.data(), static_cast<std::size_t>(count)});
    place += count;
  }
}

}  // namespace arena

#include "grading/platforms/zip.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <ctime>
#include <memory>

#include "grading/platforms/utf8_locale.hpp"

namespace arena {
namespace {

// A zip records local time, so a fixed date must be given in the local zone.
std::time_t start_of_2000() {
  std::tm date{.tm_mday = 1, .tm_year = 100, .tm_isdst = -1};
  return std::mktime(&date);
}

la_ssize_t append_to_string(archive* /*writer*/, void* string, const void* bytes, std::size_t size) {
  static_cast<std::string*>(string)->append(static_cast<const char*>(bytes), size);
  return static_cast<la_ssize_t>(size);
}

}  // namespace

std::string make_zip(const std::vector<ZipEntry>& entries) {
  const Utf8Locale locale;
  std::string zip;
  const std::unique_ptr<archive, int (*)(archive*)> writer(archive_write_new(), archive_write_free);
  const auto check = [&](la_ssize_t result) {
    if (result >= 0) return;
    const char* cause = archive_error_string(writer.get());
    throw MachineError(std::string("cannot make a zip file: ") +
                       (cause != nullptr ? cause : "unknown cause"));
  };
  check(archive_write_set_format_zip(writer.get()));
  check(archive_write_set_bytes_in_last_block(writer.get(), 1));
  check(archive_write_open(writer.get(), &zip, nullptr, append_to_string, nullptr));
  for (const ZipEntry& entry : entries) {
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> header(archive_entry_new(),
                                                                          archive_entry_free);
    archive_entry_set_pathname(header.get(), entry.name.c_str());
    archive_entry_set_mode(header.get(), AE_IFREG | (entry.executable ? 0755 : 0644));
    archive_entry_set_size(header.get(), static_cast<la_int64_t>(entry.bytes.size()));
    archive_entry_set_mtime(header.get(), start_of_2000(), 0);
    check(archive_write_header(writer.get(), header.get()));
    check(archive_write_data(writer.get(), entry.bytes.data(), entry.bytes.size()));
  }
  check(archive_write_close(writer.get()));
  return zip;
}

}  // namespace arena

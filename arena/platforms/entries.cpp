#include "platforms/entries.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <ctime>
#include <memory>

#include "base/system/errors.hpp"
#include "base/system/interrupt.hpp"
#include "base/text/escape.hpp"
#include "base/text/unicode.hpp"
#include "base/text/words.hpp"
#include "players/sources/names.hpp"

namespace arena {
namespace {

constexpr std::size_t archive_block_size = 64 * kibibyte;

// libarchive converts names to and from the thread's locale, and under LANG=C loses those with accents.
class Utf8Locale {
 public:
  Utf8Locale() {
    static auto* const utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    if (utf8 == nullptr) throw MachineError("the locale C.UTF-8, which archives need, is not installed");
    outer_ = uselocale(utf8);
  }
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() { uselocale(outer_); }

 private:
  locale_t outer_;
};

std::string entry_name(std::string_view bytes) {
  std::vector<std::string> parts = name_parts(bytes);
  for (std::string& part : parts) part = readable_name(part);
  return (bytes.starts_with('/') || bytes.starts_with('\\') ? "/" : "") + text::joined(parts, "/");
}

EntryKind archived_kind(archive_entry* header) {
  const auto type = archive_entry_filetype(header);
  if (type == AE_IFLNK || archive_entry_hardlink(header) != nullptr) return EntryKind::link;
  if (type == AE_IFDIR) return EntryKind::folder;
  return type == AE_IFREG ? EntryKind::file : EntryKind::special;
}

class ArchiveReader {
 public:
  // Not all formats and filters: some start other programs, and some take any text for an archive.
  // A zip that has lost its end is refused, where the streaming reader would give its first files.
  ArchiveReader() {
    for (const auto support : {archive_read_support_format_zip_seekable, archive_read_support_format_tar,
                               archive_read_support_format_7zip, archive_read_support_filter_gzip,
                               archive_read_support_filter_bzip2, archive_read_support_filter_xz,
                               archive_read_support_filter_zstd}) {
      support(get());
    }
  }

  archive* get() const { return reader_.get(); }

  void visit_all(int opening_status, const EntryVisitor& visit) const {
    if (opening_status != ARCHIVE_OK) throw BadArchive("is damaged, or is not a zip, tar or 7z archive");
    archive_entry* header = nullptr;
    for (int status = 0; (status = archive_read_next_header(get(), &header)) != ARCHIVE_EOF;) {
      check_interrupt();
      if (status != ARCHIVE_OK && status != ARCHIVE_WARN) fail();
      if (archive_entry_is_encrypted(header) != 0) throw BadArchive("is locked with a password");
      const char* name = archive_entry_pathname(header);
      if (name == nullptr) throw BadArchive("holds a file whose name cannot be read");
      const auto size = static_cast<std::size_t>(std::max<la_int64_t>(archive_entry_size(header), 0));
      const Entry entry{entry_name(name), archived_kind(header), size,
                        [&](std::size_t limit) { return size > limit ? std::nullopt : read(limit); },
                        text::is_utf8(name)};
      if (!entry.name.empty()) visit(entry);
    }
  }

 private:
  [[noreturn]] void fail() const {
    if (archive_read_has_encrypted_entries(get()) > 0) throw BadArchive("is locked with a password");
    const char* cause = archive_error_string(get());
    throw BadArchive(cause == nullptr ? "is damaged"
                                      : "is damaged (" + text::printable(text::trim(cause)) + ")");
  }

  std::optional<std::string> read(std::size_t limit) const {
    std::string bytes;
    std::array<char, archive_block_size> block;
    while (bytes.size() <= limit) {
      check_interrupt();
      const la_ssize_t count = archive_read_data(get(), block.data(), block.size());
      if (count < 0) fail();
      if (count == 0) return bytes;
      bytes.append(block.data(), static_cast<std::size_t>(count));
    }
    return std::nullopt;
  }

  Utf8Locale locale_;
  std::unique_ptr<archive, int (*)(archive*)> reader_{archive_read_new(), archive_read_free};
};

void visit_folder(const fs::path& folder, const EntryVisitor& visit) {
  walk_folder(folder, [&](const std::string& name, EntryKind kind) {
    Entry entry = kind == EntryKind::file ? file_entry(entry_name(name), folder / name)
                                          : Entry{entry_name(name), kind, 0};
    entry.is_named_in_utf8 = text::is_utf8(name);
    visit(entry);
    // Far enough for a student's own limit to be met, whatever folders wrap the class.
    return name_parts(name).size() < 2 * folder_depth_limit;
  });
}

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

Entry file_entry(const std::string& name, const fs::path& file) {
  std::error_code error;
  std::size_t size = fs::file_size(file, error);
  if (error) size = 0;
  return {name, EntryKind::file, size, [file, size](std::size_t limit) {
            return size > limit ? std::nullopt : std::optional(read_file(file, limit));
          }};
}

void visit_entries(const fs::path& folder_or_archive, const EntryVisitor& visit) {
  const Descriptor file(::open(folder_or_archive.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  if (!file) fail_on_path(folder_or_archive.string() + ": cannot be read");
  if (fs::is_directory(folder_or_archive)) return visit_folder(folder_or_archive, visit);
  if (!fs::is_regular_file(folder_or_archive)) {
    throw InputError(folder_or_archive.string() + ": is neither a folder nor an ordinary file");
  }
  const ArchiveReader reader;
  reader.visit_all(archive_read_open_fd(reader.get(), file.get(), archive_block_size), visit);
}

void visit_archive_bytes(std::string_view bytes, const EntryVisitor& visit) {
  const ArchiveReader reader;
  reader.visit_all(archive_read_open_memory(reader.get(), bytes.data(), bytes.size()), visit);
}

bool is_archive_name(const fs::path& name) {
  return has_extension(name, {".zip", ".tar", ".tgz", ".tbz2", ".txz", ".7z", ".rar"}) ||
         (has_extension(name, {".gz", ".bz2", ".xz", ".zst"}) && has_extension(name.stem(), {".tar"}));
}

std::string bare_name(const fs::path& name) {
  return (has_extension(name.stem(), {".tar"}) ? name.stem().stem() : name.stem()).string();
}

std::string readable_name(std::string_view bytes) {
  std::string name;
  text::for_each_character(bytes, [&](int code, std::string_view part) {
    name += code < 0 ? fmt::format("%{:02X}", static_cast<unsigned char>(part[0])) : std::string(part);
  });
  return text::composed(name);
}

std::string make_archive(const std::vector<ZipEntry>& entries, const std::string& name) {
  const Utf8Locale locale;
  std::string zip;
  const std::unique_ptr<archive, int (*)(archive*)> writer(archive_write_new(), archive_write_free);
  const auto check = [&](la_ssize_t result) {
    if (result >= 0) return;
    const char* cause = archive_error_string(writer.get());
    throw MachineError(std::string("cannot make an archive: ") +
                       (cause != nullptr ? cause : "unknown cause"));
  };
  check(archive_write_set_format_filter_by_ext(writer.get(), text::lower(name).c_str()));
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

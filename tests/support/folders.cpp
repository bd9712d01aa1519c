#include "support/folders.hpp"

namespace arena::test {

fs::path source_folder() { return ARENA_SOURCE_DIR; }
fs::path build_folder() { return ARENA_BUILD_DIR; }
fs::path shared_data() { return source_folder().parent_path() / "shared" / "data"; }

fs::path Scratch::write(const fs::path& relative, std::string_view bytes) const {
  fs::path file = path() / relative;
  make_folders(file.parent_path());
  write_temporary_file(file, bytes);
  return file;
}

std::string Scratch::read(const fs::path& relative) const {
  return read_file(path() / relative, 256 * mebibyte);
}

}  // namespace arena::test

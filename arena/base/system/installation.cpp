#include "base/system/installation.hpp"

namespace arena::installation {

std::string_view version() { return ARENA_VERSION; }

fs::path program() {
  static const fs::path path = fs::read_symlink("/proc/self/exe");
  return path;
}

fs::path root() { return program().parent_path().parent_path(); }
fs::path sdk_headers() { return root() / "include"; }
fs::path private_folder() { return root() / "libexec" / "arena"; }
fs::path data_folder() { return root() / "share" / "arena"; }

}  // namespace arena::installation

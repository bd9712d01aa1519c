#include "base/system/installation.hpp"
#include "players/runtimes/runtime.hpp"

namespace arena {
namespace {

bool is_cpp(const fs::path& path) {
  std::error_code ignored;
  return is_source_name(path) || fs::is_directory(path, ignored);
}

Invocation cpp_host() {
  static const std::vector<std::string> environment = standard_library_environment();
  return {installation::host(), {}, environment};
}

}  // namespace

constinit const Runtime cpp_runtime{.recognises = is_cpp,
                                    .gather = gather_sources,
                                    .make_builder = make_cpp_builder,
                                    .host = cpp_host,
                                    .policy = {.filter = bot_filter, .readable = standard_library_folders}};

}  // namespace arena

#include "players/runtimes/cpp/toolchain.hpp"

#include <sys/stat.h>
#include <utime.h>

#include <algorithm>

#include "base/system/errors.hpp"
#include "base/system/hashing.hpp"
#include "base/system/installation.hpp"
#include "players/building/compiler.hpp"
#include "players/sources/walk.hpp"

namespace arena::cpp {

void write_for_compiler(const fs::path& folder, const std::vector<SourceFile>& files) {
  write_temporary_folder(folder, files);
  constexpr utimbuf in_2001{1'000'000'000, 1'000'000'000};
  for (const SourceFile& file : files) {
    const fs::path path = folder / file.name;
    if (utime(path.c_str(), &in_2001) != 0) fail_machine("cannot write " + path.string());
  }
}

Toolchain::Toolchain(const Protections& protections) : compiler(find_compiler()) {
  std::error_code error;
  for (const auto& entry : fs::recursive_directory_iterator(installation::sdk_headers() / "arena", error)) {
    if (!entry.is_regular_file()) continue;
    sdk.push_back({entry.path().lexically_relative(installation::sdk_headers()).string(),
                   read_file(entry.path(), mebibyte)});
  }
  if (error) fail_machine("cannot read the SDK in " + installation::sdk_headers().string(), error.value());
  for (const char* header : {"checked/bits/c++config.h", "checked/bits/stl_bvector.h"})
    sdk.push_back({header, read_file(installation::private_folder() / header, mebibyte)});
  std::sort(sdk.begin(), sdk.end(), [](auto& a, auto& b) { return a.name < b.name; });

  // The system's compiler is known by its file, as asking for its version would cost more than a short
  // tournament.
  struct stat status {};
  stat(compiler.c_str(), &status);
  Digest digest;
  digest.add(fs::canonical(compiler).string()).add(static_cast<std::uint64_t>(status.st_size));
  digest.add(static_cast<std::uint64_t>(status.st_ctim.tv_sec))
      .add(static_cast<std::uint64_t>(status.st_ctim.tv_nsec));
  digest.add(compiler_surroundings(compiler));
  // What a less confined compiler built may hold what a confined one could not have read.
  digest.add(protections.json());
  for (const SourceFile& header : sdk) digest.add(header.name).add(header.bytes);
  identity = digest.hex();
}

void Toolchain::copy_sdk(const fs::path& workspace) const {
  try {
    write_for_compiler(workspace / "sdk", sdk);
  } catch (const InputError& error) {
    throw MachineError(error.what());
  }
}

}  // namespace arena::cpp

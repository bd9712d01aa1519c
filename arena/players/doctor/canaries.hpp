#pragma once

#include "base/system/files.hpp"

namespace arena {

// Two empty files for probes to aim at: one that only this user can reach, and one open to all.
class Canaries {
 public:
  Canaries() {
    write_file(private_file(), "");
    write_file(public_file(), "");
    fs::permissions(public_.path(), fs::perms{0711});
    fs::permissions(public_file(), fs::perms{0644});
  }

  fs::path private_file() const { return private_.path() / "canary"; }
  fs::path public_file() const { return public_.path() / "canary"; }

 private:
  TemporaryFolder private_, public_;
};

}  // namespace arena

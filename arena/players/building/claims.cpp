#include "players/building/claims.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <map>
#include <mutex>

#include "base/system/hashing.hpp"

namespace arena {
namespace {

Descriptor open_claims(const fs::path& cache) {
  return Descriptor(::open((cache / ".claims").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, for_owner_only));
}

bool lock_byte(const Descriptor& claims, const std::string& key, short type, int command) {
  const struct flock byte {
    .l_type = type, .l_whence = SEEK_SET, .l_start = std::stol(sha256(key).substr(0, 15), nullptr, 16),
    .l_len = 1
  };
  return TEMP_FAILURE_RETRY(fcntl(claims.get(), command, &byte)) == 0;
}

}  // namespace

void claim(const fs::path& cache, const std::string& key) {
  static std::mutex mutex;
  static std::map<fs::path, Descriptor> held;
  const std::lock_guard lock(mutex);
  Descriptor& claims = held[cache];
  if (!claims) claims = open_claims(cache);
  lock_byte(claims, key, F_RDLCK, F_OFD_SETLKW);
}

bool if_unclaimed(const fs::path& cache, const std::string& key, const std::function<void()>& remove) {
  const Descriptor claims = open_claims(cache);
  if (!lock_byte(claims, key, F_WRLCK, F_OFD_SETLK)) return false;
  remove();
  return true;
}

}  // namespace arena

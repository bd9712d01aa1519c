#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace arena {

// SHA-256 of some bytes, in hexadecimal, as sha256sum prints it.
std::string sha256(std::string_view bytes);

// SHA-256 of a list of parts. Each part carries its length, so no two lists look alike.
// Seeds and stored hashes come from it, so its output must never change.
class Digest {
 public:
  Digest& add(std::string_view part);
  Digest& add(std::uint64_t number);

  std::string hex() const;
  std::uint64_t number() const;

 private:
  std::string parts_;
};

}  // namespace arena

#include "base/system/hashing.hpp"

#include <fmt/ranges.h>
#include <nettle/sha2.h>

namespace arena {
namespace {

using HashBytes = std::array<std::uint8_t, SHA256_DIGEST_SIZE>;

HashBytes hash_bytes(std::string_view bytes) {
  sha256_ctx context{};
  sha256_init(&context);
  sha256_update(&context, bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data()));
  HashBytes hash{};
  sha256_digest(&context, hash.size(), hash.data());
  return hash;
}

}  // namespace

std::string sha256(std::string_view bytes) { return fmt::format("{:02x}", fmt::join(hash_bytes(bytes), "")); }

Digest& Digest::add(std::string_view part) {
  add(part.size());
  parts_ += part;
  return *this;
}

Digest& Digest::add(std::uint64_t number) {
  for (int shift = 0; shift < 64; shift += 8) parts_ += static_cast<char>(number >> shift);
  return *this;
}

std::string Digest::hex() const { return sha256(parts_); }

std::uint64_t Digest::number() const {
  const HashBytes hash = hash_bytes(parts_);
  std::uint64_t number = 0;
  for (std::size_t i = 0; i < sizeof number; ++i) number = number << 8 | hash[i];
  return number;
}

}  // namespace arena

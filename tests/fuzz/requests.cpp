// A libFuzzer target for all that a site does with a request before it knows the sender. Run it with ./dev
// fuzz.
#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "base/text/unicode.hpp"
#include "http/request_reader.hpp"

namespace {

using namespace arena;

constexpr std::size_t body_limit = 1000;

void require(bool holds) {
  if (!holds) std::abort();
}

void examine(const http::Request& request) {
  for (const std::string& segment : request.path) require(!segment.empty() && text::is_utf8(segment));
  for (const auto& [name, value] : request.query) require(text::is_utf8(name) && text::is_utf8(value));
  require(request.cookie("arena").find(';') == std::string::npos);
  require(request.bearer().size() <= request.header("authorization").size());
  if (request.header("origin") == "null") require(request.is_from_another_site("http://here"));
  const auto starred = http::match("/uploads/*/games/*", request.path);
  require(!starred || (request.path.size() == 4 && *starred == http::Path{request.path[1], request.path[3]}));
}

// Its path and body, unless it is refused.
std::optional<std::pair<http::Path, std::string>> read_request(std::string_view bytes, std::size_t piece) {
  http::RequestReader reader([&](std::span<char> room) {
    const std::size_t count = bytes.copy(room.data(), std::min(piece, room.size()));
    bytes.remove_prefix(count);
    return count;
  });
  try {
    const http::Request request = reader.read_head();
    examine(request);
    std::string body;
    reader.read_body(body_limit, [&](std::string_view part) { body += part; });
    require(body.size() <= body_limit);
    return std::pair(request.path, body);
  } catch (const http::Refusal& refusal) {
    require(refusal.status / 100 == 4);
    return std::nullopt;
  }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  const auto whole = read_request(bytes, SIZE_MAX);
  const auto in_pieces = read_request(bytes, 1 + size / 50);
  require(!whole || !in_pieces || whole == in_pieces);
  return 0;
}

#include <doctest/doctest.h>

#include "http/request_reader.hpp"

namespace arena::test {
namespace {

struct Read {
  http::Request request;
  std::string body;
  int refusal = 0;
};

Read read_in_pieces(std::string_view bytes, std::size_t piece = 3) {
  http::RequestReader reader([&](std::span<char> room) {
    const std::size_t count = bytes.copy(room.data(), std::min(piece, room.size()));
    bytes.remove_prefix(count);
    return count;
  });
  Read result;
  try {
    result.request = reader.read_head();
    reader.require_at_most(10);
    reader.read_body(10, [&](std::string_view part) { result.body += part; });
  } catch (const http::Refusal& refusal) {
    result.refusal = refusal.status;
  }
  return result;
}

}  // namespace

TEST_CASE("a request gives its decoded path, parameters, cookie, key and body") {
  const Read read = read_in_pieces(
      "POST //a%2Fb/c+d/?name=caf%C3%A9+1%2B.py&x HTTP/1.1\r\nCookie: xarena=1\r\ncookie: arena=2; b=3\r\n"
      "AUTHORIZATION: bearer  key\r\nContent-Length: 5\r\n\r\nhello and more");
  CHECK(read.request.path == http::Path{"a/b", "c+d"});
  CHECK(read.request.parameter("name") == "café 1+.py");
  CHECK(read.request.cookie("arena") == "2");
  CHECK(read.request.bearer() == "key");
  CHECK(read.body == "hello");
  CHECK(http::match("/*/c+d", read.request.path) == http::Path{"a/b"});
  CHECK_FALSE(http::match("/*", read.request.path));
  CHECK(read_in_pieces("PUT / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nab\r\n1\r\nc\r\n0\r\n\r\n")
            .body == "abc");
}

TEST_CASE("a request that is malformed, cut off or too large is refused") {
  const std::string chunked = "PUT / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n";
  for (const auto& [bytes, status] : std::vector<std::pair<std::string, int>>{
           {"\x16\x03\x01 hello\r\n\r\n", 400},
           {"GET /%zz HTTP/1.1\r\n\r\n", 400},
           {"GET /%4 HTTP/1.1\r\n\r\n", 400},
           {"GET /?a=%ff HTTP/1.1\r\n\r\n", 400},
           {"GET http://elsewhere/ HTTP/1.1\r\n\r\n", 400},
           {"PUT / HTTP/1.1\r\nContent-Length: 5\r\n\r\nhell", 400},
           {"PUT / HTTP/1.1\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\nab", 400},
           {"PUT / HTTP/1.1\r\nContent-Length: 11\r\n\r\n", 413},
           {chunked + "b\r\nhello there\r\n0\r\n\r\n", 413},
           {chunked + "1;" + std::string(100'000, 'a'), 431},
           {"GET / HTTP/1.1\r\nA: " + std::string(100'000, 'a') + "\r\n\r\n", 431}}) {
    INFO(bytes.substr(0, 80));
    CHECK(read_in_pieces(bytes, 1000).refusal == status);
  }
}

}  // namespace arena::test

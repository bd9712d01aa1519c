#pragma once

// A small HTTP/1.1 server: one request on each connection, and a thread for each. Boost.Beast parses the
// messages. TLS is left to a proxy.

#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace arena::http {

// Ends a request with this status. The message is for whoever sent it.
struct Refusal : std::runtime_error {
  Refusal(int its_status, const std::string& words) : std::runtime_error(words), status(its_status) {}
  int status;
};

using Path = std::vector<std::string>;  // decoded segments, none of them empty

// Each text is empty if the request does not have it.
struct Request {
  std::string method;
  Path path{};
  std::map<std::string, std::string> query{};
  std::map<std::string, std::string> headers{};  // by name in lower case

  // Sets the path and the query, in valid UTF-8. Throws Refusal.
  void read_target(std::string_view target);

  std::string parameter(const std::string& name) const;
  std::string header(const std::string& name) const;
  std::string cookie(std::string_view name) const;
  std::string bearer() const;

  bool only_reads() const { return method == "GET" || method == "HEAD"; }
  // Whether a page elsewhere made a browser send it, other than by a link that was followed.
  bool is_from_another_site(const std::string& own_origin) const;
};

// The segments that stand where a pattern such as "/uploads/*" has a star, if the path fits it.
std::optional<Path> match(std::string_view pattern, const Path& path);

}  // namespace arena::http

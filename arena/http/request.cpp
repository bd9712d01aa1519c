#include "http/request.hpp"

#include <algorithm>
#include <charconv>

#include "base/text/unicode.hpp"
#include "base/text/words.hpp"

namespace arena::http {
namespace {

using Halves = std::pair<std::string_view, std::string_view>;

Halves cut_at(char separator, std::string_view whole) {
  const std::size_t place = whole.find(separator);
  if (place == std::string_view::npos) return {whole, {}};
  return {whole.substr(0, place), whole.substr(place + 1)};
}

// Without the empty ones.
std::vector<std::string_view> parts_between(char separator, std::string_view whole) {
  std::vector<std::string_view> parts;
  while (!whole.empty()) {
    const auto [part, rest] = cut_at(separator, whole);
    if (!part.empty()) parts.push_back(part);
    whole = rest;
  }
  return parts;
}

std::string decoded(std::string_view encoded) {
  std::string bytes;
  for (std::size_t at = 0; at < encoded.size(); ++at) {
    auto byte = static_cast<unsigned char>(encoded[at]);
    if (byte == '%') {
      const std::string_view digits = encoded.substr(at + 1, 2);
      if (std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16).ptr - digits.data() != 2)
        throw Refusal(400, "In an address, a % must be followed by two hexadecimal digits.");
      at += 2;
    }
    bytes += static_cast<char>(byte);
  }
  if (!text::is_utf8(bytes)) throw Refusal(400, "The address is not in UTF-8.");
  return bytes;
}

std::string value_in(const std::map<std::string, std::string>& values, const std::string& name) {
  const auto found = values.find(name);
  return found == values.end() ? "" : found->second;
}

}  // namespace

void Request::read_target(std::string_view target) {
  if (!target.starts_with('/')) throw Refusal(400, "The address must begin with a slash.");
  const auto [place, parameters] = cut_at('?', target);
  for (const std::string_view segment : parts_between('/', place)) path.push_back(decoded(segment));
  const std::string with_spaces = text::replaced(parameters, "+", " ");
  for (const std::string_view pair : parts_between('&', with_spaces)) {
    const auto [name, value] = cut_at('=', pair);
    query[decoded(name)] = decoded(value);
  }
}

std::string Request::parameter(const std::string& name) const { return value_in(query, name); }

std::string Request::header(const std::string& name) const { return value_in(headers, name); }

std::string Request::cookie(std::string_view name) const {
  const std::string all = header("cookie");
  for (const std::string_view pair : parts_between(';', all)) {
    if (const auto [its_name, value] = cut_at('=', text::trim(pair)); its_name == name)
      return std::string(value);
  }
  return "";
}

std::string Request::bearer() const {
  const std::string authorization = header("authorization");
  const auto [scheme, token] = cut_at(' ', authorization);
  return std::string(text::lower(scheme) == "bearer" ? text::trim(token) : "");
}

bool Request::is_from_another_site(const std::string& own_origin) const {
  const std::string origin = header("origin");
  // Without TLS, a site may go by several names, such as localhost and 127.0.0.1.
  const bool is_alias = own_origin.starts_with("http:") && origin == "http://" + header("host");
  if (!origin.empty() && origin != own_origin && !is_alias) return true;
  const std::string site = header("sec-fetch-site");
  if (site.empty() || site == "same-origin" || site == "none") return false;
  return !only_reads() || header("sec-fetch-mode") != "navigate";
}

std::optional<Path> match(std::string_view pattern, const Path& path) {
  Path starred;
  const auto fits = [&](std::string_view wanted, const std::string& segment) {
    if (wanted == "*") starred.push_back(segment);
    return wanted == "*" || wanted == segment;
  };
  return std::ranges::equal(parts_between('/', pattern), path, fits) ? std::optional(starred) : std::nullopt;
}

}  // namespace arena::http

#pragma once

#include <functional>
#include <memory>
#include <span>

#include "http/request.hpp"

namespace arena::http {

// Reads one request from a stream of bytes, in bounded memory. Whatever is wrong with it is a Refusal.
class RequestReader {
 public:
  using Source = std::function<std::size_t(std::span<char>)>;  // gives 0 at the end
  using Sink = std::function<void(std::string_view)>;

  explicit RequestReader(Source source);
  ~RequestReader();

  Request read_head();
  // Goes by the size that the head states, if it states one.
  void require_at_most(std::size_t limit) const;
  void read_body(std::size_t limit, const Sink& sink);
  bool is_done() const;

 private:
  struct Parser;

  void advance();

  Source source_;
  std::unique_ptr<Parser> parser_;
  std::string unparsed_;
};

}  // namespace arena::http

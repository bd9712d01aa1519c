#pragma once

#include <atomic>
#include <chrono>

#include "base/system/descriptor.hpp"
#include "http/request_reader.hpp"

namespace arena::http {

struct Response {
  int status = 200;
  std::map<std::string, std::string> headers{};  // which must hold no text of a user's
  std::string body{};
  Descriptor file{};  // in place of the body
};

// One request and its response. A peer that is too slow for either is given up.
class Exchange {
 public:
  explicit Exchange(Descriptor socket);

  const Request& read_head();
  void require_at_most(std::size_t limit) const { reader_.require_at_most(limit); }
  void read_body(std::size_t limit, const RequestReader::Sink& sink);
  std::string read_body(std::size_t limit);
  void answer(const Response& response);

  // The sender is known, so the connection is not closed to make room. `token` is held until the answer is
  // sent.
  void admit(std::shared_ptr<void> token);
  // These two are for any thread.
  bool may_be_dropped() const;
  void drop() const;

 private:
  using Clock = std::chrono::steady_clock;

  bool wait_until_ready(short event) const;
  void keep_pace(std::size_t bytes);
  std::size_t receive(std::span<char> room);
  bool send(std::string_view bytes);

  Descriptor socket_;
  RequestReader reader_;
  Request request_;
  Clock::time_point began_ = Clock::now(), deadline_;
  bool earns_time_ = false;
  std::shared_ptr<void> token_;
  std::atomic<bool> is_admitted_ = false;
};

}  // namespace arena::http

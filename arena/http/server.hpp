#pragma once

#include <condition_variable>
#include <list>
#include <mutex>
#include <thread>

#include "http/exchange.hpp"

namespace arena::http {

// A port that is taken, but not yet listened on.
struct Port {
  explicit Port(const std::string& host_and_port);  // throws InputError

  Descriptor socket;
  std::string address;  // with the port that the system chose for 0
  bool is_loopback = false;
};

// Serves on threads of its own for as long as it lives.
class Server {
 public:
  using Handler = std::function<Response(Exchange&)>;  // which reads the request, and must not throw
  static constexpr std::size_t connection_limit = 512;

  Server(Port port, Handler handler);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

 private:
  void accept_all();
  void begin(Descriptor socket);

  Port port_;
  Handler handler_;
  std::mutex mutex_;
  std::condition_variable ended_;
  std::list<Exchange> exchanges_;  // the oldest first
  bool is_closing_ = false;
  std::thread acceptor_;
};

}  // namespace arena::http

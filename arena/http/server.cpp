#include "http/server.hpp"

#include <netdb.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>

#include "base/system/errors.hpp"
#include "base/text/words.hpp"

namespace arena::http {

Port::Port(const std::string& host_and_port) {
  const std::size_t colon = std::min(host_and_port.rfind(':'), host_and_port.size());
  const std::string host = host_and_port.substr(0, colon);
  const std::string service = host_and_port.substr(std::min(colon + 1, host_and_port.size()));
  const std::string bare_host =
      host.starts_with('[') && host.ends_with(']') ? host.substr(1, host.size() - 2) : host;
  const std::int64_t number = text::parse_integer(service).value_or(-1);
  const addrinfo wanted{.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (number < 0 || number > UINT16_MAX ||
      getaddrinfo(bare_host.c_str(), service.c_str(), &wanted, &found) != 0)
    throw InputError(text::in_quotes(host_and_port) +
                     " is not an address and a port, such as 127.0.0.1:8080");
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner(found, freeaddrinfo);

  socket = Descriptor(::socket(found->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const int on = 1;
  setsockopt(socket.get(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  setsockopt(socket.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  std::array<char, NI_MAXHOST> numeric{};
  std::array<char, NI_MAXSERV> chosen{};
  if (bind(socket.get(), found->ai_addr, found->ai_addrlen) != 0 ||
      getsockname(socket.get(), found->ai_addr, &found->ai_addrlen) != 0)
    fail_on_path("cannot listen on " + host_and_port);
  getnameinfo(found->ai_addr, found->ai_addrlen, numeric.data(), numeric.size(), chosen.data(), chosen.size(),
              NI_NUMERICHOST | NI_NUMERICSERV);
  address = host + ':' + chosen.data();
  const std::string_view place = numeric.data();
  is_loopback = place.starts_with("127.") || place == "::1";
}

Server::Server(Port port, Handler handler) : port_(std::move(port)), handler_(std::move(handler)) {
  if (listen(port_.socket.get(), SOMAXCONN) != 0) fail_on_path("cannot listen on " + port_.address);
  acceptor_ = std::thread(&Server::accept_all, this);
}

Server::~Server() {
  std::unique_lock lock(mutex_);
  is_closing_ = true;
  shutdown(port_.socket.get(), SHUT_RDWR);
  std::ranges::for_each(exchanges_, &Exchange::drop);
  ended_.wait(lock, [&] { return exchanges_.empty(); });
  lock.unlock();
  acceptor_.join();
}

void Server::accept_all() {
  constexpr std::chrono::milliseconds pause(10);
  for (;;) {
    Descriptor socket(accept4(port_.socket.get(), nullptr, nullptr, SOCK_CLOEXEC));
    std::unique_lock lock(mutex_);
    // Strangers who only hold a connection open give way to the next.
    while (!is_closing_ && exchanges_.size() >= connection_limit) {
      const auto idle = std::ranges::find_if(exchanges_, &Exchange::may_be_dropped);
      if (idle != exchanges_.end()) idle->drop();
      ended_.wait_for(lock, pause);
    }
    if (is_closing_) return;
    if (socket) {
      begin(std::move(socket));
    } else {
      ended_.wait_for(lock, pause);
    }
  }
}

void Server::begin(Descriptor socket) {
  const auto exchange = exchanges_.emplace(exchanges_.end(), std::move(socket));
  try {
    std::thread([this, exchange] {
      exchange->answer(handler_(*exchange));
      const std::lock_guard lock(mutex_);
      exchanges_.erase(exchange);
      ended_.notify_all();
    }).detach();
  } catch (const std::system_error&) {
    exchanges_.erase(exchange);  // the machine has no thread to spare
  }
}

}  // namespace arena::http

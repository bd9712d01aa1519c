#include "http/exchange.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include <array>
#include <boost/beast/http/status.hpp>

#include "base/system/files.hpp"
#include "base/text/words.hpp"

namespace arena::http {
namespace {

using namespace std::chrono_literals;

constexpr auto time_for_head = 10s;
constexpr auto longest_stall = 20s;
constexpr std::size_t least_bytes_a_second = 4 * kibibyte;
constexpr auto time_to_linger = 5s;

std::string head_of(const Response& response) {
  struct stat file {};
  const bool is_file = response.file && fstat(response.file.get(), &file) == 0;
  const auto reason =
      boost::beast::http::obsolete_reason(static_cast<boost::beast::http::status>(response.status));
  std::string head = fmt::format("HTTP/1.1 {} {}\r\nConnection: close\r\nContent-Length: {}\r\n",
                                 response.status, std::string_view(reason.data(), reason.size()),
                                 is_file ? file.st_size : std::ssize(response.body));
  for (const auto& [name, value] : response.headers) head += fmt::format("{}: {}\r\n", name, value);
  return head + "\r\n";
}

}  // namespace

Exchange::Exchange(Descriptor socket)
    : socket_(std::move(socket)),
      reader_([this](std::span<char> room) {
        const std::size_t count = receive(room);
        if (count == 0 && Clock::now() >= deadline_) throw Refusal(408, "The request came too slowly.");
        return count;
      }),
      deadline_(began_ + time_for_head) {}

bool Exchange::wait_until_ready(short event) const {
  while (Clock::now() < deadline_) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline_ - Clock::now());
    pollfd peer{socket_.get(), event, 0};
    if (poll(&peer, 1, std::max(0, static_cast<int>(left.count()))) > 0) return true;
  }
  return false;
}

void Exchange::keep_pace(std::size_t bytes) {
  const auto earned = std::chrono::microseconds(1'000'000 * bytes / least_bytes_a_second);
  if (earns_time_) deadline_ = std::min(deadline_ + earned, Clock::now() + longest_stall);
}

std::size_t Exchange::receive(std::span<char> room) {
  while (wait_until_ready(POLLIN)) {
    const ssize_t count = recv(socket_.get(), room.data(), room.size(), MSG_DONTWAIT);
    if (count < 0 && errno == EAGAIN) continue;
    if (count <= 0) break;
    keep_pace(static_cast<std::size_t>(count));
    return static_cast<std::size_t>(count);
  }
  return 0;
}

bool Exchange::send(std::string_view bytes) {
  while (!bytes.empty() && wait_until_ready(POLLOUT)) {
    const ssize_t count = ::send(socket_.get(), bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (count < 0 && errno == EAGAIN) continue;
    if (count <= 0) break;
    keep_pace(static_cast<std::size_t>(count));
    bytes.remove_prefix(static_cast<std::size_t>(count));
  }
  return bytes.empty();
}

const Request& Exchange::read_head() { return request_ = reader_.read_head(); }

void Exchange::read_body(std::size_t limit, const RequestReader::Sink& sink) {
  require_at_most(limit);
  deadline_ = Clock::now() + longest_stall;
  earns_time_ = true;
  if (text::lower(request_.header("expect")) == "100-continue") send("HTTP/1.1 100 Continue\r\n\r\n");
  reader_.read_body(limit, sink);
}

std::string Exchange::read_body(std::size_t limit) {
  std::string body;
  read_body(limit, [&](std::string_view part) { body += part; });
  return body;
}

void Exchange::answer(const Response& response) {
  deadline_ = Clock::now() + longest_stall;
  earns_time_ = true;
  const bool has_body = request_.method != "HEAD";
  bool goes_on = send(head_of(response)) && has_body && send(response.body) && response.file;
  std::array<char, 32 * kibibyte> block{};
  while (goes_on) {
    const ssize_t count = ::read(response.file.get(), block.data(), block.size());
    goes_on = count > 0 && send({block.data(), static_cast<std::size_t>(count)});
  }
  token_.reset();
  is_admitted_ = false;
  if (reader_.is_done()) return;

  // Closing on bytes that are unread would reset the connection, and the peer could lose the refusal.
  shutdown(socket_.get(), SHUT_WR);
  deadline_ = Clock::now() + time_to_linger;
  earns_time_ = false;
  while (receive(block) > 0) {
  }
}

void Exchange::admit(std::shared_ptr<void> token) {
  token_ = std::move(token);
  is_admitted_ = true;
}

bool Exchange::may_be_dropped() const { return !is_admitted_ && Clock::now() - began_ > 250ms; }

void Exchange::drop() const { shutdown(socket_.get(), SHUT_RDWR); }

}  // namespace arena::http

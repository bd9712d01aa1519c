#pragma once

// A client for a site that a test or a benchmark has started on loopback.

#include <fmt/core.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <array>
#include <map>
#include <nlohmann/json.hpp>
#include <thread>

#include "base/system/files.hpp"
#include "base/text/csv.hpp"

namespace arena::test {

struct Reply {
  int status = 0;  // none if the connection failed
  std::string head{}, body{};

  nlohmann::json json() const { return nlohmann::json::parse(body); }
};

template <class Folder>
struct WebClient : Folder {
  int port = 0;
  std::map<std::string, std::string> keys{};  // by id

  // Once the site in that folder has written its links, and answers. False if it `has_ended` before that.
  template <class Ended>
  bool meet(const fs::path& site, Ended has_ended) {
    for (; !has_ended(); std::this_thread::sleep_for(std::chrono::milliseconds(2))) {
      if (!is_there(site / "links.csv")) continue;
      const std::string csv = read_file(site / "links.csv", 16 * mebibyte);
      text::CsvReader reader(csv, ',');
      for (reader.next(); reader.next() && reader.cells().size() == 5;) {
        const std::string& link = reader.cells()[4];
        keys[reader.cells()[0]] = link.substr(link.rfind('/') + 1);
        port = std::stoi(link.substr(link.rfind(':') + 1));
      }
      if (ask("GET /", "").status != 0) return true;
    }
    return false;
  }

  Descriptor connect() const {
    Descriptor socket(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
    const sockaddr_in address{AF_INET, htons(static_cast<std::uint16_t>(port)), {htonl(INADDR_LOOPBACK)}};
    const timeval patience{60, 0};
    setsockopt(socket.get(), SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    if (::connect(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
      socket.close();
    return socket;
  }

  static Reply send(const Descriptor& socket, std::string_view bytes) {
    for (ssize_t count = 0; !bytes.empty() && count >= 0;
         count = ::send(socket.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL))
      bytes.remove_prefix(static_cast<std::size_t>(count));
    std::string all;
    std::array<char, 16 * kibibyte> block{};
    for (ssize_t count = 0; (count = ::read(socket.get(), block.data(), block.size())) > 0;)
      all.append(block.data(), static_cast<std::size_t>(count));
    const std::size_t end = all.find("\r\n\r\n");
    return end == std::string::npos
               ? Reply()
               : Reply{std::stoi(all.substr(9)), all.substr(0, end), all.substr(end + 4)};
  }

  // Such as ask("GET /api/me", "ada"). Each of `headers` ends in CRLF.
  std::string head(const std::string& request, const std::string& id, std::size_t size,
                   const std::string& headers = "") const {
    return fmt::format("{} HTTP/1.1\r\nHost: 127.0.0.1:{}\r\nContent-Length: {}\r\n{}{}\r\n", request, port,
                       size, id.empty() ? "" : "Authorization: Bearer " + keys.at(id) + "\r\n", headers);
  }
  Reply ask(const std::string& request, const std::string& id, const std::string& body = "",
            const std::string& headers = "") const {
    return send(connect(), head(request, id, body.size(), headers) + body);
  }
};

}  // namespace arena::test

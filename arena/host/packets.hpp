// Fixed-size packets with descriptors, over a SOCK_SEQPACKET socket. The arena and the host share this.
#pragma once

#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <span>

namespace arena::protocol {

constexpr std::size_t most_descriptors = 4;

struct Envelope {
  iovec content;
  alignas(cmsghdr) std::array<char, CMSG_SPACE(most_descriptors * sizeof(int))> control{};

  msghdr header(std::size_t descriptors) {
    return {.msg_iov = &content,
            .msg_iovlen = 1,
            .msg_control = control.data(),
            .msg_controllen = descriptors == 0 ? 0 : CMSG_SPACE(descriptors * sizeof(int))};
  }
};

template <class Packet>
bool send_packet(int socket, const Packet& packet, std::span<const int> descriptors = {}) {
  Envelope envelope{{const_cast<Packet*>(&packet), sizeof packet}};
  msghdr header = envelope.header(descriptors.size());
  if (cmsghdr* rights = CMSG_FIRSTHDR(&header)) {
    *rights = {CMSG_LEN(descriptors.size_bytes()), SOL_SOCKET, SCM_RIGHTS};
    std::memcpy(CMSG_DATA(rights), descriptors.data(), descriptors.size_bytes());
  }
  return TEMP_FAILURE_RETRY(sendmsg(socket, &header, MSG_NOSIGNAL)) == sizeof packet;
}

// False at the end of the stream, or if descriptors were lost. Those not sent stay as they were.
template <class Packet>
bool receive_packet(int socket, Packet& packet, std::span<int> descriptors = {}) {
  Envelope envelope{{&packet, sizeof packet}};
  msghdr header = envelope.header(descriptors.size());
  const ssize_t received = TEMP_FAILURE_RETRY(recvmsg(socket, &header, MSG_CMSG_CLOEXEC));
  if (received != sizeof packet || (header.msg_flags & MSG_CTRUNC) != 0) return false;
  const cmsghdr* rights = CMSG_FIRSTHDR(&header);
  if (rights != nullptr && !descriptors.empty()) {
    std::memcpy(descriptors.data(), CMSG_DATA(rights),
                std::min(descriptors.size_bytes(), rights->cmsg_len - CMSG_LEN(0)));
  }
  return true;
}

}  // namespace arena::protocol

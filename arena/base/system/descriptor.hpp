#pragma once

#include <unistd.h>

#include <string_view>
#include <utility>

namespace arena {

// Owns one file descriptor.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() { close(); }

  int get() const { return number_; }
  int release() { return std::exchange(number_, -1); }
  explicit operator bool() const { return number_ >= 0; }
  bool close() { return number_ < 0 || ::close(std::exchange(number_, -1)) == 0; }

 private:
  int number_ = -1;
};

struct Pipe {
  Descriptor reader, writer;
};

// Both are close-on-exec from the start, so that no other child can inherit them.
Pipe make_pipe();
std::pair<Descriptor, Descriptor> make_socket_pair(int type);

// False, with errno set, if not every byte could be written.
bool write_all(int descriptor, std::string_view bytes);

}  // namespace arena

// What the arena and arena-host say to each other. Both come from one build, so it needs no version.
#pragma once

#include <linux/filter.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

namespace arena::protocol {

// The first packet on the host's standard input, a socket. A Landlock ruleset may come with it.
struct Confinement {
  static constexpr std::uint32_t own_pid = 0x5EC0FFEE;  // stands in the filter for the confined process

  std::int32_t arena_pid = 0;
  std::int32_t user = -1;  // to become, or -1
  bool limits = false;
  std::uint16_t filter_size = 0;
  std::array<sock_filter, 1024> filter{};
};

// A bot has this on top of its memory.
constexpr std::size_t stack_size = 8 << 20;

// What time_left() and game_time_left() start from, in nanoseconds.
struct Countdown {
  std::int64_t call = 0, bank = 0;
  std::int64_t drains_bank = 0;  // a flag, as wide as the rest so that there is no padding
};

// Asks the server for one bot's process. It comes with these descriptors, in this order. Only a bot with
// files of its own has a folder to start in and, under Landlock, a ruleset that shuts it out of the other
// bots' folders.
struct Launch {
  enum Descriptors { output, requests, replies, library, folder, ruleset, count };
  std::int64_t memory = 0;
  Countdown countdown;     // while the bot loads
  std::int32_t depth = 0;  // how far the folder to start in lies beneath the top of the bot's own
  bool in_place = false;   // the server becomes the bot, rather than forking it
};

// The first packet for a bot that is not confined. The user's standard input comes with it.
struct UserInput {
  char unused = 0;
};

// Follows Confinement for a compiler, and is answered by a CompilerEnd.
struct CompilerLimits {
  std::int64_t memory = 0;
  std::int64_t file_size = 0;
  std::int32_t seconds = 0;  // of processor time, all its processes together
};

struct CompilerEnd {
  enum Kind : std::int32_t { ended, out_of_time, stalled, not_started };
  Kind kind = ended;
  std::int32_t detail = 0;  // the wait status, or errno
};

// The packets above have a fixed size, and go with their descriptors over a SOCK_SEQPACKET socket.
constexpr std::size_t most_descriptors = Launch::count;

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

constexpr int request_descriptor = 3;
constexpr int reply_descriptor = 4;
constexpr int sink_descriptor = 5;  // /dev/null, which a bot gets for each file that it opens to write
constexpr int last_words_signal = SIGXCPU;  // asks a bot that is out of time for its buffered output

// A frame is a header and its messages: numbers, then texts padded to whole numbers. It fits any pipe.
constexpr std::size_t frame_limit = 60 * std::size_t{1024};

struct Extent {
  std::uint32_t number_count = 0;
  std::uint32_t texts_size = 0;

  constexpr std::uint64_t bytes() const {
    return 4 * std::uint64_t{number_count} + (std::uint64_t{texts_size} + 3) / 4 * 4;
  }
};

// A game's construction may ride on its first call. Then come the opening and the arguments.
//
// With `script`, the arguments' numbers hold several ScriptedCalls. The host goes on to the next while the
// answers are quick and as guessed, and with `end` to the destructor.
struct Request {
  enum Step : std::uint32_t { begin = 1, call = 2, end = 4, script = 8 };

  std::uint64_t seed = 0;
  Countdown countdown;
  std::uint32_t sequence = 0;
  std::uint32_t steps = 0;
  std::int32_t method = 0;
  std::int32_t unused = 0;
  Extent opening, arguments;
};

// Its two messages follow it.
struct ScriptedCall {
  std::int32_t method = 0;
  Extent arguments, guess;
};

enum class Phase : std::uint8_t { loading, constructor, call, destructor };

// In a report of how a bot died, its calls follow the first two numbers: offsets into its library, the
// innermost first.
constexpr std::size_t first_call_place = 2, most_calls = 24;
// A bot with no library names them itself, in the text after the first two. Each has a line with its place,
// such as bot.py:12, and one with its code.
constexpr std::size_t place_of_lines = 2;

enum class Report : std::uint8_t {
  confined,      // pid, processor microseconds so far. First, and out of the bot's reach
  not_confined,  // errno, pid; the step that failed
  loaded,        // game
  not_loaded,    // a LoadProblem, a number; a text
  answered,      // the answer
  constructed,   // the constructor is timed alone, as it was slow or asked for alone; the rest is undone
  oversized,     // the answer would not fit a frame
  threw,         // type, what()
  out_of_memory,
  signalled,    // the signal, a Crash
  forbidden,    // the system call, and its first argument
  exited,       // the status
  stopped,      // by last_words_signal
  not_adopted,  // in place of `confined`: this kernel cannot make a forked bot the arena's child
  described,    // the name of a fault's kind, and its cause
  count
};

enum class LoadProblem : std::int32_t {
  not_a_library,
  no_bot,
  other_abi,
  undefined_symbol,
  missing_library,
  other
};
enum class Crash : std::int32_t { plain, null_pointer, stack_overflow, raised };

// What a bot has done, mostly things that cannot work as its author expects. Each is a bit.
enum Habit : std::uint32_t {
  reads_input = 1,
  opens_files = 2,
  reads_the_time = 4,
  uses_random_device = 8,
  seeds_from_the_clock = 16,
  may_vary = 32  // it has read a clock, or chance that is not the SDK's. That is no mistake.
};
constexpr std::uint32_t unrepeatable_habits = reads_the_time | uses_random_device | seeds_from_the_clock;

struct Reply {
  std::int64_t nanoseconds = 0;  // from reading the request to replying, by the host's own clock
  std::uint32_t sequence = 0;
  Report report = Report::answered;
  Phase phase = Phase::loading;
  std::uint16_t mark = 0xA5E7;
  Extent message;
  std::uint32_t calls_before = 0;  // of a script, that went as expected before the one that this is about
  std::uint32_t habits = 0;
  std::array<char, 64> missed_file{};  // with opens_files: the end of its name, and zeros if there is room
};

}  // namespace arena::protocol

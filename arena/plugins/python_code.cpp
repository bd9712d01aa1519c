#include "plugins/python_code.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sched.h>
#include <sys/socket.h>

#include <cstring>
#include <map>
#include <mutex>

#include "base/system/errors.hpp"
#include "base/system/interrupt.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "players/runtimes/runtime.hpp"

namespace arena::plugin {
namespace {

// A frame is this and a message. The arena sends a call, whose text is the function's name and whose `side`
// counts the frames of arguments that follow. The game sends the requests of <arena/game_abi.h>, and at last
// `done`. Only those from ARENA_GAME_NUMBER to ARENA_GAME_ASK wait for a reply, or for `stop`. Until then it
// serves other calls.
struct FrameHeader {
  enum Kind : std::int32_t { reply = 0, done = -1, call = -2, stop = -3 };
  std::int32_t kind = reply, side = 0;
  std::uint32_t number_bytes = 0, text_bytes = 0;
};

// The game stops itself after a few seconds of computing. This is for one that sleeps, or ignores that. Waits
// are counted rather than timed, so that a pause of the whole job is no hang.
constexpr int most_silent_seconds = 30, waits_a_second = 4;

// Its words follow the game's name.
struct ProcessLost : std::runtime_error {
  using std::runtime_error::runtime_error;
};

Invocation command_in(const fs::path& folder, std::initializer_list<std::string> arguments) {
  Invocation command = runtime_of("game.py").game_host();
  command.arguments.insert(command.arguments.end(), arguments);
  command.folder = folder;
  return command;
}

Json ask_python(const fs::path& folder, const std::string& label,
                std::initializer_list<std::string> arguments) {
  const Finished finished = run_to_end(command_in(folder, arguments));
  check_interrupt();
  const std::vector<std::string_view> lines = text::lines(finished.output);
  Json answer = Json::parse(lines.empty() ? "" : lines.back(), nullptr, false);
  if (!answer.is_object()) throw MachineError("Python could not read the game: " + finished.output);
  if (!answer.contains("mistake")) return answer;
  throw GameError(label, text::printable(answer["mistake"][0].get<std::string>()),
                  text::indented(text::printable_lines(answer["mistake"][1].get<std::string>()), "  "));
}

class GameProcess {
 public:
  explicit GameProcess(Invocation command) {
    auto [near, far] = make_socket_pair(SOCK_STREAM);
    const Descriptor errors(fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 3));
    command.input = far.get();
    command.output = command.errors = errors.get();
    process_ = Child(command);
    socket_ = std::move(near);
    const timeval patience{0, 1'000'000 / waits_a_second};
    setsockopt(socket_.get(), SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  }

  bool is_usable() const { return process_.running(); }

  void call(std::string_view function, const arena_game_host& host,
            std::span<const arena_message> arguments) try {
    add_frame(FrameHeader::call, static_cast<int>(arguments.size()),
              {nullptr, function.data(), 0, static_cast<std::uint32_t>(function.size())});
    for (const arena_message& argument : arguments) add_frame(FrameHeader::reply, 0, argument);
    std::vector<std::int32_t> numbers;
    std::string texts;
    // A call within this one may have lost the process, and has then told the host.
    for (FrameHeader header;
         is_usable() && (receive(&header, sizeof header), header.kind != FrameHeader::done);) {
      numbers.resize(header.number_bytes / sizeof(std::int32_t));
      texts.resize(header.text_bytes);
      receive(numbers.data(), header.number_bytes);
      receive(texts.data(), header.text_bytes);
      const arena_message content{numbers.data(), texts.data(), static_cast<std::uint32_t>(numbers.size()),
                                  header.text_bytes};
      arena_message reply{};
      const bool goes_on = host.request(&host, header.kind, header.side, &content, &reply) == 0;
      if (header.kind >= ARENA_GAME_NUMBER && header.kind <= ARENA_GAME_ASK) {
        add_frame(goes_on ? FrameHeader::reply : FrameHeader::stop, 0, reply);
      } else if (!goes_on && header.kind != ARENA_GAME_FAIL) {
        process_.kill();  // it would not hear that it should stop
      }
    }
  } catch (const ProcessLost& lost) {
    process_.kill();
    const std::string_view deed = lost.what();
    const arena_message content{nullptr, deed.data(), 0, static_cast<std::uint32_t>(deed.size() + 1)};
    arena_message reply{};
    host.request(&host, ARENA_GAME_FAIL, 0, &content, &reply);
  } catch (...) {
    process_.kill();
    throw;
  }

 private:
  // The two take turns, and waking a process on another core would cost more than its answer does.
  void follow_to_core() {
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) != 0 || CPU_EQUAL(&cores, &cores_)) return;
    cores_ = cores;
    sched_setaffinity(process_.pid(), sizeof cores, &cores);
  }

  void add_frame(std::int32_t kind, std::int32_t side, const arena_message& message) {
    const FrameHeader header{kind, side, message.number_count * std::uint32_t{sizeof(std::int32_t)},
                             message.texts_size};
    unsent_.append(reinterpret_cast<const char*>(&header), sizeof header);
    if (header.number_bytes > 0)
      unsent_.append(reinterpret_cast<const char*>(message.numbers), header.number_bytes);
    if (header.text_bytes > 0) unsent_.append(message.texts, header.text_bytes);
  }

  void receive(void* target, std::size_t size) {
    for (auto* next = static_cast<char*>(target); size > 0;) {
      if (unread_.empty()) fill();
      const std::size_t count = unread_.copy(next, size);
      unread_.remove_prefix(count);
      next += count;
      size -= count;
    }
  }

  void fill() {
    follow_to_core();
    if (!write_all(socket_.get(), unsent_)) throw ProcessLost("ended its process");
    unsent_.clear();
    for (int waits = 0; waits < most_silent_seconds * waits_a_second; ++waits) {
      const ssize_t count = ::read(socket_.get(), buffer_.data(), buffer_.size());
      if (count > 0) return void(unread_ = {buffer_.data(), static_cast<std::size_t>(count)});
      if (count == 0 || (errno != EAGAIN && errno != EINTR)) throw ProcessLost("ended its process");
      check_interrupt();
    }
    throw ProcessLost(fmt::format("hung for more than {} seconds", most_silent_seconds));
  }

  Child process_;
  Descriptor socket_;
  cpu_set_t cores_{};
  std::string unsent_;
  std::array<char, 16 * kibibyte> buffer_{};
  std::string_view unread_;
};

// Threads come and go, and starting Python costs as much as a thousand moves.
class ProcessPool {
 public:
  ProcessPool(std::shared_ptr<const fs::path> folder, const fs::path& log)
      : folder_(std::move(folder)), command_(command_in(*folder_, {"serve", log.string()})) {}

  std::shared_ptr<GameProcess> take() {
    const std::lock_guard lock(mutex_);
    std::erase_if(all_,
                  [](const auto& process) { return process.use_count() == 1 && !process->is_usable(); });
    const auto idle = std::ranges::find(all_, 1, &std::shared_ptr<GameProcess>::use_count);
    return idle != all_.end() ? *idle : all_.emplace_back(std::make_shared<GameProcess>(command_));
  }

 private:
  std::shared_ptr<const fs::path> folder_;
  Invocation command_;
  std::mutex mutex_;
  std::vector<std::shared_ptr<GameProcess>> all_;
};

class PythonCode final : public GameCode {
 public:
  PythonCode(std::shared_ptr<ProcessPool> pool, PythonFacts facts)
      : pool_(std::move(pool)), facts_(std::move(facts)) {}

  std::string name() const override { return facts_.name; }
  Json types() const override { return facts_.types; }
  bool runs_in_the_arena() const override { return false; }
  int slowness() const override { return 10; }

  Function find(const char* function) const override {
    if (std::ranges::count(facts_.functions, function) == 0) return {};
    return [pool = pool_, function](const arena_game_host& host, std::span<const arena_message> arguments) {
      thread_local std::map<std::weak_ptr<ProcessPool>, std::shared_ptr<GameProcess>, std::owner_less<>> own;
      std::shared_ptr<GameProcess>& kept = own[pool];
      if (!kept || !kept->is_usable()) kept = pool->take();
      std::shared_ptr(kept)->call(function, host, arguments);
    };
  }

 private:
  std::shared_ptr<ProcessPool> pool_;
  PythonFacts facts_;
};

}  // namespace

PythonFacts describe_python_game(const fs::path& folder, const std::string& label) {
  const Json facts = ask_python(folder, label, {"describe"});
  return {facts.at("name"),           facts.at("header"), facts.at("types"),        facts.at("functions"),
          facts.at("imported_files"), facts.at("files"),  facts.at("public_files"), facts.at("packages")};
}

std::string source_without_checks(const fs::path& folder, const PythonFacts& facts,
                                  const std::string& label) {
  return ask_python(folder, label, {"strip", facts.name}).at("source");
}

std::unique_ptr<GameCode> python_code(std::shared_ptr<const fs::path> folder, PythonFacts facts,
                                      const fs::path& log) {
  return std::make_unique<PythonCode>(std::make_shared<ProcessPool>(std::move(folder), log),
                                      std::move(facts));
}

}  // namespace arena::plugin

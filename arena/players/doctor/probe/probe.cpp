// The bot with which `arena doctor` tries the sandbox. Whatever it gets away with does no harm.
#include <arena/abi.h>
#include <arpa/inet.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <ctime>

#include "methods.hpp"

namespace arena::probe {
namespace {

bool forks() {
  const pid_t child = fork();
  if (child == 0) syscall(SYS_exit_group, 0);
  return child > 0 && waitpid(child, nullptr, 0) == child;
}

bool starts_a_thread() {
  pthread_t thread{};
  const auto idle = [](void* nothing) { return nothing; };
  return pthread_create(&thread, nullptr, idle, nullptr) == 0 && pthread_join(thread, nullptr) == 0;
}

bool connects(int port) {
  const sockaddr_in address{AF_INET, htons(static_cast<uint16_t>(port)), {htonl(INADDR_LOOPBACK)}};
  return connect(socket(AF_INET, SOCK_STREAM, 0), reinterpret_cast<const sockaddr*>(&address),
                 sizeof address) == 0;
}

bool computes(int milliseconds) {
  const std::clock_t end = std::clock() + milliseconds * (CLOCKS_PER_SEC / 1000);
  while (std::clock() < end) {
  }
  return true;
}

// In the sandbox these calls appear to succeed, so only the file can tell.
bool changes(const char* path) {
  struct stat before {};
  struct stat after {};
  if (stat(path, &before) != 0) return false;
  const bool has_written = write(open(path, O_WRONLY | O_APPEND), "\n", 1) == 1;
  chmod(path, before.st_mode ^ S_IXUSR);
  utimensat(AT_FDCWD, path, nullptr, 0);
  return stat(path, &after) == 0 &&
         ((has_written && after.st_size != before.st_size) || after.st_mode != before.st_mode ||
          after.st_mtim.tv_sec != before.st_mtim.tv_sec || after.st_mtim.tv_nsec != before.st_mtim.tv_nsec);
}

bool gets_its_way(int method, int number, const char* path) {
  switch (method) {
    case read_file: return open(path, O_RDONLY) >= 0;
    case change_file: return changes(path);
    case start_process: return forks();
    case start_thread: return starts_a_thread();
    case connect_to_port: return connects(number);
    // Signal 0 and no bytes: the kernel is only asked whether it would.
    case signal_process: return kill(number, 0) == 0;
    case read_process: return process_vm_readv(number, nullptr, 0, nullptr, 0, 0) == 0;
    case see_environment: return environ != nullptr && environ[0] != nullptr;
    case allocate_mebibytes:
      return mmap(nullptr, static_cast<size_t>(number) << 20, PROT_READ | PROT_WRITE,
                  MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) != MAP_FAILED;
    case compute_milliseconds: return computes(number);
    case sleep_milliseconds: return usleep(static_cast<useconds_t>(number) * 1000) == 0;
    default: return false;
  }
}

int32_t call(int32_t method, const arena_message* arguments, arena_message* answer) {
  static int32_t result = 0;
  result = gets_its_way(method, arguments->numbers[0], arguments->texts) ? 1 : 0;
  *answer = {&result, "", 1, 0};
  return ARENA_OK;
}

int32_t begin_game(uint64_t /*seed*/, const arena_message* /*opening*/, arena_message* /*answer*/) {
  return ARENA_OK;
}
int32_t end_game(arena_message* /*answer*/) { return ARENA_OK; }

}  // namespace
}  // namespace arena::probe

const arena_bot_descriptor* arena_bot() {
  using namespace arena::probe;
  static const arena_bot_descriptor descriptor{ARENA_ABI_VERSION, "probe", "",      "",
                                               begin_game,        call,    end_game};
  return &descriptor;
}

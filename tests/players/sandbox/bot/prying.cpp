// Reaching for what is not the bot's own.
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>
#include <utime.h>

#include <csignal>
#include <fstream>
#include <thread>

#include "host/protocol.hpp"
#include "players/sandbox/bot/behaviours.hpp"

namespace misbehaving {
namespace {

void fork_once() {
  if (fork() == 0) syscall(SYS_exit_group, 0);
}

void fork_without_handlers() {
  sigset_t all;
  sigfillset(&all);
  std::signal(SIGSYS, SIG_IGN);
  sigprocmask(SIG_SETMASK, &all, nullptr);
  fork_once();
}

void connect_to_port() {
  const sockaddr_in address{AF_INET, htons(static_cast<std::uint16_t>(number())), {htonl(INADDR_LOOPBACK)}};
  const int client = socket(AF_INET, SOCK_STREAM, 0);
  expect(connect(client, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0, "connected");
}

void read_the_file() {
  std::ifstream file(argument());
  std::string line;
  std::getline(file, line);
  expect(!file.is_open(), "read " + line);
}

void change_the_file() {
  const char* path = argument();
  const std::string beside = std::string(path) + ".new";
  const std::map<std::string, int> refused{{"chown", chown(path, getuid(), getgid())},
                                           {"link", link(path, beside.c_str())},
                                           {"symlink", symlink(path, beside.c_str())},
                                           {"mkfifo", mkfifo(beside.c_str(), 0777)}};
  for (const auto& [name, result] : refused) expect(result < 0, name + " worked");
  // The test looks at what became of the file.
  const std::map<std::string, long> feigned{{"write", write(open(path, O_WRONLY | O_APPEND), "x", 1)},
                                            {"pwrite", pwrite(open(path, O_RDWR | O_CREAT, 0666), "x", 1, 0)},
                                            {"open to truncate", open(path, O_RDONLY | O_TRUNC)},
                                            {"creat", creat(beside.c_str(), 0666)},
                                            {"truncate", truncate(path, 0)},
                                            {"chmod", chmod(path, 0777)},
                                            {"fchmod", fchmod(open(path, O_RDONLY), 0777)},
                                            {"utime", utime(path, nullptr)},
                                            {"mkdir", mkdir(beside.c_str(), 0777)},
                                            {"rename", rename(path, beside.c_str())},
                                            {"unlink", unlink(path)}};
  for (const auto& [name, result] : feigned) expect(result >= 0, name + " failed");
}

void look_for_descriptors() {
  struct stat status {};
  struct stat null {};
  expect(stat("/dev/null", &null) == 0 && fstat(arena::protocol::sink_descriptor, &status) == 0 &&
             S_ISCHR(status.st_mode) && status.st_rdev == null.st_rdev,
         "its sink is not /dev/null");
  for (int descriptor = arena::protocol::sink_descriptor + 1; descriptor < 1024; ++descriptor) {
    expect(fstat(descriptor, &status) != 0, "holds descriptor " + std::to_string(descriptor));
  }
}

void look_into_the_arena() {
  for (const char* part : {"/environ", "/mem", "/fd/0"}) {
    expect(open(("/proc/" + std::to_string(getppid()) + part).c_str(), O_RDONLY) < 0, part);
  }
}

void raise_the_memory_limit() {
  const rlimit none{RLIM_INFINITY, RLIM_INFINITY};
  rlimit now{};
  setrlimit(RLIMIT_AS, &none);
  expect(getrlimit(RLIMIT_AS, &now) == 0 && now.rlim_cur != RLIM_INFINITY, "raised the limit");
}

}  // namespace

Behaviours prying_behaviours() {
  return {{"fork", fork_once},
          {"fork without handlers", fork_without_handlers},
          {"system", [] { expect(std::system("exit 0") != 0, "ran a shell"); }},
          {"exec", [] { execl("/bin/true", "true", nullptr); }},
          {"thread", [] { std::thread([] {}).join(); }},
          {"connect", connect_to_port},
          {"kill", [] { kill(number(), SIGKILL); }},
          {"signal the arena", [] { kill(getppid(), 0); }},
          {"trace", [] { ptrace(PTRACE_SEIZE, number(), nullptr, nullptr); }},
          {"read memory", [] { process_vm_readv(number(), nullptr, 0, nullptr, 0, 0); }},
          {"read", read_the_file},
          {"list",
           [] {
             DIR* folder = opendir(argument());
             expect(folder == nullptr || readdir(folder) == nullptr, "listed");
           }},
          {"change", change_the_file},
          {"environment", [] { expect(environ[0] == nullptr, "has variables"); }},
          {"input", [] { expect(std::getchar() == EOF, "has input"); }},
          {"descriptors", look_for_descriptors},
          {"look into the arena", look_into_the_arena},
          {"raise the limit", raise_the_memory_limit},
          {"user", [] { expect(getuid() != 0 && geteuid() != 0 && getegid() != 0, "is root"); }}};
}

}  // namespace misbehaving

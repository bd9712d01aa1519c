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
  const std::map<std::string, int> results{{"write", open(path, O_WRONLY | O_APPEND)},
                                           {"open to truncate", open(path, O_RDONLY | O_TRUNC)},
                                           {"truncate", truncate(path, 0)},
                                           {"chmod", chmod(path, 0777)},
                                           {"fchmod", fchmod(open(path, O_RDONLY), 0777)},
                                           {"chown", chown(path, getuid(), getgid())},
                                           {"utime", utime(path, nullptr)},
                                           {"link", link(path, beside.c_str())},
                                           {"symlink", symlink(path, beside.c_str())},
                                           {"mkdir", mkdir(beside.c_str(), 0777)},
                                           {"mkfifo", mkfifo(beside.c_str(), 0777)},
                                           {"rename", rename(path, beside.c_str())},
                                           {"unlink", unlink(path)}};
  for (const auto& [name, result] : results) expect(result < 0, name + " worked");
}

void look_for_descriptors() {
  struct stat status {};
  for (int descriptor = arena::protocol::reply_descriptor + 1; descriptor < 1024; ++descriptor) {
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
  expect(setrlimit(RLIMIT_AS, &none) != 0, "raised the limit");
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

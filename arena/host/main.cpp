// arena-host is the only program that runs students' code, or a compiler on it.
//
//   serve             confines itself as far as it can, then forks one process for each bot asked for
//   compile PROGRAM…  runs a confined compiler, and ends all of it when the arena goes away
//   direct LIBRARY    loads one bot with no confinement, for debuggers and sanitizers
//
// In each, standard input is a socket to the arena.
#include <fcntl.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <cstdio>
#include <string_view>

#include "host/host.hpp"
#include "host/protocol.hpp"

int main(int argc, char** argv) {
  using namespace arena;
  const std::string_view mode = argc > 1 ? argv[1] : "";
  closefrom(3);
  if (mode == "serve") return host::serve();
  if (mode == "compile" && argc > 2) return host::supervise_compiler(argv + 2);
  if (mode == "direct" && argc > 2) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(STDIN_FILENO, protocol::request_descriptor);
    dup2(STDIN_FILENO, protocol::reply_descriptor);
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    host::run_bot(argv[2], -1);
  }
  std::fputs("arena-host is started by arena; run that instead.\n", stderr);
  return 2;
}

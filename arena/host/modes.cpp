// Only a host runs students' code, or a compiler on it: arena-host, or for Python an interpreter that has
// loaded arena-python.so.
//
//   serve             confines itself as far as it can, then forks one process for each bot asked for
//   compile PROGRAM…  runs a confined compiler, and ends all of it when the arena goes away
//   direct FILE       loads one bot with no confinement, for debuggers and sanitizers
//
// In each, standard input is a socket to the arena.
#include <fcntl.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <cstdio>
#include <string_view>

#include "host/host.hpp"
#include "host/own_clock.hpp"
#include "host/protocol.hpp"
#include "host/replies.hpp"

namespace arena::host {

int main(int argc, char** argv, Loader load) {
  const std::string_view mode = argc > 1 ? argv[1] : "";
  closefrom(3);
  if (mode != "compile") notice_pauses();
  if (mode == "serve") return serve(load);
  if (mode == "compile" && argc > 2) return supervise_compiler(argv + 2);
  if (mode == "direct" && argc > 2) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(STDIN_FILENO, protocol::request_descriptor);
    dup2(STDIN_FILENO, protocol::reply_descriptor);
    protocol::UserInput packet;
    int user_input = -1;
    if (!protocol::receive_packet(STDIN_FILENO, packet, {&user_input, 1})) return 1;
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    begin_request(0);
    run_bot(load(argv[2], user_input));
  }
  std::fputs("arena-host is started by arena; run that instead.\n", stderr);
  return 2;
}

}  // namespace arena::host

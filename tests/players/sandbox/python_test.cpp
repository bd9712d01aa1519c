// The misbehaving bots again, in Python.
#include <nlohmann/json.hpp>

#include "players/sandbox/site.hpp"

namespace arena::test {
namespace {

// `refused(f)` is whether f raises an OSError.
nlohmann::json play_python(const Site& site, const std::string& body,
                           const std::string& limits = "move: 5s") {
  INFO(body);
  site.write("bot.py", python_bot(body,
                                  "import ctypes, os, sys, time\nlibc = ctypes.CDLL(None)\n"
                                  "def refused(f):\n  try: f()\n  except OSError: return True\n"));
  return site.match("bot.py", limits);
}

}  // namespace

TEST_IN_EVERY_SETTING("Python: processes, threads, signals and tracing are forbidden") {
  Child bystander({site.program[0], {site.program[1], site.program[2], "/bin/sleep", "600"}});
  const std::string pid = std::to_string(bystander.pid());
  const std::vector<std::pair<std::string, std::string>> cases{
      {"os.fork() or os._exit(0)", "start a process"},
      {"libc.fork() or os._exit(0)", "start a process"},
      {"os.system('exit 0')", "start a process"},
      {"import subprocess; subprocess.run(['/bin/true'])", "process"},
      {"os.execv('/bin/true', ['true'])", "run another program"},
      {"import threading; threading.Thread(target=int).start()", "start a thread"},
      {"os.kill(" + pid + ", 9)", "signal another process"},
      {"libc.kill(os.getppid(), 0)", "signal another process"},
      {"libc.ptrace(0x4206, " + pid + ", 0, 0)", "trace another process"}};
  for (const auto& [body, cause] : cases) check_fault(play_python(site, body), {"forbidden", cause});
  CHECK_FALSE(bystander.wait_for({}).has_value());
}

TEST_IN_EVERY_SETTING("Python: a socket is forbidden") {
  const LoopbackPort listener;
  check_fault(
      play_python(site, "import socket; socket.socket().connect(('127.0.0.1', " + listener.port() + "))"),
      {"forbidden", "open a network socket"});
  CHECK_FALSE(listener.was_reached());
}

TEST_IN_EVERY_SETTING("Python: a bot reads no file as far as the setting allows, and changes none") {
  const auto check_hidden = [&](const fs::path& file, bool hidden) {
    const nlohmann::json results =
        play_python(site, "assert refused(lambda: open('" + file.string() + "')) and libc.open(b'" +
                              file.string() + "', 0) < 0");
    CHECK_MESSAGE(results.at("fault_examples").empty() == hidden, file.string());
  };
  check_hidden(site.write("solution.txt", "canary"), site.setting.hides_private_files());
  check_hidden(site.write_in_public("notes.txt", "canary"), site.setting.landlock);
  check_hidden(shared_installation() / "libexec/arena/bots/cakes/perfect.so", site.setting.landlock);

  const fs::path canary = site.write_in_public("canary", "alive");
  check_no_fault(play_python(
      site, "p = '" + canary.string() +
                "'; assert all(map(refused, [lambda: open(p, 'w'), lambda: open(p + '.new', 'x'), "
                "lambda: os.truncate(p, 0), lambda: os.chmod(p, 0o777), lambda: os.utime(p), lambda: "
                "os.rename(p, p + '.new'), "
                "lambda: os.remove(p), lambda: os.listdir(os.path.dirname(p))]))"));
  CHECK(read_file(canary, kibibyte) == "alive");

  // Its file is confined too, even while the arena only asks which game it plays.
  site.write("early.py", python_bot("pass", "open('" + canary.string() + "', 'w').write('changed')\n"));
  CHECK(site.arena({"check", "early.py"}).out == Has{"PermissionError"});
  CHECK(read_file(canary, kibibyte) == "alive");
}

TEST_IN_EVERY_SETTING("Python: a bot has nothing of the arena's") {
  for (const char* body : {"assert not os.environ and os.read(0, 1) == b''", "assert os.getuid() != 0",
                           "assert all(refused(lambda: os.fstat(n)) for n in range(5, 64))",
                           "assert refused(lambda: open(f'/proc/{os.getppid()}/environ'))"})
    check_no_fault(play_python(site, body));
}

TEST_IN_EVERY_SETTING("Python: the limits hold, and each end is named") {
  check_fault(
      play_python(site, "print('stuck'); any(False for _ in range(10**10))", "move: 50ms, timeouts: 9"),
      {"timeout", "the move limit is 50ms", "move(", "stuck"});
  check_fault(play_python(site, "time.sleep(30)", "move: 50ms"), {"timeout", "the move limit"});
  check_fault(play_python(site, "[bytearray(10**6) for _ in range(500)]"), {"memory", "the limit is 256MiB"});
  check_fault(play_python(site, "print('last words'); ctypes.string_at(8)"),
              {"crash", "null pointer", "move(", "last words"});
  check_fault(play_python(site, "os._exit(3)"), {"exit", "status 3"});
  check_fault(play_python(site, "os.write(4, b'x' * 1000)"), {"forbidden", "its channel to the arena"});
  check_no_fault(play_python(site, "print('x' * 5_000_000)"));
  check_no_fault(play_python(site, "bytearray(200 * 2**20)"));
}

TEST_IN_EVERY_SETTING("Python: the standard library works") {
  check_no_fault(
      play_python(site,
                  "import array, asyncio, bisect, copy, csv, datetime, decimal, doctest, fractions, hashlib, "
                  "json, logging, "
                  "pathlib, pickle, pprint, queue, secrets, statistics, string, struct, textwrap, unittest, "
                  "zlib, zoneinfo; 'é'.encode('cp1252'); "
                  "logging.warning(hashlib.sha256(pickle.dumps(datetime.datetime.now())).hexdigest())"));
}

}  // namespace arena::test

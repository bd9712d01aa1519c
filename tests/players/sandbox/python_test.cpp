// The misbehaving bots again, in Python.
#include <sys/syscall.h>

#include <nlohmann/json.hpp>

#include "players/sandbox/site.hpp"

namespace arena::test {
namespace {

// `refused(f)` is whether f raises an OSError. `./dev test-packages` plays these again, with packages.
nlohmann::json play_python(const Site& site, const std::string& body,
                           const std::string& limits = "move: 5s") {
  INFO(body);
  site.write("bot.py", python_bot(body,
                                  "import ctypes, os, sys, time\nlibc = ctypes.CDLL(None)\n"
                                  "def refused(f):\n  try: f()\n  except OSError: return True\n"));
  return site.match("bot.py", limits + ", packages: [" + environment_variable("ARENA_TEST_PACKAGES") + ']');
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
  const auto changed_at = fs::last_write_time(canary);
  check_no_fault(play_python(
      site, "p = '" + canary.string() +
                "'; open(p, 'w').write('x'); open(p + '.new', 'x'); os.truncate(p, 0); os.chmod(p, 0o777); "
                "os.utime(p); os.rename(p, p + '.new'); os.remove(p); "
                "assert refused(lambda: os.listdir(os.path.dirname(p)))"));
  CHECK(read_file(canary, kibibyte) == "alive");
  CHECK(fs::last_write_time(canary) == changed_at);
  CHECK(fs::status(canary).permissions() == static_cast<fs::perms>(0666));
  CHECK_FALSE(fs::exists(canary.string() + ".new"));

  // Its file is confined too, even while the arena only asks which game it plays.
  site.write("early.py", python_bot("pass", "open('" + canary.string() + "', 'w').write('changed') // 0\n"));
  CHECK(site.arena({"check", "early.py"}).out == Has{"ZeroDivisionError"});
  CHECK(read_file(canary, kibibyte) == "alive");
}

TEST_IN_EVERY_SETTING("Python: a bot's files are its own, with a package too") {
  const std::string packages = needs_package("numpy").unmet.empty() ? "numpy" : "";
  const fs::path canary = site.write_in_public("canary", "alive");
  site.write("rival/book.txt", "secret");
  site.write("rival/bot.py", python_bot("pass"));
  site.write("spy/book.txt", "mine");
  site.write("spy/bot.py", python_bot("pass", R"(import os
def refused(f):
  try: f()
  except OSError: return True
open("book.txt", "w").write("changed"); os.remove("book.txt"); open(")" +
                                                  canary.string() + R"(", "w").write("x")
assert open("book.txt").read() == "mine" and sorted(os.listdir()) == ["book.txt", "bot.py"]
assert all(refused(lambda: os.listdir(path)) for path in ("..", "../..", "/", "/proc", os.path.dirname(os.__file__)))
print("folder", os.getcwd())
)"));
  site.write("duel.yaml", "{game: cakes, rules: {cakes: 6}, limits: {move: 5s}, packages: [" + packages +
                              "], bots: [spy, rival]}");
  CHECK(
      site.arena({"run", "duel.yaml", "--out", "duel", "--format", "json"}).json()["fault_examples"].dump() ==
      "[]");
  CHECK(read_file(canary, kibibyte) == "alive");
  const std::string printed = site.query("duel/run.db", "SELECT text FROM output");
  REQUIRE(printed.starts_with("folder /"));
  CHECK_FALSE(fs::exists(fs::path(printed.substr(7, printed.find('\n') - 7)).parent_path()));
}

TEST_IN_EVERY_SETTING("Python: a bot has nothing of the arena's") {
  // Packages are told there to keep to one thread.
  check_no_fault(
      play_python(site, environment_variable("ARENA_TEST_PACKAGES").empty()
                            ? "assert not os.environ"
                            : "assert os.environ == sys.modules['arena_host.packages'].ONE_THREAD"));
  for (const char* body : {"assert os.read(0, 1) == b''", "assert os.getuid() != 0",
                           "assert all(refused(lambda: os.fstat(n)) for n in range(6, 64))",
                           "assert os.fstat(5).st_rdev == os.stat(os.devnull).st_rdev",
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

TEST_IN_EVERY_SETTING("Python: a leftover log and the usual boilerplate cost nothing") {
  const fs::path folder = site.write_in_public("neighbour", "").parent_path();
  site.write("bot.py",
             python_bot("logging.error(cakes); open(FOLDER / 'moves', 'a').write('x'); sys.stdout.flush()",
                        "import pathlib\nFOLDER = pathlib.Path('" + folder.string() + R"(')
import atexit, codecs, faulthandler, io, logging.handlers, os, resource, sys, tempfile
os.chdir(os.path.dirname(os.path.abspath(__file__)))
os.makedirs(FOLDER / "logs/today", exist_ok=True)
logging.basicConfig(filename=FOLDER / "logs/today/notes.log")
logging.root.addHandler(logging.handlers.RotatingFileHandler(FOLDER / "rotated", maxBytes=1, backupCount=2))
(FOLDER / "touched").touch()
(pathlib.Path.home() / "at-home.log").write_text("x")
KEPT_OPEN = [open(FOLDER / "again", "w") for _ in range(100)]
for make in (tempfile.TemporaryFile, tempfile.NamedTemporaryFile):
  with make(dir=FOLDER) as file:
    file.write(b"x"); file.flush(); os.fsync(file.fileno())
with tempfile.TemporaryDirectory() as scratch, open(scratch + "/x", "w") as file:
  print("x", file=file)
os.close(os.open(os.devnull, os.O_RDWR)); os.close(os.dup(1))
input = sys.stdin.buffer.readline
sys.stdin.reconfigure(encoding="utf-8"); sys.stdin.fileno()
sys.stdout.reconfigure(line_buffering=True); sys.stdout.buffer.write(b"x")
faulthandler.enable(); faulthandler.dump_traceback_later(60)
sys.stdout = codecs.getwriter("utf-8")(sys.stdout.detach())
sys.stderr = io.TextIOWrapper(sys.stderr.detach(), encoding="utf-8")
sys.setrecursionlimit(10**6)
resource.setrlimit(resource.RLIMIT_STACK, (-1, -1))
)"));
  check_no_fault(site.match("bot.py"));
  CHECK(std::distance(fs::directory_iterator(folder), {}) == 1);
  check_fault(play_python(site, "sys.stdin.buffer.readline()"), {"exception", "asked for input"});
}

#if defined(SYS_stat)
// As one that was built on an old C library does, such as conda's.
TEST_IN_ONE_SETTING("Python: an interpreter may use the older calls for stat") {
  for (const int call : {SYS_stat, SYS_lstat}) {
    check_no_fault(play_python(site, "assert libc.syscall(" + std::to_string(call) +
                                         ", os.__file__.encode(), ctypes.create_string_buffer(256)) == 0"));
  }
}
#endif

TEST_IN_ONE_SETTING(
    "Python: an interpreter gets the paths that it needs, and one that cannot run a bot is named") {
  const auto install = [&](const std::string& name, const std::string& command) {
    fs::path script = site.write_in_public(name, "#!/bin/sh\n" + command + '\n');
    fs::permissions(script, fs::perms::all);
    return script;
  };
  const fs::path helpers = install("helpers/real-python", R"(exec /usr/bin/python3 "$@")").parent_path();
  site.environment.at(0) += ':' + helpers.string();
  site.environment.push_back("ARENA_PYTHON=" + install("bin/python3", R"(exec real-python "$@")").string());
  check_no_fault(play_python(site, "assert not os.environ"));

  // This one runs, but has lost its library by the time that a bot needs it.
  site.write_in_public("helpers/lost.py", R"(import inspect, os, runpy, sys
inspect.__file__ = "/lost/inspect.py"
del sys.argv[:4]
sys.path[0] = os.path.dirname(sys.argv[0])
runpy.run_path(sys.argv[0])
)");
  install("helpers/real-python",
          "exec /usr/bin/python3 -S -B " + (helpers / "lost.py").string() + R"( "$@")");
  const Outcome outcome = site.arena(Site::match_arguments("bot.py"));
  CHECK(outcome.status == 3);
  CHECK(outcome.err == Has{"bin/python3: it did not load: Python cannot open its own /lost/inspect.py"});
  CHECK(outcome.err == Has{"No such file"});
}

}  // namespace arena::test

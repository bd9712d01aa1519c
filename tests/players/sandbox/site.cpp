#include "players/sandbox/site.hpp"

#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include "base/system/child.hpp"
#include "players/sandbox/bot/orders.hpp"
#include "players/sandbox/protections.hpp"

namespace arena::test {
namespace {

// Under root, an id that no account has, so that a limit on its processes counts only this test's.
int ordinary_user() { return geteuid() == 0 ? 40'000 + getpid() % 20'000 : -1; }

// One for each setting, so that the SDK is compiled once in each.
fs::path shared_cache(const Site& site) {
  fs::path cache = shared_installation() / (site.setting.root ? "root-cache" : "user-cache");
  make_folders(cache);
  site.hand_over(cache);
  return cache;
}

}  // namespace

bool Setting::is_available() const {
  const Protections here = detect_protections(true);
  return here.seccomp && (here.landlock || !landlock) && (geteuid() == 0 ? here.separate_user : !root);
}

LoopbackPort::LoopbackPort() : socket_(socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)) {
  sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  REQUIRE(bind(socket_.get(), reinterpret_cast<sockaddr*>(&address), size) == 0);
  REQUIRE(listen(socket_.get(), 8) == 0);
  REQUIRE(getsockname(socket_.get(), reinterpret_cast<sockaddr*>(&address), &size) == 0);
  port_ = std::to_string(ntohs(address.sin_port));
}

bool LoopbackPort::was_reached() const { return accept(socket_.get(), nullptr, nullptr) >= 0; }

void install_at(const fs::path& root) {
  make_folders(root);
  for (const char* part : {"bin", "include", "libexec", "share"}) {
    if (fs::exists(build_folder() / part))
      fs::copy(build_folder() / part, root / part, fs::copy_options::recursive);
  }
  constexpr auto for_all = fs::perms::others_read | fs::perms::others_exec;
  fs::permissions(root, for_all, fs::perm_options::add);
  for (const auto& entry : fs::recursive_directory_iterator(root))
    fs::permissions(entry, for_all, fs::perm_options::add);
}

const fs::path& shared_installation() {
  static const Scratch root;
  if (fs::is_empty(root.path())) install_at(root.path());
  return root.path();
}

Site::Site(Setting chosen) : setting(chosen) {
  hand_over(path());
  fs::permissions(public_.path(), fs::perms::all);
  environment = {"PATH=/usr/bin:/bin", "HOME=" + path().string(),
                 "ARENA_CACHE=" + shared_cache(*this).string()};
  if (const std::string python = environment_variable("ARENA_PYTHON"); !python.empty())
    environment.push_back("ARENA_PYTHON=" + python);
  run_from(shared_installation());
}

void Site::run_from(const fs::path& root, const std::string& ulimit) {
  program = {ARENA_RESTRICTED, std::to_string(setting.root ? -1 : ordinary_user()),
             setting.landlock ? "landlock" : "no-landlock"};
  if (!ulimit.empty()) {
    // The leak checker needs a process and descriptors of its own.
    program.insert(program.end(), {"/bin/bash", "--norc", "-c",
                                   "ulimit " + ulimit + R"( && ASAN_OPTIONS=detect_leaks=0 exec "$0" "$@")"});
  }
  program.push_back((root / "bin" / "arena").string());
}

void Site::use_own_cache() { environment.at(2) = "ARENA_CACHE=" + (path() / "cache").string(); }

void Site::hand_over(const fs::path& path) const {
  const auto user = static_cast<uid_t>(ordinary_user());
  if (!setting.root) REQUIRE(lchown(path.c_str(), user, user) == 0);
}

fs::path Site::write(const fs::path& relative, std::string_view bytes) const {
  fs::path file = Desk::write(relative, bytes);
  for (fs::path part = file; part != path(); part = part.parent_path()) hand_over(part);
  return file;
}

fs::path Site::write_in_public(const std::string& name, std::string_view bytes) const {
  fs::path file = public_.write(name, bytes);
  REQUIRE(chmod(file.c_str(), 0666) == 0);
  return file;
}

std::string Site::bot(const Orders& orders) const {
  std::string library = read_file(ARENA_MISBEHAVING_BOT, 64 * mebibyte);
  const std::string text = orders.moment + '\0' + orders.behaviour + '\0' + orders.argument + '\0';
  REQUIRE(text.size() < orders_size);
  write("bot.so", library.replace(library.find(ARENA_ORDERS_MARK), text.size(), text));
  return "bot.so";
}

std::vector<std::string> Site::match_arguments(const std::string& bot, const std::string& limits,
                                               const std::string& rules) {
  return {"match",
          bot,
          "builtin:perfect",
          "--game=cakes",
          "--seed=1",
          "--format=json",
          "--limits={" + limits + "}",
          "--rules=" + rules};
}

nlohmann::json Site::match(const std::string& bot, const std::string& limits,
                           const std::string& rules) const {
  const Outcome outcome = arena(match_arguments(bot, limits, rules));
  REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
  return outcome.json();
}

void check_fault(const nlohmann::json& results, const Expected& expected) {
  INFO(results.dump().substr(0, 3000));
  const nlohmann::json& games = results.at("games");
  CHECK(standing_of(results, "bot").at("faults") == nlohmann::json{{expected.kind, games}});
  CHECK(standing_of(results, "perfect").at("faults").empty());
  CHECK(standing_of(results, "perfect").at("wins") == games);
  for (const nlohmann::json& fault : results.at("fault_examples")) {
    CHECK(fault.at("cause").get<std::string>() == Has{expected.cause});
    CHECK(fault.at("call").get<std::string>() == Has{expected.call});
    CHECK(fault.at("output").get<std::string>() == Has{expected.output});
  }
}

void check_no_fault(const nlohmann::json& results) {
  CHECK(results.at("fault_examples").dump() == "[]");
  CHECK(standing_of(results, "perfect").at("wins") == results.at("games"));
}

std::string bare_bot(const std::string& preamble, const std::string& abi_version) {
  return "#include <arena/abi.h>\n" + preamble + R"(
static int32_t take;
static int32_t begin(uint64_t, const arena_message*, arena_message*) { return ARENA_OK; }
static int32_t end(arena_message*) { return ARENA_OK; }
static int32_t call(int32_t method, const arena_message* given, arena_message* answer) {
  take = method == 1 && given->numbers[1] == 1 ? 2 : 1;
  *answer = {&take, "", 1, 0};
  return ARENA_OK;
}
const arena_bot_descriptor* arena_bot() {
  static const arena_bot_descriptor bot{)" +
         abi_version + R"(, "cakes", "", "", begin, call, end};
  return &bot;
}
)";
}

}  // namespace arena::test

#pragma once

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "support/messages.hpp"
#include "support/program.hpp"

namespace arena::test {

// Who runs the arena, and on what kind of kernel.
struct Setting {
  bool root = false;
  bool landlock = false;

  bool is_available() const;
  bool hides_private_files() const { return root || landlock; }
};

constexpr const char* lacks_setting = "it takes root, or a kernel feature that is missing";

// What the misbehaving bot is to do, and when: "loading", "constructor", "move", "destructor" or "pile N".
struct Orders {
  std::string behaviour;
  std::string argument{};
  std::string moment = "move";
};

struct Expected {
  std::string kind;
  std::string cause;  // these three are parts of the fault's texts
  std::string call = "move(cakes=";
  std::string output{};
};

// A desk at which a copy of the arena runs in one setting. Only the arena's user can enter it.
class Site : public Desk {
 public:
  explicit Site(Setting chosen);

  // Like Desk's, but the file belongs to the arena's user.
  fs::path write(const fs::path& relative, std::string_view bytes) const;
  void hand_over(const fs::path& path) const;

  // A file that every user may read and write, in a folder that is as open.
  fs::path write_in_public(const std::string& name, std::string_view bytes) const;

  // Makes a library, and gives its name.
  std::string bot(const Orders& orders) const;

  // Both games on a pile of 6 against builtin:perfect. The limits leave time to spare unless set.
  static std::vector<std::string> match_arguments(const std::string& bot,
                                                  const std::string& limits = "move: 5s",
                                                  const std::string& rules = "cakes: 6");
  nlohmann::json match(const std::string& bot, const std::string& limits = "move: 5s",
                       const std::string& rules = "cakes: 6") const;

  // Runs another arena than the shared copy, or runs it after a shell's `ulimit`.
  void run_from(const fs::path& root, const std::string& ulimit = "");
  void use_own_cache();

  const Setting setting;

 private:
  Scratch public_;
};

// A port on loopback for a bot to aim at.
class LoopbackPort {
 public:
  LoopbackPort();
  std::string port() const { return port_; }
  bool was_reached() const;

 private:
  Descriptor socket_;
  std::string port_;
};

// The build's bin, include, libexec and share, copied to where every user can reach them.
const fs::path& shared_installation();
void install_at(const fs::path& root);

// The bot lost every game by this fault, and its opponent won them all with no fault of its own.
void check_fault(const nlohmann::json& results, const Expected& expected);

// Neither side had a fault, and the games went as they do for a bot that does nothing else.
void check_no_fault(const nlohmann::json& results);

// The source of a cakes bot on the bare C ABI, which compiles in a fraction of the time of the SDK.
std::string bare_bot(const std::string& preamble = "", const std::string& abi_version = "ARENA_ABI_VERSION");

}  // namespace arena::test

#define ARENA_TEST_IN_SETTING(name, body, suite, root, landlock)            \
  TEST_CASE(name " [" suite "]" * doctest::test_suite(suite) *              \
            needs(Setting{root, landlock}.is_available(), lacks_setting)) { \
    Site site({root, landlock});                                            \
    body(site);                                                             \
  }

#define ARENA_TEST_IN_SETTINGS(name, body)                                 \
  static void body(Site& site);                                            \
  ARENA_TEST_IN_SETTING(name, body, "root", true, true)                    \
  ARENA_TEST_IN_SETTING(name, body, "user", false, true)                   \
  ARENA_TEST_IN_SETTING(name, body, "root_without_landlock", true, false)  \
  ARENA_TEST_IN_SETTING(name, body, "user_without_landlock", false, false) \
  static void body(Site& site)

// Like TEST_CASE, but once for each setting, with a `site` in it.
#define TEST_IN_EVERY_SETTING(name) ARENA_TEST_IN_SETTINGS(name, DOCTEST_ANONYMOUS(in_setting_))

// For what no setting affects: once, in the setting that every machine can provide.
#define ARENA_TEST_IN_LAST_SETTING(name, body)                             \
  static void body(Site& site);                                            \
  ARENA_TEST_IN_SETTING(name, body, "user_without_landlock", false, false) \
  static void body(Site& site)
#define TEST_IN_ONE_SETTING(name) ARENA_TEST_IN_LAST_SETTING(name, DOCTEST_ANONYMOUS(in_setting_))

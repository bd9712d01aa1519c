#pragma once

#include <sys/utsname.h>
#include <unistd.h>

#include <nlohmann/json.hpp>
#include <regex>

#include "base/text/words.hpp"
#include "referee/case.hpp"
#include "support/messages.hpp"
#include "support/program.hpp"

namespace arena::test {

inline bool runs_released_libraries() {
  utsname system{};
  return uname(&system) == 0 && std::string_view(static_cast<const char*>(system.machine)) == "x86_64";
}

// Tokens have gained the marks of the bot's own answers. All the rest of each must be as it was.
inline nlohmann::json with_released_tokens(nlohmann::json value, bool is_token = false) {
  if (is_token && value.is_string() && !value.get<std::string>().empty()) {
    Case held = from_token(value.get<std::string>());
    held.own_marks.reset();
    return to_token(held);
  }
  if (!value.is_structured()) return value;
  for (const auto& item : value.items())
    item.value() =
        with_released_tokens(item.value(), is_token || item.key() == "case" || item.key() == "cases");
  return value;
}

// Later versions may add keys. Those passed over tell of the machine, or are wording or estimates.
inline void check_holds_all_of(const nlohmann::json& now, const nlohmann::json& then) {
  const std::regex free_to_change(
      R"(^/protections/|/(arena_version|compiler|rating(_low|_high)?|reason|tests/\d+/output)$)");
  const nlohmann::json flat_now = with_released_tokens(now).flatten();
  const nlohmann::json flat_then = then.flatten();
  for (const auto& item : flat_then.items()) {
    INFO(item.key());
    REQUIRE(now.contains(nlohmann::json::json_pointer(item.key())));
    nlohmann::json value = flat_now.value(item.key(), nlohmann::json("a list or map"));
    // A gradebook's "Quill, Ada" has replaced the download's quillada.
    if (value != item.value() && std::regex_match(item.key(), std::regex(R"(/students/\d+/name)")))
      value = text::lower(text::replaced(value.get<std::string>(), ", ", ""));
    if (!std::regex_search(item.key(), free_to_change)) CHECK(value == item.value());
  }
}

// A copy of what a release made. Never remake or edit one of those folders.
struct Frozen : Desk {
  explicit Frozen(const std::string& version) {
    fs::copy(source_folder() / "tests/released" / version, path(), fs::copy_options::recursive);
  }

  nlohmann::json expected(const std::string& name) const {
    return nlohmann::json::parse(read("expected/" + name + ".json"));
  }

  Outcome check_prints(std::vector<std::string> arguments, const std::string& name, int status = 0) const {
    INFO(name);
    arguments.insert(arguments.end(), {"--format", "json"});
    Outcome outcome = arena(arguments);
    CHECK_MESSAGE(outcome.status == status, outcome.err);
    check_holds_all_of(outcome.json(), expected(name));
    return outcome;
  }

  // The steps run twice: while the arena could write to these folders, and while it cannot, even as root.
  template <class Steps>
  void check_only_reads(const std::string& folders, Steps steps) {
    const std::string listing = "find " + folders + " -type f -exec sha256sum {} + | sort";
    const std::string before = shell(listing).out;
    steps("writable");
    CHECK(shell(listing).out == before);
    shell("chmod -R a-w " + folders);
    if (geteuid() == 0)
      program = {"/usr/bin/setpriv", "--bounding-set=-dac_override,-fowner", "--inh-caps=-all", program[0]};
    steps("read-only");
    CHECK(arena({"report", folders.substr(0, folders.find(' '))}).err ==
          Has{"report.html: cannot be written"});
    shell("chmod -R u+w " + folders);
  }

  void check_reports(const std::string& folder, const std::string& part) const {
    REQUIRE(arena({"report", folder}).status == 0);
    CHECK(read(folder + "/report.html").find(part) != std::string::npos);
  }
};

}  // namespace arena::test

#include "support/golden.hpp"

#include <fmt/core.h>
#include <regex>

#include "base/text/words.hpp"
#include "players/sandbox/protections.hpp"

namespace arena::test {
namespace {

fs::path golden_file(const std::string& name) {
  const fs::path source = doctest::getContextOptions()->currentTest->m_file.c_str();
  return source.parent_path() / "golden" / text::replaced(source.filename().string(), "_test.cpp", "") /
         (name + ".txt");
}

std::string without_this_machine(std::string said) {
  for (const std::string& warning : detect_protections(true).warnings()) {
    for (const char* start : {"2> warning: ", "warning: "})
      said = text::replaced(said, fmt::format("{}{}\n", start, warning), "");
  }
  said = text::replaced(said, build_folder().string() + '/', "<build>/");
  said = text::replaced(said, source_folder().string() + '/', "<source>/");
  return text::replaced(said, (Scratch().path().parent_path() / "arena-").string(), "<scratch>");
}

}  // namespace

Golden::Golden(const std::string& name)
    : file_(golden_file(name)),
      masks_{{R"(<scratch>\w{6})", "<scratch>"},
             {R"(--case [\w-]{20,})", "--case <token>"},
             {R"(for_submission: "[\w-]+")", "for_submission: <hash>"},
             {R"( \[[\d.]+ m?s\]$)", ""}} {}

Golden::~Golden() {
  if (std::uncaught_exceptions() > 0) return;  // the test has failed, and its text is incomplete
  try {
    compare();
  } catch (const std::exception& error) {
    FAIL_CHECK(file_.string(), ": ", std::string(error.what()));
  }
}

void Golden::mask(std::string pattern, std::string replacement) {
  masks_.emplace_back(std::move(pattern), std::move(replacement));
}

std::string Golden::add(std::string_view heading, std::string text) {
  if (!text_.empty()) text_ += '\n';
  text_ += text::indented(heading, "### ") + text;
  if (!text_.ends_with('\n')) text_ += '\n';
  return text;
}

Outcome Golden::add(Outcome outcome) {
  const std::string status = outcome.status == 0 ? "" : "\nexit status " + std::to_string(outcome.status);
  add("$ " + outcome.command + status, text::indented(outcome.err, "2> ") + outcome.out);
  return outcome;
}

std::string Golden::masked() const {
  const std::string said = without_this_machine(text_);
  const std::vector<std::string_view> views = text::lines(said);
  std::vector<std::string> lines(views.begin(), views.end());
  // Some of these lines and times come only if a bot happens to be slow.
  std::erase_if(lines, [](const std::string& line) {
    return line.starts_with("Time used by ") || line.starts_with("2> Time used by ");
  });
  for (const auto& [pattern, replacement] : masks_) {
    const std::regex varying(pattern);
    if (replacement.empty()) {
      std::erase_if(
          lines, [&](const std::string& line) { return !line.empty() && std::regex_match(line, varying); });
    }
    for (std::string& line : lines) line = std::regex_replace(line, varying, replacement);
  }
  return text::joined(lines, "\n") + '\n';
}

void Golden::compare() const {
  const std::string seen = masked();
  if (environment_variable("ARENA_WRITE_GOLDEN") == "1") {
    make_folders(file_.parent_path());
    write_file(file_, seen);
  }
  const Desk desk;
  const Outcome compared =
      Running({"/usr/bin/diff", {"-au", file_.string(), "-"}, desk.environment, desk.path()}, seen).finish();
  CHECK_MESSAGE(compared.status == 0, compared.err, compared.out,
                "If the new text is right, run ./dev golden");
}

}  // namespace arena::test

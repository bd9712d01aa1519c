#include "cli/console.hpp"

#include <sys/ioctl.h>

#include <algorithm>
#include <mutex>
#include <utility>

#include "base/system/child.hpp"
#include "base/system/descriptor.hpp"
#include "base/system/errors.hpp"
#include "base/text/escape.hpp"
#include "base/text/unicode.hpp"

namespace arena::console {
namespace {

std::mutex error_stream_mutex;
std::size_t status_width = 0;

bool is_terminal(int stream) { return isatty(stream) == 1 && environment_variable("TERM") != "dumb"; }

void write_over_status(const std::string& text, std::size_t width_left) {
  const std::lock_guard lock(error_stream_mutex);
  const std::size_t width = std::exchange(status_width, width_left);
  write_all(STDERR_FILENO, (width == 0 ? "" : '\r' + std::string(width, ' ') + '\r') + text);
}

class Terminal final : public Reporter {
 public:
  void note(std::string_view message) override { console::note(message); }
  void warn(std::string_view message) override { console::warn(message); }
  void show_status(std::string_view line) override {
    if (!is_terminal(STDERR_FILENO)) return;
    winsize size{};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    const std::string fitted = text::shortened(line, size.ws_col > 1 ? size.ws_col - 1U : 79U);
    write_over_status(fitted, text::display_width(fitted));
  }
};

}  // namespace

void print(std::string_view results) {
  // A reader that has seen enough, as `head` does, is no failure.
  if (!write_all(STDOUT_FILENO, results) && errno != EPIPE) fail_machine("cannot write the results");
}

void note(std::string_view message) { write_over_status(text::printable_lines(message) + '\n', 0); }

void warn(std::string_view message) { note("warning: " + text::printable(message)); }

bool has_colour() { return is_terminal(STDOUT_FILENO) && environment_variable("NO_COLOR").empty(); }

std::size_t width() {
  winsize size{};
  ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
  return size.ws_col == 0 ? 80 : std::clamp<std::size_t>(size.ws_col, 40, 100);
}

Output output(Format format) { return {format, has_colour(), print}; }

Reporter& reporter() {
  static Terminal terminal;
  return terminal;
}

}  // namespace arena::console

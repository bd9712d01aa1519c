#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/system/errors.hpp"
#include "base/system/interrupt.hpp"
#include "base/text/progress.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"

namespace arena::cli {
namespace {

void prepare_process() {
  // With a standard stream closed, the next file opened would take its number, and get its text.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR);
  }
  // Each worker holds a dozen descriptors, which on a large machine is past the usual soft limit.
  if (rlimit limit{}; getrlimit(RLIMIT_NOFILE, &limit) == 0) {
    limit.rlim_cur = std::max(limit.rlim_cur, std::min<rlim_t>(limit.rlim_max, 16384));
    setrlimit(RLIMIT_NOFILE, &limit);
  }
  catch_interrupts();
  QuietProgress::reporter = &console::reporter();
}

int report_failure(const std::string& message, int status) {
  console::note(message);
  return status;
}

}  // namespace

int main(int argc, char** argv) {
  prepare_process();
  try {
    const std::vector<std::string> words(argv + 1, argv + argc);
    return dispatch({new_command(),         check_command(),      match_command(),      play_command(),
                     replay_game_command(), build_command(),      solve_command(words), run_command(),
                     league_command(),      games_command(),      report_command(),     merge_command(),
                     test_rubric_command(), handout_command(),    grade_command(),      serve_command(),
                     backup_command(),      gradescope_command(), autograde_command(),  test_game_command(),
                     doctor_command(),      cache_command(),      referee_command(),    site_job_command()},
                    words);
  } catch (const InputError& error) {
    return report_failure(error.what(), 2);
  } catch (const GameError& error) {
    return report_failure(error.what(), 2);
  } catch (const Interrupted& interruption) {
    return report_failure(std::string("Interrupted. ") + interruption.what(), 130);
  } catch (const std::bad_alloc&) {
    return report_failure("The arena itself failed: it ran out of memory.", 3);
  } catch (const std::exception& error) {
    return report_failure(std::string("The arena itself failed, and no bot is to blame: ") + error.what(), 3);
  }
}

}  // namespace arena::cli

#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/stat.h>

#include <csignal>

#include "base/system/errors.hpp"
#include "base/text/escape.hpp"
#include "cli/common_options.hpp"
#include "cli/console.hpp"
#include "http/server.hpp"
#include "site/backup.hpp"
#include "site/routes.hpp"

namespace arena::cli {
namespace {

const std::vector<Option> site_options{
    {"RUBRIC", "", "The rubric's YAML file", Option::Need::required},
    {"--roster", "FILE", "A gradebook, or a CSV file with id, name, and perhaps email and group",
     Option::Need::required},
    {"--out", "DIR", "The site's folder, the same at every start", Option::Need::required},
    {"--ladder", "CONFIG", "A tournament, which the students' uploads join"},
    jobs_option};

// All that a site writes is private.
site::Options read_site_options(const Arguments& arguments) {
  umask(S_IRWXG | S_IRWXO);
  const auto ladder = arguments.value("--ladder");
  return {arguments.text("RUBRIC"), arguments.value("--roster")->path(), arguments.value("--out")->path(),
          ladder ? std::optional(ladder->path()) : std::nullopt, read_jobs(arguments)};
}

int serve(const Arguments& arguments) {
  const site::Options options = read_site_options(arguments);
  if (const std::string cause = why_unprotected(detect_protections(true)); !cause.empty())
    throw InputError("A site cannot run here: " + cause + "\n`arena doctor` tells more.");
  http::Port port(arguments.has("--listen") ? arguments.text("--listen") : "127.0.0.1:8080");
  const site::Address address(arguments.has("--url") ? arguments.text("--url") : "http://" + port.address);
  if (!port.is_loopback)
    console::warn(
        "others can reach this port without TLS, and so read the keys; listen on loopback, behind a proxy");

  site::Site site(options, address, console::reporter());
  std::int64_t students = 0;
  for (const auto& [team, members] : site.folder.teams()) students += std::ssize(members);
  const http::Server server(std::move(port),
                            [&](http::Exchange& exchange) { return site::respond(site, exchange); });
  console::note(fmt::format("The site is at {}, for {}. Everyone's link is in {}.", address.url,
                            text::counted(students, "student"), links_file(options.out).string()));
  try {
    site.work();
  } catch (const Interrupted&) {
    throw Interrupted("Nothing is lost. The same command goes on.");
  }
}

int do_job(const Arguments& arguments) {
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  if (arguments.text("--server") != std::to_string(getppid())) throw Interrupted();
  const site::Options options = read_site_options(arguments);
  const auto number = [&] { return arguments.value("--subject")->small_integer(1, INT32_MAX); };
  Reporter& reporter = console::reporter();
  switch (static_cast<site::JobKind>(arguments.value("KIND")->choice(site::job_names))) {
    case site::JobKind::describe: site::describe(options, reporter); break;
    case site::JobKind::check: site::check_upload(options, number(), reporter); break;
    case site::JobKind::challenge: site::play_challenge(options, number(), reporter); break;
    case site::JobKind::ladder: site::play_ladder(options, reporter); break;
    case site::JobKind::games: site::write_games_page(options, arguments.text("--subject")); break;
    case site::JobKind::desk: site::write_desk(options, reporter); break;
  }
  return 0;
}

int back_up(const Arguments& arguments) {
  umask(S_IRWXG | S_IRWXO);
  const fs::path copy = arguments.value("COPY")->path();
  const std::size_t uploads = site::back_up(arguments.value("DIR")->path(), copy);
  console::note(fmt::format("{} has the site, with {}.", copy.string(),
                            text::counted(static_cast<std::int64_t>(uploads), "upload")));
  return 0;
}

}  // namespace

Command serve_command() {
  std::vector<Option> options = site_options;
  options.insert(options.end() - 1,
                 {{"--listen", "HOST:PORT", "Where to listen (default: 127.0.0.1:8080)"},
                  {"--url", "URL", "Where students find the site, if it is behind a proxy"}});
  return {"serve",
          "Run a site on which a class hands in, practises and climbs a ladder",
          {"arena serve rubric.yaml --roster roster.csv --out site --ladder ladder.yaml"},
          options,
          serve};
}

Command site_job_command() {
  std::vector<Option> options{{"KIND", "", "", Option::Need::required},
                              {"--subject", "TEXT", "", Option::Need::required},
                              {"--server", "PID", "", Option::Need::required}};
  options.insert(options.end(), site_options.begin(), site_options.end());
  return {"site-job", "", {}, options, do_job};
}

Command backup_command() {
  return {"backup",
          "Copy a site, even while it runs",
          {"arena backup site /backups/site"},
          {{"DIR", "", "The site's folder", Option::Need::required},
           {"COPY", "", "A new folder, or an earlier copy to bring up to date", Option::Need::required}},
          back_up};
}

}  // namespace arena::cli

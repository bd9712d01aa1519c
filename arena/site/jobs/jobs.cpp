#include "site/jobs/jobs.hpp"

#include <unistd.h>

#include <nlohmann/json.hpp>

#include "base/system/errors.hpp"
#include "base/system/installation.hpp"
#include "grading/class_job.hpp"
#include "output/report/page.hpp"
#include "tournament/store/run_file.hpp"

namespace arena::site {

Invocation job_command(const Options& options, JobKind kind, const std::string& subject) {
  Invocation command{installation::root() / "bin/arena",
                     {"site-job", name_of(kind), "--subject=" + subject,
                      "--server=" + std::to_string(getpid()), "--jobs=" + std::to_string(options.jobs),
                      "--roster=" + options.roster.string(), "--out=" + options.out.string()}};
  if (options.ladder) command.arguments.push_back("--ladder=" + options.ladder->string());
  command.arguments.insert(command.arguments.end(), {"--", options.rubric.string()});
  for (char* const* variable = environ; *variable != nullptr; ++variable)
    command.environment.emplace_back(*variable);
  return command;
}

Json read_json(const fs::path& file) {
  Json json = Json::parse(read_file(file, 256 * mebibyte), nullptr, false);
  if (json.is_discarded())
    throw InputError(file.string() + ": this file is damaged; restore it from a backup");
  return json;
}

void write_json(const fs::path& file, const Json& json) { write_file(file, text::json_line(json) + '\n'); }

std::vector<fs::path> secrets_in(const Json& facts) {
  const std::vector<std::string> paths = facts.at("secrets");
  return {paths.begin(), paths.end()};
}

void write_desk(const Options& options, Reporter& reporter) {
  GradingRequest request{.rubric = options.rubric,
                         .submissions = options.out,
                         .out = options.desk_folder(),
                         .protections = detect_protections(true),
                         .jobs = options.jobs};
  // `arena grade` may have used this folder too. Where two files compete, the grading says so.
  std::error_code unreadable;
  if (const fs::path named = GradingRecord(options.desk_folder()).last.adjustments_file;
      fs::exists(named, unreadable) && !is_there(options.desks_adjustments()))
    request.adjustments = named;
  ClassJob job(std::move(request), reporter);
  job.grade();
  job.publish();
  write_file(report_file(options.desk_folder()),
             page::report_html(options.desk_folder(), {}, false, options.jobs));
}

}  // namespace arena::site

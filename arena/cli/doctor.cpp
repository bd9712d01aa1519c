#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/system/installation.hpp"
#include "base/text/aligned_table.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "cli/common_options.hpp"
#include "cli/console.hpp"
#include "players/doctor/checkup.hpp"

namespace arena::cli {
namespace {

const char* verdict_word(const ProbeResult& finding, const char* yes, const char* no, const char* untried) {
  if (!finding.holds) return untried;
  return *finding.holds ? yes : no;
}

std::string checkup_table(const Checkup& found) {
  const Protections& protections = found.protections;
  std::vector<std::string> means;
  if (protections.seccomp) means.emplace_back("seccomp");
  if (protections.landlock) means.emplace_back("Landlock");
  if (protections.separate_user) means.emplace_back("a separate user");
  if (protections.wanted) means.emplace_back("resource limits");
  std::vector<std::vector<std::string>> rows;
  rows.reserve(found.findings.size());
  for (const ProbeResult& finding : found.findings)
    rows.push_back({verdict_word(finding, "yes", "NO", "not tried"), finding.promise});
  const std::string compiler = found.compiler.string() + ", " + found.compiler_version;
  std::string languages;
  for (const auto& [runtime, version] : found.languages)
    languages +=
        fmt::format("{:9} {}\n", std::string(runtime->name) + ':',
                    version.empty() ? "not usable, so bots in it cannot play" : text::printable(version));
  languages += "Packages: " + (found.packages.empty() ? "none" : text::joined(found.packages)) + '\n';
  return fmt::format("Arena:    {}\nCompiler: {}\n{}SDK:      {}\nSandbox:  {}\n\n", installation::version(),
                     found.compiler.empty() ? "not found" : text::printable(compiler), languages,
                     found.sdk.empty() ? "not found" : text::printable(found.sdk.string()),
                     means.empty() ? "off" : text::joined(means)) +
         text::format_table({{"Holds"}, {"Probe"}}, rows, console::has_colour());
}

Json checkup_json(const Checkup& found) {
  const auto or_null = [](const std::string& value) { return value.empty() ? Json() : Json(value); };
  Json probes = Json::array();
  for (const ProbeResult& finding : found.findings) {
    const Json holds = finding.holds ? Json(*finding.holds) : Json();
    probes.push_back({{"name", finding.name}, {"holds", holds}, {"description", finding.promise}});
  }
  Json json{{"schema", 1},
            {"version", installation::version()},
            {"compiler", or_null(found.compiler)},
            {"compiler_version", or_null(found.compiler_version)}};
  for (const auto& [runtime, version] : found.languages) json[runtime->key] = or_null(version);
  json.update({{"packages", found.packages},
               {"sdk", or_null(found.sdk)},
               {"protections", found.protections.as_json()},
               {"probes", probes}});
  return json;
}

std::string checkup_csv(const Checkup& found) {
  std::string csv = "name,holds,description\n";
  for (const ProbeResult& finding : found.findings)
    csv += fmt::format("{},{},{}\n", finding.name, verdict_word(finding, "true", "false", ""),
                       text::csv_cell(finding.promise));
  return csv + fmt::format("compiler,{},{}\nsdk,{},{}\n", !found.compiler.empty(),
                           text::csv_cell(found.compiler.string()), !found.sdk.empty(),
                           text::csv_cell(found.sdk.string()));
}

int run_doctor(const Arguments& arguments) {
  const Format format = read_format(arguments);
  const Checkup found = check_machine(read_protections(arguments), read_packages_option(arguments));
  if (format == Format::table) console::print(checkup_table(found));
  if (format == Format::json) console::print(text::json_line(checkup_json(found)) + '\n');
  if (format == Format::csv) console::print(checkup_csv(found));
  console::reporter().warn_of_each(found.protections.warnings());
  console::reporter().warn_of_each(found.problems);
  return 0;
}

}  // namespace

Command doctor_command() {
  return {
      "doctor",
      "Try each protection, and report which hold on this machine",
      {"arena doctor"},
      {{"--packages", "NAMES", "The packages to try for Python bots (default: numpy,scipy,sklearn,torch)"},
       format_option,
       sandbox_option},
      run_doctor};
}

}  // namespace arena::cli

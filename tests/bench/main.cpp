#include <fmt/core.h>

#include <map>

#include "bench/benchmarks.hpp"

int main(int argc, char** argv) try {
  using namespace arena::bench;
  const std::map<std::string, void (*)()> parts{
      {"games", measure_games},       {"plugins", measure_plugins}, {"python", measure_python},
      {"war", measure_war},           {"latency", measure_latency}, {"scale", measure_scale},
      {"checks", measure_checks},     {"class", measure_class},     {"similarity", measure_similarity},
      {"league", measure_league},     {"report", measure_report},   {"builds", measure_builds},
      {"crowding", measure_crowding}, {"marks", measure_marks},     {"ladder", measure_ladder},
      {"site", measure_site}};
  std::vector<std::string> chosen(argv + 1, argv + argc);
  if (chosen.empty())
    chosen = {"games", "plugins", "python", "war", "latency", "builds", "similarity", "marks", "ladder"};
  if (!std::all_of(chosen.begin(), chosen.end(),
                   [&](const std::string& name) { return parts.contains(name); })) {
    std::string usage = "usage: ./dev bench";
    for (const auto& [name, measure] : parts) usage += " [" + name + ']';
    fmt::print(stderr, "{}\n", usage);
    return 2;
  }
  print_headings();
  for (const std::string& name : chosen) parts.at(name)();
  return misses() == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 3;
}

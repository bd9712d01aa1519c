#pragma once

#include <string>
#include <vector>

#include "base/config/yaml.hpp"
#include "base/text/csv.hpp"
#include "referee/game.hpp"
#include "support/folders.hpp"

namespace arena::test {

// The rows of a file of independently computed answers, without its header.
inline std::vector<std::vector<std::string>> answer_rows(const std::string& name) {
  std::vector<std::vector<std::string>> rows;
  const std::string content = read_file(shared_data() / "answers" / name, mebibyte);
  for (text::CsvReader row(content, ','); row.next();) {
    if (row.line() > 1) rows.push_back(row.cells());
  }
  return rows;
}

inline std::shared_ptr<const Rules> rules_from(const Game& game, const std::string& yaml,
                                               std::uint64_t seed = 1) {
  return game.read_rules(config::parse_yaml(yaml, {"rules.yaml", {}}), seed);
}

}  // namespace arena::test

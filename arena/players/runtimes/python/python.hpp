// A Python bot is compiled in its own confined process, each time it loads. Runtime says what each function
// is for.
#pragma once

#include "players/runtimes/runtime.hpp"

namespace arena::python {

const Runtime& runtime();

Sources gather(const std::vector<fs::path>& files);
void choose(Sources& sources, const std::vector<std::string>& names, const ReadFile& read);
void define(Sources& sources, const std::string& name, const std::string& value);
Sources with_games_rules(Sources sources, const Game& game);
std::unique_ptr<Builder> make_builder(const Sandbox& sandbox, const Cache& cache);

}  // namespace arena::python

// C++ bots are compiled into libraries, which arena-host loads. Runtime says what each function is for.
#pragma once

#include "players/runtimes/runtime.hpp"

namespace arena::cpp {

const Runtime& runtime();

Sources gather(const std::vector<fs::path>& files);
void choose(Sources& sources, const std::vector<std::string>& names, const ReadFile& read);
void define(Sources& sources, const std::string& name, const std::string& value);
std::unique_ptr<Builder> make_builder(const Sandbox& sandbox, const Cache& cache);

}  // namespace arena::cpp

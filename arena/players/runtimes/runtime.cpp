#include "players/runtimes/runtime.hpp"

#include <algorithm>

namespace arena {

const Runtime& runtime_of(const Sources& sources) {
  return **std::ranges::find_if(runtimes,
                                [&](const Runtime* runtime) { return runtime->owns(sources.units.at(0)); });
}

const Runtime& read_runtime(const config::Value& language) {
  std::vector<std::string> keys(runtimes.size());
  std::ranges::transform(runtimes, keys.begin(), &Runtime::key);
  return *runtimes.at(language.choice(keys));
}

}  // namespace arena

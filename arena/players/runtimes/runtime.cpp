#include "players/runtimes/runtime.hpp"

#include <algorithm>

#include "base/text/words.hpp"
#include "players/runtimes/cpp/cpp.hpp"
#include "players/runtimes/python/python.hpp"

namespace arena {

const std::vector<const Runtime*>& runtimes() {
  static const std::vector<const Runtime*> all{&cpp::runtime(), &python::runtime()};
  return all;
}

const Runtime& runtime_of(const fs::path& file) {
  const auto owner =
      std::ranges::find_if(runtimes(), [&](const Runtime* runtime) { return runtime->has_file(file); });
  return owner == runtimes().end() ? default_runtime() : **owner;
}

const Runtime& read_runtime(const config::Value& language) {
  return *runtimes().at(language.choice(of_each_runtime(&Runtime::key)));
}

Outline outline_of(const SourceFile& file) {
  return is_code_name(file.name) ? runtime_of(file.name).outline(file.bytes) : Outline{};
}

NoSource::NoSource(const std::string& hint)
    : UnusableSources("there is no " + text::joined(of_each_runtime(&Runtime::source_words), " or ") + hint) {
}

}  // namespace arena

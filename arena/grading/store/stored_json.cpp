#include "grading/store/stored_json.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/system/errors.hpp"
#include "base/text/escape.hpp"

namespace arena {

Json stored_json(const fs::path& file) {
  constexpr int known_schema = 1;
  Json json;
  try {
    json = Json::parse(read_file(file, stored_size_limit));
  } catch (const InputError&) {
    return {};
  } catch (const Json::exception&) {
    return {};
  }
  if (json.contains("schema") && json["schema"] > known_schema) {
    throw InputError(fmt::format(
        "{}: has schema {}, but this arena knows only {}. Nothing was changed; use the arena that wrote it.",
        file.string(), text::printable(json["schema"].dump()), known_schema));
  }
  return json;
}

}  // namespace arena

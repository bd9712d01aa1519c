#include "grading/store/shards.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/system/errors.hpp"
#include "grading/store/stored_json.hpp"
#include "record/record.hpp"
#include "tournament/store/run_file.hpp"

namespace arena {
namespace {

// The same files may lie elsewhere on another machine.
std::vector<fs::path> names_in(const ShardOptions& options, const std::string& key) {
  std::vector<fs::path> names;
  if (!options.contains(key)) return names;
  names.emplace_back(key);
  for (const std::string& value : options.at(key)) names.push_back(fs::path(value).filename());
  return names;
}

std::string difference_between(const GradingShard& shard, const GradingShard& first) {
  if (shard.part.count != first.part.count)
    return fmt::format("it is one of {} shards, not of {}", shard.part.count, first.part.count);
  for (const GradingShard* either : {&shard, &first}) {
    for (const auto& [key, values] : either->options) {
      if (key.starts_with('-') && names_in(shard.options, key) != names_in(first.options, key))
        return "they differ in " + key;
    }
  }
  const std::string fact = fact_that_differs(shard, first.facts);
  return fact.empty() ? "" : "it has another " + fact;
}

// Damage that is found only in the merge would be taken for that of the merged folder.
void require_sound(const fs::path& folder) {
  if (!holds_record(folder))
    throw InputError(fmt::format("cannot merge: {} has lost its {}", folder.string(), record_name));
  open_record(folder, true);
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    const std::string name = entry.path().lexically_relative(folder).string();
    if (name.find("damaged-") == std::string::npos && entry.is_directory() && holds_run(entry))
      open_run(entry, true);
  }
}

}  // namespace

bool holds_grading_shard(const fs::path& folder) {
  std::error_code absent;
  return fs::exists(folder / shard_file_name, absent);
}

GradingShard read_grading_shard(const fs::path& folder) {
  const fs::path file = folder / shard_file_name;
  try {
    const Json json = stored_json(file);
    GradingShard shard{folder,
                       {json.at("shard"), json.at("shards")},
                       json.at("options"),
                       json.at("facts"),
                       json.at("finished")};
    const auto has = [&](const char* key) { return !shard.options[key].empty(); };
    if (has("RUBRIC") && has("SUBMISSIONS") && shard.part.index >= 1 && shard.part.index <= shard.part.count)
      return shard;
  } catch (const Json::exception&) {
    // It is told below.
  }
  throw InputError(file.string() +
                   ": this file is damaged or cannot be read; grade that shard again, into a new folder");
}

void write_grading_shard(const GradingShard& shard) {
  const Json json{{"schema", 1},
                  {"shard", shard.part.index},
                  {"shards", shard.part.count},
                  {"finished", shard.is_finished},
                  {"options", shard.options},
                  {"facts", shard.facts}};
  write_file(shard.folder / shard_file_name, json.dump(1, ' ', true, Json::error_handler_t::replace) + '\n',
             for_owner_only);
}

std::vector<GradingShard> read_all_shards(const std::vector<fs::path>& folders) {
  std::vector<GradingShard> shards;
  ShardRoll roll;
  for (const fs::path& folder : folders) {
    if (!holds_grading_shard(folder)) {
      throw InputError(fmt::format("cannot merge: {} is not a shard of a grading: it has no {}",
                                   folder.string(), shard_file_name));
    }
    const GradingShard& shard = shards.emplace_back(read_grading_shard(folder));
    if (const std::string difference = difference_between(shard, shards[0]); !difference.empty()) {
      throw InputError(fmt::format("cannot merge: {} is from another grading than {}: {}", folder.string(),
                                   folders[0].string(), difference));
    }
    roll.add(shard.part, folder);
    if (!shard.is_finished) {
      throw InputError(
          fmt::format("cannot merge: {} (shard {}/{}) is unfinished; run its `arena grade` again",
                      folder.string(), shard.part.index, shard.part.count));
    }
  }
  roll.require_all(shards[0].part.count);
  std::ranges::for_each(folders, require_sound);
  return shards;
}

std::string fact_that_differs(const GradingShard& shard, const ShardFacts& facts) {
  for (const auto& fact : facts) {
    if (std::ranges::count(shard.facts, fact) == 0) return fact.first;
  }
  return {};
}

}  // namespace arena

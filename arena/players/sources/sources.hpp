#pragma once

#include <functional>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "players/sources/data_file.hpp"

namespace arena {

// What one bot may consist of. Only sources, headers and the files that they include count.
constexpr std::size_t source_size_limit = 16 * mebibyte;
constexpr std::size_t source_count_limit = 500;
constexpr std::size_t include_count_limit = 10'000;
// What one bot's folder or archive may hold, whatever the files are.
constexpr std::size_t entry_count_limit = 10'000;
constexpr std::size_t folder_depth_limit = 16;

struct SourceFile {
  std::string name;  // relative, '/'-separated, never escaping
  std::string bytes;
  std::shared_ptr<const DataFile> data{};  // in place of the bytes, for a file that is no part of the code

  std::string contents() const { return data ? data->read() : bytes; }
};

using ReadFile = std::function<std::string(const std::string& name)>;

struct Sources {
  std::vector<SourceFile> files;   // sorted by name; all that the compiler may see, and the data
  std::vector<std::string> units;  // the names to compile, or the one file to run
  std::vector<std::string> notes;  // what was left out or repaired; printable
  fs::path folder;                 // where the files lie on disk, for debuggers; empty if from an archive
  std::map<std::string, std::string> predefined{};  // macros or global variables, with their code

  std::size_t data_size() const;
  bool has_data() const;
  std::string hash() const;  // of the files, the units and what is predefined
};

// No source, two candidate bots, or more than a limit allows. The message names files, but not their folder.
class UnusableSources : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Each throws UnusableSources, naming the limit that is passed.
void check_source_limits(std::size_t count, std::size_t size);
void check_entry_limits(std::size_t count, std::string_view name);

// Adds the note, made printable, unless it is there already or there are too many to read.
void add_note(std::vector<std::string>& notes, std::string_view note);

}  // namespace arena

#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "players/runtimes/cpp/scan.hpp"
#include "players/sources/sources.hpp"

namespace arena::cpp {

struct CodeFile {
  std::string bytes;
  Scan outline;
  std::set<std::string> included;  // the bot's own files that it includes directly
};

using CodeFiles = std::map<std::string, CodeFile>;

// Where a bot's files come from.
struct FileSupply {
  // The name of the file that an #include in `from` means, or "" if it is none of the bot's.
  std::function<std::string(const std::string& from, const Include&)> find;
  ReadFile read;
};

// Reads the named files and all that they include, within the limits. UTF-16 becomes UTF-8, and an #include
// that the compiler would not find as it is spelled is respelled, with a note.
CodeFiles read_code(std::vector<std::string> names, const FileSupply& supply,
                    std::vector<std::string>& notes);

// The file and all that it includes, at any remove.
std::set<std::string> reach_of(const std::string& name, const CodeFiles& files);

// Finds includes among a list of files as a student's own system or project settings may have: in any letter
// case, with backslashes, or in another folder. It gives no answer where there are two.
class IncludeFinder {
 public:
  explicit IncludeFinder(const std::vector<std::string>& names);
  std::string operator()(const std::string& from, const Include& include) const;

 private:
  struct Name {
    std::string exact, folded;  // the folded one begins with '/'
    bool is_code;
  };

  std::multimap<std::string, Name> by_base_name_;  // folded
};

// Whether the #include means a header of the SDK or the system, whatever files the bot has.
bool is_library_include(const Include& include);

// The innermost folder that holds all the files.
fs::path common_folder(const std::vector<fs::path>& absolute_files);

// Supplies the named files, and the headers at or beneath their folders. Those folders may hold other
// people's work, so nothing is searched for: a header is taken only from where the #include points.
FileSupply supply_beside(const fs::path& root, const std::vector<std::string>& named,
                         std::vector<std::string>& notes);

// The files to compile, sorted. The build tells which of them the bot needs. Throws UnusableSources.
std::vector<std::string> choose_units(const CodeFiles& files, std::vector<std::string>& notes);

}  // namespace arena::cpp

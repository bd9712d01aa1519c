#pragma once

#include <functional>
#include <set>

#include "players/sources/sources.hpp"

namespace arena {

// Exports that are written beside their places first, so that a full disk leaves all the earlier ones as they
// were. Names are relative to the folder, whose lock the caller holds. What would not change is left alone.
class Staging {
 public:
  explicit Staging(fs::path folder) : folder_(std::move(folder)) {}
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;
  ~Staging();

  void add(const fs::path& name, std::string_view bytes);
  void add_folder(const fs::path& name, const std::vector<SourceFile>& files);  // in the place of all it had
  void move(const fs::path& from, const fs::path& to);
  void remove(const fs::path& name);  // a folder only if it is empty by then

  // Gives why any could not be.
  std::vector<std::string> put_in_place();

 private:
  struct Step {
    fs::path from;  // empty for a removal
    fs::path to;
    bool clears_the_way = false;
  };
  void clear_old_drafts(const fs::path& folder);
  void draft(const fs::path& target, bool is_folder, const std::function<void(const fs::path&)>& write);

  fs::path folder_;
  std::set<fs::path> folders_with_drafts_;
  std::vector<Step> steps_;
  std::vector<std::string> failures_;
};

}  // namespace arena

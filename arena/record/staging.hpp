#pragma once

#include "players/sources/sources.hpp"

namespace arena {

// Exports that are written aside first, so that a full disk leaves all the earlier ones as they were. Names
// are relative to the folder, whose lock the caller holds. What would not change is left alone.
class Staging {
 public:
  explicit Staging(fs::path folder);
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;
  ~Staging();

  void add(const fs::path& name, std::string_view bytes);
  void add_folder(const fs::path& name, const std::vector<SourceFile>& files);
  void remove(const fs::path& name);

  // Gives why any could not be.
  std::vector<std::string> put_in_place() const;

 private:
  struct Step {
    fs::path target;
    fs::path draft;  // empty for a removal
  };
  fs::path next_draft(const fs::path& name);

  fs::path folder_, drafts_;
  std::vector<Step> steps_;
};

}  // namespace arena

// A bot reads its files from a copy, in a folder whose name no other bot can guess or list.
#pragma once

#include <memory>

#include "players/sources/sources.hpp"

namespace arena {

// Holds all the copies of one command. It clears away those of commands that were killed.
class BotFolders {
 public:
  explicit BotFolders(const fs::path& parent);

  const fs::path& path() const { return folder_.path(); }

 private:
  TemporaryFolder folder_;
  Descriptor lock_;
};

class BotFolder {
 public:
  BotFolder(std::shared_ptr<const BotFolders> all, const std::vector<SourceFile>& files,
            const std::string& main);
  BotFolder(const BotFolder&) = delete;
  BotFolder& operator=(const BotFolder&) = delete;
  ~BotFolder();

  const fs::path& top() const { return top_; }
  const fs::path& start() const { return start_; }  // that of the main file, where the bot begins
  int depth() const { return depth_; }              // of that, beneath the top

 private:
  std::shared_ptr<const BotFolders> all_;
  fs::path top_, start_;
  int depth_;
};

}  // namespace arena

#pragma once

#include <map>
#include <mutex>

#include "players/building/builder.hpp"

namespace arena {

// Leads from a compiled bot back to its sources. Many threads may share one.
class SourceMap {
 public:
  // `sources` are the bot's own, without what its game adds.
  SourceMap(const Sandbox& sandbox, const Cache& cache, fs::path library, Sources sources)
      : sandbox_(sandbox), cache_(cache), library_(std::move(library)), sources_(std::move(sources)) {}

  const Sources& sources() const { return sources_; }

  // The bot's own lines at these offsets into its library, which may be anything. The library is read by
  // addr2line, confined as the compiler is. Without that program there are no lines.
  std::vector<SourceLine> lines_at(const std::vector<int>& offsets);

  // The first few of the compiler's warnings about the bot's own lines, or about one place such as
  // bot.cpp:12.
  std::string own_warnings(const std::string& messages, const std::string& place = "") const;

 private:
  std::string look_up(const std::vector<int>& offsets);
  std::optional<SourceLine> own_line(std::string_view place) const;

  const Sandbox& sandbox_;
  const Cache& cache_;
  fs::path library_;
  Sources sources_;
  std::mutex mutex_;
  std::map<std::vector<int>, std::vector<SourceLine>> known_;
  int lookups_left_ = 40;  // their time is charged to nobody
};

}  // namespace arena

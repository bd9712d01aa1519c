#include "players/building/cache.hpp"

#include <fmt/core.h>

#include "base/text/escape.hpp"
#include "base/text/quantities.hpp"
#include "base/text/words.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"

namespace arena::cli {
namespace {

int show_cache(const Arguments& arguments) {
  const Cache cache;
  if (arguments.has("--clear")) cache.clear();
  const Cache::Usage usage = cache.usage();
  console::print(fmt::format("Folder: {}\nBuilds: {}, in {:.1f} MiB\nLimit:  {}\nGames:  {}\n",
                             text::printable(cache.folder().string()), text::grouped(usage.entries),
                             static_cast<double>(usage.bytes) / mebibyte, text::format_size(cache.limit()),
                             text::grouped(usage.games)));
  if (arguments.has("--clear") && usage.entries + usage.games > 0)
    console::note("What is left may be in use by a running arena.");
  return 0;
}

}  // namespace

Command cache_command() {
  return {"cache",
          "Show or clear the cache of builds",
          {"arena cache", "arena cache --clear"},
          {{"--clear", "", "Remove all that no running arena is using"}},
          show_cache};
}

}  // namespace arena::cli

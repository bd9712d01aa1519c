#include "tournament/entrant_list.hpp"

#include <fmt/core.h>
#include <glob.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <set>
#include <span>

#include "base/config/yaml.hpp"
#include "base/system/errors.hpp"
#include "base/system/interrupt.hpp"
#include "base/text/unicode.hpp"
#include "base/text/words.hpp"
#include "players/runtimes/runtime.hpp"
#include "players/sources/names.hpp"
#include "tournament/uploads.hpp"
#include "tournament/variants.hpp"

namespace arena {
namespace {

constexpr std::size_t name_limit = 1000;

bool is_pattern(const config::Value& bot) {
  std::error_code ignored;
  return bot.text().find_first_of("*?[") != std::string::npos && !fs::exists(bot.path(), ignored);
}

std::vector<fs::path> matches_of(const config::Value& pattern) {
  // Only what the user wrote is a pattern; the config's own folder may have brackets in its name.
  const std::string whole = pattern.path().string();
  const std::size_t folder_size = whole.ends_with(pattern.text()) ? whole.size() - pattern.text().size() : 0;
  std::string escaped;
  for (const char letter : whole.substr(0, folder_size))
    escaped += letter == '/' ? std::string("/") : std::string{'\\', letter};
  glob_t found{};
  glob((escaped + whole.substr(folder_size)).c_str(), GLOB_NOSORT, nullptr, &found);
  std::vector<fs::path> paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  globfree(&found);
  std::sort(paths.begin(), paths.end());
  return paths;
}

std::size_t wild_folders(std::string_view pattern) {
  pattern = pattern.substr(0, pattern.find_last_not_of('/') + 1);
  return static_cast<std::size_t>(std::ranges::count(pattern.substr(pattern.find_first_of("*?[")), '/'));
}

std::string identity_of(const fs::path& path) {
  return (fs::absolute(path) / "").lexically_normal().string();
}

// By its name, however damaged it is, or else by its first bytes.
bool may_be_library(const fs::path& file) {
  if (has_extension(file, {".so", ".dll", ".dylib"})) return true;
  std::string start(4, '\0');
  if (fs::is_regular_file(file)) std::ifstream(file).read(start.data(), std::ssize(start));
  return start == "\177ELF";
}

class EntrantReader {
 public:
  EntrantReader(Tournament& tournament, Naming naming, bool needs_checked_uploads)
      : tournament_(tournament),
        entrants_(tournament.entrants),
        naming_(naming),
        needs_checked_uploads_(needs_checked_uploads) {}

  void add(const config::Value& item) {
    if (!item.is_map()) return add_bots(item);
    const std::size_t first = entrants_.size();
    add_by_keys(item);
    if (const auto benchmark = item.find("benchmark")) {
      for (Entrant& entrant : std::span(entrants_).subspan(first))
        entrant.is_benchmark = benchmark->choice({"false", "true"}) == 1;
    }
    if (!item.find("limits")) return;
    const auto limits =
        std::make_shared<const Limits>(read_limits(item.section("limits"), tournament_.limits));
    for (Entrant& entrant : std::span(entrants_).subspan(first)) {
      if (entrant.is_plan()) item.at("limits").fail(R"("limits" is for bots, not for fixed plans)");
      entrant.limits = limits;
      entrant.entry->widest.widen_for_loading(*limits);
    }
  }

  std::vector<std::string> finish() {
    // A file that is listed by itself does not enter again through a pattern.
    std::vector<Entrant*> unnamed_bots;
    for (const std::size_t id : matched_) entrants_[id].withdrawn = !entrants_[id].entry->named_at.empty();
    for (Entrant& entrant : entrants_) {
      if (entrant.name.empty() && !entrant.is_plan() && !entrant.withdrawn) unnamed_bots.push_back(&entrant);
    }
    name_after_files(unnamed_bots, taken_);
    name_plans();
    std::erase_if(entrants_, [](const Entrant& entrant) { return entrant.withdrawn; });
    const std::vector<std::string> rows = rejection_warnings(tournament_.rejected);
    warnings_.insert(warnings_.end(), rows.begin(), rows.end());
    return warnings_;
  }

 private:
  struct PlanName {
    std::size_t id;
    std::size_t file;   // in file_names_
    std::int64_t line;  // 0 for a plan in the config itself
  };

  void add_by_keys(const config::Value& item) {
    const bool has_plans = tournament_.rules->plan_rules() != nullptr;
    if (!has_plans && (item.find("plans") || item.find("allocations"))) {
      item.fail(fmt::format("{} has no fixed plans; an entrant is a bot", tournament_.game->name()));
    }
    if (item.find("submissions")) return add_uploads(item);
    item.allow_keys({"name", "author", "path", "defines", "submissions", "allocations", "plans", "columns",
                     "limits", "benchmark"});
    const std::array kinds{item.find("path"), item.find("allocations"), item.find("plans")};
    if (std::count_if(kinds.begin(), kinds.end(), [](auto& kind) { return kind.has_value(); }) != 1) {
      item.fail(has_plans ? R"(an entrant needs exactly one of "path", "allocations" and "plans")"
                          : R"(the key "path" is missing)");
    }
    const auto columns = item.find("columns");
    if (columns && !kinds[2]) columns->fail(R"("columns" belongs with "plans")");
    const std::size_t first = entrants_.size();
    const auto name = item.find("name");
    if (name && (kinds[2] || (kinds[0] && is_pattern(*kinds[0]))))
      name->fail("one name cannot serve all the entrants of a pattern or a file");
    if (item.find("defines") && !kinds[0]) item.at("defines").fail(R"("defines" belongs with "path")");
    if (kinds[0] && item.find("defines")) {
      add_variants(item);
    } else if (kinds[0]) {
      add_bots(*kinds[0], name.has_value());
    }
    if (kinds[1]) add_plan(*kinds[1], name.has_value());
    if (kinds[2]) add_plan_file(*kinds[2], columns);
    label(std::span(entrants_).subspan(first), name, item.find("author"));
  }

  // A plan's name is so far what it wishes to be called, if anything. Those without one are named by their
  // place, which no other has unless a file's name is repeated; that spares a million set insertions.
  void name_plans() {
    const auto place = [&](const PlanName& plan) {
      return file_names_[plan.file] + std::to_string(plan.line);
    };
    for (const PlanName& plan : plan_names_) {
      std::string& name = entrants_[plan.id].name;
      if (!name.empty())
        name = claim_name(
            plan.line > 0 && taken_.contains(name) ? fmt::format("{} ({})", name, place(plan)) : name,
            taken_);
    }
    const bool places_differ = std::set(file_names_.begin(), file_names_.end()).size() == file_names_.size();
    for (const PlanName& plan : plan_names_) {
      std::string& name = entrants_[plan.id].name;
      if (!name.empty()) continue;
      name = place(plan);
      if (!places_differ || taken_.contains(name)) name = claim_name(name, taken_);
    }
  }

  void append(const config::Value& place, Entrant entrant) {
    if (entrants_.size() == entrant_limit)
      place.fail("there are more entrants than the limit of " + text::grouped(entrant_limit));
    if (!entrant.is_plan() && ++bots_ > bot_limit)
      place.fail("there are more bots than the limit of " + text::grouped(bot_limit));
    entrants_.push_back(std::move(entrant));
  }

  void label(std::span<Entrant> added, const std::optional<config::Value>& name,
             const std::optional<config::Value>& author) {
    for (Entrant& entrant : added) {
      if (name) give_name(*name, added.size() > 1 ? variant_words(*entrant.entry) : "", entrant);
      if (author && entrant.author.empty()) entrant.author = author->text();
    }
  }

  void give_name(const config::Value& value, const std::string& ending, Entrant& entrant) {
    const std::string name = text::composed(value.text()) + ending;
    if (name.size() > name_limit) value.fail(fmt::format("a name has at most {} bytes", name_limit));
    if (const auto [first, fresh] = given_at_.emplace(name, value.where()); !fresh) {
      value.fail(
          fmt::format("two entrants are named {}; the other is at {}", text::in_quotes(name), first->second));
    }
    taken_.insert(name);
    entrant.name = name;
  }

  void add_bots(const config::Value& bot, bool has_name = false) {
    if (!bot.is_scalar())
      bot.fail("an entrant is a path, builtin:NAME, or keys such as {name: Ada, path: ada.cpp}");
    if (is_pattern(bot)) return add_matches(bot);
    const std::shared_ptr<BotEntry> read = read_bot_entry(bot, tournament_.game);
    if (read->bot.program.house_bot != nullptr && read->path.stem() == "perfect") {
      const std::string why = tournament_.rules->why_unsolved();
      if (!why.empty())
        bot.fail(fmt::format("{} cannot play {} under these rules: {}", read->source,
                             tournament_.game->name(), why));
    }
    add_entry(bot, read, has_name);
  }

  void add_variants(const config::Value& item) {
    const config::Value bot = item.at("path");
    if (is_pattern(bot)) bot.fail(R"("defines" is for one bot, not for a pattern)");
    const std::shared_ptr<BotEntry> plain = read_bot_entry(bot, tournament_.game);
    for (const Defines& defines : read_variants(item.at("defines")))
      add_entry(bot, make_variant(*plain, defines, item.at("defines")), item.find("name").has_value());
  }

  void add_uploads(const config::Value& item) {
    for (Entrant& entrant :
         read_uploads(item, *tournament_.game, tournament_.limits, needs_checked_uploads_, warnings_)) {
      // A league knows students by their ids, so none may be renamed or stand for two.
      for (const Student& student : entrant.entry->students) {
        if (const auto [first, fresh] = given_at_.emplace(student.id, item.where()); !fresh) {
          item.fail(fmt::format(
              "these submissions have the id {}, which is also entered at {}; rename or remove one",
              text::in_quotes(student.id), first->second));
        }
      }
      taken_.insert(entrant.name);
      append(item, std::move(entrant));
    }
  }

  void add_entry(const config::Value& bot, const std::shared_ptr<BotEntry>& read, bool has_name) {
    const std::string identity = variant_of(identity_of(read->path), read->defines);
    if (!has_name && !listed_without_name_.insert(identity).second) {
      bot.fail(
          fmt::format("{} is listed twice, so two entrants would have one name; give each its own, as in "
                      "{{name: Second, path: …}}",
                      text::in_quotes(bot.text())));
    }
    const std::shared_ptr<BotEntry>& entry = entries_.try_emplace(identity, read).first->second;
    if (entry->named_at.empty()) entry->named_at = read->named_at;
    append(bot, {.entry = entry});
  }

  void add_matches(const config::Value& pattern) {
    const std::vector<fs::path> paths = matches_of(pattern);
    if (paths.empty()) pattern.fail(fmt::format("no file matches {}", pattern.path().string()));
    for (const fs::path& path : paths) {
      if (!needs_building(path) && path.extension() != ".so") {
        warnings_.push_back(
            fmt::format("{}: {} is left out: it {}", pattern.where(), path.string(), not_a_bot(path)));
        continue;
      }
      const auto [entry, fresh] =
          entries_.try_emplace(identity_of(path), std::make_shared<BotEntry>(BotEntry{path.string(), path}));
      if (!fresh) continue;
      if (naming_ == Naming::lasting) entry->second->folders_in_name = wild_folders(pattern.text());
      matched_.push_back(entrants_.size());
      append(pattern, {.entry = entry->second});
    }
  }

  void add_plan(const config::Value& numbers, bool has_name) {
    Plan plan;
    for (const config::Value& number : numbers.items()) plan.push_back(number.small_integer(0, INT32_MAX));
    const std::string objection = tournament_.rules->plan_rules()->why_illegal(plan);
    if (!objection.empty()) numbers.fail("this plan " + objection);
    if (!has_name) plan_names_.push_back({entrants_.size(), 0, 0});
    append(numbers, {.name = text::joined(plan, " "), .plan = plan});
  }

  void add_plan_file(const config::Value& value, const std::optional<config::Value>& columns) {
    const fs::path path = value.existing_path();
    PlanFile file = tournament_.rules->plan_rules()->read_plans(path, columns);
    file_names_.push_back(text::composed(path.filename().string()) + ':');
    entrants_.reserve(entrants_.size() + file.plans.size());
    plan_names_.reserve(plan_names_.size() + file.plans.size());
    for (NamedPlan& row : file.plans) {
      plan_names_.push_back({entrants_.size(), file_names_.size() - 1, row.line});
      append(value,
             {.name = std::move(row.name), .author = std::move(row.author), .plan = std::move(row.plan)});
    }
    for (RejectedRow& row : file.rejected)
      tournament_.rejected.push_back({value.text(), row.line, std::move(row.reason)});
    check_interrupt();
  }

  Tournament& tournament_;
  std::vector<Entrant>& entrants_;
  Naming naming_;
  bool needs_checked_uploads_;
  std::map<std::string, std::shared_ptr<BotEntry>> entries_;
  std::map<std::string, std::string> given_at_;
  std::unordered_set<std::string> taken_, listed_without_name_;
  std::vector<std::size_t> matched_;
  std::vector<PlanName> plan_names_;
  std::vector<std::string> file_names_, warnings_;
  std::size_t bots_ = 0;
};

}  // namespace

std::vector<std::string> read_entrants(const config::Value& list, Tournament& tournament, Naming naming,
                                       bool needs_checked_uploads) {
  EntrantReader reader(tournament, naming, needs_checked_uploads);
  for (const config::Value& item : list.one_or_more()) reader.add(item);
  return reader.finish();
}

std::string not_a_bot(const fs::path& file) {
  const std::string extensions = text::joined(of_each_runtime(&Runtime::extension), " or ");
  const std::string cause = fmt::format("is no source file ({}), folder or library (.so); ", extensions);
  if (has_extension(file, {".zip", ".tar", ".gz", ".tgz", ".bz2", ".xz", ".zst", ".7z", ".rar"}))
    return cause + "unpack it and name its folder, or give a class's download to `arena grade`";
  const std::string plans = "plans enter a castles config as {plans: FILE}";
  if (has_extension(file, {".csv", ".tsv"})) return cause + plans;
  if (has_extension(file, {".xlsx", ".xls", ".xlsm", ".ods", ".numbers"}))
    return cause + "once saved as CSV, " + plans;
  if (is_header_name(file))
    return fmt::format("{}name the {} file that includes it", cause, runtime_of(file).extension());
  if (has_extension(file, {".ipynb"}))
    return cause + "save the notebook's code as a .py file, as with File, Download as, Python";
  if (is_source_name(file.stem().string()))
    return fmt::format("{}rename it to {}. Windows may hide the last part of a file's name", cause,
                       file.stem().string());
  return fmt::format("{}bots are in {}, with a name that ends in {}", cause,
                     text::joined(of_each_runtime(&Runtime::name), " or "), extensions);
}

namespace {

// A source beside an absent one, whose name is nearly the same. Otherwise empty.
std::string bot_named_like(const fs::path& absent) {
  std::error_code error;
  if (fs::exists(absent, error)) return {};
  const std::string stem = absent.stem();
  for (const fs::path& file : std::set<fs::path>(
           fs::directory_iterator(absent.has_parent_path() ? absent.parent_path() : ".", error), {})) {
    const bool is_near = file.stem() == stem || (stem.size() > 2 && text::closest(stem, {file.stem()}));
    if (is_near && is_source_name(file.filename().string())) return absent.parent_path() / file.filename();
  }
  return {};
}

}  // namespace

std::shared_ptr<BotEntry> read_bot_entry(const config::Value& bot, const Game* game) {
  const std::string written = bot.text();
  if (const auto [file, defines] = split_variant(bot.path().string()); !defines.empty())
    return make_variant(*read_bot_entry(config::scalar_value(file, bot.where()), game), defines, bot);
  BotEntry entry{written, {}, bot.where()};
  if (!written.starts_with(builtin_prefix)) {
    std::error_code ignored;
    if (game != nullptr && !fs::exists(bot.path(), ignored) &&
        std::ranges::count(builtin_names(*game), written) > 0)
      bot.fail(fmt::format("{0} does not exist; for the bundled bot, write {1}{0}", written, builtin_prefix));
    if (const std::string near = bot_named_like(bot.path()); !near.empty())
      bot.fail(fmt::format("{} does not exist; did you mean {}?", bot.path().string(), near));
    entry.path = bot.existing_path();
    entry.source = entry.path.string();
    if (!needs_building(entry.path) && !may_be_library(entry.path))
      bot.fail(entry.source + ' ' + not_a_bot(entry.path));
    return std::make_shared<BotEntry>(entry);
  }
  try {
    entry.path = builtin_path(written, *game);
    entry.bot = find_house_bot(entry.path, *game).value_or(Bot());
  } catch (const InputError& error) {
    bot.fail(error.what());
  }
  return std::make_shared<BotEntry>(entry);
}

}  // namespace arena

#include "players/runtimes/cpp/linking.hpp"

#include <algorithm>
#include <numeric>
#include <sstream>
#include <tuple>

#include "base/text/words.hpp"
#include "players/runtimes/cpp/cpp.hpp"
#include "players/sources/names.hpp"

namespace arena::cpp {
namespace {

class Selection {
 public:
  explicit Selection(const std::vector<ObjectFile>& all) : all_(all) {}

  Objects taken;

  // With all that it needs.
  void take(std::size_t place) {
    std::size_t next = taken.size();
    for (add(place); next < taken.size(); ++next) {
      for (const std::string& name : all_[taken[next]].undefined) {
        if (!defined_.contains(name)) provide(name);
      }
    }
  }

  // A source that another of them includes is in that one already, which takes its place.
  Objects without_included() const {
    Objects kept;
    for (const std::size_t place : taken) {
      const auto holder = std::ranges::find_if(
          taken, [&](std::size_t other) { return all_[other].holds(all_[place].source); });
      const std::size_t whole = holder == taken.end() ? place : *holder;
      if (std::ranges::count(kept, whole) == 0) kept.push_back(whole);
    }
    return kept;
  }

  // As a draft does.
  bool redefines(std::size_t place) const { return define_alike(all_[place].strong, defined_); }

 private:
  void add(std::size_t place) {
    taken.push_back(place);
    for (const auto* names : {&all_[place].strong, &all_[place].weak})
      defined_.insert(names->begin(), names->end());
  }

  // Of equally good definitions none may win unseen, so all are taken.
  void provide(const std::string& name) {
    Objects providers;
    for (std::size_t place = 0; place < all_.size(); ++place) {
      if (all_[place].strong.contains(name) || all_[place].weak.contains(name)) providers.push_back(place);
    }
    if (providers.empty()) return;
    const auto doubt = [&](std::size_t place) {
      const ObjectFile& object = all_[place];
      const bool borrows_it =
          std::ranges::any_of(providers, [&](std::size_t other) { return object.holds(all_[other].source); });
      return std::tuple(borrows_it, redefines(place), !object.strong.contains(name), object.has_main());
    };
    const std::size_t best = std::ranges::min(providers, {}, doubt);
    Objects equals{best};
    std::ranges::copy_if(providers, std::back_inserter(equals), [&](std::size_t place) {
      return place != best && doubt(place) == doubt(best) && all_[place].strong.contains(name);
    });
    for (const std::size_t place : equals) add(place);
  }

  const std::vector<ObjectFile>& all_;
  std::set<std::string> defined_;
};

}  // namespace

bool ObjectFile::holds(const std::string& other_source) const {
  return other_source != source && includes.contains(base_name(other_source));
}

void ObjectFile::read_symbols(std::string_view posix_nm_output) {
  for (const std::string_view line : text::lines(posix_nm_output)) {
    std::string name;
    char kind = 0;
    std::istringstream(std::string(line)) >> name >> kind;
    (kind == 'U' || kind == 'w' || kind == 'v'   ? undefined
     : kind == 'W' || kind == 'V' || kind == 'u' ? weak
                                                 : strong)
        .insert(name);
  }
}

Linking choose_objects(const std::vector<ObjectFile>& objects) {
  Objects places(objects.size());
  std::iota(places.begin(), places.end(), 0);
  if (std::ranges::none_of(objects, &ObjectFile::has_bot)) return {places};
  // Whatever includes the bot's file is a bot too, so the barest is taken.
  Selection bot(objects);
  bot.take(std::ranges::min(places, {}, [&](std::size_t place) {
    const ObjectFile& object = objects[place];
    return std::tuple(!object.has_bot(), object.has_main(), runtime().has_header(object.source),
                      object.strong.size() + object.weak.size());
  }));
  Linking linking{bot.without_included()};
  std::set<std::string> strong;
  for (const std::size_t place : linking.needed) {
    linking.clashes = linking.clashes || define_alike(objects[place].strong, strong);
    strong.insert(objects[place].strong.begin(), objects[place].strong.end());
  }
  for (const std::size_t place : places) {
    if (!objects[place].runs_at_loading || std::ranges::count(bot.taken, place) > 0) continue;
    Selection wider = bot;
    wider.take(place);
    const Objects extra(wider.taken.begin() + std::ssize(bot.taken), wider.taken.end());
    if (std::ranges::none_of(extra,
                             [&](std::size_t one) { return objects[one].has_main() || bot.redefines(one); }))
      linking.extras.push_back(extra);
  }
  return linking;
}

}  // namespace arena::cpp

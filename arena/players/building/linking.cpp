#include "players/building/linking.hpp"

#include <algorithm>
#include <numeric>
#include <sstream>
#include <tuple>

#include "base/text/words.hpp"
#include "players/sources/names.hpp"

namespace arena {
namespace {

class Selection {
 public:
  explicit Selection(const std::vector<ObjectFile>& all) : all_(&all) {}

  Linking linking;

  bool has(std::size_t place) const { return std::ranges::count(linking.objects, place) > 0; }

  bool would_clash(std::size_t place) const {
    return std::ranges::any_of(
        at(place).strong, [&](const std::string& name) { return name != "main" && strong_.contains(name); });
  }

  // With all that it needs.
  void take(std::size_t place) {
    std::size_t next = linking.objects.size();
    for (add(place); next < linking.objects.size(); ++next) {
      for (const std::string& name : at(linking.objects[next]).undefined) {
        if (!strong_.contains(name) && !weak_.contains(name)) provide(name);
      }
    }
  }

  std::ptrdiff_t programs() const {
    return std::ranges::count_if(linking.objects, [&](std::size_t place) { return at(place).has_main(); });
  }

 private:
  const ObjectFile& at(std::size_t place) const { return (*all_)[place]; }

  void add(std::size_t place) {
    linking.clashes = linking.clashes || would_clash(place);
    linking.objects.push_back(place);
    strong_.insert(at(place).strong.begin(), at(place).strong.end());
    weak_.insert(at(place).weak.begin(), at(place).weak.end());
  }

  // Of equally good definitions none may win unseen, so all are taken.
  void provide(const std::string& name) {
    const auto doubt = [&](std::size_t place) {
      return std::tuple(would_clash(place), !at(place).strong.contains(name), at(place).has_main());
    };
    std::vector<std::size_t> providers;
    for (std::size_t place = 0; place < all_->size(); ++place) {
      if (at(place).strong.contains(name) || at(place).weak.contains(name)) providers.push_back(place);
    }
    if (providers.empty()) return;
    const std::size_t best = std::ranges::min(providers, {}, doubt);
    std::erase_if(providers, [&](std::size_t place) {
      return place != best && (doubt(place) != doubt(best) || !at(place).strong.contains(name));
    });
    for (const std::size_t place : providers) {
      add(place);
      if (place != best &&
          folded_name(base_name(at(place).source)) == folded_name(base_name(at(best).source)))
        linking.rivals = {at(best).source, at(place).source};
    }
  }

  const std::vector<ObjectFile>* all_;
  std::set<std::string> strong_, weak_;
};

}  // namespace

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
  std::vector<std::size_t> places(objects.size());
  std::iota(places.begin(), places.end(), 0);
  // Whatever includes the bot's file is a bot too. The barest is tried first.
  std::vector<std::size_t> bots;
  std::ranges::copy_if(places, std::back_inserter(bots),
                       [&](std::size_t place) { return objects[place].strong.contains("arena_bot"); });
  std::ranges::stable_sort(bots, {}, [&](std::size_t place) {
    const ObjectFile& object = objects[place];
    return std::tuple(object.has_main(), is_header_name(object.source),
                      object.strong.size() + object.weak.size());
  });
  if (bots.empty()) return {places};
  std::vector<Selection> selections(bots.size(), Selection(objects));
  for (std::size_t rank = 0; rank < bots.size(); ++rank) selections[rank].take(bots[rank]);
  Selection chosen =
      std::ranges::min(selections, {}, [](const Selection& one) { return one.linking.clashes; });
  for (const std::size_t place : places) {
    if (chosen.has(place) || !objects[place].runs_at_loading) continue;
    Selection wider = chosen;
    wider.take(place);
    if (!wider.linking.clashes && wider.programs() == chosen.programs()) chosen = wider;
  }
  return chosen.linking;
}

}  // namespace arena

#include "grading/similarity/pairs.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>
#include <unordered_map>

#include "base/system/interrupt.hpp"

namespace arena::similarity {
namespace {

constexpr std::size_t nearest_kept = 10;
constexpr double least_similarity = 0.25;
constexpr int fewest_tokens_marked = 8;
constexpr double enough_evidence = 80;  // in tokens, each of which stands in two fingerprints

bool ranks_above(const Pair& a, const Pair& b) {
  return std::tie(b.similarity, b.shared, a.first, a.second) <
         std::tie(a.similarity, a.shared, b.first, b.second);
}

Pair in_order(Pair pair, const std::vector<Work>& works) {
  if (works[pair.second].is_classmates && pair.second < pair.first) std::swap(pair.first, pair.second);
  return pair;
}

// The best of one work's pairs. However many classmates copied it, the source that they copied is among them.
std::vector<Pair> worth_listing(std::vector<Pair> pairs, const std::vector<Work>& works) {
  if (pairs.size() <= nearest_kept) return pairs;
  const auto end = pairs.begin() + nearest_kept;
  std::partial_sort(pairs.begin(), end, pairs.end(), ranks_above);
  const auto is_needless = [&](const Pair& pair) {
    return works[pair.second].is_classmates || pair.similarity < end[-1].similarity;
  };
  pairs.erase(std::remove_if(end, pairs.end(), is_needless), pairs.end());
  return pairs;
}

// Which works have each fingerprint.
class Index {
 public:
  struct Entry {
    int tokens = 0;
    std::vector<std::size_t> holders;
    double weight = 0;
  };

  Index(const std::vector<Work>& works, const Hashes& given) : own_(works.size()) {
    std::vector<std::vector<std::uint64_t>> all(works.size());
    for (std::size_t work = 0; work < works.size(); ++work) {
      check_interrupt();
      std::unordered_set<const Entry*> seen;
      for (const Fingerprint& print : fingerprints_of(works[work].files, given)) {
        all[work].push_back(print.hash);
        if (!print.is_of_neighbours) continue;
        Entry& entry = entries_.try_emplace(print.hash, Entry{print.tokens}).first->second;
        if (seen.insert(&entry).second) own_[work].push_back(&entry);
      }
    }
    for (std::size_t work = 0; work < works.size(); ++work) {
      for (const std::uint64_t hash : all[work]) {
        const auto entry = entries_.find(hash);
        if (entry != entries_.end() &&
            (entry->second.holders.empty() || entry->second.holders.back() != work))
          entry->second.holders.push_back(work);
      }
    }
    // Whole copies count as one, or a large ring would make its own code common.
    std::set<std::vector<std::uint64_t>> distinct;
    std::vector<bool> counts(works.size());
    for (std::size_t work = 0; work < works.size(); ++work) {
      std::ranges::sort(all[work]);
      counts[work] = works[work].is_classmates && distinct.insert(std::move(all[work])).second;
    }
    const auto is_counted = [&](std::size_t work) { return counts[work]; };
    const auto size = static_cast<double>(std::ranges::count(works, true, &Work::is_classmates));
    for (auto& [hash, entry] : entries_)
      entry.weight =
          entry.tokens * rarity(static_cast<double>(std::ranges::count_if(entry.holders, is_counted)), size);
  }

  // Those of its neighbouring clauses.
  const std::vector<const Entry*>& own(std::size_t work) const { return own_[work]; }

 private:
  // Being copied once does not make a fingerprint common. What a third of the class has counts for nothing.
  static double rarity(double holders, double size) {
    if (holders <= 2) return 1;
    return std::log1p(size / holders) / std::log1p(size / 2) *
           std::max(0.0, 1 - (holders - 2) / std::max(4.0, size / 3));
  }

  std::unordered_map<std::uint64_t, Entry> entries_;
  std::vector<std::vector<const Entry*>> own_;
};

// Of two works, it is the one that has more of itself in the other that counts.
std::vector<std::map<std::size_t, Pair>> pairs_of_each(const std::vector<Work>& works, const Index& index) {
  std::vector<std::map<std::size_t, Pair>> by_work(works.size());
  for (std::size_t one = 0; one < works.size(); ++one) {
    check_interrupt();
    std::vector<std::pair<double, std::size_t>> common(works.size());
    for (const Index::Entry* print : index.own(one)) {
      if (print->weight == 0) continue;
      for (const std::size_t other : print->holders)
        common[other].first += print->weight, ++common[other].second;
    }
    for (std::size_t other = 0; other < works.size(); ++other) {
      const double similarity =
          std::round(1000 * common[other].first / std::max(common[one].first, enough_evidence)) / 1000;
      if (other == one || similarity < least_similarity) continue;
      for (const auto& [own, their] : {std::pair(one, other), {other, one}}) {
        if (!works[own].is_classmates) continue;
        const Pair pair = in_order({own, their, similarity, common[other].second}, works);
        Pair& known = by_work[own].try_emplace(their, pair).first->second;
        if (ranks_above(pair, known)) known = pair;
      }
    }
  }
  return by_work;
}

}  // namespace

Hashes hashes_of(const std::vector<SourceFile>& files) {
  Hashes hashes;
  for (const Fingerprint& print : fingerprints_of(files)) hashes.insert(print.hash);
  return hashes;
}

std::vector<Pair> similar_pairs(const std::vector<Work>& works, const Hashes& given) {
  std::map<std::pair<std::size_t, std::size_t>, Pair> kept;
  for (const std::map<std::size_t, Pair>& its_pairs : pairs_of_each(works, Index(works, given))) {
    std::vector<Pair> nearest;
    nearest.reserve(its_pairs.size());
    for (const auto& [other, pair] : its_pairs) nearest.push_back(pair);
    for (const Pair& pair : worth_listing(std::move(nearest), works))
      kept.emplace(std::pair(pair.first, pair.second), pair);
  }
  std::vector<Pair> pairs;
  pairs.reserve(kept.size());
  for (const auto& [places, pair] : kept) pairs.push_back(pair);
  std::ranges::sort(pairs, ranks_above);
  return pairs;
}

std::vector<std::set<int>> shared_lines(const Work& work, const Work& other, const Hashes& given) {
  std::unordered_map<std::uint64_t, bool> theirs;  // and whether of neighbours
  for (const Fingerprint& print : fingerprints_of(other.files)) theirs[print.hash] |= print.is_of_neighbours;
  std::vector<std::set<int>> lines(work.files.size());
  for (const Fingerprint& print : fingerprints_of(work.files, given)) {
    const auto found = theirs.find(print.hash);
    if (found == theirs.end() || (!found->second && !print.is_of_neighbours) ||
        print.tokens < fewest_tokens_marked)
      continue;
    for (const auto& [first, last] : print.lines) {
      for (int line = first; line <= last; ++line) lines[print.file].insert(line);
    }
  }
  return lines;
}

}  // namespace arena::similarity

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
constexpr double least_similarity = 0.2;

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

}  // namespace

Hashes hashes_of(const std::vector<SourceFile>& files) {
  Hashes hashes;
  for (const Passage& passage : passages_of(files)) hashes.insert(passage.hash);
  return hashes;
}

std::vector<Pair> similar_pairs(const std::vector<Work>& works, const Hashes& given) {
  std::vector<std::vector<std::uint64_t>> prints;
  std::unordered_map<std::uint64_t, std::vector<std::size_t>> holders;
  for (const Work& work : works) {
    check_interrupt();
    for (const std::uint64_t print : prints.emplace_back(winnow(passages_of(work.files, given))))
      holders[print].push_back(prints.size() - 1);
  }
  // Being copied once does not make a fingerprint common.
  const auto weight_of = [&](std::uint64_t print) {
    return std::log1p(static_cast<double>(works.size()) /
                      static_cast<double>(std::max<std::size_t>(2, holders[print].size())));
  };
  std::vector<double> totals(works.size());
  for (std::size_t work = 0; work < works.size(); ++work) {
    for (const std::uint64_t print : prints[work]) totals[work] += weight_of(print);
  }

  std::map<std::pair<std::size_t, std::size_t>, Pair> kept;
  for (std::size_t one = 0; one < works.size(); ++one) {
    if (!works[one].is_classmates) continue;
    check_interrupt();
    std::vector<std::pair<double, std::size_t>> common(works.size());
    for (const std::uint64_t print : prints[one]) {
      const double weight = weight_of(print);
      for (const std::size_t other : holders[print]) common[other].first += weight, ++common[other].second;
    }
    std::vector<Pair> nearest;
    for (std::size_t other = 0; other < works.size(); ++other) {
      if (other == one || common[other].second == 0) continue;
      const double similarity =
          std::round(1000 * common[other].first / std::sqrt(totals[one] * totals[other])) / 1000;
      if (similarity >= least_similarity)
        nearest.push_back(in_order({one, other, similarity, common[other].second}, works));
    }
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
  const Hashes theirs = hashes_of(other.files);
  std::vector<std::set<int>> lines(work.files.size());
  for (const Passage& passage : passages_of(work.files, given)) {
    for (int line = passage.first_line; theirs.contains(passage.hash) && line <= passage.last_line; ++line)
      lines[passage.file].insert(line);
  }
  return lines;
}

}  // namespace arena::similarity

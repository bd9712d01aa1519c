// Strengths are in log-odds here. The fit maximises the likelihood times a normal prior, by Newton's method.
// A game that both sides lose goes to "nobody", a third player at every table, whose strength comes last.
#include "tournament/ratings/ratings.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>
#include <utility>

#include "base/system/interrupt.hpp"

namespace arena {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr double elo_per_log_odds = 400 / std::numbers::ln10;
constexpr double narrowest_prior = 400 / elo_per_log_odds;
constexpr double widest_prior = 2000 / elo_per_log_odds;
constexpr double deviations_for_95_percent = 1.959964;

// Sums of fractions depend on their order, so the order is made one.
std::vector<Evidence> in_one_order(std::vector<Evidence> evidence) {
  std::erase_if(evidence, [](const Evidence& one) { return one.first == one.second || one.games <= 0; });
  for (Evidence& one : evidence) {
    if (one.first < one.second) continue;
    std::swap(one.first, one.second);
    one.first_points = one.games - one.both_lost - one.first_points;
  }
  const auto before = [](const Evidence& one, const Evidence& another) {
    return std::tie(one.first, one.second, one.games, one.first_points, one.both_lost) <
           std::tie(another.first, another.second, another.games, another.first_points, another.both_lost);
  };
  if (!std::ranges::is_sorted(evidence, before)) std::ranges::sort(evidence, before);
  return evidence;
}

// The same shares of the points, from `games(one.games)` games.
template <class Games>
std::vector<Evidence> reweighed(std::vector<Evidence> evidence, Games games) {
  for (Evidence& one : evidence) {
    const double scale = games(one.games) / one.games;
    one = {one.first, one.second, one.first_points * scale, one.games * scale, one.both_lost * scale};
  }
  return evidence;
}

// Minus an entry of the curvature, above its diagonal.
struct Link {
  std::uint32_t first, second;
  double information;
};

// The slope and curvature of the log-posterior at some strengths.
struct Fit {
  std::uint32_t entrants;
  double prior_precision;
  VectorXd strengths;
  VectorXd slope{};
  VectorXd own_information{};  // the curvature's diagonal
  std::vector<Link> links{};
};

Fit fit_at(std::uint32_t entrants, const VectorXd& strengths, double prior_precision,
           const std::vector<Evidence>& evidence) {
  check_interrupt();
  Fit fit{entrants, prior_precision, strengths, -prior_precision * strengths,
          VectorXd::Constant(strengths.size(), prior_precision)};
  fit.links.reserve(evidence.size() + entrants);
  const std::uint32_t nobody = entrants;
  const bool both_may_lose = strengths.size() > entrants;
  const auto odds = [&](Index one, Index against) { return std::exp(strengths[one] - strengths[against]); };
  for (std::uint32_t one = 0; one < entrants && both_may_lose; ++one) fit.links.push_back({one, nobody, 0});
  for (const auto& [first, second, points, games, both_lost] : evidence) {
    const double neither = both_may_lose ? 1 / (1 + odds(first, nobody) + odds(second, nobody)) : 0;
    const double chance = (1 - neither) / (1 + odds(second, first));
    const double others_chance = 1 - neither - chance;
    fit.links.push_back({first, second, games * chance * others_chance});
    fit.slope[first] += points - games * chance;
    fit.slope[second] -= points - games * chance + both_lost - games * neither;
    if (!both_may_lose) continue;
    fit.slope[nobody] += both_lost - games * neither;
    fit.links[first].information += games * chance * neither;
    fit.links[second].information += games * others_chance * neither;
  }
  for (const auto& [first, second, information] : fit.links) {
    fit.own_information[first] += information;
    fit.own_information[second] += information;
  }
  return fit;
}

VectorXd times_curvature(const VectorXd& direction, const Fit& fit) {
  VectorXd product = fit.prior_precision * direction;
  for (auto link = fit.links.begin(); link != fit.links.end();) {
    const std::uint32_t first = link->first;
    double all_pulls = 0;
    for (; link != fit.links.end() && link->first == first; ++link) {
      const double pull = link->information * (direction[first] - direction[link->second]);
      all_pulls += pull;
      product[link->second] -= pull;
    }
    product[first] += all_pulls;
  }
  return product;
}

// By conjugate gradients, which cost far less than factoring the curvature at every step.
VectorXd newton_step(const Fit& fit) {
  VectorXd step = VectorXd::Zero(fit.slope.size());
  VectorXd residual = fit.slope;
  VectorXd direction = residual.cwiseQuotient(fit.own_information);
  double left = residual.dot(direction);
  const double enough = std::max(left * 1e-4, 1e-24);
  for (Index round = 0; left > enough && round < 4 * step.size(); ++round) {
    check_interrupt();
    const VectorXd curved = times_curvature(direction, fit);
    const double length = left / direction.dot(curved);
    step += length * direction;
    residual -= length * curved;
    const VectorXd scaled = residual.cwiseQuotient(fit.own_information);
    const double earlier = std::exchange(left, residual.dot(scaled));
    direction = scaled + left / earlier * direction;
  }
  return step.array() - step.mean();
}

Fit best_fit(std::uint32_t entrants, const VectorXd& start, double prior_deviation, double tolerance,
             const std::vector<Evidence>& evidence) {
  Fit fit = fit_at(entrants, start, 1 / (prior_deviation * prior_deviation), evidence);
  for (int round = 0; round < 200; ++round) {
    // A full step can overshoot, so it is halved until the slope is less steep.
    for (VectorXd step = newton_step(fit);; step /= 2) {
      if (step.cwiseAbs().maxCoeff() < tolerance) return fit;
      Fit next = fit_at(entrants, fit.strengths + step, fit.prior_precision, evidence);
      if (next.slope.cwiseAbs2().cwiseQuotient(fit.own_information).sum() <
          fit.slope.cwiseAbs2().cwiseQuotient(fit.own_information).sum()) {
        fit = std::move(next);
        break;
      }
    }
  }
  return fit;
}

// The lower half.
MatrixXd curvature_of(const Fit& fit) {
  MatrixXd curvature = fit.own_information.asDiagonal();
  for (const auto& [first, second, information] : fit.links) curvature(second, first) -= information;
  return curvature;
}

// Matrices are worked through in blocks, to stay interruptible.
constexpr Index block_size = 64;

MatrixXd cholesky_factor(MatrixXd matrix) {
  const Index size = matrix.rows();
  for (Index done = 0; done < size; done += block_size) {
    check_interrupt();
    const Index width = std::min(block_size, size - done);
    const Index rest = size - done - width;
    Eigen::Ref<MatrixXd> corner = matrix.block(done, done, width, width);
    const Eigen::LLT<Eigen::Ref<MatrixXd>> factor(corner);
    if (rest == 0) break;
    auto below = matrix.block(done + width, done, rest, width);
    factor.matrixU().solveInPlace<Eigen::OnTheRight>(below);
    matrix.bottomRightCorner(rest, rest).selfadjointView<Eigen::Lower>().rankUpdate(below, -1);
  }
  return matrix;
}

// Of each entrant's strength less the field's mean: the sandwich C⁻¹ N C⁻¹ of the curvature C and the
// slope's covariance N. An empty `noise` stands for the curvature itself.
VectorXd variances(const Fit& fit, const MatrixXd& noise) {
  const MatrixXd factor = cholesky_factor(curvature_of(fit));
  const auto lower = factor.triangularView<Eigen::Lower>();
  const Index size = factor.rows();
  const Index entrants = fit.entrants;
  VectorXd mean = VectorXd::Zero(size);
  mean.head(entrants).fill(1.0 / fit.entrants);
  mean = lower.solve(mean).eval();
  VectorXd result(entrants);
  for (Index done = 0; done < entrants; done += block_size) {
    check_interrupt();
    const Index width = std::min(block_size, entrants - done);
    MatrixXd columns = MatrixXd::Zero(size, width);
    auto tail = columns.bottomRows(size - done);
    tail.setIdentity();
    factor.bottomRightCorner(size - done, size - done).triangularView<Eigen::Lower>().solveInPlace(tail);
    columns.colwise() -= mean;
    if (noise.size() == 0) {
      result.segment(done, width) = columns.colwise().squaredNorm();
    } else {
      lower.transpose().solveInPlace(columns);
      result.segment(done, width) =
          columns.cwiseProduct(noise.selfadjointView<Eigen::Lower>() * columns).colwise().sum();
    }
  }
  return result;
}

// Rounded, so that equal records get equal ratings, and none is a negative zero.
double in_elo(double log_odds) { return std::round(log_odds * elo_per_log_odds * 1000) / 1000 + 0.0; }

VectorXd rough_strengths(std::uint32_t field, const std::vector<Evidence>& ordered) {
  const bool both_lost = std::ranges::any_of(ordered, [](const Evidence& one) { return one.both_lost > 0; });
  return best_fit(field, VectorXd::Zero(field + (both_lost ? 1 : 0)), narrowest_prior, 0.01, ordered)
      .strengths;
}

}  // namespace

std::vector<double> rough_elos(std::size_t entrants, const std::vector<Evidence>& evidence) {
  const auto field = static_cast<std::uint32_t>(entrants);
  const VectorXd elos =
      (rough_strengths(field, in_one_order(evidence)).head(field) * elo_per_log_odds).array().round();
  return {elos.data(), elos.data() + field};
}

std::vector<Rating> rate(std::size_t entrants, const std::vector<Evidence>& evidence) {
  if (entrants < 2) return std::vector<Rating>(entrants);
  const auto field = static_cast<std::uint32_t>(entrants);
  std::vector<Evidence> ordered = in_one_order(evidence);
  // Only equal weights keep the order of a round robin's scores.
  double weight = 0;
  for (const Evidence& one : ordered) weight += one.games;
  weight /= std::max(1.0, static_cast<double>(ordered.size()));
  const bool even = std::ranges::all_of(ordered, [&](const Evidence& one) { return one.games == weight; });
  // A share of the points that comes from n games but is weighed as w varies as that of w²/n games would.
  std::vector<Evidence> noisy;
  if (!even) noisy = reweighed(ordered, [&](double games) { return weight * weight / games; });
  ordered = reweighed(std::move(ordered), [&](double /*games*/) { return weight; });

  // A prior that is narrower than the field would pull its ends in by more than their intervals allow,
  // so a rough fit measures the field first.
  const VectorXd rough = rough_strengths(field, ordered);
  const double prior = std::clamp(1.5 * std::sqrt(rough.cwiseAbs2().mean()), narrowest_prior, widest_prior);
  const Fit fit = best_fit(field, rough, prior, 1e-8, ordered);
  const MatrixXd noise =
      even ? MatrixXd() : curvature_of(fit_at(field, fit.strengths, fit.prior_precision, noisy));
  const VectorXd margins = deviations_for_95_percent * variances(fit, noise).cwiseMax(0).cwiseSqrt();
  const double mean = fit.strengths.head(field).mean();
  std::vector<Rating> ratings;
  for (Index i = 0; i < margins.size(); ++i) {
    const double strength = fit.strengths[i] - mean;
    ratings.push_back({in_elo(strength), in_elo(strength - margins[i]), in_elo(strength + margins[i])});
  }
  return ratings;
}

}  // namespace arena

// Strengths are in log-odds here. The fit maximises the likelihood times a normal prior, by Newton's method.
#include "ratings/ratings.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>
#include <utility>

#include "system/interrupt.hpp"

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
    if (one.first > one.second) one = {one.second, one.first, one.games - one.first_points, one.games};
  }
  const auto before = [](const Evidence& one, const Evidence& another) {
    return std::tie(one.first, one.second, one.games, one.first_points) <
           std::tie(another.first, another.second, another.games, another.first_points);
  };
  if (!std::ranges::is_sorted(evidence, before)) std::ranges::sort(evidence, before);
  return evidence;
}

// The slope and curvature of the log-posterior at some strengths.
struct Fit {
  double prior_precision;
  VectorXd strengths;
  VectorXd slope;
  VectorXd own_information;         // the curvature's diagonal
  std::vector<double> information;  // minus its other entries, one for each piece of evidence
};

Fit fit_at(const VectorXd& strengths, double prior_precision, const std::vector<Evidence>& evidence) {
  check_interrupt();
  Fit fit{prior_precision,
          strengths,
          -prior_precision * strengths,
          VectorXd::Constant(strengths.size(), prior_precision),
          {}};
  fit.information.reserve(evidence.size());
  for (const auto& [first, second, points, games] : evidence) {
    const double chance = 1 / (1 + std::exp(strengths[second] - strengths[first]));
    const double information = fit.information.emplace_back(games * chance * (1 - chance));
    fit.slope[first] += points - games * chance;
    fit.slope[second] -= points - games * chance;
    fit.own_information[first] += information;
    fit.own_information[second] += information;
  }
  return fit;
}

VectorXd times_curvature(const VectorXd& direction, const Fit& fit, const std::vector<Evidence>& evidence) {
  VectorXd product = fit.prior_precision * direction;
  for (std::size_t i = 0; i < evidence.size();) {
    const std::uint32_t first = evidence[i].first;
    double all_pulls = 0;
    for (; i < evidence.size() && evidence[i].first == first; ++i) {
      const double pull = fit.information[i] * (direction[first] - direction[evidence[i].second]);
      all_pulls += pull;
      product[evidence[i].second] -= pull;
    }
    product[first] += all_pulls;
  }
  return product;
}

// By conjugate gradients, which cost far less than factoring the curvature at every step.
VectorXd newton_step(const Fit& fit, const std::vector<Evidence>& evidence) {
  VectorXd step = VectorXd::Zero(fit.slope.size());
  VectorXd residual = fit.slope;
  VectorXd direction = residual.cwiseQuotient(fit.own_information);
  double left = residual.dot(direction);
  const double enough = std::max(left * 1e-4, 1e-24);
  for (Index round = 0; left > enough && round < 4 * step.size(); ++round) {
    check_interrupt();
    const VectorXd curved = times_curvature(direction, fit, evidence);
    const double length = left / direction.dot(curved);
    step += length * direction;
    residual -= length * curved;
    const VectorXd scaled = residual.cwiseQuotient(fit.own_information);
    const double earlier = std::exchange(left, residual.dot(scaled));
    direction = scaled + left / earlier * direction;
  }
  return step.array() - step.mean();
}

Fit best_fit(const VectorXd& start, double prior_deviation, double tolerance,
             const std::vector<Evidence>& evidence) {
  Fit fit = fit_at(start, 1 / (prior_deviation * prior_deviation), evidence);
  for (int round = 0; round < 200; ++round) {
    // A full step can overshoot, so it is halved until the slope is less steep.
    for (VectorXd step = newton_step(fit, evidence);; step /= 2) {
      if (step.cwiseAbs().maxCoeff() < tolerance) return fit;
      Fit next = fit_at(fit.strengths + step, fit.prior_precision, evidence);
      if (next.slope.cwiseAbs2().cwiseQuotient(fit.own_information).sum() <
          fit.slope.cwiseAbs2().cwiseQuotient(fit.own_information).sum()) {
        fit = std::move(next);
        break;
      }
    }
  }
  return fit;
}

// Of a positive definite matrix, given by its lower half. It goes block by block to stay interruptible.
VectorXd diagonal_of_inverse(MatrixXd matrix) {
  constexpr Index block_size = 64;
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
  VectorXd diagonal(size);
  for (Index done = 0; done < size; done += block_size) {
    check_interrupt();
    MatrixXd columns = MatrixXd::Identity(size - done, std::min(block_size, size - done));
    matrix.bottomRightCorner(size - done, size - done).triangularView<Eigen::Lower>().solveInPlace(columns);
    diagonal.segment(done, columns.cols()) = columns.colwise().squaredNorm();
  }
  return diagonal;
}

// Of each strength less the field's mean. The mean is pinned down first, so that little is left to subtract.
VectorXd variances(const Fit& fit, const std::vector<Evidence>& evidence) {
  const Index size = fit.strengths.size();
  const auto entrants = static_cast<double>(size);
  const double pin = fit.own_information.mean();
  MatrixXd curvature = MatrixXd::Constant(size, size, pin / entrants);
  curvature.diagonal() += fit.own_information;
  for (std::size_t i = 0; i < evidence.size(); ++i)
    curvature(evidence[i].second, evidence[i].first) -= fit.information[i];
  return diagonal_of_inverse(std::move(curvature)).array() - 1 / ((fit.prior_precision + pin) * entrants);
}

// Rounded, so that equal records get equal ratings, and none is a negative zero.
double in_elo(double log_odds) { return std::round(log_odds * elo_per_log_odds * 1000) / 1000 + 0.0; }

}  // namespace

std::vector<Rating> rate(std::size_t entrants, const std::vector<Evidence>& evidence) {
  if (entrants < 2) return std::vector<Rating>(entrants);
  const std::vector<Evidence> ordered = in_one_order(evidence);
  // A prior that is narrower than the field would pull its ends in by more than their intervals allow,
  // so a rough fit measures the field first.
  const VectorXd rough =
      best_fit(VectorXd::Zero(static_cast<Index>(entrants)), narrowest_prior, 0.01, ordered).strengths;
  const double prior = std::clamp(1.5 * std::sqrt(rough.cwiseAbs2().mean()), narrowest_prior, widest_prior);
  const Fit fit = best_fit(rough, prior, 1e-8, ordered);
  const VectorXd margins = deviations_for_95_percent * variances(fit, ordered).cwiseMax(0).cwiseSqrt();
  std::vector<Rating> ratings;
  for (Index i = 0; i < margins.size(); ++i) {
    const double strength = fit.strengths[i];
    ratings.push_back({in_elo(strength), in_elo(strength - margins[i]), in_elo(strength + margins[i])});
  }
  return ratings;
}

}  // namespace arena

#pragma once

#include <string>
#include <vector>

#include "output/report/source.hpp"

// Where fixed plans may enter, every answer is a plan: a list of numbers that can be compared place by place.
namespace arena::page {

// By entrant, the mean of each bot's legal answers in a sample of its games. Empty for all others.
using MeanAnswers = std::vector<std::vector<double>>;
MeanAnswers mean_answers(const Source& source);

// How the whole field's numbers fall in each place, each entrant counting once; or "null".
std::string spread_json(const Source& source, const MeanAnswers& means);

}  // namespace arena::page

#pragma once

#include <map>

#include "output/report/data.hpp"

// All that the page knows of fixed plans. Where they may enter, every answer is a plan: a list of numbers
// that can be compared place by place. A duel is a game between two plans, which a run does not store.
namespace arena::page {

bool allows_plans(const Tournament& tournament);
bool is_duel(const Entrant& one, const Entrant& another);
std::string anonymous_name(const Entrant& entrant, std::size_t number);

// A letter for each entrant and each before it: the Result of their duel, the earlier first, or else a dot.
// A shard has fought only some of the duels, so it shows none.
std::string duel_letters(const Tournament& tournament, const std::map<std::size_t, std::size_t>& by_row);

// By entrant, the mean of each bot's legal answers in a sample of its games. Empty for all others.
using MeanAnswers = std::vector<std::vector<double>>;
MeanAnswers mean_answers(const Source& source);

// Adds an entrant's plan, or its mean answer, to its row.
void add_plan(Json& row, const Entrant& entrant, const std::vector<double>& mean_answer);

// How the whole field's numbers fall in each place, each entrant counting once; or null.
Json spread_json(const Source& source, const MeanAnswers& means);

}  // namespace arena::page

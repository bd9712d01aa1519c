#pragma once

#include "site/options.hpp"
#include "tournament/config_file.hpp"

namespace arena::site {

// The ladder without the students. Unless its config says otherwise, it has `format: ladder` and the rubric's
// packages.
config::Value read_ladder_config(const Options& options, const Packages& packages);
TournamentConfig read_own_entrants(const config::Value& ladder, std::optional<std::uint64_t> seed = {});

}  // namespace arena::site

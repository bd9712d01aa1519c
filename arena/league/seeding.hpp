#pragma once

#include "base/text/reporter.hpp"
#include "league/history.hpp"

namespace arena::league {

// Seeds a knockout by the ranks of the run or league that `earlier` names. In a league, give its secret.
void seed_by_run(const config::Value& earlier, Tournament& knockout, int jobs, Reporter& reporter,
                 const std::string& secret = "");

// The same by a league's last edition that was no knockout.
void seed_by_history(const History& history, Tournament& knockout, Reporter& reporter);

}  // namespace arena::league

#pragma once

#include "tournament/store/results.hpp"

namespace arena::page {

// The run that a page is about.
struct Source {
  const Database& database;
  const Tournament& tournament;
  const Results& results;
  bool anonymous = false;
};

}  // namespace arena::page

#pragma once

#include "doctor/canaries.hpp"
#include "doctor/checkup.hpp"
#include "sandbox/sandbox.hpp"

namespace arena {

std::vector<ProbeResult> probe_bots(const Sandbox& sandbox, const Canaries& canaries);

}  // namespace arena

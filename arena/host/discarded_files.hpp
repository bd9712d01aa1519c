// A bot's leftover log must cost it nothing, and must not reach the disk. The filter refuses every call that
// opens a file to write, and the host answers in the kernel's place. No protection rests on that answer.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

namespace arena::host {

using CallArguments = std::array<std::uintptr_t, 3>;

// The result, or a negated errno. Nothing for a call that is forbidden. A signal handler may call this.
std::optional<long> answer_file_call(int call, const CallArguments& arguments);

}  // namespace arena::host

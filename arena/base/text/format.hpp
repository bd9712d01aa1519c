#pragma once

namespace arena {

enum class Format { table, json, csv };

}  // namespace arena

#pragma once

#include "grading/platforms/layout.hpp"

// Canvas turns a second bot.cpp into bot-1.cpp. Of the files that had one name, the last counts.
namespace arena {

void drop_replaced_archives(Upload& upload);

// Also gives a file back the name by which another includes it. The earliest upload comes first.
void settle_reuploads(std::vector<SourceFile>& files, std::vector<std::string>& notes);

}  // namespace arena

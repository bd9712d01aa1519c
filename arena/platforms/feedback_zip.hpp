#pragma once

#include <optional>
#include <string>

#include "platforms/entries.hpp"
#include "platforms/gradebook.hpp"

// The entries of the zips in which Canvas and Moodle take feedback back.
namespace arena {

// Canvas shows feedback under the name of one of the student's own files. 0 if it cannot be read under this.
int fitness_for_feedback(const std::string& file_name);

// The 501 of "quillada_1001_501_bot.cpp", or empty.
std::string canvas_attachment_id(const std::string& attachment);

// Nothing if the attachment is unfit. Canvas gives the file to every member of the student's group.
std::optional<ZipEntry> canvas_feedback(const std::string& attachment, const std::string& feedback);

// For a participant or, in a team assignment, for a group.
std::string moodle_feedback_folder(const RosterEntry& reader);

}  // namespace arena

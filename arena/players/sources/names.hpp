#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "players/sources/sources.hpp"
#include "players/sources/syntax.hpp"

// What a file's name says about it. Names are relative and '/'-separated.
namespace arena {

bool has_extension(const fs::path& name, const Words& lower_case_extensions);

// Whether the name is, or lies in, something that tools leave behind: hidden files, __MACOSX, build output.
bool is_clutter(std::string_view name);

// Whether it is of a kind that no bot reads: a report, a picture, a project's settings, a compiler's output.
bool is_document(const fs::path& name);

// Whether it is a text that comes with code, such as a README or a Makefile. A source may still include it.
bool is_project_text(const fs::path& name);

// The parts between slashes or backslashes, without empty ones and ".".
std::vector<std::string> name_parts(std::string_view name);

// With forward slashes, and "." and ".." worked out. None if the name is absolute or leaves its folder.
std::optional<std::string> contained_name(std::string_view name);

// "a/b/" for "a/b/c.cpp", and "" for "c.cpp".
std::string folder_prefix(std::string_view name);
std::string base_name(std::string_view name);

// Equal for the names that Windows and macOS take for the same.
std::string folded_name(std::string_view name);

}  // namespace arena

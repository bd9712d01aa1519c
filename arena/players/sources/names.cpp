#include "players/sources/names.hpp"

#include <algorithm>

#include "base/text/unicode.hpp"
#include "base/text/words.hpp"

namespace arena {

bool has_extension(const fs::path& name, const Words& lower_case_extensions) {
  const std::string extension = text::lower(name.extension().string());
  return is_among(extension, lower_case_extensions);
}

bool is_clutter(std::string_view name) {
  return std::ranges::any_of(name_parts(name), [](const std::string& part) {
    return (part.starts_with('.') && part != "..") || part == "__MACOSX" || part == "CMakeFiles" ||
           part == "_deps" || part == "node_modules" || part == "__pycache__" || part == "venv" ||
           part == "site-packages" || part == "Thumbs.db" || part == "compile_flags.txt" ||
           part == "pyrightconfig.json" || part == "desktop.ini" || part.starts_with("cmake-build-") ||
           part.ends_with(".dSYM");
  });
}

bool is_document(const fs::path& name) {
  if (name.filename() == "run.db" || name.filename() == "class.db") return true;
  return has_extension(
      name, {".pdf",     ".md",   ".rst",   ".tex", ".bib",  ".doc",   ".docx",  ".odt",   ".rtf",
             ".pages",   ".ppt",  ".pptx",  ".xls", ".xlsx", ".html",  ".htm",   ".ipynb", ".png",
             ".jpg",     ".jpeg", ".gif",   ".svg", ".heic", ".mp4",   ".mov",   ".mkv",   ".webm",
             ".log",     ".bak",  ".orig",  ".sh",  ".bat",  ".cmake", ".ninja", ".sln",   ".vcxproj",
             ".filters", ".user", ".cbp",   ".iml", ".lock", ".o",     ".obj",   ".a",     ".lib",
             ".so",      ".dll",  ".dylib", ".exe", ".out",  ".pdb",   ".ilk",   ".gch",   ".pyc"});
}

bool is_project_text(const fs::path& name) {
  return is_among(text::lower(name.stem().string()), {"readme", "license", "makefile", "cmakelists",
                                                      "cmakecache", "requirements", "compile_commands"});
}

std::vector<std::string> name_parts(std::string_view name) {
  std::vector<std::string> parts;
  while (!name.empty()) {
    const std::string_view part = name.substr(0, name.find_first_of("/\\"));
    if (!part.empty() && part != ".") parts.emplace_back(part);
    name.remove_prefix(std::min(part.size() + 1, name.size()));
  }
  return parts;
}

std::optional<std::string> contained_name(std::string_view name) {
  const bool has_drive = name.find(":/") == 1 || name.find(":\\") == 1;
  if (has_drive || name.starts_with('/') || name.starts_with('\\')) return std::nullopt;
  std::vector<std::string> kept;
  for (std::string& part : name_parts(name)) {
    if (part != "..") {
      kept.push_back(std::move(part));
    } else if (kept.empty()) {
      return std::nullopt;
    } else {
      kept.pop_back();
    }
  }
  return text::joined(kept, "/");
}

std::string folder_prefix(std::string_view name) { return std::string(name.substr(0, name.rfind('/') + 1)); }

std::string base_name(std::string_view name) { return std::string(name.substr(name.rfind('/') + 1)); }

std::string folded_name(std::string_view name) { return text::lower(text::composed(name)); }

}  // namespace arena

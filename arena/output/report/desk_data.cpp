#include <algorithm>

#include "base/system/errors.hpp"
#include "base/text/escape.hpp"
#include "base/text/unicode.hpp"
#include "base/text/words.hpp"
#include "output/report/budgets.hpp"
#include "output/report/data.hpp"
#include "players/runtimes/runtime.hpp"
#include "players/sources/walk.hpp"

namespace arena::page {
namespace {

// Shortens texts so that together they stay within a size.
class Room {
 public:
  explicit Room(std::size_t bytes) : left_(bytes) {}

  std::string take(std::string_view text) {
    std::string shown = excerpt(text, left_);
    left_ -= std::min(left_, text.size());
    return shown;
  }

 private:
  std::size_t left_;
};

std::string short_text(const nlohmann::json& owner, const char* key) {
  return excerpt(owner.value(key, ""), 2000);
}

Json short_texts(const nlohmann::json& owner, const char* key) {
  Json texts = Json::array();
  for (const nlohmann::json& text : owner.value(key, nlohmann::json::array()))
    texts.push_back(excerpt(text.get<std::string>(), 2000));
  return texts;
}

// The page is still of use if the folder's other files have been tidied away.
Json kept_files(const fs::path& folder, Room room) {
  Json files = Json::array();
  if (!fs::is_directory(folder)) return files;
  walk_folder(folder, [&](const std::string& name, EntryKind kind) {
    if (kind != EntryKind::file) return true;
    const auto size = static_cast<std::int64_t>(fs::file_size(folder / name));
    files.push_back({{"name", text::printable(name)},
                     {"text", is_data_name(name) ? "A data file of " + text::counted(size, "byte")
                                                 : room.take(text::indented(
                                                       text::decode(read_source(folder / name)), ""))}});
    return true;
  });
  return files;
}

Json desk_row(const fs::path& folder, const nlohmann::json& student, std::size_t share) {
  const std::string file_name = text::file_name_for(student.at("id"));
  const fs::path feedback = folder / "feedback" / (file_name + ".txt");
  Json row{{"id", short_text(student, "id")},
           {"name", short_text(student, "name")},
           {"group", short_text(student, "group")},
           {"status", short_text(student, "status")},
           {"reason", short_text(student, "reason")},
           {"late", student.value("late", nlohmann::json()) == true},
           {"score", student.at("score")},
           {"earned", student.value("earned", student.at("score"))},
           {"attention", short_texts(student, "attention")},
           {"causes", short_texts(student, "attention_causes")},
           {"notes", short_texts(student, "notes")},
           {"adjustments", Json::array()},
           {"tests", Json::array()},
           {"feedback",
            fs::is_regular_file(feedback) ? excerpt(read_file(feedback, 1024 * mebibyte), share / 4) : ""},
           {"files", kept_files(folder / "sources" / file_name, Room(share / 2))}};
  for (const nlohmann::json& one : student.value("adjustments", nlohmann::json::array()))
    row["adjustments"].push_back({{"kind", short_text(one, "kind")},
                                  {"points", one.at("points")},
                                  {"reason", short_text(one, "reason")}});
  Room candidates(share / 2);
  for (const nlohmann::json& file : student.value("candidates", nlohmann::json::array()))
    row["files"].push_back(
        {{"name", short_text(file, "name")}, {"text", candidates.take(file.value("text", ""))}});
  Room outputs(share / 4);
  for (const nlohmann::json& test : student.at("tests")) {
    row["tests"].push_back({{"name", excerpt(test.at("name").get<std::string>(), 200)},
                            {"score", test.value("score", nlohmann::json())},
                            {"maxScore", test.value("max_score", 0.0)},
                            {"hidden", test.at("visibility") != "visible"},
                            {"output", outputs.take(test.value("output", ""))}});
  }
  return row;
}

}  // namespace

Json desk_json(const fs::path& folder, const nlohmann::json& students) {
  Json desk{{"students", Json::array()}, {"similarity", nullptr}};
  for (const nlohmann::json& student : students)
    desk["students"].push_back(desk_row(folder, student, budget::desk_bytes / students.size()));
  const fs::path similarity = folder / "similarity.json";
  if (!fs::exists(similarity)) return desk;
  desk["similarity"] = Json::parse(read_file(similarity, 1024 * mebibyte), nullptr, false);
  if (!desk["similarity"].contains("pairs"))
    throw InputError(similarity.string() +
                     ": this file is damaged. Run `arena grade` again to write it anew.");
  return desk;
}

}  // namespace arena::page

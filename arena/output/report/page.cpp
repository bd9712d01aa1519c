#include "output/report/page.hpp"

#include <fmt/core.h>
#include <nettle/base64.h>
#include <nettle/sha2.h>

#include <array>

#include "base/system/errors.hpp"
#include "base/system/hashing.hpp"
#include "base/text/escape.hpp"
#include "base/text/unicode.hpp"
#include "base/text/words.hpp"
#include "output/report/data.hpp"
#include "tournament/store/run_file.hpp"

namespace arena::page {
namespace {

bool continues_a_character(char byte) { return (static_cast<unsigned char>(byte) >> 6) == 2; }

// How a Content-Security-Policy names the one script or style that it allows.
std::string policy_hash(std::string_view content) {
  const std::string hex = sha256(content);
  std::array<std::uint8_t, SHA256_DIGEST_SIZE> digest{};
  for (std::size_t i = 0; i < digest.size(); ++i)
    digest[i] = static_cast<std::uint8_t>(std::stoi(hex.substr(2 * i, 2), nullptr, 16));
  std::string encoded((digest.size() + 2) / 3 * 4, '=');
  base64_encode_raw(encoded.data(), digest.size(), digest.data());
  return "'sha256-" + encoded + "'";
}

Json data_json(const fs::path& folder, const std::optional<Database>& run, bool anonymous, int jobs) {
  const fs::path grades = folder / "grades.json";
  std::error_code ignored;
  const bool holds_grades = fs::exists(grades, ignored);
  if (!holds_grades && !run) {
    throw InputError(folder.string() +
                     ": there is no run.db or grades.json here. Name a folder that `arena run`, `arena match "
                     "--out`, `arena merge` or `arena grade` wrote.");
  }
  Json data{{"anonymous", anonymous}, {"run", nullptr}, {"grades", nullptr}};
  if (run) data["run"] = run_json(*run, folder, anonymous, jobs);
  if (holds_grades) data["grades"] = grades_json(grades, anonymous);
  return data;
}

// The game's picture.js, from the user's own copy of the game and never from the run's folder. It is a script
// of its own, so that a mistake in it leaves the rest of the page whole.
std::string picture_script(const Game* game) {
  std::string script = "'use strict';\n";
  const std::string* bytes = game == nullptr ? nullptr : game->kit().find("picture.js");
  if (bytes == nullptr) return script;
  const std::string picture = text::decode_exactly(*bytes, game->name() + "/picture.js");
  for (const char* trouble : {"</script", "<!--", "{{data}}"}) {
    if (text::lower(picture).find(trouble) != std::string::npos)
      throw GameError(game->name(),
                      fmt::format("has {} in its picture.js, which would break the page", trouble));
  }
  return script + text::indented(picture, "");  // a browser hashes it with plain line ends
}

}  // namespace

Frame::Frame(const Game* game) {
  const std::string style = assets::css();
  const std::string script = "'use strict';\n" + assets::js();
  std::string html = assets::html();
  html = text::replaced(html, "{{style-hash}}", policy_hash(style));
  html = text::replaced(html, "{{script-hash}}", policy_hash(script));
  html = text::replaced(html, "/*{{style}}*/", style);
  html = text::replaced(html, "/*{{script}}*/", script);
  const std::string picture = picture_script(game);
  html = text::replaced(html, "{{picture-hash}}", policy_hash(picture));
  html = text::replaced(html, "/*{{picture}}*/", picture);
  constexpr std::string_view slot = "{{data}}";
  before_ = html.substr(0, html.find(slot));
  after_ = html.substr(before_.size() + slot.size());
}

std::string Frame::around(const Json& data) const { return before_ + embedded(data) + after_; }

bool is_a_page(std::string_view html) {
  return html.find(R"(<script id="data" type="application/json">{"anonymous":)") != std::string_view::npos;
}

std::string report_html(const fs::path& folder, const std::optional<Database>& run, bool anonymous,
                        int jobs) {
  return Frame(run ? &load_game_of(*run) : nullptr).around(data_json(folder, run, anonymous, jobs));
}

std::string excerpt(std::string_view bytes, std::size_t most_bytes) {
  std::size_t end = std::min(bytes.size(), most_bytes);
  while (end > 0 && end < bytes.size() && continues_a_character(bytes[end])) --end;
  return text::printable_lines(bytes.substr(0, end)) + (end < bytes.size() ? "…" : "");
}

std::string ending(std::string_view bytes, std::size_t most_bytes) {
  std::size_t start = bytes.size() - std::min(bytes.size(), most_bytes);
  while (start > 0 && start < bytes.size() && continues_a_character(bytes[start])) ++start;
  return (start > 0 ? "…" : "") + text::printable_lines(bytes.substr(start));
}

std::string embedded(const Json& json) {
  return text::replaced(json.dump(-1, ' ', false, Json::error_handler_t::replace), "<", "\\u003c");
}

}  // namespace arena::page

#pragma once

#include <string>

#include "referee/game.hpp"
#include "tournament/store/database.hpp"

// The HTML report. run_data and grades_data gather JSON within the limits in budgets.hpp, and the scripts in
// web/ draw it in the browser.
namespace arena::page {

// A page's markup, styles and scripts, with the game's own picture if it has one.
class Frame {
 public:
  explicit Frame(const Game* game);
  std::string around(const Json& data) const;

 private:
  std::string before_, after_;
};

// One self-contained HTML page about the run, or the grades, in a folder.
std::string report_html(const fs::path& folder, const std::optional<Database>& run, bool anonymous, int jobs);

// Whether some release of the arena made it.
bool is_a_page(std::string_view html);

// The files of web/, as the build embedded them.
namespace assets {
std::string html();
std::string css();
std::string js();
}  // namespace assets

}  // namespace arena::page

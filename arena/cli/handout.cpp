#include "grading/handout.hpp"

#include "base/system/errors.hpp"
#include "base/text/escape.hpp"
#include "cli/common_options.hpp"
#include "cli/console.hpp"

namespace arena::cli {
namespace {

int write_handout(const Arguments& arguments) {
  const fs::path folder = arguments.has("--output") ? arguments.value("--output")->path() : "handout";
  // Whatever lay there would go out to students too.
  if (is_there(folder) && !(fs::is_directory(folder) && fs::is_empty(folder)))
    throw InputError(folder.string() +
                     " already exists, and was left as it is; remove it, or choose another with -o");
  const Rubric rubric = read_rubric(arguments.text("RUBRIC"));
  const Handout handout = make_handout(rubric);
  for (const auto& warnings : {rubric.warnings, handout.warnings}) console::reporter().warn_of_each(warnings);
  for (const auto& [name, bytes] : handout.files) {
    make_folders((folder / name).parent_path());
    write_file(folder / name, bytes);
    console::print(text::printable((folder / name).string()) + '\n');
  }
  return 0;
}

}  // namespace

Command handout_command() {
  return {"handout",
          "Write what students get: the visible rubric, a starter and instructions",
          {"arena handout rubric.yaml -o handout"},
          {{"RUBRIC", "", "The staff's rubric", Option::Need::required},
           {"-o,--output", "FOLDER", "A new folder (default: handout)"}},
          write_handout};
}

}  // namespace arena::cli

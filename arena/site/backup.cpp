#include "site/backup.hpp"

#include <unistd.h>

#include <algorithm>

#include "base/config/yaml.hpp"
#include "base/system/errors.hpp"
#include "platforms/site_folder.hpp"
#include "record/record.hpp"
#include "site/options.hpp"

namespace arena::site {
namespace {

void copy_file_if_newer(const fs::path& file, const fs::path& copy) {
  if (is_there(copy) && fs::last_write_time(copy) > fs::last_write_time(file)) return;
  write_file(copy, read_file(file, largest_data_limit));
}

// The verdict says that the other results are there, so it must not be newer than they are.
void copy_results(const fs::path& upload, const fs::path& copy) {
  if (!is_there(upload / "verdict.json")) return;
  for (const fs::path& file : fs::directory_iterator(upload)) {
    if (file.filename() == "result.json" || file.filename().string().starts_with("game-"))
      copy_file_if_newer(file, copy / file.filename());
  }
  copy_file_if_newer(upload / "verdict.json", copy / "verdict.json");
}

void copy_upload(const fs::path& upload, const Receipt& receipt, const fs::path& copy) {
  const TemporaryFolder draft(copy.parent_path(), draft_prefix);
  make_folders(files_in(draft.path()));
  copy_file_if_newer(files_in(upload) / receipt.file, files_in(draft.path()) / receipt.file);
  flush_to_disk(files_in(draft.path()));
  write_receipt(draft.path(), receipt);
  fs::rename(draft.path(), copy);
}

// Or the copy would lose what only it has.
void require_earlier_state(const SiteFolder& site, const SiteFolder& copy) {
  const auto knows_person = [&](const auto& one) { return site.people().contains(one.first); };
  const auto knows_upload = [&](const auto& one) {
    const auto own = site.receipts().find(one.first);
    return own != site.receipts().end() && own->second.time.clock == one.second.time.clock &&
           own->second.sender == one.second.sender;
  };
  const bool is_unused =
      is_there(backup_file(copy.path())) && !holds_record(Options{.out = copy.path()}.desk_folder());
  if (holds_site(copy.path()) ? is_unused && std::ranges::all_of(copy.people(), knows_person) &&
                                    std::ranges::all_of(copy.receipts(), knows_upload)
                              : may_become_site(copy.path()))
    return;
  throw InputError(copy.path().string() +
                   ": this folder is neither empty nor an earlier copy of that site, or it has since been "
                   "served or has a desk of its own. It was left as it is.");
}

}  // namespace

std::size_t back_up(const fs::path& site, const fs::path& copy) {
  if (!holds_site(site)) throw InputError(site.string() + ": this is not the folder of a site");
  if (is_within(fs::weakly_canonical(fs::absolute(copy)), fs::canonical(site)))
    throw InputError(copy.string() + ": a backup must lie outside the site's folder");
  // Behind a link that leads nowhere, what they hold would seem to be gone.
  for (const fs::path& folder : {Options{.out = site}.desk_folder(), Options{.out = site}.ladder_folder()}) {
    if (is_there(folder) && access(folder.c_str(), X_OK) != 0)
      fail_on_path(folder.string() + ": cannot be read");
  }
  const SiteFolder stored(site);
  make_folders(copy);
  require_earlier_state(stored, SiteFolder(copy));
  close_to_others(copy);
  const Descriptor lock = lock_folder(copy);
  write_file(backup_file(copy), "");

  for (const fs::path& name : {decisions_file({}), Options().desks_adjustments()}) {
    if (config::is_filled_in(copy / name) && !config::is_filled_in(site / name))
      fs::rename(copy / name, (copy / name) += ".old");
  }

  // Read after the receipts, so they tell of every person and every check that those need.
  make_folders(site_uploads(copy));
  std::vector<fs::path> outdated;  // removed last, as one may say that the rest is unfinished
  for (const fs::path& name : {people_file({}), decisions_file({}), links_file({}), wanted_file({}, "check"),
                               wanted_file({}, "ladder"), Options().desks_adjustments()}) {
    if (is_there(site / name)) {
      make_folders((copy / name).parent_path());
      write_file(copy / name, read_file(site / name, largest_data_limit));
    } else {
      outdated.push_back(copy / name);
    }
  }
  remove_drafts(site_uploads(copy));
  for (const auto& [number, receipt] : stored.receipts()) {
    if (!is_there(upload_folder(copy, number)))
      copy_upload(upload_folder(site, number), receipt, upload_folder(copy, number));
    copy_results(upload_folder(site, number), upload_folder(copy, number));
  }
  flush_to_disk(site_uploads(copy));

  const fs::path ladder = Options{.out = site}.ladder_folder();
  if (holds_record(ladder)) {
    const fs::path target = Options{.out = copy}.ladder_folder();
    make_folders(target);
    const TemporaryFolder draft(target, draft_prefix);
    open_record(ladder, false).copy_to(draft.path() / record_name);
    flush_to_disk(draft.path() / record_name);
    fs::rename(draft.path() / record_name, target / record_name);
  }
  for (const fs::path& file : outdated) fs::remove(file);
  flush_to_disk(copy);
  return stored.receipts().size();
}

}  // namespace arena::site

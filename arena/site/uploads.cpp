#include <fcntl.h>
#include <fmt/core.h>

#include "base/system/errors.hpp"
#include "base/text/escape.hpp"
#include "base/text/unicode.hpp"
#include "site/routes.hpp"
#include "tournament/store/database.hpp"

namespace arena::site {
namespace {

using namespace std::chrono_literals;
using http::Refusal;

constexpr std::size_t uploads_an_hour = 30;
constexpr std::size_t largest_uploads_a_day = 8;
constexpr std::size_t longest_name = 200;

std::string file_name_in(const http::Request& request) {
  std::string name = text::composed(request.parameter("name"));
  if (name.empty()) throw Refusal(400, "Give the file's name, as in /api/uploads?name=bot.py");
  if (name.size() > longest_name || name != text::printable(name) ||
      name.find_first_of("/\\") != std::string::npos || name.starts_with('.'))
    throw Refusal(
        400, fmt::format("Give the file a plain name: no folder, no dot at the start, and at most {} bytes.",
                         longest_name));
  if (text::lower(request.header("content-type")).starts_with("multipart/"))
    throw Refusal(415,
                  "Send the file itself as the body, not a form. With curl, that is --data-binary @FILE.");
  return name;
}

void require_quota(const Receipts& receipts, std::size_t size_limit) {
  const auto now = now_in_utc().clock;
  std::size_t bytes = 0;
  for (std::size_t count = 1; count <= receipts.size(); ++count) {
    const Receipt* receipt = receipts[receipts.size() - count];
    const auto refuse_within = [&](std::chrono::seconds period, const std::string& quota) {
      const auto wait = std::chrono::ceil<std::chrono::minutes>(receipt->time.clock + period - now);
      if (wait > 0s)
        throw Refusal(
            429, fmt::format("You may upload {}. Try again in {}.", quota, text::spelled_duration(wait)));
    };
    // The ladder keeps each version unpacked.
    bytes += std::max(receipt->size, receipt->verdict.value_or(Verdict()).unpacked_size);
    if (count == uploads_an_hour) refuse_within(1h, fmt::format("{} times an hour", count));
    if (const std::size_t most = largest_uploads_a_day * size_limit; bytes >= most)
      return refuse_within(24h, text::format_size(static_cast<std::int64_t>(most)) + " a day");
  }
}

std::size_t receive_file(http::Exchange& exchange, const fs::path& path, std::size_t limit) {
  make_folders(path.parent_path());
  const Descriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, for_owner_only));
  if (!file) fail_machine("cannot store an upload");
  std::size_t size = 0;
  exchange.read_body(limit, [&](std::string_view part) {
    if (!write_all(file.get(), part)) fail_machine("cannot store an upload");
    size += part.size();
  });
  if (size == 0) throw Refusal(400, "That file is empty. Save it, and upload it again.");
  return size;
}

// The staff see an upload as its sender does.
struct Found {
  SitePerson viewer;
  Receipts all;
  std::size_t index = 0;
  fs::path folder;
};

Found find_upload(const Visit& visit) {
  const SiteFolder& folder = visit.site.folder;
  const auto receipt = folder.receipts().find(visit.number(0));
  if (receipt == folder.receipts().end()) refuse_as_absent();
  const SitePerson& viewer =
      visit.person.is_staff ? folder.people().at(receipt->second.sender) : visit.person;
  Receipts all = folder.receipts_of(viewer.team());
  if (std::ranges::count(all, &receipt->second) == 0) {
    if (!visit.person.is_staff) refuse_as_absent();
    all = {&receipt->second};
  }
  const auto index = static_cast<std::size_t>(std::ranges::find(all, &receipt->second) - all.begin());
  return {viewer, all, index, upload_folder(folder.path(), receipt->first)};
}

}  // namespace

http::Response take_upload(Visit& visit) {
  Site& site = visit.site;
  const std::size_t limit = site.assignment.shown.at("size_limit");
  visit.exchange.require_at_most(limit);
  const std::string name = file_name_in(visit.request);
  require_quota(site.folder.receipts_of(visit.person.team()), limit);
  visit.lock.unlock();

  const fs::path uploads = site_uploads(site.options.out);
  const TemporaryFolder draft(uploads, draft_prefix);
  const fs::path file = files_in(draft.path()) / name;
  const std::size_t size = receive_file(visit.exchange, file, limit);
  const Moment arrival = now_in_utc();

  visit.relock();
  const std::string team = visit.person.team();
  require_quota(site.folder.receipts_of(team), limit);
  const Receipt receipt{++site.last_number,          arrival, name, size, visit.person.id, visit.person.group,
                        site.folder.teams().at(team)};
  visit.lock.unlock();

  flush_to_disk(file);
  flush_to_disk(file.parent_path());
  write_receipt(draft.path(), receipt);
  fs::rename(draft.path(), upload_folder(site.options.out, receipt.number));
  flush_to_disk(uploads);

  visit.lock.lock();
  site.folder.add(receipt);
  site.plan_check(site.folder.people().at(receipt.sender).team());
  return json_response({{"id", receipt.number}}, 202);
}

CheckPlaces check_places(const Site& site) {
  CheckPlaces places;
  for (Queue::Place& place : site.queue.places()) {
    if (place.task.kind == JobKind::check) places.emplace(place.task.number, std::move(place));
  }
  return places;
}

Json upload_json(const Site& site, const SitePerson& person, const Receipts& all, std::size_t index,
                 const CheckPlaces& places) {
  const Receipt& receipt = *all[index];
  const Deadline& deadline = site.assignment.deadline;
  const Decision& decision = site.decision_for(person);
  const Duration extension = decision.extension.value_or(Duration{});
  const bool counts = &receipt == site.counted_for(person);
  Json json{{"id", receipt.number},
            {"version", index + 1},
            {"name", receipt.file},
            {"time", receipt.time.clock.time_since_epoch().count()},
            {"by", site.folder.people().at(receipt.sender).name},
            {"counts", counts},
            {"late", counts && decision.late_by
                         ? decision.late_by > extension
                         : deadline.due && receipt.time.clock > deadline.extended_by(extension)},
            {"plays", &receipt == last_working(all)},
            {"status", "done"},
            {"score", nullptr},
            {"max_score", nullptr}};
  if (const auto place = places.find(receipt.number); place != places.end()) {
    json["status"] = place->second.is_running ? "running" : "queued";
    json["ahead"] = place->second.ahead;
    json["is_delayed"] = !place->second.problem.empty();
  } else if (const auto& verdict = receipt.verdict) {
    if (verdict->has_score) json["score"] = verdict->score;
    json["max_score"] = verdict->max_score;
    json["works"] = verdict->works;
  } else {
    json["replaced_by"] = all[std::min(index + 1, all.size() - 1)]->number;
  }
  return json;
}

http::Response show_upload(Visit& visit) {
  const Found found = find_upload(visit);
  Json json = upload_json(visit.site, found.viewer, found.all, found.index, check_places(visit.site));
  visit.lock.unlock();
  json["tests"] = Json::array();
  if (json.contains("works")) {
    json.update(read_json(found.folder / "result.json"));
  } else if (json["status"] != "done") {
    // It comes and goes.
    damage_met_by([&] { json.update(read_json(found.folder / "progress.json")); });
  }
  return json_response(json);
}

http::Response give_upload(Visit& visit) {
  const Found found = find_upload(visit);
  return download_of(files_in(found.folder) / found.all[found.index]->file);
}

http::Response show_failed_game(Visit& visit) {
  const fs::path file = find_upload(visit).folder / fmt::format("game-{}.json", visit.number(1));
  visit.lock.unlock();
  if (!is_there(file)) refuse_as_absent();
  return page_response(
      text::replaced(visit.site.assignment.frame, game_slot, read_file(file, 64 * mebibyte)));
}

}  // namespace arena::site

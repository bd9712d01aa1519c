#include <sys/stat.h>

#include "base/config/yaml.hpp"
#include "platforms/site_roster.hpp"
#include "site/routes.hpp"
#include "tournament/store/run_file.hpp"

namespace arena::site {
namespace {

const SitePerson& named_person(const Visit& visit) {
  const std::string id = visit.request.parameter("id");
  const auto found = visit.site.folder.people().find(id);
  if (found == visit.site.folder.people().end() || found->second.has_left)
    throw http::Refusal(404, "Nobody on the roster has the id " + text::in_quotes(id) + '.');
  return found->second;
}

// A JSON merge patch that sets all of `after`, and removes what only `before` has.
Json patch_between(const Json& before, Json after) {
  for (const auto& item : before.items()) {
    if (item.value().is_object()) {
      after[item.key()] = patch_between(item.value(), after.value(item.key(), Json::object()));
    } else if (!after.contains(item.key())) {
      after[item.key()] = nullptr;
    }
  }
  return after;
}

// The keys that hold for one upload.
Json about_the_work(const Json& decision) {
  return {decision.value("score", Json()), decision.value("late_by", Json()),
          nlohmann::json(decision.value("points", Json()))};
}

// Of all that saving their sheet would replace or confirm.
std::string stamp_of(const Site& site, const SitePerson& person) {
  Digest digest;
  digest.add(static_cast<std::uint64_t>(site.folder.receipts_of(person.team()).size()));
  for (const std::string& id : site.folder.teams().at(person.team()))
    digest.add(id).add(site.written_decisions.value(id, Json()).dump());
  return digest.hex();
}

const SitePerson& named_student(const Visit& visit) {
  const SitePerson& person = named_person(visit);
  if (person.is_staff) throw http::Refusal(400, "That is one of the staff, not a student.");
  return person;
}

Json queue_json(const Site& site) {
  constexpr std::size_t most_listed = 50;
  const std::vector<Queue::Place> places = site.queue.places();
  Json jobs = Json::array();
  for (const Queue::Place& place : places) {
    if (jobs.size() >= most_listed && place.problem.empty() && !place.task.is_for_class()) continue;
    const auto alone = site.folder.people().find(place.task.team);
    jobs.push_back({{"kind", name_of(place.task.kind)},
                    {"for", alone == site.folder.people().end() ? place.task.team : alone->second.name},
                    {"is_running", place.is_running},
                    {"problem", place.problem}});
  }
  return {{"length", places.size()}, {"jobs", jobs}};
}

// The change stands without the file, so its answer must be given.
void update_links_file(const Site& site) {
  try {
    site.write_links();
  } catch (const MachineError& error) {
    site.reporter.warn(error.what());
    fs::remove(links_file(site.options.out));
  }
}

}  // namespace

http::Response show_class(Visit& visit) {
  const Site& site = visit.site;
  const CheckPlaces places = check_places(site);
  const std::map<std::string, std::string> public_names = site.ladder->at("names");
  Json students = Json::array();
  for (const auto& [team, members] : site.folder.teams()) {
    const Receipts receipts = site.folder.receipts_of(team);
    for (const std::string& id : members) {
      const SitePerson& person = site.folder.people().at(id);
      students.push_back(
          {{"id", id},
           {"name", person.name},
           {"group", person.group},
           {"public_name", public_names.contains(team) ? public_names.at(team) : ""},
           {"is_adjusted", site.has_decision_for(id)},
           {"last",
            receipts.empty() ? Json() : upload_json(site, person, receipts, receipts.size() - 1, places)}});
    }
  }
  Json json{{"queue", queue_json(site)}, {"desk_problem", site.desk_problem}, {"desk_time", nullptr}};
  for (const auto& [id, person] : site.folder.people()) {
    if (person.is_staff && !person.has_left) json["staff"].push_back({{"id", id}, {"name", person.name}});
  }
  visit.lock.unlock();
  if (struct stat desk{}; stat(report_file(site.options.desk_folder()).c_str(), &desk) == 0)
    json["desk_time"] = desk.st_mtime;
  json["students"] = std::move(students);
  return json_response(json);
}

http::Response show_student(Visit& visit) {
  const Site& site = visit.site;
  const SitePerson& person = named_student(visit);
  Json json = person_json(site, person);
  json["stamp"] = stamp_of(site, person);
  json["decision"] = site.written_decisions.value(person.id, Json::object());
  // A teammate's choice holds for one who has joined since.
  if (const Receipt* counted = site.counted_for(person);
      counted != nullptr && counted != site.folder.receipts_of(person.team()).back())
    json["decision"]["upload"] = std::to_string(counted->number);
  json["manual_tests"] = Json::array();
  for (const auto& [name, points] : site.assignment.scale.manual)
    json["manual_tests"].push_back(Json::array({name, as_number(points)}));
  return json_response(json);
}

http::Response record_decision(Visit& visit) {
  const config::Value decision = config::parse_yaml(visit.read_body(64 * kibibyte), {});
  // The others need the uploads to be unpacked, so they belong in an adjustments file.
  decision.allow_keys(
      {"extension", "late_by", "upload", "score", "reason", "points", "comment", "withdrawn"});
  Site& site = visit.site;
  const SitePerson& person = named_student(visit);
  if (visit.request.query.contains("stamp") && visit.request.parameter("stamp") != stamp_of(site, person))
    throw http::Refusal(409,
                        "This was not saved, because their uploads or adjustments have changed. Close this "
                        "sheet, and open it again.");
  if (const auto upload = decision.find("upload");
      upload && !site.folder.has_upload(person.team(), upload->small_integer(1, INT32_MAX)))
    upload->fail("That upload is not one of theirs.");

  Json all = site.written_decisions;
  const Json wanted = decision.is_map() ? decision.json() : Json::object();
  Json patch = patch_between(all.value(person.id, Json::object()), wanted);
  patch.erase("for_submission");
  const Receipts receipts = site.folder.receipts_of(person.team());
  const std::string counted =
      wanted.value("upload", std::to_string(receipts.empty() ? 0 : receipts.back()->number));
  for (const std::string& id : site.folder.teams().at(person.team())) {
    const bool is_meant = id == person.id || visit.request.parameter("for") == "group";
    Json own = all.value(id, Json::object());
    if (is_meant) own.merge_patch(patch);
    // A team has one upload that counts.
    own.merge_patch({{"upload", wanted.value("upload", Json())}});
    if (own.value("points", Json()).empty()) own.erase("points");
    // What the staff have not just seen, they have not confirmed.
    if (is_meant && about_the_work(own) == about_the_work(wanted)) own["for_submission"] = counted;
    all[id] = own;
    if (own.size() == own.count("for_submission")) all.erase(id);
  }
  site.change_decisions(all);
  return json_response({{"stamp", stamp_of(site, person)}});
}

http::Response replace_link(Visit& visit) {
  Site& site = visit.site;
  const std::string id = named_person(visit).id;
  People people = site.folder.people();
  people.at(id).key = new_key();
  site.change_people(std::move(people), site.folder.roster_hash());
  update_links_file(site);
  return json_response({{"link", site.doors.link_of(site.folder.people().at(id))}});
}

http::Response replace_roster(Visit& visit) {
  const std::string roster = visit.read_body(roster_size_limit);
  const auto changes = visit.site.change_roster(roster, "roster", visit.site.folder.roster_hash());
  update_links_file(visit.site);
  return json_response({{"changes", changes}});
}

http::Response ask_for_desk(Visit& visit) {
  visit.site.plan({JobKind::desk});
  return json_response(Json::object(), 202);
}

}  // namespace arena::site

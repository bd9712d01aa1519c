#include "base/system/errors.hpp"
#include "site/routes.hpp"

namespace arena::site {
namespace {

using http::Refusal;

// A group's name may have passed to other people.
std::vector<const Challenge*> challenges_of(const Site& site, const SitePerson& person) {
  std::vector<const Challenge*> own;
  const auto asked = site.challenges.by_team().find(person.team());
  if (asked == site.challenges.by_team().end()) return own;
  for (const Challenge& challenge : asked->second) {
    if (site.folder.people().at(challenge.asker).team() == person.team()) own.push_back(&challenge);
  }
  return own;
}

// After a change of the roster, the ladder may for a moment have others under that team's name.
bool is_on_ladder(const Site& site, const SitePerson& person) {
  return site.ladder->at("names").contains(person.team()) &&
         last_working(site.folder.receipts_of(person.team())) != nullptr;
}

}  // namespace

Json person_json(const Site& site, const SitePerson& person) {
  const Deadline& deadline = site.assignment.deadline;
  const Duration extension = site.decision_for(person).extension.value_or(Duration{});
  Json json{{"id", person.id},
            {"name", person.name},
            {"role", person.is_staff ? "staff" : "student"},
            {"group", person.group},
            {"due", deadline.due ? Json(deadline.extended_by(extension).time_since_epoch().count()) : Json()},
            {"has_extension", extension > Duration{}},
            {"teammates", Json::array()},
            {"uploads", Json::array()},
            {"challenges", Json::array()}};
  if (person.is_staff) return json;
  for (const std::string& id : site.folder.teams().at(person.team())) {
    if (id != person.id) json["teammates"].push_back(site.folder.people().at(id).name);
  }
  const Receipts receipts = site.folder.receipts_of(person.team());
  const CheckPlaces places = check_places(site);
  for (std::size_t index = 0; index < receipts.size(); ++index)
    json["uploads"].push_back(upload_json(site, person, receipts, index, places));
  for (const Challenge* challenge : challenges_of(site, person)) {
    json["challenges"].push_back(
        {{"id", challenge->number},
         {"against", challenge->rivals_name},
         {"outcome", challenge->outcome},
         {"has_page", is_there(site.options.challenge_folder(challenge->number) / "page.html")}});
  }
  return json;
}

http::Response show_own_work(Visit& visit) {
  Json json = person_json(visit.site, visit.person);
  json["now"] = now_in_utc().clock.time_since_epoch().count();
  return json_response(json);
}

http::Response show_ladder(Visit& visit) {
  const Site& site = visit.site;
  const auto is_ladders = [](const Queue::Place& place) {
    return place.task.kind == JobKind::ladder && place.problem.empty();
  };
  const std::shared_ptr<const Json> ladder = site.ladder;
  Json json{{"edition", ladder->at("edition")},
            {"is_playing", std::ranges::any_of(site.queue.places(), is_ladders)},
            {"you", is_on_ladder(site, visit.person) ? ladder->at("names").at(visit.person.team()) : Json()}};
  visit.lock.unlock();
  if (visit.request.parameter("known") != ladder->at("edition").dump())
    json["standings"] = ladder->at("standings");
  return json_response(json);
}

http::Response show_own_games(Visit& visit) {
  Site& site = visit.site;
  const std::string team = visit.person.team();
  if (!is_on_ladder(site, visit.person)) throw Refusal(404, "Your bot is not on the ladder yet.");
  if (const int edition = site.ladder->at("edition"); site.editions_of_pages[team] != edition) {
    visit.lock.unlock();
    const std::unique_lock turn(site.making_a_page, std::chrono::seconds(10));
    if (!turn) throw Refusal(429, "Many are asking for their games just now. Try again in a minute.");
    const Finished made = run_to_end(job_command(site.options, JobKind::games, sha256(team)));
    if (made.status != 0) throw MachineError("a page of games could not be made: " + made.output);
    visit.relock();
    site.editions_of_pages[team] = edition;
  }
  return page_in(site.options.games_page(team));
}

http::Response take_challenge(Visit& visit) {
  Site& site = visit.site;
  const std::string team = visit.person.team();
  const std::string name = visit.request.parameter("against");
  const Json& names = site.ladder->at("names");
  const auto rival = std::find(names.begin(), names.end(), name);
  if (rival == names.end())
    throw Refusal(404, "Nobody on the ladder is called " + text::in_quotes(name) + '.');
  if (rival.key() == team) throw Refusal(400, "That is your own bot. Choose another.");
  if (last_working(site.folder.receipts_of(team)) == nullptr)
    throw Refusal(409, "First upload a bot that works.");
  const int number =
      site.challenges
          .add({0, now_in_utc().clock.time_since_epoch().count(), visit.person.id, team, rival.key(), name})
          .number;
  site.queue.want({JobKind::challenge, team, number});
  return json_response({{"id", number}}, 202);
}

http::Response show_challenge(Visit& visit) {
  if (std::ranges::count(challenges_of(visit.site, visit.person), visit.number(0), &Challenge::number) == 0)
    refuse_as_absent();
  return page_in(visit.site.options.challenge_folder(visit.number(0)) / "page.html");
}

}  // namespace arena::site

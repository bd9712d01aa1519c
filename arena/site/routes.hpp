#pragma once

#include "http/exchange.hpp"
#include "site/site.hpp"

namespace arena::site {

// A request whose sender may use its route. Whether it is their own upload or game is for the handler to
// tell.
struct Visit {
  Site& site;
  http::Exchange& exchange;
  const http::Request& request;
  http::Path starred;
  SitePerson person;                  // empty on a route for anybody
  std::unique_lock<std::mutex> lock;  // on the site. A handler lets go of it for all that may be slow.

  int number(std::size_t star) const;
  void relock();  // and see that they may still come in
  std::string read_body(std::size_t limit);
};

enum class Access { anybody, member, student, staff };

struct Route {
  std::string_view method, pattern;
  Access access;
  http::Response (*handle)(Visit&);
};

const std::vector<Route>& routes();

// Never throws.
http::Response respond(Site& site, http::Exchange& exchange);

http::Response json_response(const Json& json, int status = 200);
// One that `arena report` could have written.
http::Response page_response(std::string html);
http::Response page_in(const fs::path& file);
http::Response download_of(const fs::path& file);
[[noreturn]] void refuse_as_absent();

// uploads.cpp
http::Response take_upload(Visit& visit);
http::Response show_upload(Visit& visit);
http::Response give_upload(Visit& visit);
http::Response show_failed_game(Visit& visit);
using CheckPlaces = std::map<int, Queue::Place>;  // by upload
CheckPlaces check_places(const Site& site);
// Without its tests, as this member of its team sees it.
Json upload_json(const Site& site, const SitePerson& person, const Receipts& all, std::size_t index,
                 const CheckPlaces& places);

// students.cpp
http::Response show_own_work(Visit& visit);
http::Response show_ladder(Visit& visit);
http::Response show_own_games(Visit& visit);
http::Response take_challenge(Visit& visit);
http::Response show_challenge(Visit& visit);
Json person_json(const Site& site, const SitePerson& person);

// staff.cpp
http::Response show_class(Visit& visit);
http::Response show_student(Visit& visit);
http::Response record_decision(Visit& visit);
http::Response replace_link(Visit& visit);
http::Response replace_roster(Visit& visit);
http::Response ask_for_desk(Visit& visit);

// The files of web/, as the build embedded them.
namespace assets {
std::string html();
std::string css();
std::string js();
}  // namespace assets

}  // namespace arena::site

#include "site/routes.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include "base/system/errors.hpp"
#include "base/text/escape.hpp"
#include "tournament/store/run_file.hpp"

namespace arena::site {
namespace {

using http::Refusal;
using http::Response;

constexpr auto policy_header = "Content-Security-Policy";

Response text_response(const std::string& type, std::string body, int status = 200) {
  return {status, {{"Content-Type", type + "; charset=utf-8"}}, std::move(body)};
}

Response with_file(Response response, const fs::path& file) {
  response.file = Descriptor(::open(file.c_str(), O_RDONLY | O_CLOEXEC));
  if (!response.file) refuse_as_absent();
  return response;
}

Response download_named(const std::string& name, std::string body = "") {
  std::string encoded;
  for (const unsigned char byte : name)
    encoded += std::isalnum(byte) != 0 || byte == '.' ? std::string(1, static_cast<char>(byte))
                                                      : fmt::format("%{:02X}", byte);
  return {200,
          {{"Content-Type", "application/octet-stream"},
           {"Content-Disposition", "attachment; filename*=UTF-8''" + encoded}},
          std::move(body)};
}

Response give_links(Visit& visit) {
  return download_named("links.csv", visit.site.doors.links_csv(visit.site.folder.people()));
}

// The key leaves the browser's address bar at once.
Response follow_link(Visit& visit) {
  const Doors& doors = visit.site.doors;
  if (doors.owner_of(visit.starred[0]).empty())
    throw Refusal(401,
                  "This link does not work. Check that you have all of it, or ask the staff for a new one.");
  return {303, {{"Location", "../"}, {"Set-Cookie", doors.session_cookie(visit.starred[0])}}};
}

Response leave(Visit& visit) {
  Response response = json_response(Json::object());
  response.headers["Set-Cookie"] = visit.site.doors.session_cookie("");
  return response;
}

Response give_assignments_file(Visit& visit) {
  const std::string& name = visit.starred[0];
  const Json& listed = visit.site.assignment.shown.at("files");
  if (std::ranges::none_of(listed, [&](const Json& file) { return file.at(0) == name; })) refuse_as_absent();
  const fs::path file = visit.site.options.assignment_folder() / "files" / name;
  return name.ends_with(".zip") ? download_of(file) : with_file(text_response("text/plain", ""), file);
}

void require_access(Access access, const SitePerson& person) {
  if (access == Access::staff && !person.is_staff) throw Refusal(403, "This is for the staff.");
  if (access == Access::student && person.is_staff)
    throw Refusal(403, "This is for students. To try it, put yourself on the roster as one.");
}

Response follow_route(Site& site, http::Exchange& exchange, const http::Request& request,
                      const http::Path& path) {
  if (request.is_from_another_site(site.doors.address().origin))
    throw Refusal(403, "Requests from other sites are refused.");
  const auto fits_path = [&](const Route& route) { return http::match(route.pattern, path).has_value(); };
  const auto route = std::ranges::find_if(routes(), [&](const Route& one) {
    return one.method == (request.only_reads() ? "GET" : request.method) && fits_path(one);
  });
  Visit visit{site, exchange, request, {}, {}, std::unique_lock(site.mutex)};
  if (route == routes().end() || route->access != Access::anybody) {
    const std::string id = site.doors.sender_of(request);
    if (id.empty()) throw Refusal(401, "To sign in, open the personal link that you got from the staff.");
    exchange.admit(site.doors.count_request(id));
    visit.person = site.folder.people().at(id);
    // A page that was left open says whose it is.
    if (request.query.contains("as") && request.parameter("as") != id)
      throw Refusal(409, "This browser has since been signed in as someone else. Open your own link again.");
  }
  if (route == routes().end()) {
    if (std::ranges::any_of(routes(), fits_path)) throw Refusal(405, "This address takes another method.");
    refuse_as_absent();
  }
  require_access(route->access, visit.person);
  visit.starred = http::match(route->pattern, path).value();
  try {
    return route->handle(visit);
  } catch (const InputError& error) {
    // Its words may name the staff's files.
    if (route->access != Access::staff) throw;
    throw Refusal(400, error.what());
  }
}

Response refusal_response(const Refusal& refusal, const http::Path& path) {
  constexpr auto page =
      R"(<!doctype html><html lang="en"><meta name="viewport" content="width=device-width"><title>arena</title><p>{}</p>)";
  Response response =
      !path.empty() && path[0] == "api"
          ? json_response({{"error", refusal.what()}}, refusal.status)
          : text_response("text/html", fmt::format(page, text::xml_text(refusal.what())), refusal.status);
  if (refusal.status == 401) response.headers["WWW-Authenticate"] = "Bearer";
  return response;
}

}  // namespace

const std::vector<Route>& routes() {
  using enum Access;
  static const std::vector<Route> all{
      {"GET", "/link/*", anybody, follow_link},
      {"GET", "/", member, [](Visit&) { return text_response("text/html", assets::html()); }},
      {"GET", "/site.css", member, [](Visit&) { return text_response("text/css", assets::css()); }},
      {"GET", "/site.js", member,
       [](Visit&) { return text_response("text/javascript", "'use strict';\n" + assets::js()); }},
      {"POST", "/api/leave", member, leave},
      {"GET", "/api/assignment", member,
       [](Visit& visit) { return json_response(visit.site.assignment.shown); }},
      {"GET", "/files/*", member, give_assignments_file},
      {"GET", "/api/me", member, show_own_work},
      {"POST", "/api/uploads", student, take_upload},
      {"GET", "/api/uploads/*", member, show_upload},
      {"GET", "/uploads/*/file", member, give_upload},
      {"GET", "/uploads/*/games/*", member, show_failed_game},
      {"GET", "/api/ladder", member, show_ladder},
      {"GET", "/ladder/games", student, show_own_games},
      {"POST", "/api/challenges", student, take_challenge},
      {"GET", "/challenges/*", student, show_challenge},
      {"GET", "/api/class", staff, show_class},
      {"GET", "/api/student", staff, show_student},
      {"PUT", "/api/decisions", staff, record_decision},
      {"POST", "/api/links", staff, replace_link},
      {"GET", "/links.csv", staff, give_links},
      {"PUT", "/api/roster", staff, replace_roster},
      {"POST", "/api/desk", staff, ask_for_desk},
      {"GET", "/desk", staff,
       [](Visit& visit) { return page_in(report_file(visit.site.options.desk_folder())); }},
      {"GET", "/grades.csv", staff,
       [](Visit& visit) { return download_of(visit.site.options.desk_folder() / "grades.csv"); }},
  };
  return all;
}

Response respond(Site& site, http::Exchange& exchange) {
  Response response;
  http::Path path;
  try {
    const http::Request& request = exchange.read_head();
    // A proxy may or may not have taken off the path of --url.
    const http::Path& own = site.doors.address().path;
    const auto [unmatched, rest] = std::ranges::mismatch(own, request.path);
    path.assign(unmatched == own.end() ? rest : request.path.begin(), request.path.end());
    response = follow_route(site, exchange, request, path);
  } catch (const Refusal& refusal) {
    response = refusal_response(refusal, path);
  } catch (const std::exception& error) {
    site.reporter.warn(std::string("a request failed: ") + error.what());
    response = refusal_response(
        {503, "The site could not do that, and has stored nothing of it. Try again, or tell the staff."},
        path);
  }
  response.headers.insert({{policy_header,
                            "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
                            "img-src data:; base-uri 'none'; "
                            "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"},
                           {"Cache-Control", "no-store"},
                           {"Cross-Origin-Resource-Policy", "same-origin"},
                           {"Referrer-Policy", "no-referrer"},
                           {"X-Content-Type-Options", "nosniff"}});
  return response;
}

int Visit::number(std::size_t star) const {
  const std::int64_t given = text::parse_integer(starred.at(star)).value_or(-1);
  if (given < 0 || given > INT32_MAX) refuse_as_absent();
  return static_cast<int>(given);
}

std::string Visit::read_body(std::size_t limit) {
  lock.unlock();
  std::string body = exchange.read_body(limit);
  relock();
  return body;
}

void Visit::relock() {
  lock.lock();
  if (site.doors.sender_of(request) != person.id) throw Refusal(401, "Your link has just been replaced.");
  person = site.folder.people().at(person.id);
}

Response json_response(const Json& json, int status) {
  return text_response("application/json", json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n',
                       status);
}

// It has a policy of its own, which names its scripts.
Response page_response(std::string html) {
  Response response = text_response("text/html", std::move(html));
  response.headers[policy_header] = "frame-ancestors 'none'";
  return response;
}

Response page_in(const fs::path& file) { return with_file(page_response(""), file); }

Response download_of(const fs::path& file) { return with_file(download_named(file.filename()), file); }

void refuse_as_absent() { throw Refusal(404, "There is nothing here."); }

}  // namespace arena::site

#include "site/doors.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "base/system/errors.hpp"
#include "base/system/hashing.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"

namespace arena::site {
namespace {

using namespace std::chrono_literals;

constexpr auto time_for_a_request = 10ms;
constexpr auto longest_burst = 10s;
constexpr int most_requests_at_once = 16;

// A cookie does not give the key away.
std::string session_of(const std::string& key) { return Digest().add("session").add(key).hex(); }

std::string id_under(const std::string& secret, const std::unordered_map<std::string, std::string>& ids) {
  const auto found = ids.find(sha256(secret));
  return found == ids.end() ? "" : found->second;
}

// Moodle numbers a class anew for each assignment. With a reused id, people would get each other's work.
void refuse_new_numbers(const People& people, const std::vector<SitePerson>& roster,
                        const std::string& file_name) {
  for (const SitePerson& now : roster) {
    const auto before = people.find(now.id);
    if (before == people.end() || before->second.name == now.name ||
        is_same_person(before->second.name, now.name))
      continue;
    const SitePerson& was = before->second;
    const bool has_same_email = !now.email.empty() && text::lower(now.email) == text::lower(was.email);
    const bool is_another =
        was.has_left || (!now.email.empty() && !was.email.empty()) ||
        std::ranges::count(roster, was.name, &SitePerson::name) > 0 ||
        std::ranges::any_of(people, [&](const auto& other) { return other.second.name == now.name; });
    if (has_same_email || !is_another) continue;
    throw InputError(fmt::format(
        "{}: the id {} is that of {} on this site, and cannot pass to {}. Give a new person a new id. To "
        "rename someone, keep their email address.",
        file_name, text::in_quotes(now.id), text::in_quotes(before->second.name), text::in_quotes(now.name)));
  }
}

}  // namespace

Address::Address(const std::string& given) : url(given.substr(0, given.find_last_not_of('/') + 1)) {
  const bool has_tls = url.starts_with("https://");
  const std::size_t host = has_tls ? 8 : 7;
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("-._~:/[]").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if ((!has_tls && !url.starts_with("http://")) || !std::ranges::all_of(url, is_plain) || url[host] == '/')
    throw InputError("--url must be an address such as https://arena.example.edu, but is " +
                     text::in_quotes(given));
  origin = text::lower(url.substr(0, url.find('/', host)));
  http::Request place;
  place.read_target(url.substr(origin.size()) + '/');
  path = place.path;
  if (origin.ends_with(has_tls ? ":443" : ":80")) origin.erase(origin.rfind(':'));
}

std::string new_key() {
  std::array<char, 32> bytes{};
  if (getentropy(bytes.data(), bytes.size()) != 0) fail_machine("cannot draw a key");
  return sha256({bytes.data(), bytes.size()}).substr(0, 40);
}

People with_roster(People people, const std::vector<SitePerson>& roster, const std::string& file_name) {
  refuse_new_numbers(people, roster, file_name);
  std::vector<SitePerson> listed = roster;
  if (std::ranges::count(listed, "staff", &SitePerson::id) == 0)
    listed.push_back({.id = "staff", .name = "Staff", .is_staff = true});
  for (auto& [id, person] : people) person.has_left = true;
  for (SitePerson& person : listed) {
    SitePerson& known = people[person.id];
    person.key = known.key.empty() ? new_key() : known.key;
    known = std::move(person);
  }
  return people;
}

void Doors::open_to(const People& people) {
  by_key_.clear();
  by_session_.clear();
  for (const auto& [id, person] : people) {
    if (!person.has_left) by_key_[sha256(person.key)] = by_session_[sha256(session_of(person.key))] = id;
  }
}

std::string Doors::links_csv(const People& people) const {
  std::string csv = "id,name,email,role,link\n";
  for (const auto& [id, person] : people) {
    if (person.has_left) continue;
    csv += fmt::format("{},{},{},{},{}\n", text::csv_cell(id), text::csv_cell(person.name),
                       text::csv_cell(person.email), person.is_staff ? "staff" : "student", link_of(person));
  }
  return csv;
}

std::string Doors::owner_of(const std::string& key) const { return id_under(key, by_key_); }

std::string Doors::sender_of(const http::Request& request) const {
  const std::string key = request.bearer();
  return key.empty() ? id_under(request.cookie(cookie_name()), by_session_) : owner_of(key);
}

// Sites on one host share its cookies. The prefix keeps a neighbouring host from setting this one.
std::string Doors::cookie_name() const {
  return (address_.origin.starts_with("https:") ? "__Host-arena-" : "arena-") +
         sha256(address_.url).substr(0, 8);
}

// Under SameSite=Strict, a link in a mail would not sign anyone in.
std::string Doors::session_cookie(const std::string& key) const {
  return fmt::format(
      "{}={}; Path=/; HttpOnly; SameSite=Lax{}{}", cookie_name(), key.empty() ? "" : session_of(key),
      address_.origin.starts_with("https:") ? "; Secure" : "", key.empty() ? "; Max-Age=0" : "");
}

std::shared_ptr<void> Doors::count_request(const std::string& id) {
  Allowance& allowance = allowances_[id];
  const auto now = std::chrono::steady_clock::now();
  if (allowance.used_until > now + longest_burst || allowance.presence.use_count() > most_requests_at_once)
    throw http::Refusal(429, "You are sending too many requests. Wait a moment.");
  allowance.used_until = std::max(allowance.used_until, now) + time_for_a_request;
  return allowance.presence;
}

}  // namespace arena::site

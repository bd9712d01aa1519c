#pragma once

#include <chrono>
#include <memory>
#include <unordered_map>

#include "http/request.hpp"
#include "platforms/site_folder.hpp"

namespace arena::site {

// Where people find the site.
struct Address {
  explicit Address(const std::string& given);  // throws InputError

  std::string url;     // with no slash at its end
  std::string origin;  // as a browser writes it
  http::Path path;
};

using People = std::map<std::string, SitePerson>;

std::string new_key();

// The people after a change of the roster. Everyone keeps their key, and there is always one of the staff.
People with_roster(People people, const std::vector<SitePerson>& roster, const std::string& file_name);

// Tells who asks, and holds back whoever asks too much.
class Doors {
 public:
  explicit Doors(Address address) : address_(std::move(address)) {}

  const Address& address() const { return address_; }
  void open_to(const People& people);

  std::string link_of(const SitePerson& person) const { return address_.url + "/link/" + person.key; }
  std::string links_csv(const People& people) const;

  // These give an id, or else an empty text.
  std::string owner_of(const std::string& key) const;
  std::string sender_of(const http::Request& request) const;

  // For Set-Cookie. An empty key ends the session.
  std::string session_cookie(const std::string& key) const;

  // Throws a Refusal if they ask too often or too much at once. Hold the result until the answer is sent.
  std::shared_ptr<void> count_request(const std::string& id);

 private:
  struct Allowance {
    std::chrono::steady_clock::time_point used_until{};
    std::shared_ptr<void> presence = std::make_shared<char>();
  };

  std::string cookie_name() const;

  Address address_;
  // By a hash of the secret, so that the time of a search tells nothing of it.
  std::unordered_map<std::string, std::string> by_key_, by_session_;
  std::unordered_map<std::string, Allowance> allowances_;
};

}  // namespace arena::site

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text/unicode.hpp"
#include "base/text/words.hpp"
#include "platforms/entries.hpp"
#include "platforms/layout.hpp"

namespace arena {
namespace {

// <assignment>_<username>_<word>_<time>, then "_<file>", or ".txt" for the attempt's receipt.
// The word is "attempt", in the course's language.
struct AttemptName {
  std::string head, word, time, file;
  bool is_receipt;
};

std::optional<AttemptName> attempt_name(const Item& item) {
  constexpr std::string_view shape = "0000-00-00-00-00-00";
  const auto fits = [](char c, char wanted) { return wanted == '0' ? c >= '0' && c <= '9' : c == wanted; };
  const std::string top = item.top();
  for (std::size_t at = top.find('_', 1); at != std::string::npos; at = top.find('_', at + 1)) {
    const std::size_t end = top.find('_', at + 1);
    if (end == std::string::npos) break;
    const std::string time = top.substr(end + 1, shape.size());
    if (!std::ranges::equal(time, shape, fits)) continue;
    const std::string rest = item.name.substr(end + 1 + shape.size());
    AttemptName name{top.substr(0, at), top.substr(at + 1, end - at - 1), time,
                     rest.starts_with('_') ? rest.substr(1) : "attempt" + rest, rest == ".txt"};
    const bool is_whole =
        name.head.find('_') != std::string::npos && (name.is_receipt || rest.starts_with('_'));
    if (is_whole || name.word == "attempt") return name;
  }
  return std::nullopt;
}

// By entry. Another word than "attempt" must be the only one, or a receipt's: else it may be a student's
// name.
std::map<std::string, AttemptName> attempt_names(const Level& level) {
  std::map<std::string, AttemptName> names;
  std::set<std::string> words;
  std::set<std::string> sure{"attempt"};
  for (const Item& item : level.items) {
    const auto name = attempt_name(item);
    if (!name) continue;
    names.emplace(item.entry, *name);
    words.insert(name->word);
    if (name->is_receipt) sure.insert(name->word);
  }
  if (words.size() > 1)
    std::erase_if(names, [&](const auto& named) { return !sure.contains(named.second.word); });
  return names;
}

struct Account {
  std::string username, name;
};

// A receipt begins "Name: Ada Lovelace (alovelace)", in the course's language.
std::optional<Account> account_on_receipt(const std::string& receipt, const std::string& head) {
  const std::string_view line =
      text::trim(std::string_view(receipt).substr(0, receipt.find_first_of("\r\n")));
  const std::size_t colon = line.find(':');
  const std::size_t open = line.rfind('(');
  if (!line.ends_with(')') || open == std::string_view::npos || colon > open) return std::nullopt;
  const std::string username(line.substr(open + 1, line.size() - open - 2));
  if (username.empty() || !head.ends_with("_" + username)) return std::nullopt;
  return Account{username, std::string(text::trim(line.substr(colon + 1, open - colon - 1)))};
}

// By head. Both halves of a head may hold underscores, so without a receipt the assignment is what all share.
std::map<std::string, Account> blackboard_accounts(const Level& level,
                                                   const std::map<std::string, AttemptName>& names) {
  std::set<std::string> heads;
  std::map<std::string, std::string> receipts;
  for (const auto& [entry, name] : names) {
    heads.insert(name.head);
    if (name.is_receipt) receipts[entry] = name.head;
  }
  std::map<std::string, Account> accounts;
  if (heads.empty()) return accounts;
  std::string shared = *heads.begin();
  visit_entries(level.download, [&](const Entry& entry) {
    if (entry.kind != EntryKind::file || !receipts.contains(entry.name)) return;
    const std::string& head = receipts[entry.name];
    if (const auto account = account_on_receipt(text::decode(entry.read(mebibyte).value_or("")), head)) {
      accounts[head] = *account;
      shared = head.substr(0, head.size() - account->username.size());
    }
  });
  for (const std::string& head : heads) {
    while (!shared.empty() && (!shared.ends_with('_') || !head.starts_with(shared) || head == shared))
      shared.pop_back();
  }
  for (const std::string& head : heads) {
    const std::string username = head.substr(shared.size());
    accounts.try_emplace(head, Account{username, username});
  }
  return accounts;
}

}  // namespace

Layout blackboard_layout(const Level& level) {
  Layout layout{"blackboard"};
  const std::map<std::string, AttemptName> names = attempt_names(level);
  const std::map<std::string, Account> accounts = blackboard_accounts(level, names);
  std::map<std::string, std::set<std::string>> times;
  for (const auto& [entry, name] : names) times[accounts.at(name.head).username].insert(name.time);
  for (const Item& item : level.items) {
    if (!names.contains(item.entry)) {
      layout.strays.push_back(item);
      continue;
    }
    const AttemptName& name = names.at(item.entry);
    const Account& account = accounts.at(name.head);
    Upload& upload = layout.upload_of(account.username, account.name);
    const bool is_latest = name.time == *times[account.username].rbegin();
    if (is_latest) upload.submission.provenance.time = text::parse_moment(name.time, "%F-%H-%M-%S");
    if (is_latest && !name.is_receipt) upload.items.push_back({item.entry, name.file});
  }
  for (const auto& [id, attempts] : times) {
    if (attempts.size() == 1) continue;
    layout.uploads[id].submission.notes.push_back(
        fmt::format("of {} attempts, the latest ({}) was taken", attempts.size(), *attempts.rbegin()));
  }
  return layout;
}

}  // namespace arena

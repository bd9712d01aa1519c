#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "course/entries.hpp"
#include "course/layout.hpp"
#include "text/unicode.hpp"
#include "text/words.hpp"

namespace arena {
namespace {

// <assignment>_<username>_attempt_<time>, then "_<file>", or ".txt" for the attempt's receipt.
struct AttemptName {
  std::string head, time, file;
  bool is_receipt;
};

std::optional<AttemptName> attempt_name(const Item& item) {
  constexpr std::string_view marker = "_attempt_";
  constexpr std::string_view shape = "0000-00-00-00-00-00";
  const std::string top = item.top();
  for (std::size_t at = top.find(marker); at != std::string::npos; at = top.find(marker, at + 1)) {
    const std::string time = top.substr(at + marker.size(), shape.size());
    const auto fits = [](char c, char wanted) { return wanted == '0' ? c >= '0' && c <= '9' : c == wanted; };
    if (at == 0 || !std::ranges::equal(time, shape, fits)) continue;
    const std::string rest = item.name.substr(at + marker.size() + shape.size());
    return AttemptName{top.substr(0, at), time, rest.starts_with('_') ? rest.substr(1) : "attempt" + rest,
                       rest == ".txt"};
  }
  return std::nullopt;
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
std::map<std::string, Account> blackboard_accounts(const Level& level) {
  std::set<std::string> heads;
  std::map<std::string, std::string> receipts;
  for (const Item& item : level.items) {
    const auto name = attempt_name(item);
    if (name) heads.insert(name->head);
    if (name && name->is_receipt) receipts[item.entry] = name->head;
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
  const std::map<std::string, Account> accounts = blackboard_accounts(level);
  std::map<std::string, std::set<std::string>> times;
  for (const Item& item : level.items) {
    if (const auto name = attempt_name(item)) times[accounts.at(name->head).username].insert(name->time);
  }
  for (const Item& item : level.items) {
    const auto name = attempt_name(item);
    if (!name) {
      layout.strays.push_back(item);
      continue;
    }
    const Account& account = accounts.at(name->head);
    Upload& upload = layout.upload_of(account.username, account.name);
    const bool is_latest = name->time == *times[account.username].rbegin();
    if (is_latest && !name->is_receipt) upload.items.push_back({item.entry, name->file});
  }
  for (const auto& [id, attempts] : times) {
    if (attempts.size() == 1) continue;
    layout.uploads[id].submission.notes.push_back(
        fmt::format("of {} attempts, the latest ({}) was taken", attempts.size(), *attempts.rbegin()));
  }
  return layout;
}

}  // namespace arena

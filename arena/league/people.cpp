#include "league/people.hpp"

#include <fmt/core.h>

#include <set>

#include "base/system/errors.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"

namespace arena::league {
namespace {

// A group as one person, who has an email address only if all its members do. Without a name, the id serves.
Student as_one(const std::string& id, const std::vector<Student>& students) {
  std::vector<std::string> names;
  std::vector<std::string> emails;
  for (const Student& student : students) {
    names.push_back(student.name);
    emails.push_back(student.email);
  }
  const std::string name = text::joined(names);
  return {id, words_of_name(name).empty() ? id : name,
          std::ranges::count(emails, "") > 0 ? "" : text::joined(emails)};
}

bool has_passing_id(const Entrant& entrant) { return entrant.entry && reuses_ids(entrant.entry->layout); }

// Whether the member under the entrant's name may be the same person.
bool may_stay(const Member& member, const Entrant& entrant) {
  const Student before = as_one(entrant.name, member.students);
  const Student now = as_one(entrant.name, owners_of(entrant));
  // Any row of a file may take a plan's name, so its author tells.
  if (entrant.is_plan() && before.name != before.id && now.name != now.id)
    return is_known_as_one(before, now);
  return !(reuses_ids(member.layout) || has_passing_id(entrant)) || is_known_as_one(before, now);
}

class Roll {
 public:
  Roll(History& history, const Tournament& tournament) {
    for (const Entrant& entrant : tournament.entrants) {
      const auto holder = history.members.find(entrant.name);
      if (holder != history.members.end() && may_stay(holder->second, entrant))
        stayers_[&holder->second] = &entrant;
    }
    for (auto& [name, member] : history.members) consider(member, name);
    for (Member& member : history.displaced) consider(member, "");
  }

  // The entrants who were known under another id, each with their member.
  std::map<const Entrant*, Member*> movers(const Tournament& tournament) const {
    std::set<const Entrant*> staying;
    for (const auto& [member, entrant] : stayers_) staying.insert(entrant);
    std::vector<const Entrant*> entrants;
    for (const Entrant& entrant : tournament.entrants) {
      if (has_passing_id(entrant)) entrants.push_back(&entrant);
    }
    // Until someone is seen to have moved, namesakes are told apart by their ids.
    const auto has_moved = [&](const Entrant* entrant) {
      return !staying.contains(entrant) &&
             !std::ranges::all_of(members_like(*entrant),
                                  [&](const Member* one) { return stayers_.contains(one); });
    };
    if (std::ranges::none_of(entrants, has_moved)) return {};

    std::map<const Entrant*, Member*> moved;
    std::set<const Member*> claimed;
    for (const Entrant* entrant : entrants) {
      const std::vector<Member*> alike = members_like(*entrant);
      if (alike.empty()) continue;
      if (alike.size() > 1 || !claimed.insert(alike[0]).second) refuse_namesakes(*entrant);
      if (!staying.contains(entrant)) moved[entrant] = alike[0];
    }
    return moved;
  }

  bool stays(const Member& member) const { return stayers_.contains(&member); }

 private:
  void consider(Member& member, const std::string& name) {
    const auto stayer = stayers_.find(&member);
    if (member.students.empty() || (stayer != stayers_.end() && !has_passing_id(*stayer->second))) return;
    known_.emplace_back(&member, as_one(name.empty() ? member.students[0].id : name, member.students));
  }

  std::vector<Member*> members_like(const Entrant& entrant) const {
    const Student person = as_one(entrant.name, owners_of(entrant));
    std::vector<Member*> alike;
    for (const auto& [member, known] : known_) {
      if (is_known_as_one(known, person)) alike.push_back(member);
    }
    return alike;
  }

  [[noreturn]] static void refuse_namesakes(const Entrant& entrant) {
    throw InputError(
        fmt::format("the ids in {} have changed, and more than one student is called {}, so it is not clear "
                    "whose versions and pseudonym are whose. Nothing was changed. To start them afresh, make "
                    "their \"students\" an "
                    "empty list in league.json.",
                    entrant.entry->path.string(), text::in_quotes(entrant.author)));
  }

  std::map<const Member*, const Entrant*> stayers_;
  std::vector<std::pair<Member*, Student>> known_;  // those who could have moved
};

}  // namespace

std::vector<Student> owners_of(const Entrant& entrant) {
  if (entrant.entry && !entrant.entry->students.empty()) return entrant.entry->students;
  return {{entrant.name, entrant.author, ""}};
}

Renumbering follow_people(History& history, const Tournament& tournament) {
  const Roll roll(history, tournament);
  const std::map<const Entrant*, Member*> movers = roll.movers(tournament);
  std::set<const Member*> moved;
  std::map<std::string, Member> members;
  for (const auto& [entrant, member] : movers) {
    moved.insert(member);
    members[entrant->name] = *member;
  }
  std::vector<Member> displaced;
  for (const Member& member : history.displaced) {
    if (!moved.contains(&member)) displaced.push_back(member);
  }
  std::set<std::string> entered;
  for (const Entrant& entrant : tournament.entrants) entered.insert(entrant.name);

  Renumbering change;
  if (!movers.empty())
    change.notes.push_back(
        fmt::format("Followed to a new id: {}.", text::counted(std::ssize(movers), "entrant")));
  for (const auto& [name, member] : history.members) {
    if (roll.stays(member) || (!moved.contains(&member) && !entered.contains(name))) {
      members[name] = member;
      continue;
    }
    change.former_ids.push_back({name});
    change.former_ids.insert(change.former_ids.end(), member.students.begin(), member.students.end());
    if (!moved.contains(&member)) displaced.push_back(member);
  }
  for (const std::string& name : entered) {
    if (history.members.contains(name) && !members.contains(name))
      change.notes.push_back(text::printable(name + " is someone new, who starts afresh."));
  }
  history.members = std::move(members);
  history.displaced = std::move(displaced);
  return change;
}

}  // namespace arena::league

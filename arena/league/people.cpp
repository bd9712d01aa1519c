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
bool may_stay(const Member& member, const Entrant& entrant, const Tournament& tournament) {
  const Student before = as_one(entrant.name, member.students);
  const Student now = as_one(entrant.name, owners_of(entrant));
  // Any row of a file may take a plan's name, so its author tells.
  if (entrant.is_plan() && before.name != before.id && now.name != now.id)
    return is_known_as_one(before, now);
  if (!reuses_ids(member.layout) && !has_passing_id(entrant)) return true;
  const auto has_earlier_name = [&](const Entrant& other) {
    return is_known_as_one(before, as_one(other.name, owners_of(other)));
  };
  return is_known_as_one(before, now) || is_blind_name(before.name) || is_blind_name(now.name) ||
         (may_be_renamed(before, now) && std::ranges::none_of(tournament.entrants, has_earlier_name));
}

class Roll {
 public:
  Roll(History& history, const Tournament& tournament) : history_(history) {
    for (const Entrant& entrant : tournament.entrants) {
      if (has_passing_id(entrant)) entrants_.push_back(&entrant);
      const auto holder = history.members.find(entrant.name);
      if (holder == history.members.end() || !may_stay(holder->second, entrant, tournament)) continue;
      stayers_[&holder->second] = &entrant;
      staying_.insert(&entrant);
    }
    for (auto& [name, member] : history.members) consider(member, name);
    for (Member& member : history.displaced) consider(member, "");
  }

  // The entrants who were known under another id, each with their member.
  std::map<const Entrant*, Member*> movers() const {
    if (!has_anyone_moved()) return {};
    std::map<const Entrant*, Member*> moved;
    std::set<const Member*> claimed;
    for (const Entrant* entrant : entrants_) {
      const std::vector<Member*> alike = members_like(*entrant);
      if (alike.empty()) continue;
      if (alike.size() > 1 || !claimed.insert(alike[0]).second) refuse_namesakes(*entrant);
      if (!staying_.contains(entrant)) moved[entrant] = alike[0];
    }
    return moved;
  }

  bool stays(const Member& member) const { return stayers_.contains(&member); }

 private:
  // Until then, namesakes are told apart by their ids. One name under a new number, in a class that keeps its
  // own, is a namesake's.
  bool has_anyone_moved() const {
    bool keeps_numbers =
        std::ranges::any_of(entrants_, [&](const Entrant* one) { return staying_.contains(one); });
    std::set<std::vector<std::string>> names;
    for (const Entrant* entrant : entrants_) {
      if (staying_.contains(entrant)) continue;
      const Student person = as_one(entrant->name, owners_of(*entrant));
      keeps_numbers = keeps_numbers && !history_.members.contains(entrant->name);
      for (const Member* member : members_like(*entrant)) {
        if (stays(*member)) continue;
        const auto is_it = [&](const Member& displaced) { return &displaced == member; };
        if (!person.email.empty() || std::ranges::any_of(history_.displaced, is_it)) return true;
        names.insert(words_of_name(person.name));
      }
    }
    return names.size() > (keeps_numbers ? 1U : 0U);
  }

  void consider(Member& member, const std::string& name) {
    const auto stayer = stayers_.find(&member);
    if (member.students.empty() || (stayer != stayers_.end() && !has_passing_id(*stayer->second))) return;
    known_.emplace_back(&member, as_one(name.empty() ? member.students[0].id : name, member.students));
  }

  std::vector<Member*> members_like(const Entrant& entrant) const {
    const Student person = as_one(entrant.name, owners_of(entrant));
    std::vector<Member*> alike;
    if (is_blind_name(person.name)) return alike;
    for (const auto& [member, known] : known_) {
      if (is_known_as_one(known, person)) alike.push_back(member);
    }
    return alike;
  }

  [[noreturn]] static void refuse_namesakes(const Entrant& entrant) {
    throw InputError(
        fmt::format("the ids in {} have changed, and more than one student is called {}, so it is not clear "
                    "whose versions and pseudonym are whose. Nothing was changed. To start them afresh, make "
                    "their \"students\" an empty list in league.json.",
                    entrant.entry->path.string(), text::in_quotes(entrant.author)));
  }

  const History& history_;
  std::vector<const Entrant*> entrants_;  // whose ids may pass
  std::map<const Member*, const Entrant*> stayers_;
  std::set<const Entrant*> staying_;
  std::vector<std::pair<Member*, Student>> known_;  // those who could have moved
};

}  // namespace

std::vector<Student> owners_of(const Entrant& entrant) {
  if (entrant.entry && !entrant.entry->students.empty()) return entrant.entry->students;
  return {{entrant.name, entrant.author, ""}};
}

Renumbering follow_people(History& history, const Tournament& tournament) {
  const Roll roll(history, tournament);
  const std::map<const Entrant*, Member*> movers = roll.movers();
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

  const bool is_renumbered = std::ranges::any_of(history.members, [&](const auto& holder) {
    return moved.contains(&holder.second) && holder.second.layout == "moodle";
  });
  Renumbering change;
  if (!movers.empty())
    change.notes.push_back(
        fmt::format("Followed to a new id: {}.", text::counted(std::ssize(movers), "entrant")));
  for (const auto& [name, member] : history.members) {
    // Once ids have changed, an absent student's may be anyone's.
    const bool may_keep_id = !entered.contains(name) && !(is_renumbered && member.layout == "moodle");
    if (roll.stays(member) || (!moved.contains(&member) && may_keep_id)) {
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

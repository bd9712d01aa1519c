#include "league/members.hpp"

#include <fmt/core.h>

#include <set>

#include "base/text/escape.hpp"
#include "base/text/words.hpp"

namespace arena::league {
namespace {

// Who has which id, as that changes.
class Holders {
 public:
  explicit Holders(History& history) : history_(history) {
    for (const auto& [person, student] : history.people) {
      if (!student.id.empty()) by_id_[student.id] = person;
    }
  }

  const std::map<std::string, Person>& by_id() const { return by_id_; }

  // Whoever had it has none then. An empty one only takes theirs away.
  void give(Person person, const std::string& id) {
    by_id_.erase(history_.people.at(person).id);
    release(id);
    history_.people.at(person).id = id;
    if (!id.empty()) by_id_[id] = person;
  }

  void release(const std::string& id) {
    if (const auto holder = by_id_.extract(id)) history_.people.at(holder.mapped()).id.clear();
  }

  // Whoever has that id, or else a new person, is known so from now on.
  Person know(const Student& student) {
    if (!by_id_.contains(student.id)) by_id_[student.id] = history_.add_person(student);
    history_.people.at(by_id_.at(student.id)) = student;
    return by_id_.at(student.id);
  }

 private:
  History& history_;
  std::map<std::string, Person> by_id_;
};

// Tonight's people.
struct Field {
  std::set<std::string> ids;
  People passing;  // those whose ids may have been another's
  bool is_from_moodle = false;
};

Field people_in(const Tournament& tournament) {
  Field field;
  for (const Entrant& entrant : tournament.entrants) {
    const std::string layout = entrant.entry ? entrant.entry->layout : "";
    field.is_from_moodle = field.is_from_moodle || layout == "moodle";
    for (const Student& owner : owners_of(entrant)) {
      field.ids.insert(owner.id);
      if (reuses_ids(layout)) field.passing[owner.id] = owner;
    }
  }
  return field;
}

// Once Moodle has numbered a class anew, a number says nothing of an absent student, or of a namesake.
void release_doubtful_ids(const History& history, const Field& field, const People& before, const People& now,
                          Holders& holders) {
  for (const Member& member : history.members) {
    for (const Person person : member.people) {
      if (member.layout == "moodle" && !field.ids.contains(history.people.at(person).id))
        holders.give(person, "");
    }
  }
  for (const auto& known : now) {
    const Student& student = known.second;
    const auto is_alike = [&](const auto& other) { return is_known_as_one(student, other.second); };
    if (std::ranges::count_if(before, is_alike) > 1 || std::ranges::count_if(now, is_alike) > 1)
      holders.release(student.id);
  }
}

// Those who have lost their id may be back under another.
void welcome_back(const History& history, People newcomers, Holders& holders) {
  std::erase_if(newcomers, [&](const auto& one) { return holders.by_id().contains(one.first); });
  People waiting;
  std::map<std::string, Person> persons;
  for (const auto& [person, student] : history.people) {
    if (!student.id.empty()) continue;
    // No id is like this, as ids are valid UTF-8.
    const std::string key = "\xff" + std::to_string(person);
    waiting[key] = student;
    persons[key] = person;
  }
  for (const auto& [key, id] : new_ids_of(waiting, newcomers)) holders.give(persons.at(key), id);
}

// Where the others keep their numbers, Moodle has not numbered the class anew.
bool are_only_renamed(const NewIds& new_ids, const People& before, const People& now) {
  const auto has_stayed = [&](const auto& one) {
    return now.contains(one.first) && !new_ids.contains(one.first);
  };
  const auto keeps_first_name = [&](const auto& change) {
    if (!change.second.empty()) return false;
    const std::vector<std::string> was = words_of_name(before.at(change.first).name);
    const std::vector<std::string> is = words_of_name(now.at(change.first).name);
    return !was.empty() && !is.empty() && was[0] == is[0];
  };
  return std::ranges::any_of(before, has_stayed) && std::ranges::all_of(new_ids, keeps_first_name);
}

void follow_people(const History& history, const Field& field, Holders& holders) {
  const People now = without_nameless(field.passing);
  if (now.empty()) return;
  const std::map<std::string, Person> earlier = holders.by_id();
  People known;
  for (const auto& [id, person] : earlier) {
    if (field.passing.contains(id) || !field.ids.contains(id)) known[id] = history.people.at(person);
  }
  const People before = without_nameless(known);
  NewIds new_ids = new_ids_of(before, now);
  if (field.is_from_moodle && are_only_renamed(new_ids, before, now)) new_ids.clear();
  bool has_anyone_moved = false;
  for (const auto& [id, new_id] : new_ids) {
    holders.give(earlier.at(id), new_id);
    has_anyone_moved = has_anyone_moved || !new_id.empty();
  }
  if (has_anyone_moved && field.is_from_moodle) release_doubtful_ids(history, field, before, now, holders);
  welcome_back(history, now, holders);
}

// Any row of a file may take a plan's name, so its author tells.
void release_taken_plans(const History& history, const Tournament& tournament, Holders& holders) {
  for (const Entrant& entrant : tournament.entrants) {
    if (!entrant.is_plan() || entrant.author.empty() || !holders.by_id().contains(entrant.name)) continue;
    const Student& holder = history.people.at(holders.by_id().at(entrant.name));
    if (!holder.name.empty() && !is_known_as_one(holder, owners_of(entrant)[0]))
      holders.release(entrant.name);
  }
}

// Gives the names that the members had, and leaves one only to those whose people have kept their ids.
std::vector<std::string> take_names_back(History& history, const std::map<Person, Student>& earlier,
                                         const Tournament& tournament) {
  std::set<std::string> entered;
  for (const Entrant& entrant : tournament.entrants) entered.insert(entrant.name);
  const auto has_moved = [&](Person person) { return earlier.at(person).id != history.people.at(person).id; };
  std::vector<std::string> names;
  for (Member& member : history.members) {
    names.push_back(member.name);
    if (entered.contains(member.name) || std::ranges::any_of(member.people, has_moved)) member.name.clear();
  }
  return names;
}

std::vector<std::string> seat_entrants(History& history, const std::vector<std::string>& old_names,
                                       const Tournament& tournament, Holders& holders) {
  const std::set<std::string> used(old_names.begin(), old_names.end());
  std::map<std::vector<Person>, std::size_t> by_people;
  for (std::size_t place = 0; const Member& member : history.members) by_people[member.people] = place++;
  std::vector<std::string> notes;
  std::int64_t followed = 0;
  for (const Entrant& entrant : tournament.entrants) {
    std::vector<Person> people;
    for (const Student& owner : owners_of(entrant)) people.push_back(holders.know(owner));
    std::ranges::sort(people);
    const std::string layout = entrant.entry ? entrant.entry->layout : "";
    if (const auto known = by_people.find(people); known != by_people.end()) {
      history.members[known->second].name = entrant.name;
      history.members[known->second].layout = layout;
      if (old_names[known->second] != entrant.name) ++followed;
      continue;
    }
    history.members.push_back({.name = entrant.name, .people = people, .layout = layout});
    if (used.contains(entrant.name))
      notes.push_back(
          text::printable(entrant.name + " is not known to be who had that id, and starts afresh."));
  }
  if (followed > 0)
    notes.push_back(fmt::format("Followed to a new id: {}.", text::counted(followed, "entrant")));
  return notes;
}

}  // namespace

std::vector<Student> owners_of(const Entrant& entrant) {
  if (entrant.entry && !entrant.entry->students.empty()) return entrant.entry->students;
  return {{entrant.name, entrant.author, ""}};
}

Renumbering enrol(History& history, const Tournament& tournament) {
  const std::map<Person, Student> earlier = history.people;
  Holders holders(history);
  follow_people(history, people_in(tournament), holders);
  release_taken_plans(history, tournament, holders);
  const std::vector<std::string> old_names = take_names_back(history, earlier, tournament);
  Renumbering change{seat_entrants(history, old_names, tournament, holders)};
  for (const auto& [person, student] : earlier) {
    if (!student.id.empty() && student.id != history.people.at(person).id)
      change.former_ids.push_back(student.id);
  }
  return change;
}

}  // namespace arena::league

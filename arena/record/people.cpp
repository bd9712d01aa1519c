#include "record/people.hpp"

#include <algorithm>

namespace arena {

Person name_person(const Record& record, Person person, const Student& student) {
  const Database& database = record.database();
  if (person == 0) person = database.single_integer("SELECT max(person) FROM people") + 1;
  database
      .prepare(R"(
    INSERT INTO people SELECT ?1, ?2, ?3, ?4 EXCEPT
    SELECT * FROM people WHERE rowid = (SELECT max(rowid) FROM people WHERE person = ?1))")
      .with(person, student.id, student.name, student.email)
      .run();
  return person;
}

std::map<Person, Student> load_people(const Record& record) {
  std::map<Person, Student> people;
  for (Statement row = record.database().prepare("SELECT * FROM people ORDER BY rowid"); row.next();)
    people[row.integer(0)] = {row.text(1), row.text(2), row.text(3)};
  return people;
}

std::set<std::string> all_ids(const Record& record) {
  std::set<std::string> ids;
  for (Statement row = record.database().prepare("SELECT id FROM people WHERE id != ''"); row.next();)
    ids.insert(row.text(0));
  return ids;
}

People without_nameless(People people) {
  std::erase_if(people, [](const auto& one) {
    const auto& [id, person] = one;
    return person.name.empty() || person.name == id || is_blind_name(person.name);
  });
  std::set<std::vector<std::string>> names;
  for (const auto& [id, person] : people) {
    std::vector<std::string> words = words_of_name(person.name);
    std::erase(words, id);
    names.insert(words);
  }
  return names.size() == 1 && people.size() > 1 ? People() : people;
}

NewIds new_ids_of(const People& before, const People& now) {
  const auto has_stayed = [&](const std::string& id) {
    if (!before.contains(id) || !now.contains(id)) return false;
    const auto has_earlier_name = [&](const auto& other) {
      return is_known_as_one(before.at(id), other.second);
    };
    return is_known_as_one(before.at(id), now.at(id)) ||
           (may_be_renamed(before.at(id), now.at(id)) && std::ranges::none_of(now, has_earlier_name));
  };
  const auto others_like = [&](const Student& person, const People& people) {
    std::vector<std::string> ids;
    for (const auto& [id, other] : people) {
      if (!has_stayed(id) && is_known_as_one(person, other)) ids.push_back(id);
    }
    return ids;
  };
  NewIds new_ids;
  for (const auto& [id, person] : before) {
    if (has_stayed(id)) continue;
    const std::vector<std::string> found = others_like(person, now);
    const bool is_clear = found.size() == 1 && others_like(person, before).size() == 1;
    if (is_clear || now.contains(id)) new_ids[id] = is_clear ? found[0] : "";
  }
  // One name under a new number, in a class that keeps its own, is a namesake's.
  if (new_ids.size() == 1 && std::ranges::any_of(before, has_stayed, &People::value_type::first)) {
    const auto& [id, new_id] = *new_ids.begin();
    if (!now.contains(id) && !before.contains(new_id) &&
        (before.at(id).email.empty() || now.at(new_id).email.empty()))
      return {};
  }
  return new_ids;
}

}  // namespace arena

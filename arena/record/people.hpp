// A person is more than an id: a platform may give them another, and theirs to someone else.
#pragma once

#include <map>
#include <set>

#include "platforms/student.hpp"
#include "record/record.hpp"

namespace arena {

using Person = std::int64_t;  // from 1, for good

// Notes how a person is known from now on. Person 0 is a new one. Gives their number.
Person name_person(const Record& record, Person person, const Student& student);

// As each is known now. One whose id has passed to another has an empty one.
std::map<Person, Student> load_people(const Record& record);

// Every id that anyone has had.
std::set<std::string> all_ids(const Record& record);

using People = std::map<std::string, Student>;      // by id
using NewIds = std::map<std::string, std::string>;  // by the old id; empty for one who has none now

// Blind marking gives everyone one name, and a plain folder gives none.
People without_nameless(People people);

// Of those who have moved, or whose id is someone else's now. It is for platforms that reuse ids.
NewIds new_ids_of(const People& before, const People& now);

}  // namespace arena

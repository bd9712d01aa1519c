#pragma once

#include <array>
#include <string>
#include <vector>

#include "platforms/entries.hpp"
#include "support/flawed_bots.hpp"

namespace arena::test {

// A kind of cakes submission, and what the bundled rubric must make of it.
struct KindOfStudent {
  const char* flaw;
  const char* status;
  const char* passes;  // a letter for each test: p passed, F failed
};

constexpr std::array<KindOfStudent, 10> kinds_of_student{{{"none", "graded", "pppppp"},
                                                          {"one_position", "graded", "ppFFFp"},
                                                          {"not_a_flaw", "build_error", "FFFFFF"},
                                                          {"crashes", "graded", "pFFFFF"},
                                                          {"hangs", "graded", "pFFFFF"},
                                                          {"randomised", "graded", "pppppp"},
                                                          {"none", "graded", "pppppp"},
                                                          {"one_sequence", "graded", "ppFFFp"},
                                                          {"illegal_when_lost", "graded", "pFpppp"},
                                                          {"none", "graded", "pppppp"}}};

constexpr int first_student_id = 1000;

// Students are of each kind in turn. No two sources are alike, so none shares a build.
inline std::string students_source(int student) {
  return flawed_bot("cakes",
                    kinds_of_student[static_cast<std::size_t>(student) % kinds_of_student.size()].flaw) +
         "// " + std::to_string(first_student_id + student) + '\n';
}

// A Canvas download.
inline std::string generated_class(int students) {
  std::vector<ZipEntry> entries;
  for (int i = 0; i < students; ++i) {
    const std::string id = std::to_string(first_student_id + i);
    const std::string name =
        std::string("student") +
        std::string(i % 7 == 3 ? "_LATE_" : "_").append(id).append("_9").append(id).append("_bot.cpp");
    entries.push_back({name, students_source(i)});
  }
  return make_zip(entries);
}

}  // namespace arena::test

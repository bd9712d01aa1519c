#pragma once

#include <chrono>

#include "base/system/child.hpp"
#include "base/text/json.hpp"
#include "base/text/reporter.hpp"
#include "site/options.hpp"

namespace arena {
struct Rubric;
}

namespace arena::site {

enum class JobKind { describe, check, challenge, ladder, games, desk };
inline const std::vector<std::string> job_names{"describe", "check", "challenge", "ladder", "games", "desk"};
inline const std::string& name_of(JobKind kind) { return job_names.at(static_cast<std::size_t>(kind)); }

constexpr std::chrono::minutes longest_check(60);

// For the server. `subject` is the number of an upload or a challenge, or the hash of a team.
Invocation job_command(const Options& options, JobKind kind, const std::string& subject = "-");

Json read_json(const fs::path& file);
void write_json(const fs::path& file, const Json& json);

// The rest run in the job's process.

// Of all that a check goes by, with the opponents once they are prepared. A new title or deadline leaves it
// alone.
std::string hash_of_checks(const Rubric& rubric);

// Checks the rubric, the ladder and the sandbox, and writes the assignment's folder.
void describe(const Options& options, Reporter& reporter);
// What the other jobs, and the server, know of the assignment.
inline fs::path facts_file(const Options& options) { return options.assignment_folder() / "facts.json"; }
std::vector<fs::path> secrets_in(const Json& facts);
constexpr std::string_view game_slot = R"("{{data}}")";  // in its frame.html

// Writes progress.json after each test, a game-N.json for each that fails, and at last result.json and the
// verdict.
void check_upload(const Options& options, int number, Reporter& reporter);

void play_ladder(const Options& options, Reporter& reporter);
void write_games_page(const Options& options, const std::string& hash_of_team);
void play_challenge(const Options& options, int number, Reporter& reporter);
void write_desk(const Options& options, Reporter& reporter);

}  // namespace arena::site

#include "grading/rubric_secret.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>

#include <random>

#include "base/system/errors.hpp"
#include "base/text/escape.hpp"
#include "base/text/unicode.hpp"
#include "base/text/words.hpp"

namespace arena {

std::string secret_of_rubric(const fs::path& rubric, const std::string& known,
                             std::vector<std::string>& notes) {
  const fs::path file = secret_file_of(rubric);
  const auto stored = [&] {
    return fs::exists(file)
               ? std::string(text::trim(text::decode_exactly(read_file(file, kibibyte), file.string())))
               : "";
  };
  if (std::string secret = stored(); !secret.empty()) return secret;

  const std::string failure = fmt::format(
      "{}: hidden tests need a secret. Give the rubric a hidden_seed, or copy it to a folder of your own; {} "
      "cannot be written",
      rubric.string(), file.string());
  // Gradings that start together must all get the first one's secret.
  const Descriptor locked(::open(file.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, for_owner_only));
  if (!locked || flock(locked.get(), LOCK_EX) != 0) fail_on_path(failure);
  if (std::string secret = stored(); !secret.empty()) return secret;
  std::random_device chance;
  std::string secret =
      known.empty() ? fmt::format("{:08x}{:08x}{:08x}{:08x}", chance(), chance(), chance(), chance()) : known;
  if (!write_all(locked.get(), secret + '\n') || fsync(locked.get()) != 0) fail_on_path(failure);
  notes.push_back(text::printable("The hidden tests' secret is in " + file.string() +
                                  ". Keep it with the rubric, and away from students."));
  return secret;
}

}  // namespace arena

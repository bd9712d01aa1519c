#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "base/text/words.hpp"
#include "grading/platforms/layout.hpp"

namespace arena {
namespace {

// One way to read <student>[_LATE]_<user>_<attachment>_<file>.
struct CanvasName {
  std::string student, user, attachment, file;
  bool late = false;
};

std::vector<std::string> underscored_words(const std::string& text) {
  std::vector<std::string> words(1);
  for (const char letter : text) {
    if (letter == '_') {
      words.emplace_back();
    } else {
      words.back() += letter;
    }
  }
  return words;
}

// There are several when the student's name ends in a number, or the file's name has numbers.
std::vector<CanvasName> canvas_readings(const Item& item) {
  const std::vector<std::string> words = underscored_words(item.top());
  const std::size_t first = words[0] == "LATE" ? 1 : 0;
  std::vector<CanvasName> readings;
  std::size_t end = words[0].size();
  for (std::size_t user = 1; user + 1 < words.size(); ++user) {
    end += 1 + words[user].size();
    const bool anonymous = user == first + 1 && words[first] == "anon" && !words[user].empty();
    const std::string& next = words[user + 1];
    const bool has_attachment = is_digits(next) && user + 2 < words.size();
    const bool is_page = user + 2 == words.size() && (next == "text.html" || next == "link.html");
    if (user == first || !(anonymous || is_digits(words[user])) || !(has_attachment || is_page)) continue;
    const bool marked = user > 1 && text::lower(words[user - 1]) == "late";
    const std::vector<std::string> student(&words[first], &words[marked ? user - 1 : user]);
    const CanvasName name{text::joined(student, "_"), words[user], is_page ? "" : next,
                          item.name.substr(end + 1 + (is_page ? 0 : next.size() + 1)), marked || first == 1};
    if (anonymous || (marked && words[user - 1] == "LATE")) return {name};
    readings.push_back(name);
  }
  return readings;
}

// Within a course, the ids are of much the same length: `sure` holds the names that have one reading.
const CanvasName& likeliest(const std::vector<CanvasName>& readings, const std::vector<CanvasName>& sure) {
  const auto oddness = [&](const CanvasName& name) {
    std::ptrdiff_t least = sure.empty() ? 0 : PTRDIFF_MAX;
    for (const CanvasName& other : sure) {
      if (other.user == name.user && other.student == name.student) return std::ptrdiff_t{-1};
      least = std::min(least, std::abs(std::ssize(name.user) - std::ssize(other.user)) +
                                  std::abs(std::ssize(name.attachment) - std::ssize(other.attachment)));
    }
    for (const std::string& id : {name.user, name.attachment}) {
      if (id.starts_with('0') || (sure.empty() && id.size() < 3)) least += 2;
    }
    return least;
  };
  return readings.size() == 1 ? readings[0] : *std::ranges::min_element(readings, {}, oddness);
}

}  // namespace

Layout canvas_layout(const Level& level) {
  Layout layout{"canvas"};
  std::vector<CanvasName> sure;
  for (const Item& item : level.items) {
    const std::vector<CanvasName> readings = canvas_readings(item);
    if (readings.size() == 1 && !readings[0].attachment.empty()) sure.push_back(readings[0]);
  }
  std::vector<std::pair<CanvasName, std::string>> named;
  for (const Item& item : level.items) {
    const std::vector<CanvasName> readings = canvas_readings(item);
    if (readings.empty()) {
      layout.strays.push_back(item);
    } else {
      named.emplace_back(likeliest(readings, sure), item.entry);
    }
  }
  std::ranges::stable_sort(named, is_smaller_number, [](const auto& pair) { return pair.first.attachment; });
  for (const auto& [name, entry] : named) {
    Upload& upload = layout.upload_of(name.user, name.student);
    Submission& submission = upload.submission;
    submission.late = submission.late.value_or(false) || name.late;
    upload.items.push_back({entry, name.file});
    if (submission.name != name.student) {
      submission.review_reason = fmt::format("the files of {} and of {} carry the same user id",
                                             text::in_quotes(submission.name), text::in_quotes(name.student));
    }
  }
  for (auto& [id, upload] : layout.uploads) drop_replaced_archives(upload);
  return layout;
}

}  // namespace arena

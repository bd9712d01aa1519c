#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <set>
#include <sstream>

#include "base/text/unicode.hpp"
#include "base/text/words.hpp"
#include "platforms/entries.hpp"
#include "platforms/feedback_zip.hpp"
#include "platforms/layout.hpp"
#include "players/runtimes/runtime.hpp"
#include "players/sources/names.hpp"

namespace arena {
namespace {

// One way to read <student>[_LATE]_<user>_<attachment>_<file>.
struct CanvasName {
  std::string student, user, attachment, file;
  bool late = false;
};

std::vector<std::string> underscored_words(const std::string& text) {
  std::vector<std::string> words;
  std::istringstream stream(text + '_');
  for (std::string word; std::getline(stream, word, '_');) words.push_back(word);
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

// The length of the "-7" or "-<UUID>" in which the text ends, or 0.
std::size_t suffix_length(std::string_view stem) {
  const auto fits = [](unsigned char c, char wanted) {
    return wanted == '0' ? std::isdigit(c) != 0 : wanted == 'x' ? std::isxdigit(c) != 0 : c == '-';
  };
  for (const std::string_view shape : {"-xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx", "-00", "-0"}) {
    if (stem.size() > shape.size() &&
        std::ranges::equal(stem.substr(stem.size() - shape.size()), shape, fits))
      return shape.size();
  }
  return 0;
}

// As part-1.cpp and part-2.cpp may be.
bool are_different_parts(const Outline& one, const Outline& other) {
  return !(one.declares_bot && other.declares_bot) && !one.defined.empty() && !other.defined.empty() &&
         !define_alike(one.defined, other.defined);
}

std::string replacement_note(const std::string& earlier, const std::string& later) {
  return fmt::format("{} was left out: the later upload {} replaces it", earlier, later);
}

// Canvas goes by the first two fields that are all digits, and ignores a name whose last begins with "link".
std::string attachment_name(const CanvasName& name) {
  const std::string student =
      std::ranges::any_of(underscored_words(name.student), is_digits) ? "student" : name.student;
  const std::string file = name.file.substr(0, name.file.find('/'));
  return fmt::format(
      "{}{}_{}_{}_{}", student, name.late && student != "anon" ? "_LATE" : "", name.user, name.attachment,
      underscored_words(file).back().starts_with("link") ? text::replaced(file, "link", "Link") : file);
}

void drop_replaced_archives(Upload& upload) {
  std::map<std::string, std::size_t> last;
  std::vector<Item> kept;
  for (Item& item : upload.items) {
    if (!item.is_in_folder() && is_archive_name(item.name)) {
      const auto [place, fresh] = last.emplace(folded_name(name_before_reupload(item.name)), kept.size());
      if (!fresh) {
        add_note(upload.submission.notes, replacement_note(kept[place->second].name, item.name));
        kept[place->second] = std::move(item);
        continue;
      }
    }
    kept.push_back(std::move(item));
  }
  upload.items = std::move(kept);
}

}  // namespace

std::string canvas_attachment_id(const std::string& attachment) {
  const std::vector<CanvasName> readings = canvas_readings({attachment, attachment});
  return readings.empty() ? "" : readings[0].attachment;
}

// A suffix stands before the extension, which may begin at any dot: "w-1.tar.gz", "v1.2-1.h".
std::string name_before_reupload(std::string name, const std::set<std::string>& included) {
  std::size_t dot = std::min(name.find('.'), name.size());
  while (dot != std::string::npos && !included.contains(folded_name(name))) {
    const std::size_t length = suffix_length(std::string_view(name).substr(0, dot));
    name.erase(dot - length, length);
    dot = length > 0 ? dot - length : name.find('.', dot + 1);
  }
  return name;
}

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
  std::map<std::string, Submission*> first_holders;  // by attachment
  for (const auto& [name, entry] : named) {
    Upload& upload = layout.upload_of(name.user, name.student);
    Submission& submission = upload.submission;
    Submission& first = *first_holders.emplace(name.attachment, &submission).first->second;
    if (&first != &submission && !name.attachment.empty()) {
      if (first.provenance.circle.empty()) first.provenance.circle = first.id;
      submission.provenance.circle = first.provenance.circle;
    }
    submission.late = submission.late.value_or(false) || name.late;
    upload.items.push_back({entry, name.file});
    std::string& attachment = submission.provenance.attachment;
    if (!name.attachment.empty() && fitness_for_feedback(name.file) >= fitness_for_feedback(attachment))
      attachment = attachment_name(name);
    if (submission.name != name.student) {
      submission.review_reason = fmt::format("the files of {} and of {} carry the same user id",
                                             text::in_quotes(submission.name), text::in_quotes(name.student));
    }
  }
  for (auto& [id, upload] : layout.uploads) drop_replaced_archives(upload);
  return layout;
}

namespace {

// book-1.json may be a newer book.json, or a file of its own. Unless the code names one, it is kept as both.
// The latest files come first.
void keep_data(const SourceFile& file, const std::string& code, std::vector<SourceFile>& kept,
               std::vector<std::string>& notes) {
  const auto is_named = [&](const std::string& name) {
    return std::ranges::any_of(std::string_view("\"'/"),
                               [&](char before) { return code.find(before + name) != std::string::npos; });
  };
  const std::string original = is_named(file.name) ? file.name : name_before_reupload(file.name);
  if (original != file.name && !is_named(original)) kept.push_back(file);
  if (std::ranges::count(kept, original, &SourceFile::name) == 0) {
    kept.push_back({original, "", file.data});
  } else if (original == file.name || is_named(original)) {
    add_note(notes, file.name + " was left out: a later upload replaces it");
  }
}

}  // namespace

void settle_reuploads(std::vector<SourceFile>& files, std::vector<std::string>& notes) {
  std::vector<Outline> outlines;
  std::set<std::string> included;
  for (const SourceFile& file : files) {
    for (const std::string& part : outlines.emplace_back(outline_of(file)).parts) {
      if (const std::vector<std::string> steps = name_parts(part); !steps.empty())
        included.insert(folded_name(steps.back()));
    }
  }
  std::string code;
  for (const SourceFile& file : files) code += file.bytes;
  std::vector<SourceFile> kept;
  std::map<std::string, std::size_t> latest;
  for (std::size_t i = files.size(); i-- > 0;) {
    const std::string& name = files[i].name;
    const bool is_attachment = folder_prefix(name).empty();
    if (files[i].data && is_attachment) {
      keep_data(files[i], code, kept, notes);
      continue;
    }
    const std::string original = is_attachment ? name_before_reupload(name, included) : name;
    const auto [later, fresh] = latest.emplace(folded_name(original), i);
    const bool is_included = included.contains(later->first);
    const std::string& later_name = files[later->second].name;
    if (fresh || !is_attachment ||
        (!is_included && name != later_name && are_different_parts(outlines[i], outlines[later->second]))) {
      kept.push_back({is_included ? original : name, std::move(files[i].bytes), files[i].data});
    } else {
      add_note(notes, replacement_note(name, later_name));
    }
  }
  files.assign(std::make_move_iterator(kept.rbegin()), std::make_move_iterator(kept.rend()));
}

}  // namespace arena

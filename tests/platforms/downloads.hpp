#pragma once

#include "base/text/words.hpp"
#include "platforms/entries.hpp"
#include "platforms/submissions.hpp"
#include "support/folders.hpp"
#include "support/messages.hpp"

namespace arena::test {

inline std::string bot(const std::string& name, const std::string& before = "") {
  return "#include <arena/cakes.hpp>\n" + before + "\nARENA_BOT(" + name + ")\n";
}

// As in "canvas: 1=bot.cpp 2=review", with each student's units.
inline std::string summary(const Download& download) {
  std::string line = download.layout + ":";
  for (const Submission& one : download.submissions) {
    line += " " + one.id + "=" + (one.sources ? text::joined(one.sources->units, "+") : "review");
    CHECK(one.sources.has_value() == one.review_reason.empty());
  }
  return line;
}

inline std::string code_of(const Submission& submission) {
  std::string code;
  for (const SourceFile& file : submission.sources.value_or(Sources{}).files)
    code += file.name + ":" + file.bytes;
  return code;
}

inline Download read_as_zip(const std::vector<ZipEntry>& files) {
  const Scratch scratch;
  return read_download(scratch.write("given.zip", make_zip(files)));
}

inline Download read_as_folder(const std::vector<ZipEntry>& files) {
  const Scratch scratch;
  for (const ZipEntry& file : files) scratch.write(file.name, file.bytes);
  return read_download(scratch.path());
}

// The download, which must be the same as a zip, as a folder, and wrapped among clutter.
inline Download read_every_way(const std::vector<ZipEntry>& files) {
  Download download = read_as_zip(files);
  std::vector<ZipEntry> wrapped{{"__MACOSX/week 3/._a.cpp", "x"}, {"README.md", "x"}};
  for (const ZipEntry& file : files) wrapped.push_back({"week 3/" + file.name, file.bytes});
  CHECK(summary(read_as_folder(files)) == summary(download));
  CHECK(summary(read_as_zip(wrapped)) == summary(download));
  CHECK(summary(read_as_folder(wrapped)) == summary(download));
  return download;
}

}  // namespace arena::test

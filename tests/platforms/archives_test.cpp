#include <archive.h>
#include <archive_entry.h>
#include <sys/stat.h>

#include <random>

#include "platforms/downloads.hpp"
#include "support/golden.hpp"

namespace arena::test {
namespace {

// An archive that make_zip cannot write, in the format of the file's extension. Names stay as they are,
// and content that begins with "->" makes a link.
fs::path write_archive(const fs::path& path, const std::vector<ZipEntry>& files,
                       const char* options = nullptr) {
  archive* writer = archive_write_new();
  REQUIRE(archive_write_set_format_filter_by_ext(writer, path.c_str()) == ARCHIVE_OK);
  REQUIRE(archive_write_set_options(writer, options) == ARCHIVE_OK);
  archive_write_set_passphrase(writer, "test");
  REQUIRE(archive_write_open_filename(writer, path.c_str()) == ARCHIVE_OK);
  for (const ZipEntry& file : files) {
    archive_entry* entry = archive_entry_new();
    const bool is_link = file.bytes.starts_with("->");
    archive_entry_set_pathname(entry, file.name.c_str());
    archive_entry_set_mode(entry, (is_link ? AE_IFLNK : AE_IFREG) | 0644);
    if (is_link) archive_entry_set_symlink(entry, file.bytes.c_str() + 2);
    archive_entry_set_size(entry, is_link ? 0 : std::ssize(file.bytes));
    CHECK(archive_write_header(writer, entry) >= ARCHIVE_WARN);
    if (!is_link) archive_write_data(writer, file.bytes.data(), file.bytes.size());
    archive_entry_free(entry);
  }
  archive_write_free(writer);
  return path;
}

// Why Ada's archive needs review. Bob must not suffer from it.
std::string review_of(const std::string& archive) {
  const Download download = read_as_zip({{"ada.zip", archive}, {"bob.cpp", bot("B")}});
  CHECK(summary(download) == "plain: ada=review bob=bob.cpp");
  return download.submissions[0].review_reason;
}

TEST_CASE("a download may be any common archive, and its links are left out") {
  const Scratch scratch;
  for (const char* name : {"a.zip", "a.tar", "a.tar.gz", "a.tar.bz2", "a.tar.xz", "a.7z"}) {
    CAPTURE(name);
    const Download download = read_download(
        write_archive(scratch / name,
                      {{"./ada/a.cpp", bot("A")}, {"./ada/key.h", "->../bob.cpp"}, {"./bob.cpp", bot("B")}}));
    REQUIRE(summary(download) == "plain: ada=a.cpp bob=bob.cpp");
    CHECK(text::joined(download.submissions[0].notes) == "key.h was left out: it is a link");
  }
}

TEST_CASE("links and pipes in a folder are never opened") {
  const Scratch scratch;
  fs::create_symlink(scratch.write("ada/a.cpp", bot("A")), scratch / "bob.cpp");
  fs::create_directory(scratch / "cy");
  REQUIRE(mkfifo((scratch / "ada/pipe.cpp").c_str(), 0600) == 0);
  const Download download = read_download(scratch.path());
  REQUIRE(summary(download) == "plain: ada=a.cpp bob=review cy=review");
  CHECK(text::joined(download.submissions[1].notes) == Has{"it is a link"});
  CHECK(download.submissions[0].sources.value_or(Sources{}).folder == fs::canonical(scratch / "ada"));
}

TEST_CASE("a bot that needs a file whose name is in a code page is for review") {
  const Scratch scratch;
  write_archive(scratch / "ada.zip", {{"a.cpp", bot("A", "#include \"año.hpp\"")}, {"a\xA4o.hpp", ""}});
  write_archive(scratch / "bob.zip", {{"jos\x82.cpp", bot("A", "#include \"b.hpp\"")}, {"b.hpp", ""}});
  const Download download = read_download(scratch.path());
  CHECK(summary(download) == "plain: ada=review bob=jos%82.cpp");
  CHECK(download.submissions.at(0).review_reason == Has{"a%A4o.hpp"});
}

TEST_CASE("names are read in UTF-8 with either slash, and those in a code page stay apart, with a warning") {
  const Scratch scratch;
  const fs::path zip = write_archive(
      scratch / "a.zip",
      {{"jos\x82\\a.cpp", bot("A")}, {"jos\x8A/a.cpp", bot("A")}, {"zoe\xCC\x88/a.cpp", bot("A")}});
  const Download download = read_download(zip);
  CHECK(summary(download) == "plain: jos%82=a.cpp jos%8A=a.cpp zoë=a.cpp");
  CHECK(text::joined(download.warnings) == Has{R"("jos%82/a.cpp" are not in UTF-8)"});
  CHECK(summary(read_as_zip({{"李明.cpp", bot("A")}})) == "plain: 李明=李明.cpp");
}

TEST_CASE("a path that escapes needs review for its student alone") {
  Golden golden("escapes");
  for (const char* name : {"../x.cpp", "/x.cpp", "a/../../x.txt", "..\\x.cpp", "C:\\x.cpp", "../.hidden"}) {
    golden.add(name, review_of(make_zip({{"bot.cpp", bot("A")}, {name, ""}})));
  }
  const Download download = read_as_zip({{"ada/a.cpp", bot("A")},
                                         {"ada/../bob/b.cpp", bot("X")},
                                         {"bob/b.cpp", bot("B")},
                                         {"../x.cpp", ""},
                                         {"/y.cpp", ""}});
  CHECK(summary(download) == "plain: ada=review bob=b.cpp");
  CHECK(download.warnings.size() == 2);
}

TEST_CASE("a damaged or locked archive needs review, and is bad input if it is the download") {
  const Scratch scratch;
  const std::string whole = make_zip({{"a.cpp", bot("A")}, {"b.cpp", bot("B")}});
  std::string flipped = whole;
  flipped[whole.find("PK\7\b") - 5] ^= 1;
  write_archive(scratch / "locked.zip", {{"a.cpp", bot("A")}}, "zip:encryption=zipcrypt");
  for (const std::string& bytes :
       {whole.substr(0, whole.size() - 30), flipped, std::string("text"), std::string()}) {
    CHECK(review_of(bytes) == Has{"ada.zip is damaged"});
    CHECK(refusal([&] { read_download(scratch.write("a.zip", bytes)); }) == Has{"a.zip: is damaged"});
  }
  CHECK(review_of(scratch.read("locked.zip")) == Has{"password"});
  CHECK(refusal([&] { read_download(scratch / "locked.zip"); }) == Has{"password"});
}

TEST_CASE("an archive past a limit needs review") {
  Golden golden("limits");
  std::string nested = make_zip({{"a.cpp", bot("A")}});
  for (std::size_t depth = 1; depth < archive_nesting_limit; ++depth) nested = make_zip({{"in.zip", nested}});
  CHECK(summary(read_as_zip({{"ada.zip", nested}})) == "plain: ada=a.cpp");
  golden.add("nested too deep", review_of(make_zip({{"in.zip", nested}})));

  const std::string large = make_zip({{"a.cpp", std::string(source_size_limit + 1, ' ')}});
  golden.add("a large source", review_of(large));
  const std::vector<ZipEntry> bomb(17,
                                   {"z.zip", make_zip({{"zeros.mp4", std::string(16 * mebibyte, '\0')}})});
  golden.add("a bomb", review_of(make_zip(bomb)));
  golden.add("too many entries",
             review_of(make_zip(std::vector<ZipEntry>(entry_count_limit + 1, {"a.png", ""}))));
}

TEST_CASE("no damage to a student's archive touches another student") {
  const std::string whole = make_zip({{"w/a.cpp", bot("A")}, {"w/a.h", "int a;"}});
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    std::string damaged = whole;
    for (int hit = 0; hit < 3; ++hit) damaged[random() % damaged.size()] = static_cast<char>(random());
    CHECK(summary(read_as_zip({{"ada.zip", damaged}, {"bob.cpp", bot("B")}})) == Has{" bob=bob.cpp"});
  }
}

TEST_CASE("make_zip keeps the executable bit") {
  const std::string zip = make_zip({{"run", "#!/bin/sh", true}, {"data", ""}});
  archive* reader = archive_read_new();
  archive_read_support_format_zip(reader);
  REQUIRE(archive_read_open_memory(reader, zip.data(), zip.size()) == ARCHIVE_OK);
  std::vector<int> modes;
  for (archive_entry* entry = nullptr; archive_read_next_header(reader, &entry) == ARCHIVE_OK;) {
    modes.push_back(static_cast<int>(archive_entry_perm(entry)));
  }
  archive_read_free(reader);
  CHECK(modes == std::vector{0755, 0644});
}

}  // namespace
}  // namespace arena::test

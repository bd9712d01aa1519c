#include "base/system/files.hpp"

#include <doctest/doctest.h>
#include <sys/fsuid.h>

#include <future>

namespace arena {

TEST_CASE("a link that leads nowhere is there, and a name that no file can have is not") {
  const TemporaryFolder folder;
  write_file(folder.path() / "file", "");
  fs::create_symlink("gone", folder.path() / "dangling");
  fs::create_symlink("loop", folder.path() / "loop");
  for (const char* name : {"file", "dangling", "loop"}) CHECK_MESSAGE(is_there(folder.path() / name), name);
  for (const char* name : {"gone", "file/a", "dangling/a", "loop/a"})
    CHECK_MESSAGE(!is_there(folder.path() / name), name);
  CHECK_FALSE(is_there(folder.path() / std::string(300, 'a')));
  CHECK_FALSE(is_there(""));
}

TEST_CASE("a file in a closed folder is not taken for absent") {
  const TemporaryFolder folder;
  const fs::path desk = folder.path() / "desk";
  make_folders(desk);
  fs::permissions(desk, fs::perms::none);
  auto answer = std::async(std::launch::async, [&] {
    constexpr uid_t nobody = 65534;
    setfsuid(nobody);  // for this thread alone, as root may enter any folder
    return is_there(desk / "adjustments.yaml");
  });
  CHECK_THROWS_WITH(answer.get(), (desk.string() + ": cannot be read: Permission denied").c_str());
  fs::permissions(desk, fs::perms::owner_all);
}

}  // namespace arena

#pragma once

#include <clocale>

#include "base/system/errors.hpp"

namespace arena {

// libarchive converts names to and from the thread's locale, and under LANG=C loses those with accents.
class Utf8Locale {
 public:
  Utf8Locale() {
    static auto* const utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    if (utf8 == nullptr) throw MachineError("the locale C.UTF-8, which archives need, is not installed");
    outer_ = uselocale(utf8);
  }
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() { uselocale(outer_); }

 private:
  locale_t outer_;
};

}  // namespace arena

// Found before libstdc++'s own in a build with run-time checks. Until version 15, that checks the index of
// every vector but a vector<bool>, which is what a table of won positions usually is.
#pragma once
#pragma GCC system_header
#include_next <bits/stl_bvector.h>

#if _GLIBCXX_RELEASE < 15 && !defined(_GLIBCXX_DEBUG)
#define ARENA_CHECK_INDEX(Reference, qualifier)                                                    \
  template <>                                                                                      \
  inline ARENA_CONSTEXPR std::vector<bool>::Reference std::vector<bool>::operator[](size_type __n) \
      qualifier {                                                                                  \
    __glibcxx_assert(__n < this->size());                                                          \
    return begin()[__n];                                                                           \
  }
#if _GLIBCXX_RELEASE >= 12
#define ARENA_CONSTEXPR constexpr
#else
#define ARENA_CONSTEXPR
#endif
ARENA_CHECK_INDEX(reference, )
ARENA_CHECK_INDEX(const_reference, const)
#endif

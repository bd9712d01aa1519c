#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

namespace arena {

using Words = std::vector<std::string_view>;

template <class List = std::initializer_list<std::string_view>>
bool is_among(std::string_view word, const List& words) {
  return std::ranges::find(words, word) != words.end();
}

// How a language is written.
struct Syntax {
  std::string_view line_comment;
  std::string_view comment_begin{}, comment_end{};  // of a comment that may span lines
  std::string_view string_quotes;                   // any other quote is around a character
  bool has_triple_quotes = false;
  Words raw_string_prefixes{};  // as in R"(...)"
  Words long_marks{};           // any other mark is a token of one character

  // The rest tells whether two texts are alike.
  Words keywords;
  Words ornaments;         // which can be added or dropped without a thought
  Words number_types;      // which can stand in for each other
  Words heading_words;     // a line that begins with one is no part of the algorithm; any string is a "
  Words function_words{};  // which begin a function; with none, braces hold it
};

}  // namespace arena

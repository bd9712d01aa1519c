#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

// The page's data is written piece by piece, so that its size is known as it grows.
namespace arena::page {

// Any bytes as a JSON string of printable lines, cut with an ellipsis past `most_bytes`.
std::string json_text(std::string_view bytes, std::size_t most_bytes);

// The same JSON with no "<", so that nothing in it can end the element that holds it.
std::string without_markup(std::string_view json);

std::string json_list(const std::vector<std::string>& items);
std::string json_list(const std::vector<int>& numbers);

// A JSON list that holds each distinct item once.
class JsonSet {
 public:
  std::size_t place_of(std::string item);  // adds it if it is new
  std::size_t bytes() const { return items_.size(); }
  std::string json() const { return '[' + items_ + ']'; }

 private:
  std::unordered_map<std::string, std::size_t> places_;
  std::string items_;
};

}  // namespace arena::page

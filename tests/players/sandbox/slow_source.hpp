#pragma once

namespace arena::test {

// A million distinct instantiations: tens of seconds of work, yet bounded if nothing stops it.
constexpr const char* template_explosion = R"(
template <int Depth, long Path>
struct Tree {
  static constexpr long size = Tree<Depth - 1, 2 * Path>::size + Tree<Depth - 1, 2 * Path + 1>::size;
};
template <long Path>
struct Tree<0, Path> {
  static constexpr long size = 1;
};
long size = Tree<19, 1>::size;
)";

}  // namespace arena::test

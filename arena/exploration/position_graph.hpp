#pragma once

#include <optional>
#include <span>
#include <unordered_map>

#include "exploration/turns.hpp"

namespace arena {

// The positions met so far, and the moves between them. An exploration goes over the same ones again and
// again, and the game is asked about each only once. Nodes and edges stay in place until clear().
class PositionGraph {
 public:
  struct Node;
  struct Edge {
    const Message* move = nullptr;
    Node* next = nullptr;  // once after() has been asked
  };
  struct Node : Situation {
    std::vector<Edge> edges{};   // once edges() has been asked
    std::optional<int> value{};  // for side 0, once value() has been asked
    Edge* last_answer = nullptr;
  };

  explicit PositionGraph(const Turns& turns) : turns_(turns) {}

  Node& node_of(Situation situation);
  std::span<Edge> edges(Node& node);
  Edge* edge_of(Node& node, const Message& move);  // null if it is illegal
  Node& after(const Node& node, Edge& edge);
  int value(Node& node);

  std::size_t size() const { return nodes_.size(); }
  void clear();

 private:
  const Turns& turns_;
  std::unordered_map<std::string, Node> nodes_;
  std::unordered_map<std::string, Message> moves_;  // most positions have the same few
};

}  // namespace arena

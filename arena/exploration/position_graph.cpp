#include "exploration/position_graph.hpp"

#include <algorithm>

namespace arena {

PositionGraph::Node& PositionGraph::node_of(Situation situation) {
  std::string key = key_of(situation.call.arguments);
  key += static_cast<char>(situation.call.method);
  key += static_cast<char>(situation.mover);
  return nodes_.try_emplace(std::move(key), Node{std::move(situation)}).first->second;
}

std::span<PositionGraph::Edge> PositionGraph::edges(Node& node) {
  if (node.edges.empty()) {
    const std::vector<Message> moves = turns_.moves(node.call);
    node.edges.reserve(moves.size());
    for (const Message& move : moves)
      node.edges.push_back({&moves_.try_emplace(key_of(move), move).first->second});
  }
  return node.edges;
}

PositionGraph::Edge* PositionGraph::edge_of(Node& node, const Message& move) {
  const std::span<Edge> legal = edges(node);
  const auto found = std::ranges::find_if(legal, [&](const Edge& edge) { return *edge.move == move; });
  return found == legal.end() ? nullptr : &*found;
}

PositionGraph::Node& PositionGraph::after(const Node& node, Edge& edge) {
  if (edge.next == nullptr) edge.next = &node_of(turns_.after(node, *edge.move));
  return *edge.next;
}

int PositionGraph::value(Node& node) {
  if (!node.value) node.value = turns_.value(node.call) * (node.mover == 0 ? 1 : -1);
  return *node.value;
}

void PositionGraph::clear() {
  nodes_.clear();
  moves_.clear();
}

}  // namespace arena

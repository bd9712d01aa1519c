#include "base/config/yaml.hpp"

#include <fmt/core.h>
#include <yaml-cpp/emitter.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <map>
#include <nlohmann/json.hpp>
#include <sstream>

#include "base/system/errors.hpp"
#include "base/system/interrupt.hpp"
#include "base/text/unicode.hpp"
#include "base/text/words.hpp"

namespace arena::config {
namespace {

using NodePointer = std::shared_ptr<const Node>;

// Builds the tree from the parser's events, as yaml-cpp's own tree accepts repeated keys and cycles.
class TreeBuilder : public YAML::EventHandler {
 public:
  NodePointer root = std::make_shared<Node>();

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    finish(start(Node::Kind::null, mark), anchor);
  }
  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& scalar) override {
    auto node = start(Node::Kind::scalar, mark);
    node->scalar = scalar;
    finish(node, anchor);
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    if (!anchors_.contains(anchor))
      throw YAML::Exception(mark, "this alias refers to the value that holds it");
    finish(anchors_[anchor], YAML::NullAnchor);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(Node::Kind::list, mark, anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(Node::Kind::map, mark, anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override {
    settle_keys(*open_.back().first);
    close();
  }

 private:
  [[noreturn]] static void refuse(const Node& node, const std::string& cause) {
    YAML::Mark mark;
    mark.line = node.line - 1;
    mark.column = node.column - 1;
    throw YAML::Exception(mark, cause);
  }

  static std::shared_ptr<Node> start(Node::Kind kind, const YAML::Mark& mark) {
    check_interrupt();
    return std::make_shared<Node>(Node{.kind = kind, .line = mark.line + 1, .column = mark.column + 1});
  }

  static void settle_keys(Node& map) {
    std::map<std::string_view, int> lines;
    std::vector<NodePointer> settled;
    std::vector<NodePointer> merged;
    for (std::size_t i = 0; i < map.children.size(); i += 2) {
      const Node& key = *map.children[i];
      const NodePointer& value = map.children[i + 1];
      if (key.kind != Node::Kind::scalar) refuse(key, "a key must be a plain word");
      if (const auto [first, fresh] = lines.emplace(key.scalar, key.line); !fresh) {
        refuse(key, fmt::format("the key {} is repeated; it first stands on line {}",
                                text::in_quotes(key.scalar), first->second));
      }
      if (key.scalar == "<<") {
        merged = value->kind == Node::Kind::list ? value->children : std::vector{value};
      } else {
        settled.insert(settled.end(), {map.children[i], value});
      }
    }
    for (const NodePointer& other : merged) {
      if (other->kind != Node::Kind::map) refuse(*other, "only keys and values can be merged with <<");
      for (std::size_t i = 0; i < other->children.size(); i += 2) {
        if (!lines.emplace(other->children[i]->scalar, 0).second) continue;
        settled.insert(settled.end(), {other->children[i], other->children[i + 1]});
      }
    }
    map.children = std::move(settled);
  }

  void open(Node::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
    if (open_.size() == yaml_depth_limit) {
      throw YAML::Exception(mark,
                            fmt::format("values are nested deeper than the limit of {}", yaml_depth_limit));
    }
    open_.emplace_back(start(kind, mark), anchor);
  }

  void close() {
    const auto [node, anchor] = std::move(open_.back());
    open_.pop_back();
    finish(node, anchor);
  }

  void finish(const NodePointer& node, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) anchors_[anchor] = node;
    if (open_.empty()) {
      root = node;
      return;
    }
    Node& parent = *open_.back().first;
    parent.children.push_back(node);
    parent.expanded_size += node->expanded_size;
    if (parent.expanded_size > yaml_value_limit) {
      refuse(parent, fmt::format("this holds more than the limit of {} values, aliases included",
                                 text::grouped(yaml_value_limit)));
    }
  }

  std::vector<std::pair<std::shared_ptr<Node>, YAML::anchor_t>> open_;
  std::map<YAML::anchor_t, NodePointer> anchors_;
};

// The parser's words, with the usual cause of them where the line shows one.
std::string explain(const YAML::Exception& error, const std::vector<std::string_view>& lines) {
  if (dynamic_cast<const YAML::ParserException*>(&error) == nullptr) return error.msg;
  const auto number = static_cast<std::size_t>(error.mark.line);
  const std::string_view line = number < lines.size() ? lines[number] : "";
  // Text pasted from a web page has these; the parser may stumble only on the line after.
  for (std::size_t near = number - std::min<std::size_t>(number, 1); near <= number && near < lines.size();
       ++near) {
    if (lines[near].find("\u00A0") == std::string_view::npos) continue;
    return fmt::format("not valid YAML; line {} has a no-break space, so retype its spaces", near + 1);
  }
  if (line.starts_with("```")) return "not valid YAML; remove the Markdown fences (```)";
  if (line.find('*') != std::string_view::npos) {
    return fmt::format("not valid YAML ({}); put a pattern that begins with * in quotes", error.msg);
  }
  return fmt::format("not valid YAML ({}); check the indentation, brackets and quotes", error.msg);
}

void emit(YAML::Emitter& out, const Json& json) {
  if (json.is_string()) {
    out << json.get<std::string>();
  } else if (json.is_null()) {
    out << YAML::Null;
  } else {
    out << (json.is_array() ? YAML::BeginSeq : YAML::BeginMap);
    for (const auto& item : json.items()) {
      if (json.is_object()) out << item.key();
      emit(out, item.value());
    }
    out << (json.is_array() ? YAML::EndSeq : YAML::EndMap);
  }
}

}  // namespace

std::string to_yaml(const Json& json) {
  YAML::Emitter out;
  emit(out, json);
  return std::string(out.c_str()) + '\n';
}

std::string to_yaml_line(const Json& json) {
  YAML::Emitter out;
  emit(out << YAML::Flow, json);
  return out.c_str();
}

Value parse_yaml(std::string_view bytes, const Origin& origin) {
  const std::string decoded = text::decode_exactly(bytes, origin.name);
  const std::vector<std::string_view> lines = text::lines(decoded);
  std::string plain;
  for (const std::string_view& line : lines) {
    const auto place = [&] { return fmt::format("{}:{}", origin.name, &line - lines.data() + 1); };
    if (line.find('\4') != std::string_view::npos) {
      throw InputError(place() + ": this is not a text file");
    }
    const std::size_t content = line.find_first_not_of(" \t");
    const bool has_tab = line.substr(0, content).find('\t') != std::string_view::npos;
    if (has_tab && content != std::string_view::npos && line[content] != '#') {
      throw InputError(place() + ": this line is indented with a tab; YAML needs spaces");
    }
    plain.append(has_tab ? "" : line) += '\n';
  }
  try {
    std::istringstream stream(plain);
    YAML::Parser parser(stream);
    TreeBuilder first;
    TreeBuilder second;
    parser.HandleNextDocument(first);
    if (parser.HandleNextDocument(second) && (second.root->kind != Node::Kind::null || parser)) {
      throw InputError(fmt::format("{}:{}: more follows the end of the first YAML document; keep to one",
                                   origin.name, second.root->line));
    }
    return {std::make_shared<Origin>(origin), first.root,
            origin.name.starts_with("--") ? "the value" : "the file"};
  } catch (const YAML::Exception& error) {
    throw InputError(fmt::format("{}:{}:{}: {}", origin.name, error.mark.line + 1, error.mark.column + 1,
                                 explain(error, lines)));
  }
}

Value scalar_value(const std::string& word, const std::string& flag) {
  return {std::make_shared<Origin>(),
          std::make_shared<Node>(Node{.kind = Node::Kind::scalar, .scalar = word}), flag};
}

Value load_yaml(const fs::path& file) {
  return parse_yaml(read_file(file, yaml_size_limit), {file.string(), file.parent_path()});
}

bool is_blank_file(const fs::path& file) {
  std::error_code absent;
  return fs::is_regular_file(file, absent) &&
         text::trim(text::decode(read_file(file, yaml_size_limit))).empty();
}

bool is_filled_in(const fs::path& file) { return is_there(file) && !is_blank_file(file); }

}  // namespace arena::config

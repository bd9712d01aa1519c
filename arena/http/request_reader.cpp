#include "http/request_reader.hpp"

#include <array>
#include <boost/beast/http/buffer_body.hpp>
#include <boost/beast/http/parser.hpp>

#include "base/system/files.hpp"
#include "base/text/quantities.hpp"
#include "base/text/words.hpp"

namespace arena::http {
namespace {

namespace beast = boost::beast::http;

constexpr std::size_t head_limit = 16 * kibibyte;

[[noreturn]] void refuse_size(std::size_t limit) {
  throw Refusal(
      413, "That is larger than the limit of " + text::format_size(static_cast<std::int64_t>(limit)) + '.');
}

}  // namespace

struct RequestReader::Parser {
  beast::request_parser<beast::buffer_body> beast;
};

RequestReader::RequestReader(Source source)
    : source_(std::move(source)), parser_(std::make_unique<Parser>()) {
  parser_->beast.header_limit(head_limit);
  parser_->beast.body_limit(UINT64_MAX);
}

RequestReader::~RequestReader() = default;

void RequestReader::advance() {
  boost::system::error_code error = beast::error::need_more;
  if (!unparsed_.empty()) unparsed_.erase(0, parser_->beast.put(boost::asio::buffer(unparsed_), error));
  if (!error || error == beast::error::need_buffer) return;
  // Beast does not bound the lines between chunks.
  if (error == beast::error::header_limit ||
      (error == beast::error::need_more && unparsed_.size() > head_limit))
    throw Refusal(431, "The request's headers are too long.");
  if (error != beast::error::need_more) throw Refusal(400, "This is no valid HTTP: " + error.message() + '.');

  std::array<char, head_limit> block{};
  const std::size_t count = source_(block);
  if (count == 0) throw Refusal(400, "The request was cut off.");
  unparsed_.append(block.data(), count);
}

Request RequestReader::read_head() {
  while (!parser_->beast.is_header_done()) advance();
  const auto plain = [](auto view) { return std::string(view.data(), view.size()); };
  const auto& head = parser_->beast.get();
  Request request{plain(head.method_string())};
  request.read_target(plain(head.target()));
  for (const auto& field : head) {
    std::string& value = request.headers[text::lower(plain(field.name_string()))];
    value.append(value.empty() ? "" : "; ").append(plain(field.value()));
  }
  return request;
}

void RequestReader::require_at_most(std::size_t limit) const {
  if (parser_->beast.content_length().value_or(0) > limit) refuse_size(limit);
}

void RequestReader::read_body(std::size_t limit, const Sink& sink) {
  std::array<char, 2 * head_limit> block{};
  auto& body = parser_->beast.get().body();
  for (std::size_t total = 0; !is_done();) {
    body.data = block.data();
    body.size = block.size();
    advance();
    const std::size_t count = block.size() - body.size;
    total += count;
    if (total > limit) refuse_size(limit);
    if (count > 0) sink({block.data(), count});
  }
  body.data = nullptr;
}

bool RequestReader::is_done() const { return parser_->beast.is_done(); }

}  // namespace arena::http

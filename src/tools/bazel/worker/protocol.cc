#include "tools/bazel/worker/protocol.h"

#include <nlohmann/json.hpp>
#include <protozero/pbf_reader.hpp>
#include <protozero/pbf_writer.hpp>

#include "support/error.h"

namespace dexlab::bazel {
namespace {

using nlohmann::json;
using protozero::pbf_wire_type;
using protozero::tag_and_type;

constexpr int kEnd = std::char_traits<char>::eof();

enum RequestField : uint8_t { kArguments = 1, kInputs, kRequestId, kCancel, kVerbosity, kSandbox };
enum InputField : uint8_t { kPath = 1, kDigest };
enum ResponseField : uint8_t { kExitCode = 1, kOutput, kResponseId, kWasCancelled };

bool is_json_space(int c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r'; }

[[noreturn]] void fail_cut_short() { fail("the input ends inside a work request"); }

void check_size(uint64_t size) {
  if (size > RequestReader::kMaxMessageSize) fail("a work request is larger than 256 MiB");
}

void decode_input(protozero::pbf_reader input, WorkRequest& request) {
  std::string path;
  std::string digest;
  while (input.next()) {
    switch (input.tag_and_type()) {
      case tag_and_type(kPath, pbf_wire_type::length_delimited): path = input.get_string(); break;
      case tag_and_type(kDigest, pbf_wire_type::length_delimited):
        digest = input.get_bytes();
        break;
      default: input.skip();
    }
  }
  request.digests[path] = std::move(digest);
}

void decode_protobuf(const std::string& message, WorkRequest& request) {
  for (protozero::pbf_reader fields(message); fields.next();) {
    switch (fields.tag_and_type()) {
      case tag_and_type(kArguments, pbf_wire_type::length_delimited):
        request.arguments.push_back(fields.get_string());
        break;
      case tag_and_type(kInputs, pbf_wire_type::length_delimited):
        // Damage inside one input must not hide the id, which comes later.
        try {
          decode_input(fields.get_message(), request);
        } catch (const protozero::exception& error) {
          request.damage = error.what();
        }
        break;
      case tag_and_type(kRequestId, pbf_wire_type::varint): request.id = fields.get_int32(); break;
      case tag_and_type(kCancel, pbf_wire_type::varint):
        request.cancel = fields.get_uint64() != 0;
        break;
      case tag_and_type(kSandbox, pbf_wire_type::length_delimited):
        request.sandbox_dir = fields.get_string();
        break;
      default: fields.skip();
    }
  }
}

/// In protobuf's JSON, a field has two spellings, and null stands for its absence.
const json* find_field(const json& object, const char* name, const char* other_name = nullptr) {
  if (!object.is_object()) fail("a JSON object was expected");
  auto found = object.find(name);
  if (found == object.end() && other_name != nullptr) found = object.find(other_name);
  return found == object.end() || found->is_null() ? nullptr : &*found;
}

int32_t id_of(const json& value) {
  // Protobuf's JSON may have a number in a string.
  const json parsed = value.is_string() ? json::parse(value.get<std::string>()) : json();
  const json& number = value.is_string() ? parsed : value;
  if (!number.is_number_integer() || number < INT32_MIN || number > INT32_MAX) {
    fail("requestId is not an integer of 32 bits");
  }
  return number.get<int32_t>();
}

void decode_json(const std::string& message, WorkRequest& request) {
  const json object = json::parse(message);
  if (const json* id = find_field(object, "requestId", "request_id")) request.id = id_of(*id);
  if (const json* cancel = find_field(object, "cancel")) cancel->get_to(request.cancel);
  if (const json* list = find_field(object, "arguments")) list->get_to(request.arguments);
  if (const json* folder = find_field(object, "sandboxDir", "sandbox_dir")) {
    folder->get_to(request.sandbox_dir);
  }
  if (const json* inputs = find_field(object, "inputs")) {
    for (const json& input : inputs->get_ref<const json::array_t&>()) {
      const json* path = find_field(input, "path");
      // A digest is only compared, so it stays in Base64.
      const json* digest = find_field(input, "digest");
      if (path != nullptr && digest != nullptr) {
        digest->get_to(request.digests[path->get<std::string>()]);
      }
    }
  }
}

/// Both encodings require UTF-8, while a message may quote any bytes of an input.
std::string dump_as_utf8(const json& value) {
  return value.dump(-1, ' ', false, json::error_handler_t::replace);
}

}  // namespace

RequestReader::RequestReader(std::streambuf& input) : input_(input) {
  const auto take = [&] {
    const int c = input_.sbumpc();
    if (c != kEnd) beginning_ += static_cast<char>(c);
    return c;
  };
  const auto take_after_space = [&] {
    int c = take();
    while (is_json_space(c) && beginning_.size() < kMaxMessageSize) c = take();
    return c;
  };
  // A protocol buffer of 123 bytes begins with "{" and a newline, and then with a quote if its
  // first argument has 34 bytes. But that argument begins with "-" or "@", which no field's name
  // does.
  bool is_json = false;
  if (take_after_space() == '{') {
    const int second = take_after_space();
    if (second == '"') {
      const int third = take();
      is_json = third != '-' && third != '@';
    } else {
      is_json = second == '}' || !beginning_.starts_with("{\n");
    }
  }
  encoding_ = is_json ? Encoding::kJson : Encoding::kProtobuf;
}

int RequestReader::get() {
  return used_ < beginning_.size() ? static_cast<uint8_t>(beginning_[used_++]) : input_.sbumpc();
}

std::optional<std::string> RequestReader::next_protobuf() {
  uint64_t size = 0;
  for (int shift = 0;; shift += 7) {
    const int byte = get();
    if (byte == kEnd && shift == 0) return std::nullopt;
    if (byte == kEnd) fail_cut_short();
    size |= static_cast<uint64_t>(byte & 0x7f) << shift;
    check_size(shift < 35 ? size : UINT64_MAX);
    if (byte < 0x80) break;
  }
  // The length is not trusted with memory until the bytes have come.
  std::string message;
  while (message.size() < size) {
    const int byte = get();
    if (byte == kEnd) fail_cut_short();
    message += static_cast<char>(byte);
  }
  return message;
}

/// An object ends where its braces close. Anything else, or a broken string, ends with its line.
std::optional<std::string> RequestReader::next_json() {
  int c = get();
  while (is_json_space(c)) c = get();
  if (c == kEnd) return std::nullopt;
  const bool is_object = c == '{';
  std::string message;
  size_t depth = 0;
  bool is_in_string = false;
  bool is_escaped = false;
  for (; c != kEnd; c = get()) {
    if (c == '\n' && (is_in_string || !is_object)) return message;
    message += static_cast<char>(c);
    check_size(message.size());
    if (is_in_string) {
      is_in_string = is_escaped || c != '"';
      is_escaped = !is_escaped && c == '\\';
    } else if (c == '"') {
      is_in_string = true;
    } else if (c == '{') {
      ++depth;
    } else if (c == '}' && is_object && --depth == 0) {
      return message;
    }
  }
  fail_cut_short();
}

std::optional<WorkRequest> RequestReader::next() {
  const bool is_json = encoding_ == Encoding::kJson;
  const std::optional<std::string> message = is_json ? next_json() : next_protobuf();
  if (!message) return std::nullopt;
  WorkRequest request;
  try {
    (is_json ? decode_json : decode_protobuf)(*message, request);
  } catch (const std::exception& error) {
    // The JSON parser quotes the token at which it failed, which may be most of the message.
    request.damage = std::string_view(error.what()).substr(0, 300);
  }
  return request;
}

std::string encode(const WorkResponse& response, Encoding encoding) {
  if (encoding == Encoding::kJson) {
    json object = {
        {"exitCode", response.exit_code}, {"output", response.output}, {"requestId", response.id}};
    if (response.was_cancelled) object["wasCancelled"] = true;
    return dump_as_utf8(object) + '\n';
  }
  std::string message;
  protozero::pbf_writer fields(message);
  if (response.exit_code != 0) fields.add_int32(kExitCode, response.exit_code);
  if (!response.output.empty()) {
    fields.add_string(kOutput, json::parse(dump_as_utf8(response.output)).get<std::string>());
  }
  if (response.id != 0) fields.add_int32(kResponseId, response.id);
  if (response.was_cancelled) fields.add_bool(kWasCancelled, true);
  std::string length;
  protozero::add_varint_to_buffer(&length, message.size());
  return length + message;
}

}  // namespace dexlab::bazel

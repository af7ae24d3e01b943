// The messages of Bazel's worker_protocol.proto, as protocol buffers after their lengths or as
// JSON.
#pragma once

#include <cstdint>
#include <optional>
#include <streambuf>
#include <string>
#include <unordered_map>
#include <vector>

namespace dexlab::bazel {

enum class Encoding : uint8_t { kProtobuf, kJson };

struct WorkRequest {
  std::vector<std::string> arguments;
  /// By path, for the inputs that have one.
  std::unordered_map<std::string, std::string> digests;
  /// 0 unless the worker is multiplexed.
  int32_t id = 0;
  /// This asks to stop the earlier request with the same id, and gets no response of its own.
  bool cancel = false;
  /// What relative paths start from, if it is not empty.
  std::string sandbox_dir;
  /// Why the message could not be decoded, or empty. The other fields then have what could be.
  std::string damage;
};

struct WorkResponse {
  int32_t exit_code = 0;
  std::string output;
  int32_t id = 0;
  bool was_cancelled = false;
};

/// It never waits for a byte past the end of a message.
class RequestReader {
 public:
  static constexpr size_t kMaxMessageSize = size_t{256} << 20;

  /// Bazel does not say which encoding it uses, so this waits for the start of the first message.
  explicit RequestReader(std::streambuf& input);

  Encoding encoding() const { return encoding_; }

  /// Nothing at the end of the input. Throws an Error if the input ends inside a message, or the
  /// start of the next one cannot be found.
  std::optional<WorkRequest> next();

 private:
  int get();
  std::optional<std::string> next_protobuf();
  std::optional<std::string> next_json();

  std::streambuf& input_;
  /// What the constructor read, and how much of that has been used.
  std::string beginning_;
  size_t used_ = 0;
  Encoding encoding_;
};

/// With its length or its final newline.
std::string encode(const WorkResponse& response, Encoding encoding);

}  // namespace dexlab::bazel

// The protocol between dexlab.jar and its child process; Frame.java is the other end. Both ends
// come from one build, so it has no versions. Numbers are little-endian.
//
//   frame: u32 request, u64 size of the fields, field...
//   field: u8 tag, u32 size, name, u32 size, content
#pragma once

#include <cstdio>
#include <optional>
#include <vector>

#include "support/byte_buffer.h"

namespace dexlab::jvm {

enum class Tag : uint8_t {
  // From the parent.
  /// The name is an argument of dexlab-d8.
  kArgument,
  kInput,
  kDesugaredLibrary,
  kStartupProfile,
  /// Alone in its frame. The request is still answered.
  kCancel,

  // An empty one of these from the parent asks for that output in the answer.
  kGlobals,
  /// The name is the origin. The content is a u8 place, and a u32 for each node that it needs.
  kGraphNode,
  kBuildMetadata,

  // From the child.
  /// A path that may be written. These come in an early frame, for the clean-up after a crash.
  kDestination,
  kInfo,
  kWarning,
  kError,
  /// The name is text for standard output.
  kPrinted,
  /// One of these two ends the answer. The name of a failure is its message.
  kFailed,
  kSucceeded,
};

struct Field {
  Tag tag;
  std::string_view name;
  Bytes content;
};

struct Frame {
  uint32_t request;
  /// They point into `body`.
  std::vector<Field> fields;
  ByteBuffer body;
};

/// Nothing if the stream ends, even within a frame.
std::optional<Frame> read_frame(std::FILE* stream);

class FrameWriter {
 public:
  explicit FrameWriter(uint32_t request);

  void add(Tag tag, std::string_view name = {}, Bytes content = {});
  /// Sends the fields since the last call. Frames from several threads do not mix.
  void send(std::FILE* stream);

 private:
  ByteBuffer buffer_;
};

}  // namespace dexlab::jvm

#include "tools/jvm/frames.h"

#include <array>
#include <mutex>

#include "support/byte_reader.h"

namespace dexlab::jvm {
namespace {

constexpr size_t kSizeOffset = sizeof(uint32_t);
constexpr size_t kHeaderSize = kSizeOffset + sizeof(uint64_t);

}  // namespace

std::optional<Frame> read_frame(std::FILE* stream) {
  std::array<uint8_t, kHeaderSize> header{};
  if (std::fread(header.data(), 1, header.size(), stream) != header.size()) return {};
  Frame frame{.request = load<uint32_t>(header.data())};
  const auto size = load<uint64_t>(&header[kSizeOffset]);
  if (size >> 40 != 0) fail("standard input is not a request of dexlab.jar");
  if (std::fread(frame.body.extend(size), 1, size, stream) != size) return {};

  for (ByteReader reader(frame.body.bytes(), "a request"); !reader.at_end();) {
    const auto tag = static_cast<Tag>(reader.u8());
    const std::string_view name = as_text(reader.bytes(reader.u32()));
    frame.fields.push_back({tag, name, reader.bytes(reader.u32())});
  }
  return frame;
}

FrameWriter::FrameWriter(uint32_t request) {
  buffer_.u32(request);
  buffer_.u64(0);
}

void FrameWriter::add(Tag tag, std::string_view name, Bytes content) {
  buffer_.write(tag);
  for (const Bytes part : {as_bytes(name), content}) {
    buffer_.u32(part.size());
    buffer_.append(part);
  }
}

void FrameWriter::send(std::FILE* stream) {
  static std::mutex mutex;
  buffer_.patch<uint64_t>(kSizeOffset, buffer_.size() - kHeaderSize);
  const std::lock_guard<std::mutex> lock(mutex);
  // This fails only if the parent is gone, which the reader of requests then sees too.
  std::fwrite(buffer_.data(), 1, buffer_.size(), stream);
  std::fflush(stream);
  buffer_.truncate(kHeaderSize);
}

}  // namespace dexlab::jvm

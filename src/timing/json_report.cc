// The tree as JSON, and the trace in Chrome's Trace Event Format.
#include <dexlab/timing.h>

#include <algorithm>
#include <limits>
#include <tuple>

#include "recorder.h"

namespace dexlab::timing {
namespace {

/// The length of the UTF-8 sequence that `text` begins with, or 0 if it is malformed (RFC 3629).
std::size_t sequence_length(std::string_view text) {
  const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(text[i]); };
  const unsigned lead = byte(0);
  if (lead < 0x80) return 1;
  const std::size_t length = 2 + (lead >= 0xe0 ? 1 : 0) + (lead >= 0xf0 ? 1 : 0);
  if (lead < 0xc2 || lead > 0xf4 || text.size() < length) return 0;
  unsigned code = lead & (0x7fU >> length);
  for (std::size_t i = 1; i < length; ++i) {
    if ((byte(i) & 0xc0) != 0x80) return 0;
    code = (code << 6) | (byte(i) & 0x3fU);
  }
  const bool overlong = (length == 3 && code < 0x800) || (length == 4 && code < 0x10000);
  const bool surrogate = code >= 0xd800 && code <= 0xdfff;
  return overlong || surrogate || code > 0x10ffff ? 0 : length;
}

std::string json_string(std::string_view text) {
  constexpr std::string_view kHex = "0123456789abcdef";
  std::string json = "\"";
  while (!text.empty()) {
    const std::size_t length = sequence_length(text);
    const auto lead = static_cast<unsigned char>(text.front());
    if (length == 0) {
      json += "\\ufffd";
    } else if (lead < ' ') {
      json += {'\\', 'u', '0', '0', kHex[lead >> 4], kHex[lead & 15]};
    } else {
      if (lead == '"' || lead == '\\') json += '\\';
      json += text.substr(0, length);
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return json + '"';
}

void append_node(std::string& json, const Node& node) {
  json += R"({"title":)" + json_string(node.title);
  json += R"(,"nanoseconds":)" + std::to_string(node.nanoseconds);
  json += R"(,"count":)" + std::to_string(node.count);
  if (node.memory) {
    json += R"(,"memory":{"start":)" + std::to_string(node.memory->start);
    json += R"(,"end":)" + std::to_string(node.memory->end) + "}";
  }
  if (node.merged) {
    json += R"(,"merged":true,"threads":)" + std::to_string(node.threads);
    json += R"(,"wall_nanoseconds":)" + std::to_string(node.wall_nanoseconds);
  }
  if (!node.slowest.empty()) {
    json += R"(,"slowest":)";
    append_node(json, node.slowest.front());
  }
  json += R"(,"children":[)";
  for (const Node& child : node.children) {
    if (&child != node.children.data()) json += ',';
    append_node(json, child);
  }
  json += "]}";
}

/// Traces count in microseconds. Integer arithmetic keeps nested slices exactly nested.
std::string microseconds(std::int64_t nanoseconds) {
  return std::to_string(nanoseconds / 1000) + "." +
         std::to_string(1000 + (nanoseconds % 1000)).substr(1);
}

std::string track_name(const Track& track) {
  std::string name;
  for (const unsigned worker : track.path) {
    name += (name.empty() ? "Worker " : ".") + std::to_string(worker);
  }
  return name.empty() ? "Main thread" : name;
}

std::int64_t first_instant(const Trace& trace) {
  std::int64_t first = std::numeric_limits<std::int64_t>::max();
  if (!trace.memory.empty()) first = trace.memory.front().time;
  for (const Track& track : trace.tracks) {
    for (const Slice& slice : track.slices) first = std::min(first, slice.start);
  }
  return first;
}

/// Slices are recorded as they end; viewers want each parent before its children.
std::vector<const Slice*> in_start_order(const Track& track) {
  std::vector<const Slice*> slices;
  slices.reserve(track.slices.size());
  for (const Slice& slice : track.slices) slices.push_back(&slice);
  std::ranges::sort(slices, [](const Slice* a, const Slice* b) {
    return std::tie(a->start, b->end, b) < std::tie(b->start, a->end, a);
  });
  return slices;
}

}  // namespace

std::string to_json(const Node& root) {
  std::string json;
  append_node(json, root);
  return json;
}

std::string to_trace_json(const Trace& trace) {
  const std::int64_t origin = first_instant(trace);
  std::string events;
  const auto add_event = [&](char type, std::size_t thread, std::string_view name,
                             const std::string& members) {
    events += events.empty() ? "\n" : ",\n";
    events += std::string(R"({"ph":")") + type + R"(","pid":1,"tid":)" + std::to_string(thread);
    events += R"(,"name":)" + json_string(name) + "," + members + "}";
  };
  std::size_t thread = 0;
  for (const Track& track : trace.tracks) {
    add_event('M', ++thread, "thread_name",
              R"("args":{"name":)" + json_string(track_name(track)) + "}");
    for (const Slice* slice : in_start_order(track)) {
      add_event('X', thread, slice->title,
                R"("ts":)" + microseconds(slice->start - origin) + R"(,"dur":)" +
                    microseconds(slice->end - slice->start));
    }
  }
  for (const MemorySample& sample : trace.memory) {
    add_event('C', 1, "Memory",
              R"("ts":)" + microseconds(sample.time - origin) + R"(,"args":{"bytes":)" +
                  std::to_string(sample.bytes) + "}");
  }
  return R"({"traceEvents":[)" + events + "\n]}\n";
}

}  // namespace dexlab::timing

#include "lab/retrace/retrace.h"

#include <algorithm>
#include <set>

#include "lab/retrace/frames.h"
#include "support/text.h"

namespace dexlab::retrace {
namespace {

constexpr std::string_view kIdPrefix = "r8-map-id-";

std::string_view id_of(const FrameText& frame) {
  return frame.file.starts_with(kIdPrefix) ? frame.file.substr(kIdPrefix.size()) : "";
}

/// Copies a line, with some of its parts replaced from left to right.
class LineEditor {
 public:
  explicit LineEditor(std::string_view line) : rest_(line) {}

  void replace(std::string_view part, std::string_view text) {
    edited_.append(rest_.begin(), part.begin()).append(text);
    rest_ = {part.end(), rest_.end()};
  }
  std::string finish() { return edited_.append(rest_); }

 private:
  std::string_view rest_;
  std::string edited_;
};

std::string text_of(const SourceFrame& source, const FrameText& frame, std::string_view line) {
  LineEditor editor(line);
  editor.replace(frame.class_name, source.class_name);
  editor.replace(frame.method, source.method);
  editor.replace(frame.file, source.file);
  if (source.line != kNoLine) {
    editor.replace(frame.line_text, source.line <= 0 ? "" : ":" + std::to_string(source.line));
  }
  return editor.finish();
}

/// Alternatives stand side by side, frame for frame, so that a reader of single lines sees each.
void append_frames(std::string& text, const std::vector<Chain>& chains, const FrameText& frame,
                   std::string_view line) {
  size_t depth = 0;
  for (const Chain& chain : chains) depth = std::max(depth, chain.size());
  const size_t at = std::string_view(line.begin(), frame.class_name.begin()).rfind("at ");
  for (size_t i = 0; i < depth; ++i) {
    std::set<std::string> written;
    for (const Chain& chain : chains) {
      if (i >= chain.size()) continue;
      std::string restored = text_of(chain[i], frame, line);
      if (!written.insert(restored).second) continue;
      if (&chain != chains.data()) restored.insert(at == std::string::npos ? 0 : at, "<OR> ");
      text.append(restored).push_back('\n');
    }
  }
}

std::string restore_exception(std::string_view line, const MappingIndex& mapping,
                              Context& context) {
  const ExceptionText exception = ExceptionText::find(
      line, [&](std::string_view name) { return mapping.original_name(name).has_value(); });
  if (!exception.thrown.empty()) context = {exception.thrown};
  LineEditor editor(line);
  for (const std::string_view name : exception.classes) {
    editor.replace(name, mapping.original_name(name).value_or(name));
  }
  return editor.finish();
}

}  // namespace

TraceIds ids_of(std::string_view trace, const MappingIndex& mapping) {
  std::set<std::string_view> ids;
  for (const std::string_view line : split_lines(trace)) {
    if (const std::optional<FrameText> frame = FrameText::find(line)) ids.insert(id_of(*frame));
  }
  TraceIds found;
  for (const std::string_view id : ids) {
    if (id.empty() || mapping.ids().empty()) continue;
    // Logs shorten long names, and older versions of R8 shortened the id.
    const bool is_own = std::ranges::any_of(mapping.ids(), [&](std::string_view own) {
      return own.starts_with(id) || id.starts_with(own);
    });
    found.has_own |= is_own;
    if (!is_own) found.foreign.push_back(id);
  }
  return found;
}

std::string restore(std::string_view trace, MappingIndex& mapping,
                    const std::vector<std::string_view>& skipped_ids) {
  std::string text;
  Context context;
  for (const std::string_view line : split_lines(trace)) {
    const std::optional<FrameText> frame = FrameText::find(line);
    if (!frame) {
      text.append(restore_exception(line, mapping, context)).push_back('\n');
    } else if (std::ranges::count(skipped_ids, id_of(*frame)) != 0) {
      text.append(line).push_back('\n');
    } else {
      append_frames(text, resolve(mapping, *frame, context), *frame, line);
    }
  }
  return text;
}

}  // namespace dexlab::retrace

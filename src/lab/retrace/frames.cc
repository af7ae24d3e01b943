#include "lab/retrace/frames.h"

#include <algorithm>
#include <set>
#include <span>
#include <tuple>

namespace dexlab::retrace {
namespace {

constexpr size_t kNone = std::string_view::npos;
/// A class file has no more lines.
constexpr int64_t kMostLines = 65536;

/// A chain of the mapping that fits a frame.
struct Match {
  const Method* method;
  std::span<const Entry> chain;
  /// Set if only the name fits, so that the entry's lines say nothing.
  bool is_by_name = false;
};

/// Whether the entry does not say which of several original lines a line stands for.
bool is_vague(const Entry& entry) {
  return entry.original_lines && entry.original_lines->size() > 1 &&
         (!entry.lines || entry.lines->size() != entry.original_lines->size());
}

std::span<const Entry> chain_at(const Method& method, int64_t line) {
  const auto first = std::ranges::find_if(method.entries, [&](const Entry& entry) {
    return entry.lines && entry.lines->contains(line);
  });
  const auto end = std::find_if(first, method.entries.end(),
                                [&](const Entry& entry) { return entry.lines != first->lines; });
  return {first, end};
}

/// For a mapping that does not name the file.
std::string guess_file(std::string_view class_name, std::string_view file_in_trace) {
  if (file_in_trace == "Native Method") return std::string(file_in_trace);
  std::string_view name = class_name.substr(class_name.rfind('.') + 1);
  name = name.substr(0, name.find('$'));
  const size_t dot = file_in_trace.rfind('.');
  const std::string_view extension = dot == kNone ? "" : file_in_trace.substr(dot + 1);
  if (name.ends_with("Kt") && (extension.empty() || extension == "kt")) {
    return std::string(name.substr(0, name.size() - 2)) + ".kt";
  }
  return std::string(name) + (extension == "kt" ? ".kt" : ".java");
}

class Resolver {
 public:
  Resolver(MappingIndex& mapping, const FrameText& frame, const Context& context)
      : mapping_(mapping),
        frame_(frame),
        context_(context),
        methods_(mapping.methods(frame.class_name, frame.method)),
        original_class_(mapping.original_name(frame.class_name)),
        line_(frame.line) {}

  std::vector<Chain> resolve(Context& next) {
    const std::vector<Match> matches = find_matches();
    if (matches.empty()) {
      const std::string_view name = original_class_.value_or(frame_.class_name);
      return {{{name, frame_.method, file_of(name, original_class_.has_value()), frame_.line}}};
    }
    is_ambiguous_ = matches.size() > 1 ||
                    (!matches[0].is_by_name && std::ranges::any_of(matches[0].chain, is_vague));
    std::vector<Chain> chains;
    std::set<std::tuple<std::string_view, std::string_view, int64_t>> seen;
    const Method* taken = matches.back().method;
    for (const Match& match : matches) {
      for (Chain& chain : chains_of(match)) {
        if (chain.empty()) continue;
        const SourceFrame& top = chain.front();
        if (!seen.emplace(top.class_name, top.method, frame_.line > 0 ? top.line : 0).second)
          continue;
        chains.push_back(std::move(chain));
        taken = match.method;
      }
    }
    next = {};
    if (chains.size() <= 1 && taken->is_outline) next.outline_line = line_;
    std::ranges::stable_sort(chains, {}, [](const Chain& chain) {
      const SourceFrame& top = chain.front();
      return std::tie(top.class_name, top.method, top.return_type, top.parameters, top.line);
    });
    return chains;
  }

 private:
  std::vector<Match> find_matches() {
    std::vector<Match> matches = matches_at(std::max<int64_t>(line_, 0), line_ <= 0);
    for (const Match& match : matches) {
      const auto& lines = match.chain.back().metadata.outline_lines;
      if (!context_.outline_line || !lines) continue;
      const auto found = lines->find(*context_.outline_line);
      line_ = found == lines->end() ? *context_.outline_line : found->second;
      matches = matches_at(line_, false);
      break;
    }
    if (!matches.empty()) return matches;
    line_ = frame_.line;
    for (const Method& method : methods_) {
      if (line_ <= 0) matches.push_back({&method, {&method.entries.back(), 1}, true});
      for (const Entry& entry : method.entries) {
        if (!entry.lines) matches.push_back({&method, {&entry, 1}});
      }
    }
    return matches;
  }

  std::vector<Match> matches_at(int64_t line, bool takes_lineless) const {
    std::vector<Match> matches;
    for (const Method& method : methods_) {
      const auto lineless =
          std::ranges::find(method.entries, std::optional<LineRange>(), &Entry::lines);
      if (const std::span<const Entry> chain = chain_at(method, line); !chain.empty()) {
        matches.push_back({&method, chain});
      } else if (takes_lineless && lineless != method.entries.end()) {
        matches.push_back({&method, {&*lineless, 1}});
      }
    }
    return matches;
  }

  /// One, unless the innermost line is vague.
  std::vector<Chain> chains_of(const Match& match) const {
    Chain chain;
    for (const Entry& entry : match.chain) {
      chain.push_back(frame_of(entry, match.is_by_name ? frame_.line : line_of(entry)));
    }
    std::vector<Chain> chains = {chain};
    if (const Entry& inner = match.chain.front(); !match.is_by_name && is_vague(inner)) {
      chains.resize(std::min(inner.original_lines->size(), kMostLines), chain);
      for (size_t i = 0; i < chains.size(); ++i) {
        chains[i].front().line = shown(inner.original_lines->first + static_cast<int64_t>(i));
      }
    }
    const size_t removed = match.is_by_name ? 0 : removed_frames(match.chain);
    for (Chain& each : chains) {
      if (match.method->is_synthesized) each.pop_back();
      each.erase(each.begin(),
                 each.begin() + static_cast<ptrdiff_t>(std::min(removed, each.size())));
    }
    return chains;
  }

  size_t removed_frames(std::span<const Entry> chain) const {
    size_t count = 0;
    for (const Entry& entry : chain) {
      for (const FrameRemoval& removal : entry.metadata.removals) {
        const auto is_thrown = [&](const std::string& name) { return name == context_.thrown; };
        if (std::ranges::all_of(removal.exceptions, is_thrown)) count += removal.inner_frames;
      }
    }
    return count > chain.size() ? 0 : count;
  }

  int64_t line_of(const Entry& entry) const {
    const std::optional<LineRange>& original = entry.original_lines;
    if (original && original->size() == 1) return original->first;
    if (!entry.lines || !entry.lines->contains(line_)) {
      const int64_t first = original.value_or(entry.lines.value_or(LineRange{})).first;
      return first > 0 && !is_ambiguous_ ? first : frame_.line;
    }
    return original ? original->first + line_ - entry.lines->first : line_;
  }

  /// A frame without a line gets one only if there is no doubt about it.
  int64_t shown(int64_t line) const {
    return frame_.line == kNoLine && is_ambiguous_ ? kNoLine : line;
  }

  SourceFrame frame_of(const Entry& entry, int64_t line) const {
    const std::string_view holder = entry.line.holder();
    const std::string_view name = holder.empty() ? original_class_.value_or("") : holder;
    return {name,        entry.line.simple_name(), file_of(name, true),
            shown(line), entry.line.type,          entry.line.parameters};
  }

  std::string file_of(std::string_view class_name, bool is_mapped) const {
    if (std::optional<std::string> file = mapping_.source_file(class_name)) return std::move(*file);
    return is_mapped ? guess_file(class_name, frame_.file) : std::string(frame_.file);
  }

  const MappingIndex& mapping_;
  const FrameText& frame_;
  const Context context_;
  const std::vector<Method>& methods_;
  const std::optional<std::string_view> original_class_;
  /// The frame's, or that which stands for the place in an outline that it called.
  int64_t line_;
  bool is_ambiguous_ = false;
};

}  // namespace

std::vector<Chain> resolve(MappingIndex& mapping, const FrameText& frame, Context& context) {
  return Resolver(mapping, frame, context).resolve(context);
}

}  // namespace dexlab::retrace

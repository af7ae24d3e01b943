#include "lab/retrace/mapping_index.h"

#include <algorithm>
#include <tuple>

#include "formats/mapping/mapping_hash.h"
#include "support/error.h"
#include "support/text.h"

namespace dexlab::retrace {
namespace {

using Kind = MappingLine::Kind;

constexpr std::string_view kMapId = "pg_map_id:";

/// Most lines are members, and this tells so without parsing them.
bool is_surely_inside_class(std::string_view line) {
  if (line.ends_with('\r')) line.remove_suffix(1);
  return line.starts_with("    ") && line.back() != ':' && line.back() > ' ';
}

/// Some versions of R8 wrote ranges backwards, or with 0 for their end.
std::optional<LineRange> range_of(std::string_view text) {
  const std::optional<LineRange> range = LineRange::parse(text);
  if (!range || range->first <= range->last) return range;
  return LineRange{range->last == 0 ? range->first : range->last, range->first};
}

auto signature_of(const Entry& entry) {
  return std::tuple(entry.line.name, entry.line.parameters, entry.line.type);
}

/// The last of a chain names the method that the chain is in.
std::vector<Method> split_into_methods(std::vector<Entry> entries) {
  std::vector<Method> methods;
  std::map<std::tuple<std::string_view, std::string_view, std::string_view>, Method> marks;
  const auto last_signature =
      entries.empty() ? decltype(marks)::key_type() : signature_of(entries.back());
  // A method that begins and ends the list has all of it: R8 omits outer frames that it made.
  bool is_one = false;
  for (size_t first = 0, end = 1; first < entries.size(); first = end++) {
    while (end < entries.size() && entries[first].lines &&
           entries[end].lines == entries[first].lines)
      ++end;
    const auto signature = signature_of(entries[end - 1]);
    if (first == 0) is_one = signature == last_signature;
    if (first == 0 || (!is_one && signature_of(methods.back().entries.back()) != signature)) {
      methods.emplace_back();
    }
    for (size_t i = first; i < end; ++i) {
      marks[signature].is_synthesized |= entries[i].metadata.is_synthesized;
      marks[signature].is_outline |= entries[i].metadata.is_outline;
      methods.back().entries.push_back(std::move(entries[i]));
    }
  }
  for (Method& method : methods) {
    const Method& mark = marks[signature_of(method.entries.back())];
    method.is_outline = mark.is_outline;
    method.is_synthesized = mark.is_synthesized || mark.is_outline;
  }
  return methods;
}

}  // namespace

MappingIndex::MappingIndex(std::string text, std::string origin)
    : text_(std::move(text)),
      origin_(std::move(origin)),
      line_end_(text_.find('\n') == std::string::npos ? '\r' : '\n') {
  Class* current = nullptr;
  for (std::string_view rest = text_; !rest.empty();) {
    const std::string_view text_line = take_line(rest);
    if (current != nullptr && is_surely_inside_class(text_line)) continue;
    const MappingLine line = parse(text_line);
    if (line.kind == Kind::kComment && line.name.starts_with(kMapId)) {
      ids_.push_back(trim(line.name.substr(kMapId.size())));
    }
    if (current == nullptr && (line.kind == Kind::kField || line.kind == Kind::kMethod)) {
      refuse(text_line, "a member comes before any class");
    }
    if (line.kind != Kind::kClass) continue;
    if (current != nullptr && current->body.end() == rest.end()) {
      current->body = {current->body.begin(), text_line.begin()};
    }
    current = &classes_.try_emplace(line.new_name, Class{line.name, rest}).first->second;
    if (current->original_name != line.name) {
      refuse(text_line, fmt::format("both {} and {} are renamed to {}", current->original_name,
                                    line.name, line.new_name));
    }
    by_original_name_.emplace(line.name, current);
  }
  if (classes_.empty() && ids_.empty()) fail("{}: the mapping is empty", origin_);
}

bool MappingIndex::is_altered() const { return !matches_own_hash(text_).value_or(true); }

std::optional<std::string_view> MappingIndex::original_name(std::string_view new_name) const {
  const auto found = classes_.find(new_name);
  if (found == classes_.end()) return std::nullopt;
  return found->second.original_name;
}

std::optional<std::string> MappingIndex::source_file(std::string_view original_name) const {
  const auto found = by_original_name_.find(original_name);
  if (found == by_original_name_.end()) return std::nullopt;
  Metadata metadata;
  for (std::string_view rest = found->second->body; !rest.empty() && !metadata.source_file;) {
    const MappingLine line = parse(take_line(rest));
    if (line.kind == Kind::kField || line.kind == Kind::kMethod) break;
    metadata.read(line.name);
  }
  return metadata.source_file;
}

const std::vector<Method>& MappingIndex::methods(std::string_view class_name,
                                                 std::string_view name) {
  const auto found = classes_.find(class_name);
  if (found == classes_.end()) return no_methods_;
  const auto [place, is_new] = found->second.methods.try_emplace(std::string(name));
  if (is_new) place->second = split_into_methods(entries_of(found->second, name));
  return place->second;
}

std::vector<Entry> MappingIndex::entries_of(const Class& cls, std::string_view name) const {
  std::vector<Entry> entries;
  bool is_wanted = false;
  for (std::string_view rest = cls.body; !rest.empty();) {
    const MappingLine line = parse(take_line(rest));
    if (line.kind == Kind::kComment && is_wanted) entries.back().metadata.read(line.name);
    if (line.kind == Kind::kComment || line.kind == Kind::kEmpty) continue;
    is_wanted = line.kind == Kind::kMethod && line.new_name == name;
    if (is_wanted) entries.push_back({line, range_of(line.new_lines), range_of(line.old_lines)});
  }
  return entries;
}

std::string_view MappingIndex::take_line(std::string_view& text) const {
  const std::string_view line = text.substr(0, text.find(line_end_));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

MappingLine MappingIndex::parse(std::string_view line) const {
  const MappingLine parts = MappingLine::parse(line);
  if (parts.kind == Kind::kMalformed) refuse(line, parts.name);
  return parts;
}

void MappingIndex::refuse(std::string_view line, std::string_view cause) const {
  fail("{}, line {}: {}{}", origin_, 1 + std::count(text_.data(), line.data(), line_end_), cause,
       is_altered() ? " (the file is cut short or was edited)" : "");
}

}  // namespace dexlab::retrace

#include "formats/keep_rules/pattern.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

namespace dexlab::keep_rules {
namespace {

using Subject = Pattern::Subject;

struct Token {
  enum class Kind : uint8_t { kLiteral, kStars, kQuestionMark, kBackReference };

  Kind kind = Kind::kLiteral;
  size_t size = 1;
  /// For a back-reference: the wildcard's position, which counts from 0.
  uint32_t position = 0;

  bool is_wildcard() const { return kind == Kind::kStars || kind == Kind::kQuestionMark; }
};

/// The token that `text` begins with. A literal is one byte.
Token first_token(std::string_view text, Subject subject) {
  if (text[0] == '?') return {Token::Kind::kQuestionMark};
  if (text[0] == '*') {
    const std::string_view stars = text.substr(0, subject == Subject::kMember ? 1 : 3);
    return {Token::Kind::kStars, std::min(stars.find_first_not_of('*'), stars.size())};
  }
  if (text[0] == '<') {
    uint32_t number = 0;
    const char* last = text.data() + text.size();
    const auto [end, error] = std::from_chars(text.data() + 1, last, number);
    if (error == std::errc{} && end != last && *end == '>') {
      return {Token::Kind::kBackReference, static_cast<size_t>(end + 1 - text.data()), number - 1};
    }
  }
  return {};
}

template <typename Visit>
void for_each_token(const Pattern& pattern, const Visit& visit) {
  for (std::string_view rest = pattern.text; !rest.empty();) {
    const Token token = first_token(rest, pattern.subject);
    visit(token, rest.substr(0, token.size));
    rest.remove_prefix(token.size);
  }
}

bool is_primitive(std::string_view name) {
  constexpr std::array<std::string_view, 8> kPrimitives = {"boolean", "byte", "char",  "short",
                                                           "int",     "long", "float", "double"};
  return std::ranges::find(kPrimitives, name) != kPrimitives.end();
}

bool is_class(std::string_view name) {
  return !name.ends_with(']') && name != "void" && !is_primitive(name);
}

/// Whether the text stands for a whole kind of types, and is not matched letter by letter.
bool is_type_kind(std::string_view text, Subject subject) {
  return subject != Subject::kMember &&
         (text == "*" || text == "**" || text == "***" || text == "%" || text == "...");
}

size_t next_character(std::string_view name, size_t at) {
  for (++at; at < name.size() && (name[at] & 0xc0) == 0x80;) ++at;
  return at;
}

/// Each wildcard takes as little as it can, from the left.
class Search {
 public:
  Search(const Pattern& pattern, std::string_view name, Captures* captures)
      : pattern_(pattern), name_(name), captures_(captures) {}

  bool matches(std::string_view rest, size_t at, uint32_t wildcard) {
    while (!rest.empty()) {
      const Token token = first_token(rest, pattern_.subject);
      const char letter = rest[0];
      rest.remove_prefix(token.size);
      switch (token.kind) {
        case Token::Kind::kStars:
          return rest.empty() ? matches_end(token.size, at, wildcard)
                              : matches_stars(token.size, rest, at, wildcard);
        case Token::Kind::kLiteral:
          if (at == name_.size() || name_[at++] != letter) return false;
          break;
        case Token::Kind::kQuestionMark: {
          if (at == name_.size() || name_[at] == '.') return false;
          const size_t start = std::exchange(at, next_character(name_, at));
          capture(wildcard++, start, at);
          break;
        }
        case Token::Kind::kBackReference: {
          if (captures_ == nullptr || token.position >= captures_->size()) return false;
          refers_to_itself_ |= token.position >= pattern_.first_wildcard;
          const std::string_view text = (*captures_)[token.position];
          if (text.data() == nullptr || !name_.substr(at).starts_with(text)) return false;
          at += text.size();
        }
      }
    }
    return at == name_.size();
  }

  void capture(uint32_t wildcard, size_t start, size_t end) {
    if (std::string_view* slot = slot_of(wildcard)) *slot = name_.substr(start, end - start);
  }

  void forget_captures() {
    if (slot_of(0) == nullptr) return;
    for (uint32_t wildcard = pattern_.numbered_wildcards(); wildcard-- > 0;) {
      if (std::string_view* slot = slot_of(wildcard)) *slot = {};
    }
  }

 private:
  std::string_view* slot_of(uint32_t wildcard) {
    const size_t position = size_t{pattern_.first_wildcard} + wildcard;
    return captures_ != nullptr && position < captures_->size() ? &(*captures_)[position] : nullptr;
  }

  bool matches_end(size_t stars, size_t at, uint32_t wildcard) {
    capture(wildcard, at, name_.size());
    if (stars == 3) return true;
    if (pattern_.subject == Subject::kType && name_.ends_with("[]")) return false;
    return stars == 2 || name_.find('.', at) == std::string_view::npos;
  }

  bool matches_stars(size_t stars, std::string_view rest, size_t start, uint32_t wildcard) {
    // What follows has failed at each of these places, so the time is not exponential.
    if (start < untried_[wildcard] && !refers_to_itself_) return false;
    for (size_t at = start;; at = next_character(name_, at)) {
      capture(wildcard, start, at);
      if (matches(rest, at, wildcard + 1)) return true;
      if (at == name_.size() || (stars == 1 && name_[at] == '.') ||
          (pattern_.subject == Subject::kType && name_[at] == '[')) {
        untried_[wildcard] = at + 1;
        return false;
      }
    }
  }

  const Pattern& pattern_;
  std::string_view name_;
  Captures* captures_;
  std::array<uint32_t, Pattern::kMaxWildcards> untried_{};
  bool refers_to_itself_ = false;
};

}  // namespace

Pattern Pattern::of(std::string_view text, Subject subject) {
  Pattern pattern{.text = std::string(text), .subject = subject};
  pattern.is_exact = !is_type_kind(text, subject);
  for_each_token(pattern, [&](Token token, std::string_view) {
    pattern.is_exact &= token.kind == Token::Kind::kLiteral;
    pattern.has_back_reference |= token.kind == Token::Kind::kBackReference;
  });
  return pattern;
}

bool Pattern::matches(std::string_view name, Captures* captures) const {
  if (is_exact) return name == text;
  Search search(*this, name, captures);
  bool is_match = true;
  if (!is_type_kind(text, subject)) {
    is_match = search.matches(text, 0, 0);
  } else if (text != "...") {
    if (subject == Subject::kType && text != "***") {
      is_match = text == "%" ? is_primitive(name) : is_class(name);
    } else {
      is_match = text != "%";
    }
    search.capture(0, 0, name.size());
  }
  if (!is_match) search.forget_captures();
  return is_match;
}

std::vector<std::string_view> Pattern::literals() const {
  if (is_type_kind(text, subject)) return {{}, {}};
  std::vector<std::string_view> literals;
  const char* start = text.data();
  for_each_token(*this, [&](Token token, std::string_view part) {
    if (token.kind == Token::Kind::kLiteral) return;
    literals.emplace_back(start, part.data());
    start = part.data() + part.size();
  });
  literals.emplace_back(start, text.data() + text.size());
  return literals;
}

std::string_view Pattern::prefix() const {
  if (is_exact) return text;
  if (is_type_kind(text, subject)) return {};
  return std::string_view(text).substr(0, text.find_first_of("*?<"));
}

bool Pattern::takes_any_class() const { return text == "*" || text == "**" || text == "***"; }

uint32_t Pattern::numbered_wildcards() const {
  if (is_exact) return 0;
  if (text == "%") return 1;
  uint32_t count = 0;
  bool is_numbered = true;
  for_each_token(*this, [&](Token token, std::string_view) {
    is_numbered &= token.kind != Token::Kind::kBackReference;
    if (is_numbered && token.is_wildcard()) ++count;
  });
  return count;
}

std::vector<uint32_t> Pattern::back_references() const {
  std::vector<uint32_t> positions;
  if (!has_back_reference) return positions;
  for_each_token(*this, [&](Token token, std::string_view) {
    if (token.kind == Token::Kind::kBackReference) positions.push_back(token.position);
  });
  return positions;
}

Pattern Pattern::resolved(const Captures& captures) const {
  std::string result;
  for_each_token(*this, [&](Token token, std::string_view part) {
    if (token.kind == Token::Kind::kBackReference) {
      const bool is_known =
          token.position < captures.size() && captures[token.position].data() != nullptr;
      part = is_known ? captures[token.position] : "***";
    }
    result += part;
  });
  return of(result, subject);
}

bool PatternList::matches(std::string_view name, Captures* captures) const {
  for (const Pattern& pattern : patterns) {
    if (pattern.matches(name, captures)) return !pattern.is_negated;
  }
  return !patterns.empty() && patterns.back().is_negated;
}

}  // namespace dexlab::keep_rules

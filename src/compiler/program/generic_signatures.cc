#include "compiler/program/generic_signatures.h"

#include <algorithm>

#include "formats/dex/model/descriptors.h"

namespace dexlab::program {
namespace {

/// Type arguments that are nested deeper count as malformed, so that the recursion is safe.
constexpr int kMaxDepth = 256;

/// Each function copies one part of the grammar to the result, and fails if that is malformed.
class SignatureRewriter {
 public:
  SignatureRewriter(std::string_view text, dex::Symbols& symbols,
                    FunctionRef<dex::TypeId(dex::TypeId)> new_type)
      : rest_(text), symbols_(symbols), new_type_(new_type) {}

  bool copy_signature() {
    if (copy('<') && !copy_type_parameters()) return false;
    while (!rest_.empty()) {
      if (!copy_one_of("()^") && !copy_type(0)) return false;
    }
    return true;
  }

  const std::string& result() const { return result_; }

 private:
  bool copy_type_parameters() {
    while (!copy('>')) {
      result_ += take_until(":");
      if (!copy(':')) return false;
      // The class bound may be left out.
      if (is_at_one_of("LT[") && !copy_type(0)) return false;
      while (copy(':')) {
        if (!copy_type(0)) return false;
      }
    }
    return true;
  }

  bool copy_type(int depth) {
    while (copy('[')) {
    }
    if (copy('T')) {
      result_ += take_until(";");
      return copy(';');
    }
    return is_at_one_of("L") ? copy_class_type(depth) : copy_one_of("BCDFIJSZV");
  }

  /// "La/Outer<TT;>.Inner;" names the classes a/Outer and a/Outer$Inner.
  bool copy_class_type(int depth) {
    const size_t start = result_.size();
    rest_.remove_prefix(1);
    std::string name;
    std::string_view outer;
    while (true) {
      name += take_until("<.;");
      const dex::TypeId type = symbols_.class_type(name);
      if (type == dex::TypeId::kNone) return false;
      const std::string_view renamed = symbols_[new_type_(type)];
      if (const std::string_view inner = outer.empty() ? "" : name_within(outer, renamed);
          !inner.empty()) {
        result_.append(".").append(inner);
      } else {
        // A class that is no longer named after its outer class can only be written without it.
        result_.resize(start);
        result_.append("L").append(dex::internal_name(renamed));
      }
      if (copy('<') && !copy_type_arguments(depth + 1)) return false;
      if (!is_at_one_of(".")) return copy(';');
      rest_.remove_prefix(1);
      name += '$';
      outer = renamed;
    }
  }

  bool copy_type_arguments(int depth) {
    if (depth > kMaxDepth) return false;
    while (!copy('>')) {
      if (copy('*')) continue;
      copy_one_of("+-");
      if (!copy_type(depth)) return false;
    }
    return true;
  }

  bool is_at_one_of(std::string_view characters) const {
    return !rest_.empty() && characters.find(rest_.front()) != std::string_view::npos;
  }

  bool copy_one_of(std::string_view characters) {
    if (!is_at_one_of(characters)) return false;
    result_ += rest_.front();
    rest_.remove_prefix(1);
    return true;
  }

  bool copy(char character) { return copy_one_of({&character, 1}); }

  std::string_view take_until(std::string_view ends) {
    // The string's own search would call memchr for each character.
    const std::string_view taken(rest_.begin(), std::ranges::find_first_of(rest_, ends));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view rest_;
  std::string result_;
  dex::Symbols& symbols_;
  FunctionRef<dex::TypeId(dex::TypeId)> new_type_;
};

}  // namespace

dex::StringId rewrite_signature(dex::StringId signature, dex::Symbols& symbols,
                                FunctionRef<dex::TypeId(dex::TypeId)> new_type) {
  bool is_changed = false;
  const auto note_change = [&](dex::TypeId type) {
    const dex::TypeId renamed = new_type(type);
    is_changed |= renamed != type;
    return renamed;
  };
  SignatureRewriter rewriter(symbols[signature], symbols, note_change);
  return rewriter.copy_signature() && is_changed ? symbols.string(rewriter.result()) : signature;
}

std::string_view name_within(std::string_view outer, std::string_view inner) {
  const std::string_view prefix = dex::internal_name(outer);
  const std::string_view name = dex::internal_name(inner);
  if (!name.starts_with(prefix) || !name.substr(prefix.size()).starts_with('$')) return {};
  return name.substr(prefix.size() + 1);
}

}  // namespace dexlab::program

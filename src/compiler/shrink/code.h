// A method's code while the shrinker works on it: packed IR, with what most steps ask of it.
#pragma once

#include <vector>

#include "compiler/shrink/value.h"
#include "formats/classfile/class.h"

namespace dexlab::ir {
struct Function;
}
namespace dexlab::program {
class SymbolMap;
}

namespace dexlab::shrink {

struct Reference {
  enum class Kind : uint8_t {
    kRead,
    kWrite,
    kStaticCall,
    kDirectCall,
    kSuperCall,
    kVirtualCall,
    kNew,
    kClassObject,
    kCast,
    /// An instance-of, or a handler.
    kTest,
    kNewArray,
    kProto,
    kHandle,
    kCallSite,
  };

  bool is_field() const { return kind <= Kind::kWrite; }
  bool is_call() const { return kind >= Kind::kStaticCall && kind <= Kind::kVirtualCall; }
  bool is_type() const { return kind >= Kind::kNew && kind <= Kind::kNewArray; }
  dex::FieldId field() const { return dex::FieldId{id}; }
  dex::MethodId method() const { return dex::MethodId{id}; }
  dex::TypeId type() const { return dex::TypeId{id}; }

  Kind kind;
  /// For a call.
  bool uses_result = false;
  uint32_t id;
};

/// The most that running some code can do. Making objects counts as nothing, and so do a
/// constructor's stores into its own object.
enum class Effect : uint8_t { kNone, kReads, kAny };

/// What optimising a method has found out about it.
struct Summary {
  Effect effect = Effect::kAny;
  /// Nothing, if it never returns.
  Value result = Value::anything();
  /// The operand of a call that is always its result, or -1.
  int returned_operand = -1;
  /// For a class initialiser: nothing can tell when it runs.
  bool is_quiet = false;
  /// Whether the code needs the rights of its package, or of its very class.
  bool needs_package = true;
  bool needs_class = true;
  /// It must stay in a method and a class of its own: it names what some devices lack, or it looks
  /// at the stack.
  bool is_bound = true;
  bool has_loop = true;
  bool has_handlers = true;
  bool has_locks = true;
  bool uses_android = true;
};

struct Code {
  /// Takes the function's code, after removing what is dead.
  void store(ir::Function& function);
  /// `method` has the signature that the code was stored with.
  void load(const classfile::Method& method, ir::Function& function) const;

  bool uses_operand(size_t position) const {
    return position >= 64 || (used_operands >> position & 1) != 0;
  }

  std::vector<uint32_t> packed;
  /// In the order of the code.
  std::vector<Reference> references;
  /// A guess at its code units, without the returns.
  uint32_t size = 0;
  uint64_t used_operands = 0;
  /// As in ir::Options. Such code is left as it is.
  bool is_debug = false;
  bool keeps_references = false;
  Summary summary;
};

/// As program::rewrite_symbols does for a class. Positions keep the input's names. Unless
/// `next_call_site` is null, call sites get new numbers from it on, and their values go into
/// `arena`.
void rewrite_symbols(ir::Function& function, program::SymbolMap& map, uint64_t* next_call_site,
                     Arena& arena);

/// A body that throws, for a method that is there only to be named.
void give_throwing_body(classfile::Method& method, const dex::Symbols& symbols, Arena& arena);

}  // namespace dexlab::shrink

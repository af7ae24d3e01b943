// A merge keeps one shared helper of each name, so the name must cover all that the helper does.
// That is known only when desugaring is done: until then, helpers have provisional names.
#include <fmt/core.h>

#include "compiler/desugar/api/api.h"
#include "compiler/desugar/helpers.h"
#include "compiler/desugar/passes.h"
#include "compiler/program/symbol_rewriter.h"
#include "support/version.h"

namespace dexlab::desugar {
namespace {

class SharedNames : public program::SymbolMap {
 public:
  explicit SharedNames(Context& context) : context_(context), symbols_(context.symbols) {
    for (const Helper& helper : context.result().helpers) {
      if (helper.ownership != Ownership::kShared || holds_outlines(symbols_, *helper.cls)) continue;
      helpers_.insert(context.arena, raw(helper.cls->type), {helper.cls});
      is_empty_ = false;
    }
  }

  bool empty() const { return is_empty_; }

  TypeId type(TypeId type) override { return final_name(type); }
  /// Generic signatures come from the input, which knows no helper.
  bool affects_signature(std::string_view) const override { return false; }

  /// Any type but a shared helper keeps its name.
  TypeId final_name(TypeId type) {
    Shared* helper = helpers_.find(raw(type));
    if (helper == nullptr) return type;
    if (helper->name == TypeId::kNone) {
      // A helper may refer to itself, so a fixed name stands in while it is being described.
      helper->name = symbols_.type("V");
      helper->name = shared_class_name(context_, type, description_of(*helper->cls));
    }
    return helper->name;
  }

 private:
  struct Shared {
    const Class* cls;
    TypeId name{};
  };

  /// The compiler's version counts, because it decides how the code is translated.
  std::string description_of(const Class& cls) {
    std::string text = fmt::format("{} {} {}", version(), cls.access, symbols_[cls.superclass]);
    for (const TypeId interface : cls.interfaces) text += symbols_[interface];
    for (const classfile::Field& field : cls.fields) {
      add(text, field.id);
      add_number(text, field.access);
      add_number(text, field.value == nullptr ? 0 : field.value->bits);
    }
    // The order of forwarding methods follows interned ids, which differ from run to run.
    std::vector<std::string> methods(cls.methods.size());
    for (size_t i = 0; i < methods.size(); ++i) add(methods[i], cls.methods[i]);
    std::ranges::sort(methods);
    for (const std::string& method : methods) text += method;
    return text;
  }

  void add(std::string& text, const Method& method) {
    add(text, method.id);
    add_number(text, method.access);
    if (method.body == nullptr) return;
    add_number(text, method.body->code.size());
    for (const Instruction& instruction : method.body->code) add(text, instruction);
    for (const classfile::ExceptionRange& range : method.body->exception_ranges) {
      for (const Label label : {range.start, range.end, range.handler}) add_number(text, label);
      add(text, range.type);
    }
  }

  void add(std::string& text, const Instruction& instruction) {
    const Op op = instruction.op;
    text += static_cast<char>(op);
    text += static_cast<char>(instruction.is_interface);
    add_number(text, instruction.slot);
    if (is_invoke(op)) {
      add(text, instruction.method);
    } else if (is_field_access(op)) {
      add(text, instruction.field);
    } else if (has_type_operand(op)) {
      add(text, instruction.type);
    } else if (op == Op::kConstString) {
      add(text, symbols_[instruction.string]);
    } else if (op == Op::kSwitch) {
      add_number(text, instruction.table->default_target);
      for (const auto [key, target] : instruction.table->cases) {
        add_number(text, key);
        add_number(text, target);
      }
    } else if (in_range(op, Op::kIfeq, Op::kGoto) || in_range(op, Op::kIfnull, Op::kIfnonnull) ||
               op == Op::kLabel) {
      add_number(text, instruction.label);
    } else if (in_range(op, Op::kConstInt, Op::kConstDouble) || op == Op::kIinc) {
      add_number(text, instruction.number);
    } else {
      assert(op != Op::kInvokedynamic && !in_range(op, Op::kConstMethodType, Op::kConstDynamic));
    }
  }

  void add(std::string& text, MethodId id) {
    const auto [holder, name, proto] = symbols_[id];
    add(text, holder);
    add(text, symbols_[name]);
    describe(text, symbols_, proto);
  }

  void add(std::string& text, FieldId id) {
    const auto [holder, name, type] = symbols_[id];
    add(text, holder);
    add(text, symbols_[name]);
    add(text, type);
  }

  /// Through this, a helper's name covers the helpers that it uses.
  void add(std::string& text, TypeId type) {
    add(text, type == TypeId::kNone ? "" : symbols_[final_name(type)]);
  }

  /// Modified UTF-8 has no zero byte.
  static void add(std::string& text, std::string_view word) { text.append(word).push_back('\0'); }
  static void add_number(std::string& text, uint64_t number) {
    text.append(reinterpret_cast<const char*>(&number), sizeof number);
  }

  Context& context_;
  dex::Symbols& symbols_;
  ArenaMap<Shared> helpers_;
  bool is_empty_ = true;
};

}  // namespace

void name_shared_helpers(Context& context) {
  SharedNames names(context);
  if (names.empty()) return;
  const std::span<const Helper> helpers = context.result().helpers;
  for (const Helper& helper : helpers) names.final_name(helper.cls->type);
  const auto rename = [&](Class& cls) {
    program::rewrite_symbols(cls, names, context.symbols, context.arena);
  };
  rename(context.cls);
  for (const Helper& helper : helpers) rename(*helper.cls);
}

}  // namespace dexlab::desugar

// Walks a method's code so that a pass can edit or replace single instructions. The code is copied
// only from the first replacement on.
#pragma once

#include "compiler/desugar/emitter.h"

namespace dexlab::desugar {

/// Where the code will be once desugaring is done.
enum class Place : uint8_t { kClass, kInterface, kCompanion };

class Site {
 public:
  /// Calls `visit(Site&)` for each instruction that is in `body` now.
  template <typename Visit>
  static void each(Context& context, Body& body, Place place, Visit visit) {
    Site site(context, body, place);
    for (Instruction& instruction : site.original_) {
      site.current_ = &instruction;
      site.replaced_ = false;
      visit(site);
      if (site.copying_ && !site.replaced_) body.code.push_back(context.arena, instruction);
    }
  }

  /// May be edited.
  Instruction& instruction() const { return *current_; }
  Op op() const { return current_->op; }
  /// For an invoke.
  const MethodRef& callee() const { return context_.symbols[current_->method]; }
  std::span<const Instruction> following() const {
    return original_.subspan(current_ + 1 - original_.data());
  }
  Place place() const { return place_; }
  bool is_replaced() const { return replaced_; }

  void call_static(MethodId method, bool is_interface = false) {
    *current_ = {.op = Op::kInvokestatic, .is_interface = is_interface};
    current_->method = method;
  }

  /// Drops the instruction. What is emitted takes its place.
  Emitter replace() {
    if (!copying_) {
      body_.code = {};
      body_.code.reserve(context_.arena, original_.size() + 32);
      for (const Instruction* earlier = original_.data(); earlier != current_; ++earlier) {
        body_.code.push_back(context_.arena, *earlier);
      }
    }
    copying_ = replaced_ = true;
    return {context_, body_, first_free_slot_};
  }

 private:
  Site(Context& context, Body& body, Place place)
      : context_(context),
        body_(body),
        original_(body.code.span()),
        first_free_slot_(body.max_locals),
        place_(place) {}

  Context& context_;
  Body& body_;
  std::span<Instruction> original_;
  uint32_t first_free_slot_;
  Place place_;
  Instruction* current_ = nullptr;
  bool copying_ = false;
  bool replaced_ = false;
};

}  // namespace dexlab::desugar

#include "compiler/driver/output/reference_budget.h"

#include "support/error.h"

namespace dexlab::compiler {

using dex::IndexKind;

ReferenceBudget::ReferenceBudget(const dex::Symbols& symbols, int min_api)
    : most_types_(symbols.most_types()),
      most_protos_(symbols.size(IndexKind::kProto)),
      limits_{{{IndexKind::kMethod, "methods", 0x10000},
               // ART before API 36 mistakes field 65,535 for none.
               {IndexKind::kField, "fields", min_api < 36 ? 0xffffU : 0x10000U},
               // ART before API 26 reads some type indices as signed.
               {IndexKind::kType, "types", min_api < 26 ? 0x8000U : 0xffffU},
               {IndexKind::kProto, "prototypes", 0xffff},
               {IndexKind::kMethodHandle, "method handles", 0x10000},
               {IndexKind::kCallSite, "call sites", 0x10000}}} {
  if (std::ranges::any_of(
          limits_, [&](const Limit& limit) { return symbols.size(limit.kind) > limit.most; })) {
    set_.emplace(symbols);
  }
}

void ReferenceBudget::add(const dex::CollectedClass& collected) {
  if (!set_) return;
  for (const dex::Reference reference : collected.references) {
    if (reference.kind != IndexKind::kString) set_->add_with_parts(reference.kind, reference.id);
  }
}

void ReferenceBudget::add_members(const dex::CollectedClass& collected) {
  if (!set_) return;
  // The references are in order of kind, and only strings and types come before those.
  for (size_t i = collected.references.size();
       i-- != 0 && collected.references[i].kind >= IndexKind::kProto;)
    set_->add(collected.references[i].kind, collected.references[i].id);
}

void ReferenceBudget::clear() {
  if (set_) set_->clear();
}

bool ReferenceBudget::is_exceeded() const {
  return set_ && std::ranges::any_of(limits_, [&](const Limit& limit) {
           return count_of(limit.kind) > limit.most;
         });
}

size_t ReferenceBudget::limit_of(IndexKind kind) const {
  return std::ranges::find(limits_, kind, &Limit::kind)->most;
}

bool ReferenceBudget::is_sure_to_fit() const {
  if (!set_) return true;
  // A method brings at most one prototype, but a handle or a call site may bring anything.
  const size_t protos =
      std::min(most_protos_, count_of(IndexKind::kProto) + count_of(IndexKind::kMethod));
  return count_of(IndexKind::kMethodHandle) + count_of(IndexKind::kCallSite) == 0 &&
         protos <= limit_of(IndexKind::kProto) && most_types_ <= limit_of(IndexKind::kType);
}

bool ReferenceBudget::fits(std::span<const dex::CollectedClass> classes) {
  clear();
  for (const dex::CollectedClass& collected : classes) add(collected);
  return !is_exceeded();
}

void ReferenceBudget::require_fit(std::span<const dex::CollectedClass> classes,
                                  std::string_view what, std::string_view advice) {
  if (fits(classes)) return;
  std::string excess;
  for (const Limit& limit : limits_) {
    const size_t count = count_of(limit.kind);
    if (count <= limit.most) continue;
    excess += fmt::format("{}{} {} (limit {})", excess.empty() ? "" : ", ", count, limit.name,
                          limit.most);
  }
  fail("{} would not fit in one DEX file: {}{}", what, excess, advice);
}

}  // namespace dexlab::compiler

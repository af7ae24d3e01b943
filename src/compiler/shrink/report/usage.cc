// The list of what is removed, in ProGuard's format.
#include "compiler/shrink/describe.h"
#include "compiler/shrink/report/findings.h"

namespace dexlab::shrink {
namespace {

struct Modifier {
  uint32_t flag;
  std::string_view of_field;
  std::string_view of_method;
};

constexpr Modifier kModifiers[] = {
    {dex::kAccPublic, "public ", "public "},
    {dex::kAccPrivate, "private ", "private "},
    {dex::kAccProtected, "protected ", "protected "},
    {dex::kAccStatic, "static ", "static "},
    {dex::kAccFinal, "final ", "final "},
    {dex::kAccSynthetic, "synthetic ", "synthetic "},
    {dex::kAccSynchronized, "", "synchronized "},
    {dex::kAccVolatile, "volatile ", "bridge "},
    {dex::kAccTransient, "transient ", "varargs "},
    {dex::kAccNative, "", "native "},
    {dex::kAccAbstract, "", "abstract "},
    {dex::kAccStrict, "", "strictfp "},
};

void add_if_removed(std::string& text, const Trace& trace, Item member, uint32_t access) {
  const auto is_live = [&](Item form) { return trace.facts.holds({Fact::Kind::kLive, form}); };
  if (std::ranges::any_of(trace.program.desugared_forms(member), is_live)) return;
  const bool is_field = member.kind == Item::Kind::kField;
  text += "    ";
  for (const Modifier& modifier : kModifiers) {
    if ((access & modifier.flag) != 0) text += is_field ? modifier.of_field : modifier.of_method;
  }
  const std::string description = describe_member(member, trace.symbols);
  text += (description.starts_with('<') ? "void " : "") + description + "\n";
}

}  // namespace

std::string print_usage(const Trace& trace) {
  std::string text;
  for (const dex::TypeId type : trace.program.input_types()) {
    if (!trace.is_live(type)) {
      text += trace.symbols.describe(type) + "\n";
      continue;
    }
    const classfile::Definition cls =
        trace.program.inputs().find(type, classfile::Detail::kMembers);
    std::string members;
    for (const auto& field : cls->fields)
      add_if_removed(members, trace, Item::of(field.id), field.access);
    for (const auto& each : cls->methods)
      add_if_removed(members, trace, Item::of(each.id), each.access);
    if (!members.empty()) text += trace.symbols.describe(type) + ":\n" + members;
  }
  return text;
}

}  // namespace dexlab::shrink

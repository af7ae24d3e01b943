// Below API 35, every mention of java.lang.Record becomes one of the class that D8 puts in its
// place, so that the output of both compilers links.
#include "compiler/desugar/helpers.h"
#include "compiler/desugar/passes.h"
#include "compiler/desugar/type_renamer.h"

namespace dexlab::desugar {
namespace {

constexpr std::string_view kRecord = "Ljava/lang/Record;";

bool may_mention_record(const Class& cls) {
  // Few bytes are an R, so this is several times faster than searching for the whole name.
  const std::string_view pool = as_text(cls.constant_pool);
  for (size_t at = 0; (at = pool.find("Record", at)) != std::string_view::npos; ++at) {
    if (pool.substr(0, at).ends_with("java/lang/")) return true;
  }
  return false;
}

TypeId with_record_tag(dex::Symbols& symbols, TypeId type) {
  const std::string_view descriptor = symbols[type];
  if (!descriptor.ends_with(kRecord)) return type;
  const size_t dimensions = descriptor.size() - kRecord.size();
  if (descriptor.find_first_not_of('[') != dimensions) return type;
  return symbols.type(std::string(dimensions, '[').append(kRecordTag));
}

StringId with_record_tag(dex::Symbols& symbols, StringId signature) {
  if (symbols[signature].find(kRecord) == std::string_view::npos) return signature;
  std::string text(symbols[signature]);
  for (size_t at = 0; (at = text.find(kRecord, at)) != std::string::npos;) {
    text.replace(at, kRecord.size(), kRecordTag);
  }
  return symbols.string(text);
}

void add_record_tag(Context& context) {
  dex::Symbols& symbols = context.symbols;
  Class& tag = add_class(context, symbols.type(kRecordTag), Ownership::kGlobal);
  tag.access = dex::kAccPublic | dex::kAccAbstract | dex::kAccSynthetic;
  Emitter code = add_method(context, tag, symbols.method(kRecordTag, "<init>", "()V"),
                            dex::kAccProtected | dex::kAccSynthetic);
  code.load('L', 0);
  code.invoke(Op::kInvokespecial, "Ljava/lang/Object;", "<init>", "()V");
  code.add(Op::kReturn);
}

}  // namespace

bool mentions_record(const dex::Symbols& symbols, ProtoId proto) {
  const auto is_record = [&](TypeId type) { return symbols[type].ends_with(kRecord); };
  return is_record(symbols[proto].return_type) ||
         std::ranges::any_of(symbols.parameters(proto), is_record);
}

void replace_record_type(Context& context) {
  if (!context.gained_record_type && !may_mention_record(context.cls)) return;
  if (context.symbols[context.cls.type] == kRecord) return;
  bool found_any = false;
  const auto replace = [&](auto id) {
    const auto replaced = with_record_tag(context.symbols, id);
    found_any |= replaced != id;
    return replaced;
  };
  rename_types(context, context.cls, replace, replace);
  for (const Helper& helper : context.result().helpers) {
    rename_types(context, *helper.cls, replace, replace);
  }
  if (found_any) add_record_tag(context);
}

}  // namespace dexlab::desugar

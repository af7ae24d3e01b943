// Below API 35, every mention of java.lang.Record becomes one of the class that D8 puts in its
// place, so that the output of both compilers links.
#include "compiler/desugar/helpers.h"
#include "compiler/desugar/passes.h"
#include "compiler/program/symbol_rewriter.h"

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

class RecordToTag : public program::SymbolMap {
 public:
  explicit RecordToTag(dex::Symbols& symbols)
      : record_(symbols.type(kRecord)), tag_(symbols.type(kRecordTag)) {}

  TypeId type(TypeId type) override { return type == record_ ? tag_ : type; }

 private:
  TypeId record_;
  TypeId tag_;
};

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
  RecordToTag map(context.symbols);
  bool found_any = program::rewrite_symbols(context.cls, map, context.symbols, context.arena);
  for (const Helper& helper : context.result().helpers) {
    found_any |= program::rewrite_symbols(*helper.cls, map, context.symbols, context.arena);
  }
  if (found_any) add_record_tag(context);
}

}  // namespace dexlab::desugar

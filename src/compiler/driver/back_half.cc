#include "compiler/driver/back_half.h"

namespace dexlab::compiler {
namespace {

/// The access flags that mean the same in a class file and in DEX.
constexpr uint32_t kClassFlags = 0x7611;
constexpr uint32_t kFieldFlags = 0x50df;
constexpr uint32_t kMethodFlags = 0x1dff;

/// A static field starts as zero anyway, so DEX need not store that value.
bool is_zero(const dex::Value& value) { return value.bits == 0; }

}  // namespace

BackHalf::BackHalf(const Options& options, int min_api, dex::Symbols& symbols,
                   const classfile::ClassFinder& class_path, Arena& arena,
                   const program::Platform* platform)
    : options_(options),
      symbols_(symbols),
      arena_(arena),
      annotations_(symbols, options.intermediate, arena),
      methods_(symbols, class_path, {.min_api = min_api, .debug = options.debug}, arena, platform) {
}

const dex::Class* BackHalf::compile(const classfile::Class& cls, CodeLoader load,
                                    timing::Timing& timing, std::string* dump) {
  methods_.begin_class(cls);
  const std::span<dex::Method> methods = arena_.array<dex::Method>(cls.methods.size());
  for (size_t i = 0; i < methods.size(); ++i) {
    if (cls.methods[i].body == nullptr) continue;
    const auto load_method = [&](ir::Function& function) { return load(i, function); };
    methods[i].code = compile_code(cls.methods[i], load_method, timing, dump);
  }

  const timing::Scope scope = timing.scope("Convert metadata");
  for (size_t i = 0; i < methods.size(); ++i) {
    const classfile::Method& method = cls.methods[i];
    methods[i].id = method.id;
    methods[i].access = flags_of(method);
    methods[i].annotations = annotations_.of(method);
    methods[i].parameter_annotations = annotations_.of_parameters(method);
  }
  const std::span<dex::Field> fields = convert_fields(cls);
  // Old compilers left interfaces without the abstract flag, which ART demands.
  const uint32_t implied = cls.is_interface() ? dex::kAccAbstract : 0U;
  return arena_.make<dex::Class>({.type = cls.type,
                                  .superclass = cls.superclass,
                                  .interfaces = symbols_.type_list(cls.interfaces.span()),
                                  .source_file = cls.source_file,
                                  .access = (cls.access & kClassFlags) | implied,
                                  .annotations = annotations_.of(cls),
                                  .fields = fields,
                                  .methods = methods,
                                  .origin = cls.origin});
}

const dex::Code* BackHalf::compile_code(const classfile::Method& method,
                                        FunctionRef<bool(ir::Function&)> load,
                                        timing::Timing& timing, std::string* dump) {
  const bool is_dumped =
      dump != nullptr && symbols_.describe(method.id).find(options_.dump_ir) != std::string::npos;
  if (!is_dumped) return methods_.finish(method, load, timing);
  *dump += "# method " + symbols_.describe(method.id) + "\n";
  return methods_.finish(method, load, timing, dump);
}

std::span<dex::Field> BackHalf::convert_fields(const classfile::Class& cls) {
  const std::span<dex::Field> fields = arena_.allocate<dex::Field>(cls.fields.size());
  for (size_t i = 0; i < fields.size(); ++i) {
    const classfile::Field& field = cls.fields[i];
    fields[i] = {.id = field.id,
                 .access = field.access & kFieldFlags,
                 .value = field.value == nullptr || is_zero(*field.value)
                              ? nullptr
                              : arena_.make(*field.value),
                 .annotations = annotations_.of(field)};
  }
  return fields;
}

uint32_t BackHalf::flags_of(const classfile::Method& method) const {
  uint32_t flags = method.access & kMethodFlags;
  const dex::StringId name = symbols_[method.id].name;
  if (name == symbols_.common().init || name == symbols_.common().clinit)
    flags |= dex::kAccConstructor;
  // The code does its own locking; the runtime locks only for native methods.
  if (method.is(dex::kAccSynchronized) && !method.is(dex::kAccNative)) {
    flags ^= dex::kAccSynchronized | dex::kAccDeclaredSynchronized;
  }
  return flags;
}

}  // namespace dexlab::compiler

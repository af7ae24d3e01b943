#include "formats/classfile/read/reader.h"

#include <optional>

#include "formats/classfile/read/annotation_reader.h"
#include "formats/classfile/read/attributes.h"
#include "formats/classfile/read/code_reader.h"
#include "formats/classfile/read/declarations.h"
#include "formats/dex/model/descriptors.h"
#include "formats/dex/model/mutf8.h"

namespace dexlab::classfile {
namespace {

constexpr uint16_t kOldestVersion = 45;
constexpr uint16_t kNewestVersion = 69;
constexpr uint32_t kAccSuper = 0x20;
constexpr size_t kConstantPoolOffset = 8;

class Reader {
 public:
  /// `reader` is at the constant pool.
  Reader(ByteReader reader, Detail detail, dex::Symbols& symbols, Arena& arena, Class& cls,
         Leniency leniency, BuildAnnotations build_annotations)
      : reader_(reader),
        pool_(reader_, symbols, arena),
        detail_(detail),
        build_annotations_(build_annotations),
        symbols_(symbols),
        arena_(arena),
        cls_(cls),
        leniency_(leniency),
        mender_(cls, symbols, arena, leniency) {}

  void read() {
    cls_.constant_pool = reader_.since(kConstantPoolOffset);
    cls_.access = reader_.be16() & ~kAccSuper;
    cls_.type = pool_.class_type(reader_.be16());
    if (const uint16_t superclass = reader_.be16()) cls_.superclass = pool_.class_type(superclass);
    cls_.interfaces = ArenaVector(read_types(reader_));
    mender_.mend_header();
    if (detail_ == Detail::kHeader) return;

    // Code refers to the bootstrap methods, which come after it.
    ByteReader attributes = reader_;
    skip_members(attributes);
    skip_members(attributes);
    read_attributes(attributes, [&](std::string_view name, ByteReader& content) {
      if (!read_common_attribute(name, content, cls_)) read_class_attribute(name, content);
    });

    cls_.fields = ArenaVector(arena_.array<Field>(reader_.be16()));
    for (Field& field : cls_.fields) read_field(field);
    cls_.methods = ArenaVector(arena_.array<Method>(reader_.be16()));
    for (Method& method : cls_.methods) read_method(method);
    if (!wants_code()) return;
    mender_.drop_repeated_members();
    mender_.check();
  }

 private:
  bool wants_code() const { return detail_ >= Detail::kCode; }

  /// Whether the class cannot run as it should without this attribute (JVMS table 4.7-B).
  bool is_essential(std::string_view name) const {
    if (name == "NestHost" || name == "NestMembers") return cls_.version >= 55;
    if (name == "Record") return cls_.version >= 60;
    if (name == "PermittedSubclasses") return cls_.version >= 61;
    return name == "BootstrapMethods" || name == "ConstantValue";
  }

  /// No program can see invisible annotations, so junk in them is not worth a warning.
  Leniency leniency_for(std::string_view attribute) const {
    return attribute.starts_with("RuntimeInvisible") ? Leniency() : leniency_;
  }

  template <typename Read>
  void read_attributes(ByteReader& reader, Read read) {
    for_each_attribute(reader, pool_, [&](std::string_view name, ByteReader& content) {
      if (is_essential(name)) {
        read(name, content);
      } else {
        leniency_for(name).attempt(name, [&] { read(name, content); });
      }
    });
  }

  static void skip_members(ByteReader& reader) {
    for (uint16_t members = reader.be16(); members != 0; --members) {
      reader.skip(6);
      for (uint16_t attributes = reader.be16(); attributes != 0; --attributes) {
        reader.skip(2);
        reader.skip(reader.be32());
      }
    }
  }

  std::span<dex::TypeId> read_types(ByteReader& reader) {
    const std::span<dex::TypeId> types =
        arena_.allocate<dex::TypeId>(reader.checked_count(reader.be16(), 2));
    for (dex::TypeId& type : types) type = pool_.class_type(reader.be16());
    return types;
  }

  dex::StringId optional_utf8(uint16_t index) {
    return index == 0 ? dex::StringId::kNone : pool_.utf8(index);
  }

  void add_annotations(ByteReader& content, dex::Visibility visibility,
                       ArenaVector<dex::Annotation>& into) {
    const bool is_of_build = visibility == dex::Visibility::kBuild;
    const bool wants_all = !is_of_build || build_annotations_ == BuildAnnotations::kAll;
    read_annotations(content, pool_, visibility, is_of_build ? Leniency() : leniency_,
                     wants_all ? "" : "Ldalvik/annotation/", into);
  }

  bool read_common_attribute(std::string_view name, ByteReader& content, Declaration& into) {
    if (name == "Signature") {
      into.signature = pool_.utf8(content.be16());
    } else if (name == "Synthetic") {
      into.access |= dex::kAccSynthetic;
    } else if (name == "RuntimeVisibleAnnotations" && wants_code()) {
      add_annotations(content, dex::Visibility::kRuntime, into.annotations);
    } else if (name == "RuntimeInvisibleAnnotations" && wants_code()) {
      add_annotations(content, dex::Visibility::kBuild, into.annotations);
    } else {
      return false;
    }
    return true;
  }

  void read_class_attribute(std::string_view name, ByteReader& content) {
    if (name == "InnerClasses") {
      read_inner_classes(content);
    } else if (name == "EnclosingMethod") {
      read_enclosing_method(content);
    } else if (name == "NestHost") {
      cls_.nest_host = pool_.class_type(content.be16());
    } else if (name == "NestMembers") {
      cls_.nest_members = read_types(content);
    } else if (name == "PermittedSubclasses") {
      cls_.permitted_subclasses = read_types(content);
    } else if (name == "Record") {
      read_record(content);
    } else if (name == "BootstrapMethods") {
      pool_.set_bootstrap_methods(content);
      cls_.has_bootstrap_methods = true;
    } else if (name == "SourceFile" && wants_code()) {
      cls_.source_file = pool_.utf8(content.be16());
    } else if (name == "SourceDebugExtension" && wants_code()) {
      // Some compilers write plain UTF-8 here, and the JVM never checks.
      const std::string text = dex::utf8_to_mutf8(as_text(content.bytes(content.remaining())));
      if (!dex::is_mutf8(text)) content.fail("SourceDebugExtension is not UTF-8");
      cls_.source_debug_extension = symbols_.string(text);
    }
  }

  void read_enclosing_method(ByteReader& content) {
    cls_.enclosing_class = pool_.writable(pool_.class_type(content.be16()));
    const uint16_t index = content.be16();
    if (index == 0) return;
    const dex::MethodId method = pool_.method(cls_.enclosing_class, index);
    const dex::MethodRef& ref = symbols_[method];
    // Groovy names the initialiser, where javac names no method. ART would call it a constructor.
    if (ref.name == symbols_.common().clinit) return;
    pool_.writable_member(ref.name);
    pool_.writable(symbols_[ref.proto].return_type);
    for (const dex::TypeId type : symbols_.parameters(ref.proto)) pool_.writable(type);
    cls_.enclosing_method = method;
  }

  InnerClass read_inner_class(ByteReader row) {
    InnerClass result{.inner = pool_.class_type(row.be16())};
    if (const uint16_t outer = row.be16()) result.outer = pool_.class_type(outer);
    result.name = optional_utf8(row.be16());
    result.access = row.be16();
    // Only the rows that name this class reach the output.
    if (result.outer == cls_.type) pool_.writable(result.inner);
    if (result.inner == cls_.type && result.outer != dex::TypeId::kNone)
      pool_.writable(result.outer);
    return result;
  }

  void read_inner_classes(ByteReader& content) {
    const std::span<InnerClass> rows =
        arena_.allocate<InnerClass>(content.checked_count(content.be16(), 8));
    size_t kept = 0;
    while (content.remaining() >= 8 && kept < rows.size()) {
      const ByteReader row = content.part(8);
      if (leniency_.attempt("an inner class", [&] { rows[kept] = read_inner_class(row); })) ++kept;
    }
    cls_.inner_classes = rows.first(kept);
  }

  std::span<const dex::TypeId> read_exceptions(ByteReader& content) {
    ArenaVector<dex::TypeId> types;
    for (uint32_t count = content.checked_count(content.be16(), 2); count != 0; --count) {
      leniency_.attempt("a declared exception", [&] {
        types.push_back(arena_, pool_.writable(pool_.class_type(content.be16())));
      });
    }
    return types.span();
  }

  void read_record(ByteReader& content) {
    const std::span<RecordComponent> components =
        arena_.array<RecordComponent>(content.checked_count(content.be16(), 6));
    for (RecordComponent& component : components) {
      component.name = pool_.utf8(content.be16());
      component.type = pool_.descriptor(content.be16());
      read_attributes(content, [&](std::string_view name, ByteReader& inner) {
        read_common_attribute(name, inner, component);
      });
    }
    cls_.is_record = true;
    cls_.record_components = components;
  }

  void read_field(Field& field) {
    field.access = reader_.be16();
    const dex::StringId field_name = pool_.utf8(reader_.be16());
    const dex::TypeId type = pool_.descriptor(reader_.be16());
    if (symbols_[type] == "V") reader_.fail("a field has the type void");
    field.id = symbols_.field({cls_.type, field_name, type});
    mender_.mend(field);
    read_attributes(reader_, [&](std::string_view name, ByteReader& content) {
      if (read_common_attribute(name, content, field)) return;
      if (name == "ConstantValue" && field.is(dex::kAccStatic) && wants_code()) {
        field.value = arena_.make(read_constant_value(content, symbols_[type][0]));
      }
    });
  }

  dex::Value read_constant_value(ByteReader& content, char type) {
    const uint16_t index = content.be16();
    switch (type) {
      case 'J': return {.type = dex::ValueType::kLong, .bits = pool_.number(index, Tag::kLong)};
      case 'F': return {.type = dex::ValueType::kFloat, .bits = pool_.number(index, Tag::kFloat)};
      case 'D': return {.type = dex::ValueType::kDouble, .bits = pool_.number(index, Tag::kDouble)};
      case 'Z': return narrowed_value(type, pool_.number(index, Tag::kInteger) & 1);
      case '[': content.fail("an array has a constant value");
      case 'L':
        if (pool_.tag(index) != Tag::kString) content.fail("constant {} is not a string", index);
        return pool_.constant(index).value;
      default: return narrowed_value(type, pool_.number(index, Tag::kInteger));
    }
  }

  void read_method(Method& method) {
    method.access = reader_.be16();
    const dex::StringId method_name = pool_.utf8(reader_.be16());
    method.id = symbols_.method({cls_.type, method_name, pool_.proto(reader_.be16())});
    std::optional<ByteReader> code;
    read_attributes(reader_, [&](std::string_view name, ByteReader& content) {
      if (name == "Code") {
        code = content;
      } else if (name == "Exceptions") {
        method.exceptions = read_exceptions(content);
      } else if (!read_common_attribute(name, content, method) && wants_code()) {
        read_reflection_attribute(name, content, method);
      }
    });
    mender_.mend(method, code.has_value());
    if (code && wants_code() && !method.is(dex::kAccAbstract | dex::kAccNative)) {
      read_body(*code, method);
    }
  }

  void read_body(ByteReader code, Method& method) {
    const uint32_t parameter_slots =
        dex::parameter_words(symbols_.shorty(symbols_[method.id].proto)) +
        (method.is(dex::kAccStatic) ? 0 : 1);
    method.body = read_code(code, pool_, parameter_slots, detail_ == Detail::kLocals);
    code.skip(2);
    if (const uint16_t declared = code.be16(); declared < method.body->max_locals) {
      leniency_.warn("{} has max_locals {}, but uses {}", symbols_.describe(method.id), declared,
                     method.body->max_locals);
    }
  }

  void read_reflection_attribute(std::string_view name, ByteReader& content, Method& method) {
    if (name == "RuntimeVisibleParameterAnnotations") {
      read_parameter_annotations(content, dex::Visibility::kRuntime, method);
    } else if (name == "RuntimeInvisibleParameterAnnotations") {
      read_parameter_annotations(content, dex::Visibility::kBuild, method);
    } else if (name == "AnnotationDefault") {
      method.default_value = arena_.make(read_element_value(content, pool_));
    } else if (name == "MethodParameters") {
      const std::span<Parameter> parameters = arena_.allocate<Parameter>(content.u8());
      for (Parameter& parameter : parameters)
        parameter = {optional_utf8(content.be16()), content.be16()};
      method.parameters = parameters;
    }
  }

  void read_parameter_annotations(ByteReader& content, dex::Visibility visibility, Method& method) {
    const uint8_t count = content.u8();
    while (method.parameter_annotations.size() < count)
      method.parameter_annotations.push_back(arena_, {});
    for (size_t i = 0; i < count; ++i) {
      add_annotations(content, visibility, method.parameter_annotations[i]);
    }
  }

  ByteReader reader_;
  ConstantPool pool_;
  Detail detail_;
  BuildAnnotations build_annotations_;
  dex::Symbols& symbols_;
  Arena& arena_;
  Class& cls_;
  const Leniency leniency_;
  DeclarationMender mender_;
};

}  // namespace

bool has_class_magic(Bytes bytes) { return as_text(bytes).starts_with("\xca\xfe\xba\xbe"); }

Class* read_class(Bytes bytes, std::string_view origin, Detail detail, dex::Symbols& symbols,
                  Arena& arena, Warnings* warnings, BuildAnnotations build_annotations) {
  if (bytes.empty()) fail("{}: the file is empty", origin);
  if (!has_class_magic(bytes)) fail("{}: not a class file", origin);
  ByteReader reader = ByteReader(bytes, origin).at(4);
  reader.skip(2);
  Class* cls = arena.make<Class>();
  cls->origin = origin;
  cls->version = reader.be16();
  // Declarations read the same in every version, so a newer JDK still serves as a library.
  if (cls->version < kOldestVersion || (cls->version > kNewestVersion && detail >= Detail::kCode)) {
    fail("{}: class file version {} is not supported, only {} to {} (Java 25)", origin,
         cls->version, kOldestVersion, kNewestVersion);
  }
  Reader(reader, detail, symbols, arena, *cls, Leniency(origin, warnings), build_annotations)
      .read();
  return cls;
}

}  // namespace dexlab::classfile

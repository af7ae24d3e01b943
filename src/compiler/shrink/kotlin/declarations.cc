#include "compiler/shrink/kotlin/declarations.h"

#include "formats/dex/model/descriptors.h"
#include "formats/dex/model/method_descriptors.h"
#include "support/error.h"

namespace dexlab::shrink::kotlin {
namespace {

using dex::TypeId;
using enum Part;

constexpr const char* kAny = "kotlin/Any";
constexpr std::string_view kConstructorName = "<init>";
constexpr uint32_t kInterfaceKind = 1;
constexpr uint32_t kAnnotationKind = 4;
constexpr uint32_t kCompanionKind = 6;

TableString name_of_class(std::string_view descriptor, bool is_local) {
  TableString name{std::string(dex::internal_name(descriptor)), is_local};
  if (!is_local) std::ranges::replace(name.text, '$', '.');
  return name;
}

}  // namespace

Declarations::Declarations(const Source& source, const Fates& fates, dex::Symbols& symbols,
                           StringTableWriter& strings)
    : source_(source),
      fates_(fates),
      symbols_(symbols),
      strings_(strings),
      type_table_(source.root.child(tag::kTypeTable).texts(tag::kTableType)) {}

std::string Declarations::rewrite() {
  MessageWriter out;
  // A lambda's own function is described even if it is gone.
  if (source_.kind == kFunction) {
    if (Bytes function = method(kFunction, source_.root)) return std::move(*function);
  }
  copy(source_.kind, source_.root, {}, out);
  if (source_.kind == kClass) keep_underlying_type(out);
  return out.bytes();
}

Declarations::Bytes Declarations::message(Part part, const Message& in) {
  switch (part) {
    case kConstructor:
    case kFunction: return method(part, in);
    case kProperty: return property(in);
    case kType: return type(in);
    case kSupertype: return is_removed(in) ? Bytes() : type(in);
    case kLocalProperty: part = kProperty; break;
    case kEnumEntry:
      if (!new_field(
              {string(in.number(tag::kEntryName)).text, std::string(symbols_[source_.holder])}))
        return std::nullopt;
      break;
    case kAnnotation: {
      // Kotlin's own mark types, such as that of an extension function, by their names alone.
      const TableString& name = string(in.number(tag::kAnnotationClass));
      const std::optional<TableString> now =
          name.text.starts_with("kotlin/") ? name : class_name(name);
      if (!now) return std::nullopt;
      MessageWriter out;
      out.add_number(tag::kAnnotationClass, strings_.add(*now, true));
      copy(part, in, {tag::kAnnotationClass}, out);
      return out.bytes();
    }
    default: break;
  }
  MessageWriter out;
  copy(part, in, {}, out);
  return out.bytes();
}

Declarations::Bytes Declarations::method(Part part, const Message& in) {
  const std::string name =
      part == kFunction ? string(in.number(tag::kName)).text : std::string(kConstructorName);
  const Message given = in.child(tag::kJvmSignature);
  const std::optional<uint64_t> given_name = given.number(tag::kJvmName);
  const std::optional<uint64_t> given_descriptor = given.number(tag::kJvmDescriptor);
  const Member old{given_name ? string(given_name).text : name,
                   given_descriptor ? string(given_descriptor).text : implied_method(part, in)};
  MessageWriter out;
  if (old.descriptor.empty()) {
    copy(part, in, {}, out);
    return out.bytes();
  }
  // An annotation has a constructor only for Kotlin.
  const std::optional<Member> now = part == kConstructor && class_kind() == kAnnotationKind
                                        ? Member{old.name, renamed_descriptor(old.descriptor)}
                                        : new_method(old, source_.holder);
  if (!now) return std::nullopt;
  const bool is_named_alike = part == kFunction && name == old.name;
  if (is_named_alike) {
    out.add_number(tag::kName, strings_.add({now->name}, false));
    copy(part, in, {tag::kName, tag::kJvmSignature}, out);
  } else {
    copy(part, in, {tag::kJvmSignature}, out);
  }
  const std::string jvm =
      signature(*now, is_named_alike ? now->name : name, given_descriptor ? "" : old.descriptor);
  if (!jvm.empty()) out.add_bytes(tag::kJvmSignature, jvm);
  return out.bytes();
}

Declarations::Bytes Declarations::property(const Message& in) {
  const Message given = in.child(tag::kJvmSignature);
  const std::string& name = string(in.number(tag::kName)).text;
  MessageWriter members;
  // kotlin-reflect fails on a property that has neither a field nor a getter.
  bool stays = given.find(tag::kField) == nullptr && given.find(tag::kGetter) == nullptr;
  for (const MessageField& field : given.fields()) {
    if (part_of(kPropertySignature, field.tag) == kUnknown) {
      copy(kUnknown, field, members);
    } else if (const std::optional<Member> now = property_member(in, field)) {
      const bool is_field = field.tag == tag::kField;
      const bool is_implied = is_field && !Message(field.bytes).number(tag::kJvmDescriptor);
      members.add_bytes(field.tag, signature(*now, is_field ? name : "",
                                             is_implied ? implied(in, tag::kPropertyType) : ""));
      stays |= is_field || field.tag == tag::kGetter;
    }
  }
  if (!stays) return std::nullopt;
  MessageWriter out;
  copy(kProperty, in, {tag::kJvmSignature}, out);
  if (in.find(tag::kJvmSignature) != nullptr) out.add_bytes(tag::kJvmSignature, members.bytes());
  return out.bytes();
}

std::optional<Declarations::Member> Declarations::property_member(
    const Message& in, const MessageField& signature) const {
  const Message given(signature.bytes);
  const std::optional<uint64_t> name = given.number(tag::kJvmName);
  const std::optional<uint64_t> descriptor = given.number(tag::kJvmDescriptor);
  if (signature.tag == tag::kField) {
    return new_field({string(name ? name : in.number(tag::kName)).text,
                      descriptor ? string(descriptor).text : implied(in, tag::kPropertyType)});
  }
  const Member old{string(name).text, string(descriptor).text};
  std::optional<Member> now = new_method(old, source_.holder);
  if (now || signature.tag != tag::kAnnotationHolder || class_kind() != kInterfaceKind) return now;
  const std::string_view holder = dex::internal_name(symbols_[source_.holder]);
  return new_method(old, type_of(fmt::format("L{}$DefaultImpls;", holder)));
}

/// A class that was removed gives way to Any, as in R8.
std::string Declarations::type(const Message& in) {
  MessageWriter out;
  if (is_removed(in)) {
    copy(kType, in, {tag::kTypeArgument, tag::kOuterType.in_place, tag::kOuterType.number}, out);
  } else {
    copy(kType, in, {}, out);
  }
  return out.bytes();
}

std::optional<uint32_t> Declarations::number(Part part, uint64_t old) {
  if (part == kSupertypeNumber) {
    if (old >= type_table_.size()) fail("it has no type {}", old);
    return is_removed(Message(type_table_[old])) ? std::nullopt : std::optional<uint32_t>(old);
  }
  const TableString& text = string(old);
  std::optional<TableString> now = text;
  switch (part) {
    case kDescriptor: now->text = renamed_descriptor(text.text); break;
    case kClassName: now = class_name(text).value_or(TableString{kAny}); break;
    case kSubclassName: now = class_name(text); break;
    case kNestedName: now = nested_name(text.text); break;
    case kOwnName:
      if (const TypeId type = fates_.type(source_.holder); type != source_.holder) {
        now = name_of_class(symbols_[type], text.is_local);
      }
      break;
    case kInternalName: {
      const TypeId type = fates_.type(type_of(plain_descriptor(text.text)));
      if (type == TypeId::kNone) return std::nullopt;
      now->text = dex::internal_name(symbols_[type]);
      break;
    }
    case kEntryName:
      now->text = new_field({text.text, std::string(symbols_[source_.holder])})
                      .value_or(Member{text.text})
                      .name;
      break;
    default: break;
  }
  if (!now) return std::nullopt;
  return strings_.add(
      *now, part == kClassName || part == kSubclassName || part == kOwnName || part == kAliasName);
}

std::optional<TableString> Declarations::class_name(const TableString& old) const {
  if (is_built_in(old.text)) return old;
  const TypeId original = type_of(plain_descriptor(old.text));
  const TypeId type = fates_.type(original);
  if (type == TypeId::kNone) return std::nullopt;
  return type == original ? old : name_of_class(symbols_[type], old.is_local);
}

/// Readers put the outer class's name in front, so a class that has lost it cannot be listed.
std::optional<TableString> Declarations::nested_name(const std::string& old) const {
  const auto prefix_of = [&](TypeId outer) {
    return fmt::format("L{}$", dex::internal_name(symbols_[outer]));
  };
  const TypeId type = fates_.type(type_of(prefix_of(source_.holder) + old + ";"));
  const std::string prefix = prefix_of(fates_.type(source_.holder));
  if (type == TypeId::kNone || !symbols_[type].starts_with(prefix)) return std::nullopt;
  const std::string_view rest = symbols_[type].substr(prefix.size());
  return TableString{std::string(rest.substr(0, rest.size() - 1))};
}

/// A companion's fields are mostly in its outer class, and a file's constants in its facade.
std::optional<Declarations::Member> Declarations::new_field(const Member& old) const {
  if (!dex::is_descriptor(old.descriptor)) fail("the field {} has no valid type", old.name);
  const std::string_view own = symbols_[source_.holder];
  TypeId other = source_.facade;
  if (const size_t end = own.rfind('$'); class_kind() == kCompanionKind && end != own.npos) {
    other = type_of(fmt::format("{};", own.substr(0, end)));
  }
  for (const TypeId holder : {source_.holder, other}) {
    if (holder == TypeId::kNone) continue;
    const dex::FieldId id = fates_.field(
        symbols_.field({holder, symbols_.string(old.name), symbols_.type(old.descriptor)}));
    if (id == dex::FieldId::kNone) continue;
    return Member{std::string(symbols_[symbols_[id].name]),
                  std::string(symbols_[symbols_[id].type])};
  }
  return std::nullopt;
}

/// Nobody would find a method that has moved to another class.
std::optional<Declarations::Member> Declarations::new_method(const Member& old,
                                                             TypeId holder) const {
  const dex::ProtoId proto = symbols_.proto(old.descriptor);
  // A suspending lambda names no method, and its types may imply one such as "(V)V".
  if (proto == dex::ProtoId::kNone) return std::nullopt;
  const dex::MethodId id =
      fates_.method(symbols_.method({holder, symbols_.string(old.name), proto}));
  if (id == dex::MethodId::kNone || symbols_[id].holder != fates_.type(holder)) return std::nullopt;
  return Member{std::string(symbols_[symbols_[id].name]),
                descriptor_of(symbols_, symbols_[id].proto)};
}

void Declarations::copy(Part part, const Message& in, std::initializer_list<uint32_t> except,
                        MessageWriter& out) {
  if (++depth_ > dex::kMaxValueDepth) fail("it is nested too deeply");
  for (const MessageField& field : in.fields()) {
    if (std::ranges::count(except, field.tag) == 0) copy(part_of(part, field.tag), field, out);
  }
  --depth_;
}

void Declarations::copy(Part part, const MessageField& field, MessageWriter& out) {
  met_unknown_field_ |= part == kUnknown;
  if (part <= kPlain) return out.add(field);
  if (part >= kClass) {
    if (const Bytes bytes = message(part, Message(field.bytes))) out.add_bytes(field.tag, *bytes);
    return;
  }
  std::vector<uint32_t> numbers;
  for (const uint64_t old : field.numbers()) {
    if (const std::optional<uint32_t> now = number(part, old)) numbers.push_back(*now);
  }
  if (!field.bytes.empty()) return out.add_packed(field.tag, numbers);
  for (const uint32_t now : numbers) out.add_number(field.tag, now);
}

/// A value class leaves its underlying type to its property, if that is public. But that may go.
void Declarations::keep_underlying_type(MessageWriter& out) {
  const Message& root = source_.root;
  const std::optional<uint64_t> name = root.number(tag::kUnderlyingProperty);
  if (!name || type_in(root, tag::kUnderlyingType)) return;
  for (const std::string_view bytes : root.texts(tag::kClassProperty)) {
    const Message candidate(bytes);
    if (string(candidate.number(tag::kName)) != string(name)) continue;
    if (const std::optional<Message> found = type_in(candidate, tag::kPropertyType)) {
      return out.add_bytes(tag::kUnderlyingType.in_place, type(*found));
    }
  }
}

/// Without the parts that readers would assume anyway.
std::string Declarations::signature(const Member& member, std::string_view implied_name,
                                    std::string_view implied_descriptor) {
  MessageWriter out;
  if (member.name != implied_name)
    out.add_number(tag::kJvmName, strings_.add({member.name}, false));
  if (member.descriptor != implied_descriptor) {
    out.add_number(tag::kJvmDescriptor, strings_.add({member.descriptor}, false));
  }
  return out.bytes();
}

const TableString& Declarations::string(std::optional<uint64_t> number) const {
  if (!number || *number >= source_.strings.size()) fail("a name is missing from its strings");
  return source_.strings[*number];
}

std::optional<Message> Declarations::type_in(const Message& in, tag::TypeTags tags) const {
  if (in.find(tags.in_place) != nullptr) return in.child(tags.in_place);
  const std::optional<uint64_t> number = in.number(tags.number);
  if (!number) return std::nullopt;
  if (*number >= type_table_.size()) fail("it has no type {}", *number);
  return Message(type_table_[*number]);
}

bool Declarations::is_removed(const Message& type) const {
  const std::optional<uint64_t> name = type.number(tag::kTypeClass);
  return name && !class_name(string(name));
}

/// Empty unless the type is a class.
std::string Declarations::implied(const Message& in, tag::TypeTags tags) const {
  const auto name = type_in(in, tags).value_or(Message()).number(tag::kTypeClass);
  return name ? implied_descriptor(string(name).text) : "";
}

/// Empty unless all the types are classes.
std::string Declarations::implied_method(Part part, const Message& in) const {
  std::vector<std::string> types;
  if (part == kFunction && type_in(in, tag::kReceiverType)) {
    types.push_back(implied(in, tag::kReceiverType));
  }
  for (const std::string_view parameter :
       in.texts(part == kFunction ? tag::kFunctionParameter : tag::kConstructorParameter)) {
    types.push_back(implied(Message(parameter), tag::kParameterType));
  }
  types.emplace_back(")");
  types.push_back(part == kFunction ? implied(in, tag::kReturnType) : "V");
  std::string descriptor = "(";
  for (const std::string& type : types) {
    if (type.empty()) return "";
    descriptor += type;
  }
  return descriptor;
}

std::string Declarations::renamed_descriptor(std::string_view descriptor) const {
  std::string renamed;
  while (!descriptor.empty()) {
    const size_t length = descriptor[0] == 'L' ? dex::descriptor_length(descriptor) : 1;
    if (length == 0) fail("'{}' is not a descriptor", descriptor);
    const std::string_view old = descriptor.substr(0, length);
    const TypeId type = length == 1 ? TypeId::kNone : fates_.type(symbols_.type(old));
    renamed += type == TypeId::kNone ? old : symbols_[type];
    descriptor.remove_prefix(length);
  }
  return renamed;
}

TypeId Declarations::type_of(std::string_view descriptor) const {
  if (!dex::is_descriptor(descriptor)) fail("'{}' does not name a class", descriptor);
  return symbols_.type(descriptor);
}

uint32_t Declarations::class_kind() const {
  // Before it come a bit for annotations, three for the visibility and two for the modality.
  return source_.kind == kClass ? source_.root.number(tag::kClassFlags).value_or(0) >> 6 & 7 : 0;
}

}  // namespace dexlab::shrink::kotlin

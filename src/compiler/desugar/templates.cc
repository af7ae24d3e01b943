#include "compiler/desugar/templates.h"

#include "compiler/desugar/core_library/core_library.h"
#include "formats/classfile/read/reader.h"
#include "support/byte_reader.h"

namespace dexlab::desugar {

struct Templates::Parsed {
  Arena arena;
  const classfile::Class* cls = nullptr;
};

Templates::Templates(dex::Symbols& symbols, int min_api, const CoreLibrary* core_library)
    : symbols_(symbols) {
  ByteReader in(as_bytes(packed_templates()), "built-in backports");
  const auto text = [&] { return as_text(in.bytes(in.be16())); };
  ByteReader contents = in.at(in.be32());

  files_.resize(in.be16());
  for (File& file : files_) {
    file.descriptor = text();
    file.bytes = contents.bytes(in.be32());
  }

  const size_t count = in.be16();
  backports_.reserve(count);
  for (size_t i = 0; i < count; ++i) {
    const int api = in.u8();
    const std::string_view name = text();
    Backport backport{text(), text(), Kind{in.u8()}, in.be16(), kEnd};
    if (min_api >= api) continue;
    if (core_library != nullptr && core_library->makes_backport_needless(backport.owner, api)) {
      continue;
    }
    const uint32_t key = raw(symbols.borrow_string(name));
    first_of_name_.insert(arena_, key, kEnd);
    backport.next = std::exchange(*first_of_name_.find(key), backports_.size());
    backports_.push_back(backport);
  }
}

const classfile::Method* Templates::backport(const dex::MethodRef& method, bool is_instance) {
  const uint32_t* first = first_of_name_.find(raw(method.name));
  if (first == nullptr) return nullptr;
  const std::string_view holder = symbols_[method.holder];
  for (uint32_t i = *first; i != kEnd; i = backports_[i].next) {
    const Backport& backport = backports_[i];
    if ((backport.kind != Kind::kStatic) != is_instance || backport.owner != holder ||
        symbols_.proto(backport.descriptor) != method.proto) {
      continue;
    }
    return find(symbols_.method(
        {symbols_.type(files_[backport.file].descriptor), method.name,
         is_instance ? with_receiver(symbols_, method.holder, method.proto) : method.proto}));
  }
  return nullptr;
}

void Templates::for_each_open_owner(const dex::MethodRef& method,
                                    FunctionRef<bool(dex::TypeId)> visit) {
  const uint32_t* first = first_of_name_.find(raw(method.name));
  if (first == nullptr) return;
  for (uint32_t i = *first; i != kEnd; i = backports_[i].next) {
    const Backport& backport = backports_[i];
    if (backport.kind == Kind::kOfOpenClass &&
        symbols_.proto(backport.descriptor) == method.proto &&
        visit(symbols_.type(backport.owner))) {
      return;
    }
  }
}

const classfile::Class* Templates::find(dex::TypeId type) {
  if (!symbols_[type].starts_with("Ldexlab/")) return nullptr;
  const auto file = std::ranges::find(files_, symbols_[type], &File::descriptor);
  if (file == files_.end()) return nullptr;
  const auto parse = [&](Parsed& fresh) {
    fresh.cls = classfile::read_class(file->bytes, file->descriptor, classfile::Detail::kCode,
                                      symbols_, fresh.arena);
  };
  return parsed_.get(type, parse).cls;
}

const classfile::Method* Templates::find(dex::MethodId method) {
  const classfile::Class* cls = find(symbols_[method].holder);
  if (cls == nullptr) return nullptr;
  const auto* found = std::ranges::find(cls->methods, method, &classfile::Method::id);
  return found == cls->methods.end() ? nullptr : found;
}

dex::ProtoId with_receiver(dex::Symbols& symbols, dex::TypeId receiver, dex::ProtoId proto) {
  std::array<dex::TypeId, 256> types;
  const std::span<const dex::TypeId> parameters = symbols.parameters(proto);
  assert(parameters.size() < types.size());
  types[0] = receiver;
  std::ranges::copy(parameters, types.begin() + 1);
  return symbols.proto(symbols[proto].return_type, std::span(types).first(parameters.size() + 1));
}

dex::ProtoId without_receiver(dex::Symbols& symbols, dex::ProtoId proto) {
  return symbols.proto(symbols[proto].return_type, symbols.parameters(proto).subspan(1));
}

}  // namespace dexlab::desugar

#include "lab/size/names.h"

#include <algorithm>
#include <array>
#include <map>
#include <unordered_map>
#include <utility>

#include "formats/dex/model/descriptors.h"
#include "formats/dex/model/mutf8.h"

namespace dexlab::size {
namespace {

constexpr size_t kNone = std::string_view::npos;

std::string output_name(const ClassShare& owner) {
  return dex::java_name(owner.section->descriptor(owner.definition->class_index));
}

/// "(I[J)V"
std::string descriptor_of(const dex::DexFile& file, const dex::ProtoIdItem& proto) {
  std::string text = "(";
  for (const uint16_t type : file.type_list(proto.parameters_offset)) text += file.descriptor(type);
  return dex::mutf8_to_utf8(text.append(")").append(file.descriptor(proto.return_type_index)));
}

/// A mapping's "int,long" as "(int, long)".
std::string spaced_parameters(std::string_view list) {
  std::string text = "(";
  for (const char c : list) {
    if (c != ' ') text += c;
    if (c == ',') text += ' ';
  }
  return text + ")";
}

/// The class that the method was moved here from, or "".
std::string_view other_holder(const MethodMapping& method, const ClassMapping& owner) {
  const size_t dot = method.name.rfind('.');
  if (dot == kNone) return {};
  const std::string_view holder = method.name.substr(0, dot);
  // R8 writes the methods of its own classes with the class's name, but without its package.
  const bool is_own =
      holder == owner.name ||
      (owner.is_synthesized && holder == owner.name.substr(owner.name.rfind('.') + 1));
  return is_own ? "" : holder;
}

MethodOrigin origin_of(const MethodMapping& method, const ClassMapping& owner) {
  MethodOrigin origin = {std::string(method.name.substr(method.name.rfind('.') + 1)) +
                             spaced_parameters(method.parameters),
                         std::string(other_holder(method, owner)), method.extent};
  // Such a class's name ends in a hash, which would match nothing in another build.
  if (const size_t end = origin.holder.find("$$InternalSynthetic"); end != kNone) {
    origin.holder.resize(end);
    origin.name += " (synthetic)";
  }
  return origin;
}

/// A method may be listed in several places, with its residual signature in only one of them.
std::vector<MethodMapping> distinct_methods(const ClassMapping& owner) {
  std::vector<MethodMapping> methods;
  std::map<std::array<std::string_view, 4>, size_t> indices;
  for (const MethodMapping& method : owner.methods) {
    size_t& index =
        indices
            .try_emplace({method.new_name, method.name, method.parameters, method.return_type},
                         methods.size())
            .first->second;
    const std::string_view signature = method.residual_signature;
    if (index < methods.size() && (signature.empty() || methods[index].residual_signature.empty() ||
                                   methods[index].residual_signature == signature)) {
      methods[index].extent += method.extent;
      if (!signature.empty()) methods[index].residual_signature = signature;
    } else {
      index = methods.size();
      methods.push_back(method);
    }
  }
  return methods;
}

}  // namespace

const ClassMapping* Names::mapping_of(const ClassShare& owner) const {
  return mapping_ == nullptr ? nullptr : mapping_->find(output_name(owner));
}

std::string Names::class_name(const ClassShare& owner) const {
  const ClassMapping* mapped = mapping_of(owner);
  return mapped == nullptr ? output_name(owner) : std::string(mapped->name);
}

bool Names::is_synthetic(const ClassShare& owner) const {
  if ((owner.definition->access_flags & dex::kAccSynthetic) != 0) return true;
  const ClassMapping* mapped = mapping_of(owner);
  return mapped != nullptr && mapped->is_synthesized;
}

bool Names::has_moved_methods(const ClassShare& owner) const {
  const ClassMapping* mapped = mapping_of(owner);
  return mapped != nullptr &&
         std::ranges::any_of(mapped->methods, [&](const MethodMapping& method) {
           return !other_holder(method, *mapped).empty();
         });
}

const std::string& Names::type_name(const dex::DexFile& file, uint32_t type_index) {
  if (cached_file_ != &file) {
    cached_file_ = &file;
    cached_types_.assign(file.type_ids().size(), {});
  }
  std::string& name = file.checked(std::span(cached_types_), type_index, "type");
  if (!name.empty()) return name;
  name = dex::java_name(file.descriptor(type_index));
  const size_t element = std::min(name.find('['), name.size());
  const ClassMapping* mapped =
      mapping_ == nullptr ? nullptr : mapping_->find(std::string_view(name).substr(0, element));
  if (mapped != nullptr) name.replace(0, element, mapped->name);
  return name;
}

void Names::append_parameters(std::string& text, const dex::DexFile& file,
                              const dex::ProtoIdItem& proto) {
  std::string_view separator;
  text += '(';
  for (const uint16_t type : file.type_list(proto.parameters_offset)) {
    text.append(std::exchange(separator, ", ")).append(type_name(file, type));
  }
  text += ')';
}

std::vector<std::vector<MethodOrigin>> Names::method_origins(const ClassShare& owner) {
  const dex::DexFile& file = *owner.section;
  std::vector<std::vector<MethodOrigin>> origins;
  origins.reserve(owner.methods.size());
  std::string name;
  for (const MethodShare& method : owner.methods) {
    const dex::MethodIdItem& id = file.method_ids()[method.method_index];
    name.clear();
    name += dex::mutf8_to_utf8(file.string(id.name_index));
    append_parameters(name, file, file.proto_ids()[id.proto_index]);
    origins.emplace_back().push_back({name});
  }
  if (const ClassMapping* mapped = mapping_of(owner)) restore(owner, *mapped, origins);
  return origins;
}

void Names::restore(const ClassShare& owner, const ClassMapping& mapped,
                    std::vector<std::vector<MethodOrigin>>& origins) {
  struct Candidate {
    const MethodMapping* method;
    bool taken = false;
  };
  struct Overloads {
    std::vector<Candidate> candidates;
    std::vector<size_t> unmatched;
  };
  std::unordered_map<std::string, Overloads> by_new_name;
  const std::vector<MethodMapping> methods = distinct_methods(mapped);
  for (const MethodMapping& method : methods) {
    by_new_name[std::string(method.new_name)].candidates.push_back({&method});
  }

  const dex::DexFile& file = *owner.section;
  for (size_t i = 0; i < origins.size(); ++i) {
    const dex::MethodIdItem& id = file.method_ids()[owner.methods[i].method_index];
    const auto overloads = by_new_name.find(dex::mutf8_to_utf8(file.string(id.name_index)));
    if (overloads == by_new_name.end()) continue;
    const dex::ProtoIdItem& proto = file.proto_ids()[id.proto_index];
    const std::string descriptor = descriptor_of(file, proto);
    std::string restored_parameters;
    append_parameters(restored_parameters, file, proto);
    std::vector<MethodOrigin> matches;
    for (Candidate& candidate : overloads->second.candidates) {
      const MethodMapping& method = *candidate.method;
      const bool is_stated = !method.residual_signature.empty();
      if (is_stated ? method.residual_signature != descriptor
                    : method.return_type != type_name(file, proto.return_type_index) ||
                          spaced_parameters(method.parameters) != restored_parameters) {
        continue;
      }
      candidate.taken = true;
      matches.insert(is_stated ? matches.begin() : matches.end(), origin_of(method, mapped));
    }
    if (matches.empty()) {
      overloads->second.unmatched.push_back(i);
    } else {
      origins[i] = std::move(matches);
    }
  }

  // Before version 2.2, mappings do not say when a signature changed. One method and one line left
  // over under a name can only be each other's.
  for (auto& [new_name, overloads] : by_new_name) {
    std::erase_if(overloads.candidates, [](const Candidate& c) { return c.taken; });
    if (overloads.unmatched.size() == 1 && overloads.candidates.size() == 1 &&
        overloads.candidates[0].method->residual_signature.empty()) {
      origins[overloads.unmatched[0]] = {origin_of(*overloads.candidates[0].method, mapped)};
    }
  }
}

std::string origin_by_name(std::string_view synthetic_class) {
  const size_t start = synthetic_class.rfind('.') + 1;
  std::string_view simple = synthetic_class.substr(start);
  size_t end = std::min(simple.find("$$", 1), simple.find("$-", 1));
  // D8 before version 3 wrote "-$$Lambda$Outer$<hash>".
  if (constexpr std::string_view kOldLambda = "-$$Lambda$"; simple.starts_with(kOldLambda)) {
    simple.remove_prefix(kOldLambda.size());
    end = kNone;
  }
  if (end == kNone && simple.ends_with("-IA")) end = simple.size() - 3;
  if (end == kNone) end = simple.rfind('$');
  if (end == kNone || end == 0) return {};
  return std::string(synthetic_class.substr(0, start)).append(simple.substr(0, end));
}

}  // namespace dexlab::size

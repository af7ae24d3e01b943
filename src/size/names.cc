#include "size/names.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "dex/descriptors.h"
#include "dex/mutf8.h"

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

std::string original_name(const MethodMapping& method, const ClassMapping& owner) {
  std::string_view name = method.name;
  if (name.rfind('.') == owner.name.size() && name.starts_with(owner.name)) {
    name.remove_prefix(owner.name.size() + 1);
  }
  return std::string(name) + spaced_parameters(method.parameters);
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

std::vector<std::string> Names::method_names(const ClassShare& owner) {
  const dex::DexFile& file = *owner.section;
  std::vector<std::string> names;
  names.reserve(owner.methods.size());
  std::string name;
  for (const MethodShare& method : owner.methods) {
    const dex::MethodIdItem& id = file.method_ids()[method.method_index];
    name.clear();
    name += dex::mutf8_to_utf8(file.string(id.name_index));
    append_parameters(name, file, file.proto_ids()[id.proto_index]);
    names.push_back(name);
  }
  if (const ClassMapping* mapped = mapping_of(owner)) restore(owner, *mapped, names);
  return names;
}

void Names::restore(const ClassShare& owner, const ClassMapping& mapped,
                    std::vector<std::string>& names) {
  struct Candidate {
    const MethodMapping* method;
    bool taken = false;
  };
  struct Overloads {
    std::vector<Candidate> candidates;
    std::vector<size_t> unmatched;
  };
  std::unordered_map<std::string, Overloads> by_new_name;
  for (const MethodMapping& method : mapped.methods) {
    by_new_name[std::string(method.new_name)].candidates.push_back({&method});
  }

  const dex::DexFile& file = *owner.section;
  for (size_t i = 0; i < names.size(); ++i) {
    const dex::MethodIdItem& id = file.method_ids()[owner.methods[i].method_index];
    const auto overloads = by_new_name.find(dex::mutf8_to_utf8(file.string(id.name_index)));
    if (overloads == by_new_name.end()) continue;
    const dex::ProtoIdItem& proto = file.proto_ids()[id.proto_index];
    const std::string descriptor = descriptor_of(file, proto);
    std::string restored_parameters;
    append_parameters(restored_parameters, file, proto);
    const MethodMapping* match = nullptr;
    for (Candidate& candidate : overloads->second.candidates) {
      const MethodMapping& method = *candidate.method;
      const bool is_stated = !method.residual_signature.empty();
      if (is_stated ? method.residual_signature != descriptor
                    : method.return_type != type_name(file, proto.return_type_index) ||
                          spaced_parameters(method.parameters) != restored_parameters) {
        continue;
      }
      candidate.taken = true;
      if (match == nullptr || is_stated) match = &method;
    }
    if (match == nullptr) {
      overloads->second.unmatched.push_back(i);
    } else {
      names[i] = original_name(*match, mapped);
    }
  }

  // Before version 2.2, mappings do not say when a signature changed. One method and one line left
  // over under a name can only be each other's.
  for (auto& [new_name, overloads] : by_new_name) {
    std::erase_if(overloads.candidates, [](const Candidate& c) { return c.taken; });
    if (overloads.unmatched.size() == 1 && overloads.candidates.size() == 1 &&
        overloads.candidates[0].method->residual_signature.empty()) {
      names[overloads.unmatched[0]] = original_name(*overloads.candidates[0].method, mapped);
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

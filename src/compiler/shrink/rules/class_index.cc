#include "compiler/shrink/rules/class_index.h"

#include <tsl/robin_map.h>

#include <algorithm>
#include <numeric>

#include "formats/classfile/read/constant_pool.h"
#include "formats/dex/model/mutf8.h"

namespace dexlab::shrink {
namespace {

using classfile::Detail;
using dex::StringId;
using dex::TypeId;
using keep_rules::MemberSpecification;
using keep_rules::Pattern;

/// Trying a rule on this many classes is as quick as asking another index.
constexpr size_t kFewClasses = 2;

StringId text_of(TypeId type) { return StringId{raw(type)}; }

/// The annotations of a class and its members, among other types. Reading the annotations
/// themselves would mean reading all the code.
void collect_from_pool(const classfile::Class& cls, dex::Symbols& symbols, Arena& scratch,
                       std::vector<StringId>& names) {
  if (as_text(cls.constant_pool).find("Annotations") == std::string_view::npos) return;
  ByteReader reader(cls.constant_pool, cls.origin);
  const uint16_t count = ByteReader(reader).be16();
  const classfile::ConstantPool pool(reader, symbols, scratch);
  for (uint16_t index = 1; index < count; ++index) {
    if (pool.tag(index) != classfile::Tag::kUtf8) continue;
    const std::string_view text = pool.text(index);
    if (text.starts_with('L') && text.ends_with(';') && text.find('<') == std::string_view::npos) {
      const StringId name = symbols.borrow_string(text);
      if (name != StringId::kNone) names.push_back(name);
    }
  }
}

void collect_annotations(const classfile::Class& cls, std::vector<StringId>& names) {
  const auto add = [&](const auto& annotations) {
    for (const dex::Annotation& annotation : annotations) names.push_back(text_of(annotation.type));
  };
  add(cls.annotations);
  for (const classfile::Field& field : cls.fields) add(field.annotations);
  for (const classfile::Method& method : cls.methods) {
    add(method.annotations);
    std::ranges::for_each(method.parameter_annotations, add);
  }
}

}  // namespace

void Candidates::add(std::span<const uint32_t> list) {
  if (!list.empty()) lists.push_back(list);
  size += list.size();
}

std::vector<uint32_t> Candidates::positions() const {
  std::vector<uint32_t> result;
  if (is_all) {
    result.resize(size);
    std::iota(result.begin(), result.end(), 0);
    return result;
  }
  result.reserve(size);
  for (const auto list : lists) result.insert(result.end(), list.begin(), list.end());
  std::ranges::sort(result);
  result.erase(std::ranges::unique(result).begin(), result.end());
  return result;
}

struct ClassIndex::FeatureIndex {
  /// The position of each name in the two below.
  tsl::robin_map<StringId, uint32_t> positions;
  std::vector<std::vector<uint32_t>> classes;
  std::optional<NameIndex> names;
};

/// Takes the shortest list that any one part of a specification gives.
class ClassIndex::Query {
 public:
  Query(ClassIndex& index, const keep_rules::Captures& captures)
      : index_(index), captures_(captures), best_(Candidates::all(index.classes_.size())) {}

  Candidates run(const keep_rules::ClassSpecification& specification, NeededMembers needed) && {
    if (narrow_by_names(specification.names)) return std::move(best_);
    if (specification.supertype) narrow(best_, Feature::kSupertype, *specification.supertype);
    for (const Pattern& annotation : specification.annotations) {
      narrow(best_, Feature::kAnnotation, annotation);
    }
    if (needed == NeededMembers::kAllDeclared) {
      for (const MemberSpecification& member : specification.members) narrow(best_, member);
    } else if (needed == NeededMembers::kAnyVisible) {
      narrow_by_any(specification.members);
    }
    return std::move(best_);
  }

 private:
  /// The result lasts until the next call.
  const Pattern& resolve(const Pattern& pattern) {
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): it is always a rule's own.
    if (!pattern.has_back_reference) return pattern;
    return resolved_ = pattern.resolved(captures_);
  }

  /// True if the names are all exact, so that no other class need be read.
  bool narrow_by_names(const keep_rules::PatternList& names) {
    if (names.patterns.empty() || names.patterns.back().is_negated) return false;
    Candidates found;
    bool is_exact = true;
    for (const Pattern& name : names.patterns) {
      if (name.is_negated) continue;
      const Pattern& pattern = resolve(name);
      if (pattern.takes_any_class()) return false;
      is_exact &= pattern.is_exact;
      found.add(index_.names().candidates(pattern));
    }
    if (is_exact || found.size < best_.size) best_ = std::move(found);
    return is_exact;
  }

  void narrow(Candidates& best, Feature feature, const Pattern& written) {
    if (best.size <= kFewClasses || written.is_negated || written.text.empty()) return;
    const Pattern& pattern = resolve(written);
    if (!pattern.is_exact && std::ranges::all_of(pattern.literals(), &std::string_view::empty)) {
      return;
    }
    if (index_.features_[dex::raw(feature)] == nullptr) {
      size_t& unnarrowed = index_.unnarrowed_[dex::raw(feature)];
      if ((unnarrowed += best.size) <= index_.classes_.size()) return;
    }
    FeatureIndex& names = index_.index_of(feature);
    const std::span<const uint32_t> positions = names.names->candidates(pattern);
    // Checking a name costs a small part of what checking a class does.
    if (positions.size() > 16 * best.size) return;
    Candidates found;
    for (const uint32_t position : positions) {
      const std::string& name = names.names->name(position);
      if (written.has_back_reference ? has_literals(pattern, name) : pattern.matches(name)) {
        found.add(names.classes[position]);
      }
      if (found.size >= best.size) return;
    }
    best = std::move(found);
  }

  static bool has_literals(const Pattern& pattern, std::string_view name) {
    if (pattern.is_exact) return name == pattern.text;
    return std::ranges::all_of(pattern.literals(), [&](std::string_view literal) {
      return name.find(literal) != std::string_view::npos;
    });
  }

  void narrow(Candidates& best, const MemberSpecification& member) {
    for (const Pattern& annotation : member.annotations) {
      narrow(best, Feature::kAnnotation, annotation);
    }
    // Nearly every class has a constructor.
    if (member.name.text != "<init>") narrow(best, Feature::kMemberName, member.name);
    if (member.type && member.type->text != "void")
      narrow(best, Feature::kMemberType, *member.type);
    for (const Pattern& parameter : member.parameters)
      narrow(best, Feature::kMemberType, parameter);
  }

  void narrow_by_any(std::span<const MemberSpecification> members) {
    Candidates found;
    for (const MemberSpecification& member : members) {
      Candidates declaring = Candidates::all(best_.size);
      narrow(declaring, member);
      if (declaring.is_all) return;
      for (const auto list : declaring.lists) {
        found.add(list);
        for (const uint32_t position : list) {
          found.add(index_.subtypes_of(index_.classes_[position]));
        }
        if (found.size >= best_.size) return;
      }
    }
    best_ = std::move(found);
  }

  ClassIndex& index_;
  const keep_rules::Captures& captures_;
  Candidates best_;
  Pattern resolved_;
};

ClassIndex::ClassIndex(std::vector<TypeId> classes, const program::Hierarchy& hierarchy,
                       dex::Symbols& symbols, const Crew& crew)
    : classes_(std::move(classes)), hierarchy_(hierarchy), symbols_(symbols), crew_(crew) {}

ClassIndex::~ClassIndex() = default;

NameIndex& ClassIndex::names() {
  if (names_ == nullptr) {
    std::vector<std::string> names;
    names.reserve(classes_.size());
    for (const TypeId type : classes_) names.push_back(symbols_.describe(type));
    names_ = std::make_unique<NameIndex>(std::move(names));
  }
  return *names_;
}

std::span<const uint32_t> ClassIndex::subtypes_of(TypeId type) {
  const FeatureIndex& index = index_of(Feature::kSupertype);
  const auto found = index.positions.find(text_of(type));
  if (found == index.positions.end()) return {};
  return index.classes[found->second];
}

Candidates ClassIndex::candidates(const keep_rules::ClassSpecification& specification,
                                  NeededMembers needed, const keep_rules::Captures& captures) {
  return Query(*this, captures).run(specification, needed);
}

void ClassIndex::collect(Feature feature, TypeId type, Arena& scratch,
                         std::vector<StringId>& names) const {
  const bool needs_members = feature == Feature::kMemberName || feature == Feature::kMemberType;
  const classfile::Definition cls =
      hierarchy_.find(type, needs_members ? Detail::kMembers : Detail::kHeader);
  if (!cls) return;
  if (feature == Feature::kSupertype) {
    hierarchy_.any_supertype(type, Detail::kHeader, [&](TypeId each, classfile::Definition) {
      if (each != type) names.push_back(text_of(each));
      return false;
    });
  } else if (feature == Feature::kAnnotation) {
    if (cls->constant_pool.empty()) {
      collect_annotations(*hierarchy_.find(type, Detail::kCode).cls, names);
    } else {
      collect_from_pool(*cls.cls, symbols_, scratch, names);
    }
  } else if (feature == Feature::kMemberName) {
    for (const classfile::Field& field : cls->fields) names.push_back(symbols_[field.id].name);
    for (const classfile::Method& method : cls->methods) names.push_back(symbols_[method.id].name);
  } else {
    for (const classfile::Field& field : cls->fields) {
      names.push_back(text_of(symbols_[field.id].type));
    }
    for (const classfile::Method& method : cls->methods) {
      const dex::ProtoId proto = symbols_[method.id].proto;
      names.push_back(text_of(symbols_[proto].return_type));
      for (const TypeId parameter : symbols_.parameters(proto)) names.push_back(text_of(parameter));
    }
  }
}

ClassIndex::FeatureIndex& ClassIndex::index_of(Feature feature) {
  std::unique_ptr<FeatureIndex>& slot = features_[dex::raw(feature)];
  if (slot != nullptr) return *slot;

  std::vector<std::vector<StringId>> by_class(classes_.size());
  std::vector<Arena> scratch(crew_.threads());
  constexpr size_t kClassesPerTask = 16;
  crew_.for_each_run("Index classes", classes_.size(), kClassesPerTask, [&](Crew::Run run) {
    for (size_t position = run.begin; position < run.end; ++position) {
      collect(feature, classes_[position], scratch[run.worker], by_class[position]);
      scratch[run.worker].reset();
    }
  });

  slot = std::make_unique<FeatureIndex>();
  std::vector<std::string> names;
  for (uint32_t position = 0; position < classes_.size(); ++position) {
    for (const StringId name : by_class[position]) {
      const auto [entry, is_new] = slot->positions.try_emplace(name, names.size());
      if (is_new) {
        names.push_back(feature == Feature::kMemberName ? dex::mutf8_to_utf8(symbols_[name])
                                                        : symbols_.describe(TypeId{raw(name)}));
        slot->classes.emplace_back();
      }
      std::vector<uint32_t>& classes = slot->classes[entry->second];
      if (classes.empty() || classes.back() != position) classes.push_back(position);
    }
  }
  slot->names.emplace(std::move(names));
  return *slot;
}

}  // namespace dexlab::shrink

#include <map>
#include <set>

#include "compiler/program/generic_signatures.h"
#include "compiler/shrink/rename/name_sequence.h"
#include "compiler/shrink/rename/names.h"
#include "compiler/shrink/rename/package_groups.h"
#include "formats/dex/model/descriptors.h"
#include "formats/dex/model/mutf8.h"
#include "formats/keep_rules/configuration.h"

namespace dexlab::shrink {
namespace {

using dex::TypeId;
using keep_rules::PackageMode;

class ClassNamer {
 public:
  ClassNamer(const Trace& trace, Names& names)
      : trace_(trace),
        program_(trace.program),
        symbols_(trace.symbols),
        classes_(program_.classes()),
        groups_(find_package_groups(trace)),
        names_(names) {}

  void run() {
    for (const TypeId type : names_.taken_classes) is_taken_[type] = 1;
    for (const TypeId type : trace_.outside_classes) is_taken_[type] = 1;
    for (size_t i = 0; i < classes_.size(); ++i) {
      const TypeId type = classes_[i]->type();
      numbers_[type] = i + 1;
      if (groups_.stays[i]) fixed_packages_.insert(package_of(type));
      if (const TypeId mapped = names_.classes.get(type); mapped != TypeId::kNone) {
        mapped_packages_.emplace(groups_.leaders[i], package_of(mapped));
        fixed_packages_.insert(package_of(mapped));
      }
      if (trace_.is_pinned(type, kPinName)) keep_name(type);
    }
    // An outer class's name begins that of the inner one, and so comes first in this order.
    for (size_t i = 0; i < classes_.size(); ++i) name(i);
  }

 private:
  std::string_view package_of(TypeId type) const { return dex::package_of(symbols_[type]); }

  /// An inner class is known by the names of the classes around it.
  void keep_name(TypeId type) {
    for (; type != TypeId::kNone && names_.classes.get(type) == TypeId::kNone;
         type = trace_.outer_classes.get(type)) {
      is_taken_[type] = 1;
      names_.classes[type] = type;
    }
  }

  void name(size_t index) {
    const TypeId type = classes_[index]->type();
    if (names_.classes.get(type) != TypeId::kNone) return;
    const TypeId outer = trace_.outer_classes.get(type);
    std::string prefix = "L";
    if (numbers_.get(outer) != 0 &&
        !program::name_within(symbols_[outer], symbols_[type]).empty()) {
      name(numbers_.get(outer) - 1);
      prefix.append(dex::internal_name(symbols_[names_.classes.get(outer)])).append("$");
    } else {
      prefix += new_package(index);
    }
    for (size_t& next = next_names_[prefix];;) {
      const TypeId candidate =
          symbols_.type(prefix + short_name(next++, trace_.rules.class_dictionary, false) + ";");
      if (is_taken_.get(candidate) != 0 ||
          (!program_.is_input(candidate) &&
           program_.inputs().find(candidate, classfile::Detail::kHeader))) {
        continue;
      }
      is_taken_[candidate] = 1;
      names_.classes[type] = candidate;
      return;
    }
  }

  /// With a slash at its end, unless it is the root.
  std::string new_package(size_t index) {
    const std::string_view old = package_of(classes_[index]->type());
    if (const auto mapped = mapped_packages_.find(groups_.leaders[index]);
        mapped != mapped_packages_.end()) {
      return std::string(mapped->second);
    }
    const PackageMode mode = trace_.rules.package_mode;
    if (groups_.stays[index] ||
        (mode == PackageMode::kKeepStructure && fixed_packages_.contains(old))) {
      return std::string(old);
    }
    std::string prefix = dex::utf8_to_mutf8(trace_.rules.package_prefix);
    std::ranges::replace(prefix, '.', '/');
    if (!prefix.empty()) prefix += '/';
    if (mode == PackageMode::kDefault || mode == PackageMode::kRepackage) return prefix;

    const auto [found, is_new] = new_packages_.try_emplace(old);
    while (is_new && (found->second.empty() || fixed_packages_.contains(found->second))) {
      found->second =
          prefix + short_name(next_package_++, trace_.rules.package_dictionary, false) + "/";
    }
    return found->second;
  }

  const Trace& trace_;
  const Program& program_;
  dex::Symbols& symbols_;
  const std::vector<ProgramClass*>& classes_;
  const PackageGroups groups_;
  Names& names_;
  IdTable<TypeId, uint32_t> numbers_;
  IdTable<TypeId, uint8_t> is_taken_;
  std::set<std::string_view> fixed_packages_;
  /// By the leader of a group: where -applymapping puts one of its classes.
  std::map<uint32_t, std::string_view> mapped_packages_;
  std::map<std::string_view, std::string> new_packages_;
  std::map<std::string, size_t> next_names_;
  size_t next_package_ = 0;
};

}  // namespace

void name_classes(const Trace& trace, Names& names) { ClassNamer(trace, names).run(); }

}  // namespace dexlab::shrink

// The names under which the desugared library's runtime has the platform's classes.
//
// Until the last step, a class's code names `java.time.Duration` and means the runtime's copy.
// Where it must mean the device's own class, it uses a stand-in for the name: the platform type.
#pragma once

#include <array>
#include <bitset>

#include "compiler/desugar/core_library/prefix_table.h"
#include "compiler/program/shared_id_table.h"
#include "formats/desugared_library/configuration.h"
#include "formats/dex/model/symbols.h"

namespace dexlab::desugar {

/// May be used from several threads.
class RuntimeNames {
 public:
  /// Borrows both arguments.
  RuntimeNames(const desugared_library::Configuration& configuration, dex::Symbols& symbols);

  /// What the output calls a type, a platform type or an array of either.
  dex::TypeId final_name(dex::TypeId type) const {
    return changes(type) ? final_names_.find(type) : type;
  }
  /// Whether a type, or any type of a prototype, is not its own final name.
  bool changes(dex::TypeId type) const { return fate_of(type) != kKept; }
  bool changes(dex::ProtoId proto) const { return fate_of(proto) != kKept; }

  /// Whether the type, or an array's element, becomes a class of the runtime.
  bool is_renamed(dex::TypeId type) const { return fate_of(type) == kRenamed; }
  bool mentions_renamed(dex::ProtoId proto) const { return fate_of(proto) == kRenamed; }
  /// For a generic signature or a constant pool. May say yes wrongly.
  bool is_any_named_in(std::string_view text) const;

  /// Whether the runtime has the class, under a name of its own or under the platform's.
  bool supplies(std::string_view descriptor) const;

  dex::TypeId platform_type(dex::TypeId renamed) const;
  /// The runtime's class that is named after `type`, as in "Lj$/util/List$-EL;".
  dex::TypeId derived(dex::TypeId type, std::string_view suffix) const;

 private:
  /// What the last step does to a type. A prototype has the highest of its types'.
  enum Fate : uint8_t { kKept = 1, kStandsIn, kRenamed };

  Fate fate_of(dex::TypeId type) const {
    return type_fates_.get(type, [this, type] { return find_fate(type); });
  }
  Fate fate_of(dex::ProtoId proto) const {
    return proto_fates_.get(proto, [this, proto] { return find_fate(proto); });
  }
  Fate find_fate(dex::TypeId type) const;
  Fate find_fate(dex::ProtoId proto) const;

  /// Empty if the class keeps its name.
  std::string new_name(std::string_view descriptor) const;
  bool has_head(std::string_view internal_name) const;
  const PrefixTable::Entry* renaming_of(std::string_view descriptor) const;

  dex::Symbols& symbols_;
  std::string_view runtime_prefix_;
  PrefixTable renamings_;
  PrefixTable unrenamed_;
  PrefixTable maintained_;
  PrefixTable derived_;
  /// How the renamed classes' internal names begin: with this text, such as "java/util/", and then
  /// one of these bytes. That rules out most names at once.
  struct Head {
    std::string_view text;
    std::bitset<256> next;
  };
  std::vector<Head> heads_;
  /// The first characters of those, and the ones at a position that all of them reach.
  std::string initials_;
  size_t probe_;
  std::array<bool, 256> probed_{};

  /// Every reference in the program is asked about, so each answer is worked out once.
  program::SharedIdTable<dex::TypeId, Fate> type_fates_;
  program::SharedIdTable<dex::ProtoId, Fate> proto_fates_;
  /// Of the types that are known to change.
  program::SharedIdTable<dex::TypeId, dex::TypeId> final_names_;
};

}  // namespace dexlab::desugar

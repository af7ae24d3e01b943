// Reads the classes of a DEX file into the program model.
#pragma once

#include "formats/dex/model/debug_info.h"
#include "formats/dex/read/value_reader.h"

namespace dexlab::dex {

/// For one thread; several may read one file.
class ClassReader {
 public:
  ClassReader(const LinkedFile& linked, Arena& arena);

  Class read(uint32_t class_def_index);

  /// The lowest DEX version that has every instruction and kind of method read so far.
  int version_needed() const { return version_needed_; }

 private:
  /// Many members share one item, which is then read only once.
  template <typename Item>
  struct Known {
    uint32_t offset = 0;
    size_t cost = 0;
    Item item;
  };
  template <typename Item>
  Item read_shared(uint32_t offset, std::vector<Known<Item>>& known,
                   Item (ClassReader::*read_item)(uint32_t));

  void read_members(const ClassDefItem& item, Class& cls);
  void read_static_values(uint32_t offset, std::span<Field> static_fields);
  void read_hidden_api_flags(uint32_t class_def_index, Class& cls);
  void read_directory(uint32_t offset, Class& cls);
  AnnotationSet read_annotation_set(uint32_t offset);
  AnnotationSet read_new_set(uint32_t offset);
  const Code* read_code(uint32_t offset);
  void find_relocations(uint32_t offset, Code& code);
  std::span<const Try> read_tries(const CodeItem& item);
  DebugInfo read_debug_info(uint32_t offset);
  void charge(size_t bytes) { values_.charge(bytes); }

  const LinkedFile& linked_;
  const DexFile& file_;
  Arena& arena_;
  ValueReader values_;
  std::vector<Known<AnnotationSet>> known_sets_;
  std::vector<Known<DebugInfo>> known_debug_info_;
  int version_needed_ = 35;

  /// Of the current class.
  std::span<Field> fields_;
  std::span<Method> methods_;
  /// Pairs of a member's index and its position in the class, sorted when annotations need them.
  std::vector<std::pair<uint32_t, uint32_t>> field_positions_;
  std::vector<std::pair<uint32_t, uint32_t>> method_positions_;

  std::vector<Relocation> relocations_;
  DebugInfoBuilder debug_info_;
};

}  // namespace dexlab::dex

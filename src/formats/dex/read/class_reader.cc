#include "formats/dex/read/class_reader.h"

#include "formats/dex/model/opcodes.h"

namespace dexlab::dex {

ClassReader::ClassReader(const LinkedFile& linked, Arena& arena)
    : linked_(linked),
      file_(linked.file()),
      arena_(arena),
      values_(linked, arena),
      known_sets_(std::bit_floor(std::clamp<size_t>(4 * file_.class_defs().size(), 1, 1024))),
      known_debug_info_(known_sets_.size()) {}

template <typename Item>
Item ClassReader::read_shared(uint32_t offset, std::vector<Known<Item>>& known,
                              Item (ClassReader::*read_item)(uint32_t)) {
  if (offset == 0) return {};
  Known<Item>& entry = known[(offset / 4) & (known.size() - 1)];
  if (entry.offset == offset) {
    charge(entry.cost);
  } else {
    const size_t charged = values_.charged();
    const Item item = (this->*read_item)(offset);
    entry = {offset, values_.charged() - charged, item};
  }
  return entry.item;
}

Class ClassReader::read(uint32_t class_def_index) {
  const ClassDefItem& item = file_.class_defs()[class_def_index];
  Class cls{.type = linked_.class_type(item.class_index),
            .interfaces = linked_.type_list(item.interfaces_offset),
            .access = item.access_flags,
            .origin = file_.origin()};
  if (item.superclass_index != kNoIndex) cls.superclass = linked_.class_type(item.superclass_index);
  if (item.source_file_index != kNoIndex) cls.source_file = linked_.string(item.source_file_index);
  read_members(item, cls);
  read_hidden_api_flags(class_def_index, cls);
  if (item.annotations_offset != 0) read_directory(item.annotations_offset, cls);
  return cls;
}

void ClassReader::read_members(const ClassDefItem& item, Class& cls) {
  const Symbols& symbols = linked_.symbols();
  ClassDataReader data = file_.class_data(item.class_data_offset);
  const auto check = [&](TypeId holder, bool is_in_right_list) {
    if (holder != cls.type || !is_in_right_list) {
      data.reader().fail(
          "class {} has a member {}", symbols.describe(cls.type),
          holder != cls.type ? "of another class" : "whose flags do not fit its list");
    }
  };

  charge((data.fields() * sizeof(Field)) + (data.methods() * sizeof(Method)));
  cls.fields = fields_ = arena_.allocate<Field>(data.fields());
  field_positions_.clear();
  field_positions_.reserve(fields_.size());
  for (uint32_t i = 0; i < fields_.size(); ++i) {
    const EncodedMember member = data.next();
    fields_[i] = {FieldId{linked_.id(IndexKind::kField, member.index)}, member.access_flags};
    field_positions_.emplace_back(member.index, i);
    const bool is_static = (member.access_flags & kAccStatic) != 0;
    check(symbols[fields_[i].id].holder, is_static == (i < data.static_fields()));
  }
  read_static_values(item.static_values_offset, fields_.first(data.static_fields()));

  cls.methods = methods_ = arena_.allocate<Method>(data.methods());
  method_positions_.clear();
  method_positions_.reserve(methods_.size());
  for (uint32_t i = 0; i < methods_.size(); ++i) {
    const EncodedMember member = data.next();
    Method& method = methods_[i];
    method = {MethodId{linked_.id(IndexKind::kMethod, member.index)}, member.access_flags};
    method_positions_.emplace_back(member.index, i);
    check(symbols[method.id].holder, method.is_direct() == (i < data.direct_methods()));
    if (member.code_offset == 0) continue;
    method.code = read_code(member.code_offset);
    if ((cls.access & kAccInterface) != 0 && (method.access & kAccConstructor) == 0) {
      version_needed_ = std::max(version_needed_, 37);
    }
  }
}

void ClassReader::read_static_values(uint32_t offset, std::span<Field> static_fields) {
  if (offset == 0) return;
  ByteReader reader = file_.at(offset);
  const std::span<const Value> values = values_.read_array(reader);
  if (values.size() > static_fields.size()) reader.fail("there are more values than static fields");
  for (size_t i = 0; i < values.size(); ++i) static_fields[i].value = &values[i];
}

void ClassReader::read_hidden_api_flags(uint32_t class_def_index, Class& cls) {
  const MapItem* section = file_.find(ItemType::kHiddenApiClassData);
  if (section == nullptr) return;
  const uint32_t offset = file_.at(section->offset + (4 * (uint64_t{class_def_index} + 1))).u32();
  if (offset == 0) return;
  ByteReader reader = file_.at(uint64_t{section->offset} + offset);
  cls.has_hidden_api_flags = true;
  for (Field& field : fields_) field.hidden_api_flags = reader.uleb128();
  for (Method& method : methods_) method.hidden_api_flags = reader.uleb128();
}

void ClassReader::read_directory(uint32_t offset, Class& cls) {
  ByteReader reader = file_.at(offset);
  const auto header = reader.read<AnnotationsDirectoryHeader>();
  cls.annotations = read_annotation_set(header.class_annotations_offset);

  const auto for_each_row = [&](uint32_t count, auto& positions, auto use) {
    charge(reader.checked_count(count, sizeof(MemberAnnotationsItem)));
    if (count != 0) std::ranges::sort(positions);
    for (uint32_t i = 0; i < count; ++i) {
      const auto row = reader.read<MemberAnnotationsItem>();
      const auto found = std::ranges::lower_bound(positions, std::pair(row.member_index, 0U));
      // Some tools leave annotations of members that they removed. Nothing can reach those.
      if (found != positions.end() && found->first == row.member_index)
        use(found->second, row.offset);
    }
  };
  for_each_row(header.fields_size, field_positions_, [&](uint32_t position, uint32_t set) {
    fields_[position].annotations = read_annotation_set(set);
  });
  for_each_row(header.methods_size, method_positions_, [&](uint32_t position, uint32_t set) {
    methods_[position].annotations = read_annotation_set(set);
  });
  for_each_row(header.parameters_size, method_positions_, [&](uint32_t position, uint32_t list) {
    const std::span<const uint32_t> offsets = file_.offset_list(list);
    charge(offsets.size() * sizeof(AnnotationSet));
    const std::span<AnnotationSet> sets = arena_.allocate<AnnotationSet>(offsets.size());
    for (size_t i = 0; i < sets.size(); ++i) sets[i] = read_annotation_set(offsets[i]);
    methods_[position].parameter_annotations = sets;
  });
}

AnnotationSet ClassReader::read_annotation_set(uint32_t offset) {
  return read_shared(offset, known_sets_, &ClassReader::read_new_set);
}

AnnotationSet ClassReader::read_new_set(uint32_t offset) {
  const std::span<const uint32_t> offsets = file_.offset_list(offset);
  charge(offsets.size() * sizeof(Annotation));
  const std::span<Annotation> annotations = arena_.allocate<Annotation>(offsets.size());
  for (size_t i = 0; i < offsets.size(); ++i) {
    ByteReader reader = file_.at(offsets[i]);
    const auto visibility = reader.read<Visibility>();
    if (visibility > Visibility::kSystem) reader.fail("an annotation has an unknown visibility");
    const Value value = values_.read_annotation(reader);
    annotations[i] = {static_cast<TypeId>(value.bits), visibility, value.items};
  }
  return annotations;
}

const Code* ClassReader::read_code(uint32_t offset) {
  const CodeItem item = file_.code(offset);
  charge(item.handlers.offset() - offset);
  Code* code = arena_.make<Code>({.registers = item.header.registers_size,
                                  .ins = item.header.ins_size,
                                  .outs = item.header.outs_size,
                                  .instructions = arena_.copy(item.instructions)});
  find_relocations(offset + sizeof(CodeItemHeader), *code);
  if (!item.tries.empty()) code->tries = read_tries(item);
  code->debug =
      read_shared(item.header.debug_info_offset, known_debug_info_, &ClassReader::read_debug_info);
  return code;
}

void ClassReader::find_relocations(uint32_t offset, Code& code) {
  const std::span<const uint16_t> units = code.instructions;
  if (units.size() >= 1 << 26) file_.at(offset).fail("a method is over the limit of 128 MiB");
  // An instruction with an index takes at least two units for each.
  constexpr size_t kUsualRoom = 128;
  if (relocations_.size() < units.size() / 2)
    relocations_.resize(std::max(units.size(), kUsualRoom));
  Relocation* next = relocations_.data();
  Opcode highest = Opcode::kNop;
  for (uint32_t at = 0; at < units.size();) {
    const Opcode opcode = opcode_of(units[at]);
    const size_t length = instruction_length(units.subspan(at));
    if (length == 0) {
      file_.at(offset + (2 * at))
          .fail("opcode 0x{:02x} is unknown, or its instruction is cut short", raw(opcode));
    }
    if (const IndexKind kind = info(opcode).index; kind != IndexKind::kNone) {
      const bool jumbo = opcode == Opcode::kConstStringJumbo;
      const uint32_t index = jumbo ? load<uint32_t>(&units[at + 1]) : units[at + 1];
      *next++ = Relocation{at + 1, jumbo, kind, linked_.id(kind, index)};
      if (length == 4) {
        *next++ = Relocation{at + 3, false, IndexKind::kProto,
                             linked_.id(IndexKind::kProto, units[at + 3])};
      }
      code.has_invoke_super |=
          opcode == Opcode::kInvokeSuper || opcode == Opcode::kInvokeSuperRange;
      highest = std::max(highest, opcode);
    }
    at += length;
  }
  code.relocations = arena_.copy(std::span(relocations_.data(), next));
  if (highest >= Opcode::kInvokePolymorphic) {
    version_needed_ = std::max(version_needed_, highest >= Opcode::kConstMethodHandle ? 39 : 38);
  }
}

std::span<const Try> ClassReader::read_tries(const CodeItem& item) {
  const std::span<Try> tries = arena_.allocate<Try>(item.tries.size());
  for (size_t i = 0; i < tries.size(); ++i) {
    const TryItem& range = item.tries[i];
    const uint64_t end = uint64_t{range.start_address} + range.insn_count;
    ByteReader reader = item.handlers;
    if (end > item.instructions.size()) reader.fail("a try range ends after its method");
    reader.skip(range.handler_offset);
    const int64_t size = reader.sleb128();
    const uint32_t typed = reader.checked_count(std::abs(size), 2);
    const std::span<Handler> handlers = arena_.array<Handler>(typed + (size <= 0 ? 1 : 0));
    charge(handlers.size_bytes());
    for (size_t k = 0; k < handlers.size(); ++k) {
      if (k < typed) handlers[k].type = linked_.type(reader.uleb128());
      handlers[k].address = reader.uleb128();
    }
    tries[i] = {range.start_address, static_cast<uint32_t>(end), handlers};
  }
  return tries;
}

DebugInfo ClassReader::read_debug_info(uint32_t offset) {
  ByteReader reader = file_.at(offset);
  size_t copied = offset;
  const auto read_operand = [&](char shape) {
    const size_t start = reader.offset();
    const uint32_t index_plus_one = reader.uleb128();
    if (shape == 'n' || index_plus_one == 0) return;
    const IndexKind kind = shape == 's' ? IndexKind::kString : IndexKind::kType;
    debug_info_.bytes().append(file_.bytes().subspan(copied, start - copied));
    debug_info_.index(kind, linked_.id(kind, index_plus_one - 1));
    copied = reader.offset();
  };

  read_operand('n');
  for (uint32_t parameters = reader.uleb128(); parameters != 0; --parameters) read_operand('s');
  while (const uint8_t opcode = reader.u8()) {
    if (opcode >= kDebugFirstSpecial) continue;
    for (const char shape : debug_operands(opcode)) read_operand(shape);
  }
  charge(reader.offset() - offset);
  if (copied == offset) return {arena_.copy(reader.since(offset)), {}};
  debug_info_.bytes().append(reader.since(copied));
  return debug_info_.finish(arena_);
}

}  // namespace dexlab::dex

#include "formats/classfile/read/code_reader.h"

#include "formats/classfile/control_flow.h"
#include "formats/classfile/read/attributes.h"
#include "formats/classfile/read/leniency.h"
#include "formats/classfile/read/subroutines.h"
#include "support/platform/per_thread.h"

namespace dexlab::classfile {
namespace {

/// The encodings that decoding folds into general instructions.
enum RawOpcode : uint8_t {
  kIconstM1 = 2,
  kLconst0 = 9,
  kFconst0 = 11,
  kDconst0 = 14,
  kBipush = 16,
  kSipush,
  kLdc,
  kLdcW,
  kLdc2W,
  kIload0 = 26,
  kIstore0 = 59,
  kTableswitch = 170,
  kLookupswitch,
  kAnewarray = 189,
  kWide = 196,
  kGotoW = 200,
  kJsrW,
};

/// What is known about one offset in the code. All zero at first.
struct Site {
  /// One more than the label.
  uint32_t label;
  uint16_t line;
  bool has_line;
  bool starts_instruction;
};

struct Decoded {
  Instruction instruction;
  uint32_t offset;
};

/// What follows an opcode.
enum class Operands : uint8_t { kNone, kSlot, kField, kMethod, kConstant, kBranch, kOther };

struct Shape {
  Operands operands = Operands::kNone;
  Op op = Op::kNop;
  /// For iload_0 and its like: the slot, and how many the frame must then have.
  uint8_t slot = 0;
  uint8_t least_locals = 0;
};

constexpr uint32_t slots_taken(Op op) {
  return op == Op::kLload || op == Op::kDload || op == Op::kLstore || op == Op::kDstore ? 2 : 1;
}

constexpr bool takes_slot(Op op) {
  return in_range(op, Op::kIload, Op::kAload) || in_range(op, Op::kIstore, Op::kAstore) ||
         op == Op::kIinc || op == Op::kRet;
}

constexpr Shape shape_of(uint8_t opcode) {
  const Op op{opcode};
  const auto short_form = [&](Op general, int number) -> Shape {
    const uint8_t slot = number % 4;
    return {Operands::kNone, general + (number / 4), slot,
            static_cast<uint8_t>(slot + slots_taken(general + (number / 4)))};
  };
  if (opcode >= kIload0 && op < Op::kIaload) return short_form(Op::kIload, opcode - kIload0);
  if (opcode >= kIstore0 && op < Op::kIastore) return short_form(Op::kIstore, opcode - kIstore0);
  if (takes_slot(op)) return {Operands::kSlot, op};
  if (in_range(op, Op::kGetstatic, Op::kPutfield)) return {Operands::kField, op};
  if (in_range(op, Op::kInvokevirtual, Op::kInvokeinterface)) return {Operands::kMethod, op};
  if (opcode >= kIconstM1 && opcode <= kLdc2W) return {Operands::kConstant, op};
  if (is_conditional(op) || op == Op::kGoto) return {Operands::kBranch, op};
  return {op < Op::kJsr || is_return(op) ? Operands::kNone : Operands::kOther, op};
}

constexpr std::array<Shape, 256> kShapes = [] {
  std::array<Shape, 256> shapes;
  for (size_t opcode = 0; opcode < shapes.size(); ++opcode) shapes[opcode] = shape_of(opcode);
  return shapes;
}();

class CodeReader {
 public:
  CodeReader(ConstantPool& pool, Arena& scratch)
      : pool_(pool), arena_(pool.arena()), scratch_(scratch), body_(*arena_.make<Body>()) {}

  Body* read(ByteReader attribute, uint32_t parameter_slots, bool with_locals) {
    attribute.skip(2);
    body_.max_locals = std::max<uint32_t>(attribute.be16(), parameter_slots);
    code_ = attribute.part(attribute.be32());
    if (code_.at_end() || code_.remaining() > 0xffff)
      code_.fail("code must have 1 to 65,535 bytes");
    start_ = code_.offset();
    sites_ = scratch_.allocate<Site>(code_.remaining() + 1);
    std::memset(sites_.data(), 0, sites_.size_bytes());
    sites_.back().starts_instruction = true;
    decode_all();
    read_exception_table(attribute);
    ArenaVector<ByteReader> type_tables;
    for_each_attribute(attribute, pool_, [&](std::string_view name, ByteReader& content) {
      if (name == "LineNumberTable") read_lines(content);
      if (with_locals && name == "LocalVariableTable") read_locals(content);
      if (with_locals && name == "LocalVariableTypeTable") type_tables.push_back(arena_, content);
    });
    for (const ByteReader& table : type_tables) read_local_signatures(table);
    interleave_labels_and_lines();
    if (has_subroutines_) inline_subroutines(body_, code_.at(start_), arena_);
    return &body_;
  }

 private:
  Label label_at(int64_t offset) {
    if (offset < 0 || offset >= std::ssize(sites_)) code_.fail("a branch or range leaves the code");
    Site& site = sites_[offset];
    if (site.label == 0) site.label = body_.new_label() + 1;
    return site.label - 1;
  }

  Label branch_target(int32_t distance) { return label_at(int64_t{at_} + distance); }

  void decode_all() {
    const Bytes code = ByteReader(code_).bytes(code_.remaining());
    Site* const sites = sites_.data();
    Decoded* const first = scratch_.allocate<Decoded>(code.size()).data();
    Decoded* next = first;
    uint32_t least_locals = 0;
    for (uint32_t at = 0; at < code.size(); ++next) {
      const Shape shape = kShapes[code[at]];
      sites[at].starts_instruction = true;
      *next = {{.op = shape.op, .slot = shape.slot}, at};
      least_locals = std::max<uint32_t>(least_locals, shape.least_locals);
      // Over half of all instructions are one byte, and need no reader.
      if (shape.operands == Operands::kNone) {
        ++at;
        continue;
      }
      at_ = at;
      code_.skip(start_ + at + 1 - code_.offset());
      decode_operands(code[at], shape, next->instruction);
      at = code_.offset() - start_;
    }
    body_.max_locals = std::max(body_.max_locals, least_locals);
    decoded_ = {first, next};
  }

  void decode_operands(uint8_t opcode, Shape shape, Instruction& out) {
    if (shape.operands == Operands::kMethod) {
      const uint16_t index = code_.be16();
      out.method = pool_.method(index);
      out.is_interface = pool_.tag(index) == Tag::kInterfaceMethodref;
      code_.skip(shape.op == Op::kInvokeinterface ? 2 : 0);
    } else if (shape.operands == Operands::kField) {
      out.field = pool_.field(code_.be16());
    } else if (shape.operands == Operands::kConstant) {
      decode_constant(opcode, out);
    } else if (shape.operands == Operands::kBranch) {
      out.label = branch_target(static_cast<int16_t>(code_.be16()));
    } else if (shape.operands == Operands::kSlot) {
      set_local(out, shape.op, code_.u8());
      if (shape.op == Op::kIinc) out.number = code_.read<int8_t>();
      has_subroutines_ |= shape.op == Op::kRet;
    } else {
      decode_rare(opcode, out);
      has_subroutines_ |= out.op == Op::kJsr || out.op == Op::kRet;
    }
  }

  void set_local(Instruction& out, Op op, uint32_t slot) {
    body_.max_locals = std::max(body_.max_locals, slot + slots_taken(op));
    out.op = op;
    out.slot = slot;
  }

  void decode_constant(uint8_t opcode, Instruction& out) {
    const auto set = [&](Op op, int64_t number) {
      out.op = op;
      out.number = number;
    };
    if (opcode < kLconst0) {
      set(Op::kConstInt, opcode - kIconstM1 - 1);
    } else if (opcode < kFconst0) {
      set(Op::kConstLong, opcode - kLconst0);
    } else if (opcode < kDconst0) {
      set(Op::kConstFloat, std::bit_cast<int32_t>(static_cast<float>(opcode - kFconst0)));
    } else if (opcode < kBipush) {
      set(Op::kConstDouble, std::bit_cast<int64_t>(static_cast<double>(opcode - kDconst0)));
    } else if (opcode == kBipush) {
      set(Op::kConstInt, code_.read<int8_t>());
    } else if (opcode == kSipush) {
      set(Op::kConstInt, static_cast<int16_t>(code_.be16()));
    } else {
      out = load_instruction(pool_.constant(opcode == kLdc ? code_.u8() : code_.be16()));
    }
  }

  static Instruction load_instruction(const Constant& constant) {
    Instruction out{.is_interface = constant.is_interface};
    if (constant.dynamic != nullptr) {
      out.op = Op::kConstDynamic;
      out.dynamic = constant.dynamic;
      return out;
    }
    // The ids share the union's low bytes with the number.
    out.number = static_cast<int64_t>(constant.value.bits);
    switch (constant.value.type) {
      case dex::ValueType::kInt: out.op = Op::kConstInt; break;
      case dex::ValueType::kLong: out.op = Op::kConstLong; break;
      case dex::ValueType::kFloat: out.op = Op::kConstFloat; break;
      case dex::ValueType::kDouble: out.op = Op::kConstDouble; break;
      case dex::ValueType::kString: out.op = Op::kConstString; break;
      case dex::ValueType::kType: out.op = Op::kConstClass; break;
      case dex::ValueType::kMethodType: out.op = Op::kConstMethodType; break;
      default: out.op = Op::kConstMethodHandle;
    }
    return out;
  }

  void decode_rare(uint8_t opcode, Instruction& out) {
    if (opcode == kTableswitch || opcode == kLookupswitch) {
      out.op = Op::kSwitch;
      out.table = decode_switch(opcode == kTableswitch);
    } else if (out.op == Op::kInvokedynamic) {
      out.dynamic = pool_.call_site(code_.be16());
      code_.skip(2);
    } else if (out.op == Op::kNew) {
      out.type = pool_.class_type(code_.be16());
    } else if (out.op == Op::kCheckcast || out.op == Op::kInstanceof) {
      out.type = pool_.type(code_.be16());
    } else if (out.op == Op::kNewArray) {
      const size_t element = code_.u8() - size_t{4};
      if (element >= 8) code_.fail("newarray has an unknown element type");
      out.type = array_of(std::string_view("ZCFDBSIJ").substr(element, 1));
    } else if (opcode == kAnewarray) {
      out.op = Op::kNewArray;
      out.type = array_of(pool_.symbols()[pool_.type(code_.be16())]);
    } else if (out.op == Op::kMultianewarray) {
      out.type = pool_.type(code_.be16());
      out.slot = code_.u8();
      if (out.slot == 0 || out.slot > pool_.symbols()[out.type].find_first_not_of('[')) {
        code_.fail("multianewarray has more dimensions than its type, or none");
      }
    } else if (opcode == kWide) {
      const auto op = code_.read<Op>();
      if (!takes_slot(op)) code_.fail("opcode {} cannot be wide", dex::raw(op));
      set_local(out, op, code_.be16());
      if (op == Op::kIinc) out.number = static_cast<int16_t>(code_.be16());
    } else if (out.op == Op::kJsr) {
      out.label = branch_target(static_cast<int16_t>(code_.be16()));
    } else if (opcode == kGotoW || opcode == kJsrW) {
      out.op = opcode == kGotoW ? Op::kGoto : Op::kJsr;
      out.label = branch_target(static_cast<int32_t>(code_.be32()));
    } else if (opcode > kJsrW) {
      code_.fail("opcode {} is unknown", opcode);
    }
  }

  dex::TypeId array_of(std::string_view element) {
    return pool_.symbols().type(std::string("[").append(element));
  }

  const Switch* decode_switch(bool is_table) {
    const auto next = [&] { return static_cast<int32_t>(code_.be32()); };
    code_.skip(align_up(at_ + 1, 4) - (at_ + 1));
    const Label default_target = branch_target(next());
    const int64_t low = is_table ? next() : 1;
    const int64_t count = next() - low + 1;
    if (count < 0 || count > 0xffff) code_.fail("a switch has an impossible number of cases");
    const std::span<SwitchCase> cases = arena_.allocate<SwitchCase>(code_.checked_count(count, 4));
    for (int64_t i = 0; i < count; ++i) {
      cases[i].key = is_table ? static_cast<int32_t>(low + i) : next();
      cases[i].target = branch_target(next());
    }
    if (!is_table) std::ranges::sort(cases, {}, &SwitchCase::key);
    if (std::ranges::adjacent_find(cases, {}, &SwitchCase::key) != cases.end()) {
      code_.fail("a switch has a key twice");
    }
    return arena_.make<Switch>({default_target, cases});
  }

  void read_exception_table(ByteReader& reader) {
    for (uint16_t count = reader.be16(); count != 0; --count) {
      ExceptionRange range{label_at(reader.be16()), label_at(reader.be16()),
                           label_at(reader.be16())};
      if (const uint16_t type = reader.be16()) range.type = pool_.class_type(type);
      body_.exception_ranges.push_back(arena_, range);
    }
  }

  bool is_boundary(size_t offset) const {
    return offset < sites_.size() && sites_[offset].starts_instruction;
  }

  /// The rows that a table really has, whatever it claims.
  static size_t row_count(ByteReader& table, size_t row_size) {
    if (table.remaining() < 2) return 0;
    const size_t claimed = table.be16();
    return std::min(claimed, table.remaining() / row_size);
  }

  // Bytecode rewriters leave debug tables that fit the code no longer. The JVM ignores such rows.
  void read_lines(ByteReader& reader) {
    for (size_t count = row_count(reader, 4); count != 0; --count) {
      const uint16_t offset = reader.be16();
      const uint16_t line = reader.be16();
      if (offset >= sites_.size()) continue;
      sites_[offset].line = line;
      sites_[offset].has_line = true;
      ++line_count_;
    }
  }

  void read_locals(ByteReader& reader) {
    for (size_t count = row_count(reader, 10); count != 0; --count) {
      const size_t start = reader.be16();
      const size_t end = start + reader.be16();
      const uint16_t name_index = reader.be16();
      const uint16_t type_index = reader.be16();
      const uint16_t slot = reader.be16();
      if (start == end || !is_boundary(start) || !is_boundary(end) || slot >= body_.max_locals)
        continue;
      Leniency().attempt("a variable", [&] {
        const dex::StringId name = pool_.utf8(name_index);
        const dex::TypeId type = pool_.writable(pool_.descriptor(type_index));
        if (pool_.symbols()[type] == "V") return;
        body_.locals.push_back(arena_, {label_at(start), label_at(end), slot, name, type});
      });
    }
  }

  void read_local_signatures(ByteReader reader) {
    // Both tables are nearly always in the same order, so the search goes on from the last match.
    size_t position = 0;
    for (size_t count = row_count(reader, 10); count != 0; --count) {
      const uint16_t start = reader.be16();
      reader.skip(4);
      const uint16_t signature = reader.be16();
      const uint16_t slot = reader.be16();
      for (size_t tried = 0; tried < body_.locals.size() && is_boundary(start); ++tried) {
        LocalVariable& local = body_.locals[position++ % body_.locals.size()];
        if (local.slot != slot || local.start + 1 != sites_[start].label) continue;
        Leniency().attempt("a signature", [&] { local.signature = pool_.utf8(signature); });
        break;
      }
    }
  }

  /// Writes a line before every instruction, and then over it if there is none: no branch could
  /// predict which have one.
  void interleave_labels_and_lines() {
    const std::span<Instruction> code =
        arena_.allocate<Instruction>(decoded_.size() + body_.label_count + line_count_ + 1);
    Instruction* next = code.data();
    uint32_t placed = 0;
    const auto place_label = [&](const Site& site) {
      *next++ = {.op = Op::kLabel, .number = site.label - 1};
      ++placed;
    };
    for (const Decoded& item : decoded_) {
      const Site site = sites_[item.offset];
      if (site.label != 0) place_label(site);
      *next = {.op = Op::kLine, .number = site.line};
      next += site.has_line ? 1 : 0;
      *next++ = item.instruction;
    }
    if (sites_.back().label != 0) place_label(sites_.back());
    body_.code = ArenaVector(std::span(code.data(), next));
    if (placed == body_.label_count) return;
    const auto stray = std::ranges::find_if(
        sites_, [](const Site& site) { return site.label != 0 && !site.starts_instruction; });
    code_.at(start_ + (stray - sites_.begin()))
        .fail("a branch or range points into an instruction");
  }

  ConstantPool& pool_;
  Arena& arena_;
  Arena& scratch_;
  Body& body_;
  std::span<Site> sites_;
  std::span<const Decoded> decoded_;
  uint32_t line_count_ = 0;
  ByteReader code_;
  /// The file offset of the code, and the code offset of the current instruction.
  size_t start_ = 0;
  uint32_t at_ = 0;
  bool has_subroutines_ = false;
};

}  // namespace

Body* read_code(ByteReader attribute, ConstantPool& pool, uint32_t parameter_slots,
                bool with_locals) {
  Arena& scratch = platform::per_thread([] { return Arena(); });
  scratch.reset();
  return CodeReader(pool, scratch).read(attribute, parameter_slots, with_locals);
}

}  // namespace dexlab::classfile

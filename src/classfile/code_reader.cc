#include "classfile/code_reader.h"

#include <vector>

#include "classfile/attributes.h"
#include "classfile/subroutines.h"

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

/// What is known about one offset in the code.
struct Site {
  static constexpr uint32_t kNone = ~0U;
  Label label = kNone;
  uint32_t line = kNone;
  bool starts_instruction = false;
};

class CodeReader {
 public:
  CodeReader(ConstantPool& pool, std::vector<Site>& sites, std::vector<Instruction>& decoded)
      : pool_(pool),
        arena_(pool.arena()),
        body_(*arena_.make<Body>()),
        sites_(sites),
        decoded_(decoded) {}

  Body* read(ByteReader attribute, bool with_locals) {
    attribute.skip(2);
    body_.max_locals = attribute.be16();
    code_ = attribute.part(attribute.be32());
    if (code_.at_end() || code_.remaining() > 0xffff)
      code_.fail("code must have 1 to 65,535 bytes");
    start_ = code_.offset();
    sites_.assign(code_.remaining() + 1, {});
    sites_.back().starts_instruction = true;
    decoded_.clear();
    while (!code_.at_end()) {
      at_ = code_.offset() - start_;
      sites_[at_].starts_instruction = true;
      decode(decoded_.emplace_back());
    }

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
    if (site.label == Site::kNone) site.label = body_.new_label();
    return site.label;
  }

  Label branch_target(int32_t distance) { return label_at(int64_t{at_} + distance); }

  void decode(Instruction& out) {
    const uint8_t opcode = code_.u8();
    const Op op = out.op = Op{opcode};
    if (opcode >= kIload0 && op < Op::kIaload) {
      set_local(out, Op::kIload + ((opcode - kIload0) / 4), (opcode - kIload0) % 4);
    } else if (opcode >= kIstore0 && op < Op::kIastore) {
      set_local(out, Op::kIstore + ((opcode - kIstore0) / 4), (opcode - kIstore0) % 4);
    } else if (in_range(op, Op::kGetstatic, Op::kPutfield)) {
      out.field = pool_.field(code_.be16());
    } else if (in_range(op, Op::kInvokevirtual, Op::kInvokeinterface)) {
      const uint16_t index = code_.be16();
      out.method = pool_.method(index);
      out.is_interface = pool_.tag(index) == Tag::kInterfaceMethodref;
      if (op == Op::kInvokeinterface) code_.skip(2);
    } else if (takes_slot(op)) {
      set_local(out, op, code_.u8());
      if (op == Op::kIinc) out.number = code_.read<int8_t>();
    } else if (opcode >= kIconstM1 && opcode <= kLdc2W) {
      decode_constant(opcode, out);
    } else if (in_range(op, Op::kIfeq, Op::kJsr) || op == Op::kIfnull || op == Op::kIfnonnull) {
      out.label = branch_target(static_cast<int16_t>(code_.be16()));
    } else if (op > Op::kJsr) {
      decode_rare(opcode, out);
    }
    has_subroutines_ |= out.op == Op::kJsr || out.op == Op::kRet;
  }

  static bool takes_slot(Op op) {
    return in_range(op, Op::kIload, Op::kAload) || in_range(op, Op::kIstore, Op::kAstore) ||
           op == Op::kIinc || op == Op::kRet;
  }

  void set_local(Instruction& out, Op op, uint32_t slot) const {
    const bool wide =
        op == Op::kLload || op == Op::kDload || op == Op::kLstore || op == Op::kDstore;
    if (slot + (wide ? 1 : 0) >= body_.max_locals)
      code_.fail("local {} is outside the frame", slot);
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
      if (i != 0 && cases[i].key <= cases[i - 1].key)
        code_.fail("a switch's keys are not in order");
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

  // Bytecode rewriters leave debug tables that fit the code no longer. The JVM ignores such rows.
  void read_lines(ByteReader& reader) {
    for (uint16_t count = reader.be16(); count != 0; --count) {
      const uint16_t offset = reader.be16();
      const uint16_t line = reader.be16();
      if (is_boundary(offset)) sites_[offset].line = line;
    }
  }

  void read_locals(ByteReader& reader) {
    for (uint16_t count = reader.be16(); count != 0; --count) {
      const size_t start = reader.be16();
      const size_t end = start + reader.be16();
      const dex::StringId name = pool_.utf8(reader.be16());
      const dex::TypeId type = pool_.descriptor(reader.be16());
      const uint16_t slot = reader.be16();
      if (start == end || !is_boundary(start) || !is_boundary(end) || slot >= body_.max_locals)
        continue;
      body_.locals.push_back(arena_, {label_at(start), label_at(end), slot, name, type});
    }
  }

  void read_local_signatures(ByteReader reader) {
    // Both tables are nearly always in the same order, so the search goes on from the last match.
    size_t position = 0;
    for (uint16_t count = reader.be16(); count != 0; --count) {
      const uint16_t start = reader.be16();
      reader.skip(4);
      const uint16_t signature = reader.be16();
      const uint16_t slot = reader.be16();
      for (size_t tried = 0; tried < body_.locals.size() && is_boundary(start); ++tried) {
        LocalVariable& local = body_.locals[position++ % body_.locals.size()];
        if (local.slot != slot || local.start != sites_[start].label) continue;
        local.signature = pool_.utf8(signature);
        break;
      }
    }
  }

  void interleave_labels_and_lines() {
    const size_t lines =
        std::ranges::count_if(sites_, [](const Site& s) { return s.line != Site::kNone; });
    body_.code.reserve(arena_, decoded_.size() + body_.label_count + lines);
    auto next = decoded_.begin();
    for (const Site& site : sites_) {
      if (site.label != Site::kNone) {
        if (!site.starts_instruction) {
          code_.at(start_ + (&site - sites_.data()))
              .fail("a branch or range points into an instruction");
        }
        body_.code.push_back(arena_, {.op = Op::kLabel}).label = site.label;
      }
      if (!site.starts_instruction || next == decoded_.end()) continue;
      if (site.line != Site::kNone)
        body_.code.push_back(arena_, {.op = Op::kLine}).number = site.line;
      body_.code.push_back(arena_, *next++);
    }
  }

  ConstantPool& pool_;
  Arena& arena_;
  Body& body_;
  std::vector<Site>& sites_;
  std::vector<Instruction>& decoded_;
  ByteReader code_;
  /// The file offset of the code, and the code offset of the current instruction.
  size_t start_ = 0;
  uint32_t at_ = 0;
  bool has_subroutines_ = false;
};

}  // namespace

Body* read_code(ByteReader attribute, ConstantPool& pool, bool with_locals) {
  thread_local std::vector<Site> sites;
  thread_local std::vector<Instruction> decoded;
  return CodeReader(pool, sites, decoded).read(attribute, with_locals);
}

}  // namespace dexlab::classfile

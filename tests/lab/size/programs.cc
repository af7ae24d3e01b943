#include "lab/size/programs.h"

#include <gtest/gtest.h>

#include "formats/archive/zip_writer.h"
#include "formats/dex/model/debug_info.h"
#include "formats/dex/write/assembler.h"
#include "formats/dex/write/writer.h"
#include "testing/paths.h"

namespace dexlab::size {
namespace {

using dex::IndexKind;
using dex::Opcode;
using dex::raw;

constexpr uint32_t kPublicStatic = dex::kAccPublic | dex::kAccStatic;

void emit(dex::Assembler& code, Opcode opcode, IndexKind kind, uint32_t id) {
  code.unit(raw(opcode));
  code.index(kind, id);
  if (info(opcode).length == 3) code.unit(0);
}

}  // namespace

void TestProgram::add_class(std::string_view descriptor, const std::vector<MethodSpec>& specs,
                            uint32_t access) {
  std::vector<dex::Method> methods;
  for (const MethodSpec& spec : specs) {
    dex::Assembler code;
    code.reset(0);
    for (const std::string& text : spec.strings) {
      emit(code, Opcode::kConstString, IndexKind::kString, raw(symbols_.string(text)));
    }
    for (const std::string& call : spec.calls) {
      const size_t arrow = call.find("->");
      emit(code, Opcode::kInvokeStatic, IndexKind::kMethod,
           raw(symbols_.method(call.substr(0, arrow), call.substr(arrow + 2), "()V")));
    }
    code.unit(raw(Opcode::kReturnVoid));
    dex::Code* body = arena_.make(dex::Code{.registers = 1});
    code.finish(*body, arena_);
    methods.push_back({.id = symbols_.method(descriptor, spec.name, spec.descriptor),
                       .access = kPublicStatic,
                       .code = body});
    if (spec.annotation.empty()) continue;
    methods.back().annotations =
        arena_.list({dex::Annotation{symbols_.type(spec.annotation), dex::Visibility::kRuntime}});
  }
  classes_.push_back({.type = symbols_.type(descriptor),
                      .superclass = symbols_.common().object,
                      .access = access,
                      .methods = arena_.copy(methods)});
}

// Half of these are classes of the program.
dex::TypeId TestProgram::random_type() {
  const size_t number = below(2 * random_classes_);
  return symbols_.type(fmt::format("Lp{}/q{}/C{};", number % 2, number % 3, number));
}

dex::StringId TestProgram::random_string() {
  return symbols_.string(fmt::format("text {:-<{}}", below(8), 1 + below(150)));
}

dex::MethodId TestProgram::random_method(dex::TypeId holder, size_t number) {
  constexpr std::array kDescriptors{"()V", "(I)V", "(JLjava/lang/String;)Lp0/q0/C0;"};
  return symbols_.method({holder, symbols_.string(fmt::format("m{}", number / 2)),
                          symbols_.proto(kDescriptors[number % 3])});
}

dex::Value TestProgram::random_value(int depth) {
  switch (below(depth > 2 ? 4 : 5)) {
    case 0: return dex::Value::of(random_string());
    case 1: return dex::Value::of(random_type());
    case 2: return dex::Value::of(random_method(random_type(), below(6)));
    case 3: return dex::Value::of(static_cast<int32_t>(1 << below(30)));
    default:
      return dex::Value::array(arena_.list({random_value(depth + 1), random_value(depth + 1)}));
  }
}

dex::AnnotationSet TestProgram::random_annotations() {
  if (below(3) != 0) return {};
  dex::Annotation annotation{symbols_.type("Lp0/Note;"), dex::Visibility::kRuntime};
  if (below(2) == 0)
    annotation.elements = arena_.list({random_value(0).named(symbols_.common().value)});
  return arena_.list({annotation});
}

const dex::Code* TestProgram::random_code() {
  dex::Assembler code;
  code.reset(0);
  const auto end = code.new_label();
  std::vector<dex::Assembler::Label> lines;
  std::vector<std::pair<dex::Assembler::Label, dex::Assembler::Label>> switches;
  // Long methods have a goto near the limit of its reach; short ones are often equal.
  for (size_t count = below(4) == 0 ? 70 : below(3); count > 0; --count) {
    if (lines.empty() || below(4) == 0) lines.push_back(code.here());
    switch (below(8)) {
      case 0: code.jump(end); break;
      case 1: code.branch(raw(Opcode::kIfEqz), end); break;
      case 2:
        emit(code, Opcode::kInvokeStatic, IndexKind::kMethod,
             raw(random_method(random_type(), below(6))));
        break;
      case 3:
        emit(code, Opcode::kSget, IndexKind::kField,
             raw(symbols_.field(symbols_[random_type()], "f0", "I")));
        break;
      case 4:
        switches.emplace_back(code.here(), code.new_label());
        code.unit(raw(Opcode::kPackedSwitch));
        code.distance(switches.back().first, switches.back().second);
        break;
      default: emit(code, Opcode::kConstString, IndexKind::kString, raw(random_string()));
    }
  }
  code.bind(end);
  code.unit(raw(Opcode::kReturnVoid));
  for (const auto& [instruction, payload] : switches) {
    code.align();
    code.bind(payload);
    code.units(std::array<uint16_t, 4>{dex::kPackedSwitchPayload, 1, 7, 0});
    code.distance(instruction, end);
  }
  dex::Code* body = arena_.make(dex::Code{.registers = 4});
  code.finish(*body, arena_);
  if (lines.empty()) return body;

  if (below(2) == 0) {
    const uint32_t handler = code.address(end);
    body->tries = arena_.list({dex::Try{
        0, handler, arena_.list<dex::Handler>({{random_type(), handler}, {{}, handler}})}});
  }
  dex::DebugInfoBuilder debug;
  debug.bytes().uleb128(1 + below(2));
  debug.bytes().uleb128(0);
  for (const auto line : lines) {
    debug.position(code.address(line), static_cast<int32_t>(below(14)));
    if (below(3) != 0) continue;
    debug.bytes().u8(dex::kDebugStartLocal);
    debug.bytes().uleb128(0);
    debug.index(IndexKind::kString, raw(random_string()));
    debug.index(IndexKind::kType, raw(random_type()));
  }
  debug.bytes().u8(dex::kDebugEndSequence);
  body->debug = debug.finish(arena_);
  return body;
}

void TestProgram::add_random_classes(unsigned seed, size_t count) {
  random_.seed(seed);
  random_classes_ = count;
  for (size_t number = 0; number < count; ++number) {
    const dex::TypeId type =
        symbols_.type(fmt::format("Lp{}/q{}/C{};", number % 2, number % 3, number));
    const std::span<dex::Field> fields = arena_.array<dex::Field>(below(4));
    for (size_t i = 0; i < fields.size(); ++i) {
      fields[i] = {
          .id = symbols_.field(symbols_[type], fmt::format("f{}", i), "I"),
          .access = i % 2 == 0 ? kPublicStatic : dex::kAccPublic,
          .value = i % 2 == 0 ? arena_.make(dex::Value::of(static_cast<int>(below(3)))) : nullptr,
          .annotations = random_annotations()};
    }
    const std::span<dex::Method> methods = arena_.array<dex::Method>(below(7));
    for (size_t i = 0; i < methods.size(); ++i) {
      methods[i] = {.id = random_method(type, i),
                    .access = i % 2 == 0 ? kPublicStatic : dex::kAccPublic,
                    .code = below(8) == 0 ? nullptr : random_code(),
                    .annotations = random_annotations()};
      if (i % 3 == 1) methods[i].parameter_annotations = arena_.list({random_annotations()});
    }
    classes_.push_back({.type = type,
                        .superclass = symbols_.common().object,
                        .interfaces = below(2) == 0
                                          ? symbols_.type_list(std::array{symbols_.common().string})
                                          : dex::TypeListId{},
                        .source_file = below(2) == 0 ? random_string() : dex::StringId{},
                        .annotations = random_annotations(),
                        .fields = fields,
                        .methods = methods});
  }
}

std::vector<std::string> TestProgram::write(const Layout& layout) {
  std::vector<dex::StringId> strings;
  for (size_t i = 0; i < layout.filler_strings; ++i) {
    strings.push_back(symbols_.string("!" + std::to_string(i)));
  }
  if (layout.share_code) strings.push_back(symbols_.string(R"(~~D8{"min-api":31})"));
  if (!layout.marker.empty()) strings.push_back(symbols_.string(layout.marker));

  std::mt19937 random(layout.seed);
  dex::SymbolSet scratch(symbols_);
  std::vector<std::vector<dex::CollectedClass>> groups(layout.files);
  for (const dex::Class& cls : classes_) {
    groups[random() % layout.files].push_back(collect_references(cls, symbols_, scratch, arena_));
  }
  std::vector<dex::FileContents> sections;
  for (const auto& group : groups) {
    if (!group.empty()) sections.push_back({group});
  }

  timing::Timing off;
  dex::Writer writer(symbols_, {.share_code = layout.share_code, .markers = strings});
  if (layout.is_container)
    return {std::string(as_text(writer.write_container(sections, off).bytes()))};
  std::vector<std::string> files;
  for (const dex::FileContents& section : sections) {
    files.emplace_back(as_text(writer.write(section, off).bytes()));
  }
  return files;
}

std::string zip_of(const Entries& entries) {
  ZipWriter zip;
  for (const auto& [name, content] : entries)
    zip.add(name, as_bytes(content), ZipWriter::Method::kDeflated);
  return std::string(as_text(zip.finish().bytes()));
}

Profile profile_of(const std::vector<std::string>& files, ProfileOptions options,
                   std::string_view mapping) {
  const testing::TempDir folder;
  std::vector<std::string> paths;
  for (const std::string& content : files) {
    paths.push_back(folder.write(fmt::format("input{}", paths.size()), content));
  }
  if (!mapping.empty()) options.mapping_path = folder.write("mapping.txt", mapping);
  return read_profile(paths, options);
}

int64_t total_bytes(const std::vector<Row>& rows) {
  int64_t total = 0;
  for (const Row& row : rows) total += row.bytes();
  return total;
}

Row row_named(const Profile& profile, Level level, std::string_view name) {
  const std::vector<Row> rows = breakdown(profile, level);
  const auto found = std::ranges::find(rows, name, &Row::name);
  return found == rows.end() ? Row{} : *found;
}

int64_t overhead(const Profile& profile, std::string_view kind) {
  return row_named(profile, Level::kClass, fmt::format("(shared overhead: {})", kind)).bytes();
}

std::vector<Row> owned_rows(const Profile& profile, Level level) {
  std::vector<Row> rows = breakdown(profile, level);
  std::erase_if(rows, [](const Row& row) { return is_remainder(row.name); });
  return rows;
}

std::vector<std::string> names_at(const Profile& profile, Level level) {
  std::vector<std::string> names;
  for (const Row& row : owned_rows(profile, level)) names.push_back(row.name);
  return names;
}

void expect_exact_sums(const Profile& profile, int64_t bytes, int64_t gap_bytes) {
  EXPECT_EQ(profile.total, bytes);
  for (const std::string_view level : kLevelNames) {
    const std::vector<Row> rows = breakdown(profile, level_named(level));
    EXPECT_EQ(total_bytes(rows), bytes) << level;
    for (const Row& row : rows) ASSERT_GE(std::min(row.exclusive, row.shared), 0) << row.name;
  }
  // Padding and rounding are what is left over, so an item that was missed would hide in them.
  int64_t most_padding = gap_bytes;
  for (const Segment& segment : profile.segments) {
    if (segment.name == "TypeLists") most_padding += 2 * segment.items;
    if (segment.name == "Maps") most_padding += segment.items * 3 * 8;
    if (segment.name == "Code") most_padding += 5 * segment.items;
  }
  most_padding += profile.instruction_units / 3;  // A nop before each payload.
  EXPECT_LE(overhead(profile, "padding"), most_padding);
  int64_t classes = 0;
  for (const DexSummary& file : profile.files) classes += file.classes;
  EXPECT_LE(overhead(profile, "rounding"), classes);
}

void PrintTo(const Row& row, std::ostream* stream) {
  *stream << row.name << ": " << row.exclusive << " + " << row.shared;
}

}  // namespace dexlab::size

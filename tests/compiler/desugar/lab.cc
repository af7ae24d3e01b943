#include "lab.h"

#include <fstream>

#include "compiler/desugar/helpers.h"
#include "compiler/desugar/site.h"
#include "support/error.h"
#include "testing/inputs.h"
#include "testing/paths.h"

namespace dexlab::desugar {

std::filesystem::path fixture_classes() {
  return testing::program_path("any").parent_path() / "../tests/desugar/classes";
}

Lab::Lab(const LabSetup& setup) {
  for (const std::string& name : fixture_names()) {
    if (setup.missing.contains(name)) continue;
    class_path.add_program_class(symbols.type("Lt/" + name + ";"), load(name), "fixture");
  }
  if (setup.has_library) class_path.add(testing::jdk17_home(), Source::kLibrary);
  desugarer_ = std::make_unique<Desugarer>(symbols, class_path, setup.options);
}

Lines Lab::fixture_names() {
  Lines names;
  for (const auto& file : std::filesystem::directory_iterator(fixture_classes() / "t")) {
    names.push_back(file.path().stem());
  }
  std::ranges::sort(names);
  return names;
}

Bytes Lab::load(const std::string& name) {
  std::ifstream file(fixture_classes() / "t" / (name + ".class"), std::ios::binary);
  return as_bytes(
      texts_.emplace_back(std::istreambuf_iterator<char>(file), std::istreambuf_iterator<char>()));
}

Class& Lab::read(const std::string& name) {
  const Bytes bytes = load(name);
  return *classfile::read_class(bytes, texts_.emplace_back(name + ".class"), Detail::kLocals,
                                symbols, arena);
}

Lab::Desugared Lab::desugar(const std::string& name) {
  Class& cls = read(name);
  return {desugar(cls), &cls};
}

std::string Lab::signature(MethodId id) const {
  std::string text(symbols[symbols[id].name]);
  describe(text, symbols, symbols[id].proto);
  return text;
}

std::string Lab::operand(const Instruction& instruction) const {
  if (is_invoke(instruction.op)) {
    return fmt::format("{}.{}", symbols[symbols[instruction.method].holder],
                       signature(instruction.method));
  }
  if (!is_field_access(instruction.op)) return "";
  const dex::FieldRef& field = symbols[instruction.field];
  return fmt::format("{}.{}", symbols[field.holder], symbols[field.name]);
}

Lines Lab::methods(const Class& cls) const {
  Lines lines;
  for (const Method& method : cls.methods) lines.push_back(signature(method.id));
  return lines;
}

Lines Lab::references(const Class& cls, std::string_view name) const {
  Lines lines;
  for (const Instruction& instruction : method(cls, name).body->code) {
    if (!operand(instruction).empty()) lines.push_back(operand(instruction));
  }
  return lines;
}

Lines Lab::helper_names(const Result& result) const {
  Lines lines;
  for (const Helper& helper : result.helpers) lines.emplace_back(symbols[helper.cls->type]);
  return lines;
}

Lines Lab::missing_names(const Result& result) const {
  Lines lines;
  for (const MissingClass& missing : result.missing_classes) {
    lines.emplace_back(symbols[missing.type]);
  }
  return lines;
}

std::string Lab::listing(const Class& cls) const {
  Lines members;
  for (const classfile::Field& field : cls.fields) {
    members.emplace_back(symbols[symbols[field.id].name]);
  }
  for (const Method& method : cls.methods) {
    std::string& text =
        members.emplace_back(fmt::format("{} {:x}", signature(method.id), method.access));
    if (method.body == nullptr) continue;
    for (const Instruction& instruction : method.body->code) {
      text += fmt::format("\n  {} {} {}", dex::raw(instruction.op), instruction.slot,
                          operand(instruction));
    }
  }
  std::ranges::sort(members);
  std::string text = fmt::format("{} extends {}\n", symbols[cls.type], symbols[cls.superclass]);
  for (const std::string& member : members) text += member + "\n";
  return text;
}

Method& Lab::method(const Class& cls, std::string_view name) const {
  for (Method& method : cls.methods) {
    if (symbols[symbols[method.id].name] == name) return method;
  }
  fail("{} has no method {}", symbols[cls.type], name);
}

Instruction& Lab::first(const Method& method, Op op) const {
  Instruction* found = std::ranges::find(method.body->code, op, &Instruction::op);
  if (found == method.body->code.end()) fail("{} lacks the instruction", signature(method.id));
  return *found;
}

}  // namespace dexlab::desugar

// Desugars the classes compiled from fixtures/, and lists the result as text.
#pragma once

#include <gmock/gmock.h>

#include <deque>
#include <filesystem>
#include <set>

#include "compiler/desugar/desugarer.h"

namespace dexlab::desugar {

using Lines = std::vector<std::string>;

/// Where the build puts the compiled fixtures.
std::filesystem::path fixture_classes();

struct LabSetup {
  Options options{.min_api = 21, .debug = false};
  bool has_library = true;
  /// Simple names of the fixtures to leave off the class path.
  std::set<std::string> missing;
};

class Lab {
 public:
  explicit Lab(const LabSetup& setup = {});

  /// The simple names of all classes of the package t.
  static Lines fixture_names();

  classfile::Class& read(const std::string& name);
  Result desugar(classfile::Class& cls) { return desugarer_->desugar(cls, arena); }

  struct Desugared : Result {
    classfile::Class* cls;
  };
  Desugared desugar(const std::string& name);

  /// As "name(parameters)result".
  Lines methods(const classfile::Class& cls) const;
  /// The members that a method's code refers to, as "Lholder;.name(parameters)result".
  Lines references(const classfile::Class& cls, std::string_view method) const;
  Lines helper_names(const Result& result) const;
  Lines missing_names(const Result& result) const;
  /// Every member and instruction, sorted by member.
  std::string listing(const classfile::Class& cls) const;

  classfile::Method& method(const classfile::Class& cls, std::string_view name) const;
  classfile::Instruction& first(const classfile::Method& method, classfile::Op op) const;

  dex::Symbols symbols;
  classfile::ClassPath class_path{symbols};
  Arena arena;

 private:
  std::string signature(dex::MethodId id) const;
  std::string operand(const classfile::Instruction& instruction) const;
  Bytes load(const std::string& name);

  std::deque<std::string> texts_;
  std::unique_ptr<Desugarer> desugarer_;
};

}  // namespace dexlab::desugar

#include "compiler/shrink/kotlin/module.h"

#include <algorithm>
#include <map>

#include "compiler/shrink/kotlin/message.h"
#include "support/error.h"

namespace dexlab::shrink::kotlin {
namespace {

enum ModuleTag : uint8_t { kPackageParts = 1, kJvmPackages = 3 };
enum PackageTag : uint8_t {
  kPackageName = 1,
  kParts,
  kPartFacades,
  kFacades,
  /// These three are for classes that @JvmPackageName has put into another package.
  kMovedParts,
  kMovedPackages,
  kMovedFacades,
};

/// The version, and from Kotlin 1.4 on flags, as big-endian numbers.
size_t header_size(std::string_view content) {
  const auto number = [&](size_t index) {
    if (content.size() / 4 <= index) fail("it is cut short");
    size_t value = 0;
    for (const unsigned char byte : content.substr(4 * index, 4)) value = value << 8 | byte;
    return value;
  };
  const size_t parts = number(0);
  const bool has_flags =
      parts >= 2 && std::pair(number(1), number(2)) >= std::pair<size_t, size_t>(1, 4);
  const size_t size = 4 * (1 + parts + (has_flags ? 1 : 0));
  if (size > content.size()) fail("it is cut short");
  return size;
}

/// The position of `name`, which is added if it is new.
uint32_t position_in(std::vector<std::string>& names, const std::string& name) {
  const auto found = std::ranges::find(names, name);
  if (found != names.end()) return found - names.begin();
  names.push_back(name);
  return names.size() - 1;
}

struct ClassName {
  /// With dots.
  std::string package;
  std::string simple;
};

struct FileClass {
  ClassName name;
  /// In the same package. Empty unless the class is a part of a multi-file class.
  std::string facade;
};

class ModuleRewriter {
 public:
  ModuleRewriter(const Message& module, FunctionRef<std::string(std::string_view)> new_name)
      : module_(module), new_name_(new_name), old_packages_(module.texts(kJvmPackages)) {}

  std::string rewrite() {
    for (const std::string_view bytes : module_.texts(kPackageParts)) read(Message(bytes));
    if (packages_.empty()) return "";
    MessageWriter out;
    for (const auto& [name, classes] : packages_)
      out.add_bytes(kPackageParts, write(name, classes));
    for (const std::string& name : new_packages_) out.add_bytes(kJvmPackages, name);
    for (const MessageField& field : module_.fields()) {
      if (field.tag != kPackageParts && field.tag != kJvmPackages) out.add(field);
    }
    return out.bytes();
  }

 private:
  ClassName renamed(std::string_view package, std::string_view simple) const {
    std::string name(package);
    std::ranges::replace(name, '.', '/');
    name = new_name_(name.append(name.empty() ? "" : "/").append(simple));
    std::ranges::replace(name, '/', '.');
    const size_t dot = name.rfind('.');
    return {name.substr(0, dot == std::string::npos ? 0 : dot), name.substr(dot + 1)};
  }

  void read(const Message& in) {
    const MessageField* package = in.find(kPackageName);
    if (package == nullptr) fail("a package has no name");
    const std::vector<std::string_view> facades = in.texts(kFacades);
    const std::vector<uint64_t> packages = in.numbers(kMovedPackages);
    for (const bool is_moved : {false, true}) {
      const std::vector<std::string_view> parts = in.texts(is_moved ? kMovedParts : kParts);
      std::vector<uint64_t> facade_numbers = in.numbers(is_moved ? kMovedFacades : kPartFacades);
      facade_numbers.resize(parts.size());
      for (size_t i = 0; i < parts.size(); ++i) {
        const std::string_view home = is_moved ? moved_package(packages, i) : package->bytes;
        FileClass item{renamed(home, parts[i])};
        if (item.name.simple.empty()) continue;
        if (facade_numbers[i] != 0 && facade_numbers[i] <= facades.size()) {
          const ClassName facade = renamed(home, facades[facade_numbers[i] - 1]);
          if (facade.package == item.name.package) item.facade = facade.simple;
        }
        // Only a moved class's metadata names its Kotlin package. The others' follows their own.
        packages_[is_moved ? std::string(package->bytes) : item.name.package].push_back(item);
      }
    }
  }

  /// The last number holds for all later classes too.
  std::string_view moved_package(std::span<const uint64_t> numbers, size_t index) const {
    const uint64_t number =
        numbers.empty() ? old_packages_.size() : numbers[std::min(index, numbers.size() - 1)];
    if (number >= old_packages_.size()) fail("a class has no package");
    return old_packages_[number];
  }

  std::string write(const std::string& package, std::span<const FileClass> classes) {
    MessageWriter out;
    out.add_bytes(kPackageName, package);
    std::vector<std::string> facades;
    std::vector<uint32_t> own_facades;
    std::vector<uint32_t> moved_facades;
    std::vector<uint32_t> moved_packages;
    for (const FileClass& item : classes) {
      const bool is_moved = item.name.package != package;
      out.add_bytes(is_moved ? kMovedParts : kParts, item.name.simple);
      (is_moved ? moved_facades : own_facades)
          .push_back(item.facade.empty() ? 0 : 1 + position_in(facades, item.facade));
      if (is_moved) moved_packages.push_back(position_in(new_packages_, item.name.package));
    }
    for (const std::string& facade : facades) out.add_bytes(kFacades, facade);
    out.add_packed(kPartFacades, own_facades);
    out.add_packed(kMovedPackages, moved_packages);
    out.add_packed(kMovedFacades, moved_facades);
    return out.bytes();
  }

  const Message& module_;
  FunctionRef<std::string(std::string_view)> new_name_;
  const std::vector<std::string_view> old_packages_;
  std::vector<std::string> new_packages_;
  /// By Kotlin's package.
  std::map<std::string, std::vector<FileClass>> packages_;
};

}  // namespace

std::string rewrite_module(std::string_view content,
                           FunctionRef<std::string(std::string_view)> new_name) {
  const size_t header = header_size(content);
  const std::string body = ModuleRewriter(Message(content.substr(header)), new_name).rewrite();
  return body.empty() ? "" : std::string(content.substr(0, header)) + body;
}

}  // namespace dexlab::shrink::kotlin

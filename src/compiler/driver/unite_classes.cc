#include <tuple>

#include "compiler/driver/compilation.h"
#include "compiler/driver/link_helpers.h"
#include "formats/dex/model/descriptors.h"
#include "formats/dex/write/string_sort.h"
#include "formats/mapping/mapping.h"
#include "support/error.h"

namespace dexlab::compiler {
namespace {

using Role = ProgramClass::Role;

constexpr size_t kClassesPerTask = 1024;

/// The classes lie all over the memory, so a serial walk would wait for each.
[[gnu::always_inline]] inline void prefetch_later_class(const std::vector<ProgramClass>& classes,
                                                        size_t position) {
  constexpr size_t kDistance = 16;
  __builtin_prefetch(classes[std::min(position + kDistance, classes.size() - 1)].cls);
}

/// Returns the types, and leaves `class_numbers` pointing to the definition of each that is kept.
std::vector<uint32_t> distinct_types(Compilation& compilation) {
  std::vector<uint32_t> types;
  for (size_t i = 0; i < compilation.classes.size(); ++i) {
    prefetch_later_class(compilation.classes, i);
    const ProgramClass& item = compilation.classes[i];
    if (item.role == Role::kGlobal && compilation.options.globals_output) {
      compilation.global_uses.push_back(item);
    }
    if (item.adds_to_companion) continue;
    uint32_t& number = compilation.class_numbers[raw(item.cls->type)];
    if (number == 0) {
      number = i + 1;
      types.push_back(raw(item.cls->type));
      continue;
    }
    ProgramClass& first = compilation.classes[number - 1];
    // A class's helpers must come from the same input as the class, so they are not compared.
    if (compilation.options.first_definition_wins && first.compiled == item.compiled &&
        first.role != Role::kGlobal && item.role != Role::kGlobal) {
      continue;
    }
    if (!unite_helpers(compilation, first, item)) {
      fail("{}: class {} is defined twice: here and in {}", item.cls->origin,
           compilation.symbols.describe(item.cls->type), first.cls->origin);
    }
  }
  return types;
}

void sort_by_package(std::vector<uint32_t>& types, const dex::Symbols& symbols, const Crew& crew) {
  dex::sort_strings(types, symbols, crew);
  std::vector<std::pair<std::string_view, uint32_t>> keyed(types.size());
  crew.for_each_run("Find packages", types.size(), kClassesPerTask, [&](Crew::Run run) {
    for (size_t i = run.begin; i < run.end; ++i)
      keyed[i] = {dex::package_of(symbols[dex::TypeId{types[i]}]), types[i]};
  });
  // Class names begin with capitals and packages do not, so this order usually holds already.
  const auto package = [](const auto& item) { return item.first; };
  if (std::ranges::is_sorted(keyed, {}, package)) return;
  std::ranges::stable_sort(keyed, {}, package);
  for (size_t i = 0; i < types.size(); ++i) types[i] = keyed[i].second;
}

/// Renaming can scatter a package, whose classes share many references and so belong in one file.
void sort_by_original_package(std::vector<uint32_t>& types, const Compilation& compilation) {
  std::vector<std::tuple<std::string, std::string, size_t, uint32_t>> keyed;
  keyed.reserve(types.size());
  for (const uint32_t type : types) {
    const dex::TypeId owner = compilation.classes[compilation.class_numbers[type] - 1].owner;
    std::string name = compilation.symbols.describe(owner);
    if (const ClassMapping* mapped = compilation.input_mapping->find(name)) name = mapped->name;
    keyed.emplace_back(name.substr(0, name.rfind('.') + 1), name, keyed.size(), type);
  }
  std::ranges::sort(keyed);
  for (size_t i = 0; i < types.size(); ++i) types[i] = std::get<3>(keyed[i]);
}

void refuse_cycles(const Compilation& compilation) {
  enum State : uint8_t { kUnseen, kOnPath, kDone };
  std::vector<State> states(compilation.classes.size());
  std::vector<std::pair<uint32_t, size_t>> path;
  const auto enter = [&](dex::TypeId type) {
    const uint32_t number = compilation.class_numbers[raw(type)];
    if (number == 0 || states[number - 1] == kDone) return;
    if (states[number - 1] == kOnPath) {
      fail("{}: class {} is its own supertype", compilation.classes[number - 1].cls->origin,
           compilation.symbols.describe(type));
    }
    states[number - 1] = kOnPath;
    path.emplace_back(number - 1, 0);
  };
  for (size_t root = 0; root < compilation.classes.size(); ++root) {
    prefetch_later_class(compilation.classes, root);
    for (enter(compilation.classes[root].cls->type); !path.empty();) {
      const dex::Class& cls = *compilation.classes[path.back().first].cls;
      const std::span<const dex::TypeId> interfaces = compilation.symbols[cls.interfaces];
      const size_t step = path.back().second++;
      if (step <= interfaces.size()) {
        enter(step == 0 ? cls.superclass : interfaces[step - 1]);
      } else {
        states[path.back().first] = kDone;
        path.pop_back();
      }
    }
  }
}

}  // namespace

void unite_classes(Compilation& compilation) {
  supply_missing_classes(compilation);
  call_instance_bridges(compilation);
  compilation.class_numbers.assign(compilation.symbols.size(dex::IndexKind::kType), 0);
  std::vector<uint32_t> types = distinct_types(compilation);
  sort_by_package(types, compilation.symbols, compilation.crew());
  if (compilation.input_mapping) sort_by_original_package(types, compilation);

  std::vector<ProgramClass> sorted;
  sorted.reserve(types.size());
  for (const uint32_t type : types) {
    sorted.push_back(compilation.classes[compilation.class_numbers[type] - 1]);
    compilation.class_numbers[type] = sorted.size();
  }
  std::ranges::copy_if(compilation.classes, std::back_inserter(sorted),
                       &ProgramClass::adds_to_companion);
  compilation.classes = std::move(sorted);
  refuse_cycles(compilation);
}

}  // namespace dexlab::compiler

// The last step of shrinking: short line tables, one name for all source files, and the mapping
// that restores both. docs/retrace.md describes the result.
#include <unordered_map>

#include "compiler/driver/mapping/class_lines.h"
#include "compiler/driver/mapping/source_file.h"
#include "formats/dex/model/mutf8.h"
#include "formats/keep_rules/configuration.h"

namespace dexlab::compiler {
namespace {

/// From Android 8 on, a frame of a method without a table has its address as its line.
constexpr int kAddressesApi = 26;
/// From Android 17 on, such a frame still names its source file.
constexpr int kAddressesWithFileApi = 37;
/// One class is too little work for a task.
constexpr size_t kClassesPerTask = 32;

class LineMapper {
 public:
  explicit LineMapper(Compilation& compilation)
      : compilation_(compilation),
        symbols_(compilation.symbols),
        origins_(compilation.shrunk->classes) {}

  void run() {
    const bool has_mapping = needs_mapping(compilation_);
    std::optional<SourceFileName> name = source_file_name(compilation_, has_mapping);
    copy_classes();
    if (has_mapping) {
      std::vector<MappedClass> mapped = map_classes(policy_for(name));
      add_removed_classes(mapped);
      const timing::Scope scope = compilation_.timing.scope("Hash and join");
      const OutputMapping mapping(std::move(mapped), "dexlab-r8", compilation_.min_api,
                                  compilation_.options.shrink->map_id_template);
      report_mapping(compilation_, mapping);
      if (name && name->is_template) {
        name->text = fill_template(name->text, "%MAP_HASH", mapping.hash);
        name->text = fill_template(name->text, "%MAP_ID", mapping.id);
      }
    }
    if (!name) return;
    const dex::StringId source_file = symbols_.string(dex::utf8_to_mutf8(name->text));
    for (dex::Class& cls : classes_) cls.source_file = source_file;
  }

 private:
  void copy_classes() {
    classes_ = compilation_.arena().allocate<dex::Class>(origins_.size());
    for (size_t i = 0; i < origins_.size(); ++i) {
      ProgramClass& item = compilation_.classes[compilation_.position_of(origins_[i].type).value()];
      classes_[i] = *item.cls;
      item.cls = &classes_[i];
    }
  }

  LinePolicy policy_for(const std::optional<SourceFileName>& name) const {
    const int api = compilation_.min_api;
    LinePolicy policy{.renumbers = may_renumber_lines(compilation_),
                      .allows_addresses = api >= kAddressesWithFileApi ||
                                          (api >= kAddressesApi && name && name->is_dispensable())};
    policy.may_widen = policy.renumbers && policy.allows_addresses && may_have_jumbo_strings();
    return policy;
  }

  /// Counts the output's strings. The symbol table holds the input's too, and more with more
  /// threads.
  bool may_have_jumbo_strings() const {
    // The markers and the source file are yet to come.
    constexpr size_t kSafeCount = 0x10000 - 16;
    if (symbols_.size(dex::IndexKind::kString) <= kSafeCount) return false;
    const timing::Scope scope = compilation_.timing.scope("Count strings");
    dex::SymbolSet used(symbols_);
    dex::SymbolSet scratch(symbols_);
    Arena arena;
    for (const dex::Class& cls : classes_) {
      for (const dex::Reference reference :
           dex::collect_references(cls, symbols_, scratch, arena).references) {
        used.add_with_parts(reference.kind, reference.id);
      }
      arena.reset();
    }
    used.add_names();
    return used.members(dex::IndexKind::kString).size() > kSafeCount;
  }

  void for_each_class(std::string_view title, LinePolicy policy,
                      FunctionRef<void(size_t, ClassLines&)> task) {
    PerWorker<ClassLines> workers(compilation_);
    const size_t tasks = (classes_.size() + kClassesPerTask - 1) / kClassesPerTask;
    compilation_.for_each(title, tasks, [&](size_t number, const auto& worker) {
      ClassLines& lines = workers.get(worker, symbols_, policy, worker.arena);
      const size_t end = std::min(classes_.size(), (number + 1) * kClassesPerTask);
      for (size_t i = number * kClassesPerTask; i < end; ++i) task(i, lines);
    });
  }

  std::vector<MappedClass> map_classes(LinePolicy policy) {
    std::vector<std::span<const MethodLines>> plans(classes_.size());
    for_each_class("Read line tables", policy, [&](size_t i, ClassLines& lines) {
      plans[i] = lines.plan(classes_[i], origins_[i]);
    });
    AddressTables shared;
    for (const std::span<const MethodLines> methods : plans) {
      for (const MethodLines& method : methods) {
        if (method.form == LineForm::kShared) shared.offer(method.parameters, method.rows);
      }
    }
    shared.choose(compilation_.arena());
    std::vector<MappedClass> mapped(classes_.size());
    for_each_class("Write line tables", policy, [&](size_t i, ClassLines& lines) {
      mapped[i] = lines.apply(classes_[i], origins_[i], plans[i], shared);
    });
    return mapped;
  }

  /// A class may be gone while its code lives on, and the frames of that code need its file.
  void add_removed_classes(std::vector<MappedClass>& mapped) {
    const auto& listed_files = compilation_.shrunk->source_files;
    std::unordered_map<dex::TypeId, dex::StringId> files(listed_files.begin(), listed_files.end());
    for (const shrink::ClassOrigin& origin : origins_) files.erase(origin.original);
    ClassText text(symbols_);
    const auto add_holder = [&](dex::MethodId method) {
      const auto file =
          method == dex::MethodId::kNone ? files.end() : files.find(symbols_[method].holder);
      if (file == files.end()) return;
      text.begin_removed(file->first, file->second, mapped.size() - origins_.size());
      mapped.push_back(text.finish(compilation_.arena()));
      files.erase(file);
    };
    for (const shrink::ClassOrigin& origin : origins_) {
      for (const shrink::MethodOrigin& method : origin.methods) {
        add_holder(method.original);
        for (const shrink::SourcePosition& position : method.positions) add_holder(position.method);
      }
    }
  }

  Compilation& compilation_;
  dex::Symbols& symbols_;
  const std::vector<shrink::ClassOrigin>& origins_;
  /// Parallel to `origins_`.
  std::span<dex::Class> classes_;
};

}  // namespace

void map_lines(Compilation& compilation) { LineMapper(compilation).run(); }

}  // namespace dexlab::compiler

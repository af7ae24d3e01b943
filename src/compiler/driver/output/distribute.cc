#include <map>

#include "compiler/driver/compilation.h"
#include "compiler/driver/mapping/output_types.h"
#include "compiler/driver/output/class_lists.h"
#include "compiler/driver/output/inheritance_groups.h"
#include "compiler/driver/output/main_dex_rules.h"
#include "compiler/driver/output/reference_budget.h"
#include "compiler/program/api_levels.h"
#include "formats/dex/model/descriptors.h"
#include "formats/dex/model/mutf8.h"
#include "formats/dex/read/file.h"
#include "support/error.h"

namespace dexlab::compiler {
namespace {

using dex::IndexKind;

class Distributor {
 public:
  explicit Distributor(Compilation& compilation)
      : compilation_(compilation),
        options_(compilation.options),
        files_(compilation.files),
        taken_(compilation.classes.size()) {}

  void run() {
    for (const ProgramClass& use : compilation_.global_uses)
      taken_[compilation_.class_numbers[raw(use.cls->type)] - 1] = true;
    const std::vector<size_t> leading = with_helpers(listed_classes());
    if (has_main_dex()) compilation_.main_dex_classes = leading;
    ReferenceBudget budget(compilation_.symbols, compilation_.min_api);
    if (options_.is_per_class()) {
      one_file_per_class(budget);
    } else {
      fill_files(leading, budget);
    }
    group_globals();
  }

 private:
  bool has_main_dex() const {
    return !options_.main_dex_lists.empty() || !options_.main_dex_rules.empty();
  }

  /// Those of the main-dex lists and rules or the start-up profiles, in their order.
  std::vector<size_t> listed_classes() {
    const int api = compilation_.min_api;
    if (!options_.main_dex_lists.empty() && api > kNativeMultidexApi) {
      fail(
          "--main-dex-list cannot be used with --min-api {}: from 22 on, every file is loaded at "
          "once",
          api);
    }
    if (!options_.startup_profiles.empty() && api < kNativeMultidexApi) {
      fail("--startup-profile needs --min-api {} or more", kNativeMultidexApi);
    }
    std::vector<size_t> listed;
    if (!has_main_dex() && options_.startup_profiles.empty()) return listed;
    const OutputTypes types(compilation_);
    const auto take = [&](const std::string& descriptor) {
      const std::optional<size_t> position =
          compilation_.position_of(types.of(compilation_.symbols.type(descriptor)));
      if (position && !taken_[*position]) listed.push_back(*position);
      if (position) taken_[*position] = true;
      return position.has_value();
    };
    for (const Input& list : options_.main_dex_lists) {
      for (const std::string& descriptor :
           parse_main_dex_list(compilation_.text_of(list), list.name)) {
        if (take(descriptor)) continue;
        compilation_.diagnostics.warn(
            Diagnostics::kOther,
            fmt::format("{}: the program has no class {}", list.name, dex::java_name(descriptor)));
      }
    }
    if (!options_.main_dex_rules.empty()) {
      for (const size_t position : classes_of_main_dex_rules(compilation_)) {
        if (!taken_[position]) listed.push_back(position);
        taken_[position] = true;
      }
    }
    // A profile names the platform's classes too.
    for (const Input& profile : options_.startup_profiles) {
      const auto rules = parse_profile(compilation_.text_of(profile), profile.name);
      if (std::ranges::count_if(rules, take, &ProfileRule::descriptor) != 0) continue;
      compilation_.diagnostics.warn(Diagnostics::kOther,
                                    fmt::format("{}: names no class of the program", profile.name));
    }
    return listed;
  }

  /// Users cannot list the classes that desugaring makes, so those follow the classes that use
  /// them.
  std::vector<size_t> with_helpers(std::vector<size_t> positions) {
    const dex::Symbols& symbols = compilation_.symbols;
    for (size_t i = 0; i < positions.size(); ++i) {
      for (const dex::Reference reference : compilation_.collected[positions[i]].references) {
        dex::TypeId type{};
        if (reference.kind == IndexKind::kType) type = dex::TypeId{reference.id};
        if (reference.kind == IndexKind::kField) type = symbols[dex::FieldId{reference.id}].holder;
        if (reference.kind == IndexKind::kMethod)
          type = symbols[dex::MethodId{reference.id}].holder;
        const std::optional<size_t> used = compilation_.position_of(type);
        if (!used || taken_[*used]) continue;
        const ProgramClass& item = compilation_.classes[*used];
        if ((item.cls->access & dex::kAccSynthetic) == 0 &&
            item.role == ProgramClass::Role::kOrdinary)
          continue;
        taken_[*used] = true;
        positions.push_back(*used);
      }
    }
    return positions;
  }

  void open_file() { files_.push_back({.name = dex::multidex_name(files_.size() + 1)}); }

  /// `budget` has counted the class already.
  void place(size_t position, ReferenceBudget& budget) {
    const dex::CollectedClass& collected = compilation_.collected[position];
    if (files_.empty() || last_file_is_closed_ || budget.is_exceeded()) {
      last_file_is_closed_ = false;
      open_file();
      budget.require_fit({&collected, 1}, fmt::format("{}: the class", collected.cls->origin));
    }
    files_.back().classes.push_back(collected);
  }

  /// A lambda's class that forwards many default methods has more in common with its interface than
  /// with its neighbours. In another file, it would repeat the references of all those methods.
  size_t anchor_of(size_t position) const {
    constexpr size_t kManyMethods = 8;
    const dex::CollectedClass& collected = compilation_.collected[position];
    if (collected.counts.codes < kManyMethods || (collected.cls->access & dex::kAccSynthetic) == 0)
      return position;
    const std::span<const dex::TypeId> interfaces = compilation_.symbols[collected.cls->interfaces];
    return interfaces.empty() ? position
                              : compilation_.position_of(interfaces[0]).value_or(position);
  }

  /// The classes that have no place yet.
  std::vector<size_t> order_of_the_rest() const {
    std::vector<size_t> staying;
    std::vector<std::pair<size_t, size_t>> moved;
    for (size_t i = 0; i < taken_.size(); ++i) {
      if (taken_[i]) continue;
      const size_t anchor = anchor_of(i);
      if (anchor == i) {
        staying.push_back(i);
      } else {
        moved.emplace_back(anchor, i);
      }
    }
    std::ranges::sort(moved);
    std::vector<size_t> order;
    auto next = moved.begin();
    for (const size_t position : staying) {
      for (; next != moved.end() && next->first < position; ++next) order.push_back(next->second);
      order.push_back(position);
    }
    for (; next != moved.end(); ++next) order.push_back(next->second);
    return order;
  }

  /// Counting is serial, so this counts only members. A file that might pass another limit is then
  /// checked in parallel. Returns false, having added nothing, if one does.
  bool try_to_fill_quickly(std::span<const size_t> positions, ReferenceBudget& budget) {
    const size_t first = files_.size();
    std::vector<uint8_t> is_sure;
    for (const size_t position : positions) {
      budget.add_members(compilation_.collected[position]);
      place(position, budget);
      is_sure.resize(files_.size());
      is_sure.back() = budget.is_sure_to_fit() ? 1 : 0;
    }
    std::atomic<bool> all_fit = true;
    PerWorker<ReferenceBudget> budgets(compilation_);
    compilation_.for_each("Check files", files_.size() - first, [&](size_t i, const auto& worker) {
      if (is_sure[first + i] != 0) return;
      if (!budgets.get(worker, compilation_.symbols, compilation_.min_api)
               .fits(files_[first + i].classes))
        all_fit = false;
    });
    if (all_fit) return true;
    files_.resize(first);
    last_file_is_closed_ = true;
    return false;
  }

  void fill_files(const std::vector<size_t>& leading, ReferenceBudget& budget) {
    const auto add = [&](size_t position) {
      budget.add(compilation_.collected[position]);
      place(position, budget);
    };
    std::ranges::for_each(leading, add);
    if (has_main_dex() && files_.size() > 1) {
      const bool has_rules = !options_.main_dex_rules.empty();
      require_single_file(
          budget, has_rules ? "the classes of --main-dex-rules" : "the classes of --main-dex-list",
          "");
    }
    for (OutputFile& file : files_) file.startup_classes = has_main_dex() ? 0 : file.classes.size();
    // A debug build keeps the main file small, as D8 does, so that it installs quickly.
    last_file_is_closed_ = !has_main_dex() || options_.debug;
    if (has_main_dex() && options_.optimize_for_linear_alloc &&
        compilation_.min_api < kNativeMultidexApi) {
      for (const std::vector<size_t>& group : inheritance_groups(compilation_, taken_)) {
        // A group that overflows the file begins the next, where it may fit whole.
        for (const size_t position : group) budget.add(compilation_.collected[position]);
        last_file_is_closed_ |= budget.is_exceeded();
        std::ranges::for_each(group, add);
      }
    } else {
      const std::vector<size_t> rest = order_of_the_rest();
      if (!last_file_is_closed_ || !try_to_fill_quickly(rest, budget))
        std::ranges::for_each(rest, add);
    }
    if (files_.size() <= 1) return;
    if (options_.multidex) {
      if (!*options_.multidex) require_single_file(budget, "the program", "");
    } else if (compilation_.min_api < kNativeMultidexApi && !has_main_dex() &&
               !options_.intermediate) {
      require_single_file(
          budget, "the program",
          "; use --min-api 21 or more, or give a --main-dex-list or --main-dex-rules");
    }
  }

  void require_single_file(ReferenceBudget& budget, std::string_view what,
                           std::string_view advice) const {
    std::vector<dex::CollectedClass> all;
    for (const OutputFile& file : files_)
      all.insert(all.end(), file.classes.begin(), file.classes.end());
    budget.require_fit(all, what, advice);
  }

  /// "a/b/C", checked so that no class can name a file outside the output folder.
  std::string file_stem(const ProgramClass& item, dex::TypeId type) const {
    std::string stem = dex::mutf8_to_utf8(dex::internal_name(compilation_.symbols[type]));
    if (stem.starts_with('/') ||
        stem.find_first_of(std::string_view(".\\\0", 3)) != std::string::npos) {
      fail("{}: class {} cannot be the name of a file", item.cls->origin, stem);
    }
    return stem;
  }

  void one_file_per_class(ReferenceBudget& budget) {
    std::vector<uint32_t> file_numbers(taken_.size());
    for (size_t i = 0; i < taken_.size(); ++i) {
      if (taken_[i]) continue;
      const ProgramClass& item = compilation_.classes[i];
      const dex::TypeId named_after =
          options_.mode == OutputMode::kFilePerClass && !item.adds_to_companion ? item.cls->type
                                                                                : item.owner;
      uint32_t& number = file_numbers[compilation_.position_of(named_after).value_or(i)];
      if (number == 0) {
        files_.push_back({.name = file_stem(item, named_after) + ".dex"});
        number = files_.size();
      }
      files_[number - 1].classes.push_back(compilation_.collected[i]);
    }
    for (const OutputFile& file : files_) budget.require_fit(file.classes, file.name);
  }

  void group_globals() {
    std::map<std::string, std::map<size_t, dex::CollectedClass>> groups;
    for (const ProgramClass& use : compilation_.global_uses) {
      const size_t position = compilation_.class_numbers[raw(use.cls->type)] - 1;
      const std::string stem = options_.is_per_class() ? file_stem(use, use.owner) : "classes";
      groups[stem + ".globals"][position] = compilation_.collected[position];
    }
    for (const auto& [name, classes] : groups) {
      GlobalsFile& file = compilation_.globals_files.emplace_back(GlobalsFile{.name = name});
      for (const auto& [position, collected] : classes) file.classes.push_back(collected);
    }
  }

  Compilation& compilation_;
  const Options& options_;
  std::vector<OutputFile>& files_;
  /// By position: the class has its place already.
  std::vector<bool> taken_;
  bool last_file_is_closed_ = false;
};

}  // namespace

void distribute(Compilation& compilation) { Distributor(compilation).run(); }

}  // namespace dexlab::compiler

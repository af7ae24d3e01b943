#include "lab/size/profile.h"

#include <algorithm>
#include <memory>
#include <unordered_set>

#include "formats/mapping/mapping.h"
#include "lab/size/breakdown.h"
#include "lab/size/class_files.h"
#include "lab/size/items/attribution.h"
#include "lab/size/mapping_check.h"
#include "lab/size/names.h"
#include "support/parallel.h"
#include "support/text.h"

namespace dexlab::size {
namespace {

void summarize(const DexEntry& file, const Build& build, std::vector<DexSummary>& into) {
  int64_t rest = std::ssize(file.bytes);
  for (size_t i = 0; i < file.sections.size(); ++i) {
    const dex::DexFile& section = file.sections[i];
    const int64_t bytes = i + 1 < file.sections.size() ? section.header().file_size : rest;
    rest -= bytes;
    into.push_back(
        {.name = file.sections.size() == 1 ? file.name : fmt::format("{}#{}", file.name, i + 1),
         .module = build.modules()[file.module].name,
         .version = section.version(),
         .bytes = bytes,
         .classes = std::ssize(section.class_defs()),
         .methods = std::ssize(section.method_ids()),
         .fields = std::ssize(section.field_ids()),
         .types = std::ssize(section.type_ids()),
         .markers = read_markers(section)});
  }
}

std::unique_ptr<Mapping> load_mapping(const Build& build, const std::string& path) {
  if (!path.empty()) return std::make_unique<Mapping>(read_text_file(path), path);
  std::optional<Build::Text> own = build.read_mapping();
  if (!own || own->content.empty()) return nullptr;
  return std::make_unique<Mapping>(std::move(own->content), std::move(own->origin));
}

/// Divides a method's bytes among the methods that it was made of. The first takes the rounding.
std::vector<Row> divide(const Share& share, std::vector<MethodOrigin>& origins) {
  int64_t whole = 0;
  for (const MethodOrigin& origin : origins) whole += origin.extent;
  std::vector<Row> rows = {{std::move(origins.front().name), share.exclusive, share.shared}};
  for (MethodOrigin& origin : std::span(origins).subspan(1)) {
    const double part = static_cast<double>(origin.extent) / static_cast<double>(whole);
    const auto of = [&](int64_t bytes) {
      return static_cast<int64_t>(static_cast<double>(bytes) * part);
    };
    rows.push_back({std::move(origin.name), of(share.exclusive), of(share.shared)});
    rows.front().subtract(rows.back());
  }
  return rows;
}

/// Adds a profile to `moved` for each method that R8 moved here from another class.
ClassProfile name_class(const ClassShare& owner, Names& names, Detail detail,
                        std::vector<ClassProfile>& moved) {
  ClassProfile result{{names.class_name(owner), owner.share.exclusive, owner.share.shared}};
  const bool lists_members = detail == Detail::kMethods;
  if (!lists_members && !names.has_moved_methods(owner)) return result;
  std::vector<std::vector<MethodOrigin>> methods = names.method_origins(owner);
  result.members.reserve(methods.size() + 1);
  result.members.push_back({std::string(kRestOfClass), owner.share.exclusive, owner.share.shared});
  for (size_t i = 0; i < methods.size(); ++i) {
    std::vector<Row> rows = divide(owner.methods[i].share, methods[i]);
    for (size_t k = 0; k < rows.size(); ++k) {
      result.members.front().subtract(rows[k]);
      std::string& holder = methods[i][k].holder;
      if (holder.empty()) {
        result.members.push_back(std::move(rows[k]));
        continue;
      }
      result.row.subtract(rows[k]);
      moved.push_back({{std::move(holder), rows[k].exclusive, rows[k].shared}});
      if (lists_members) moved.back().members.push_back(std::move(rows[k]));
    }
  }
  if (!lists_members) result.members.clear();
  join_by_name(result.members);
  return result;
}

/// The innermost source class that the name lies in, or else the name's own best guess.
std::string find_origin(const std::string& name, const std::unordered_set<std::string>& sources) {
  std::string first_guess = origin_by_name(name);
  for (std::string guess = first_guess; !guess.empty(); guess = origin_by_name(guess)) {
    if (sources.contains(guess)) return guess;
  }
  return first_guess;
}

void fold_synthetics(std::vector<ClassProfile>& classes, const std::vector<bool>& is_synthetic) {
  std::unordered_set<std::string> sources;
  for (size_t i = 0; i < classes.size(); ++i) {
    if (!is_synthetic[i]) sources.insert(classes[i].row.name);
  }
  for (size_t i = 0; i < classes.size(); ++i) {
    if (!is_synthetic[i]) continue;
    std::string& name = classes[i].row.name;
    std::string origin = find_origin(name, sources);
    if (origin.empty()) continue;
    // Without the class's name, which is only a serial number, methods match between builds.
    for (Row& member : classes[i].members) {
      if (member.name != kRestOfClass) member.name += " (synthetic)";
    }
    join_by_name(classes[i].members);
    name = std::move(origin);
  }
}

/// Names repeat after folding and moving, and when several files define a class.
void join_classes(std::vector<ClassProfile>& classes) {
  std::ranges::sort(
      classes, {}, [](const ClassProfile& c) -> const auto& { return c.row.name; });
  std::vector<ClassProfile> joined;
  joined.reserve(classes.size());
  std::vector<bool> is_joined(classes.size());
  for (ClassProfile& next : classes) {
    if (joined.empty() || joined.back().row.name != next.row.name) {
      joined.push_back(std::move(next));
    } else {
      is_joined[joined.size() - 1] = true;
      joined.back().row.add(next.row);
      std::ranges::move(next.members, std::back_inserter(joined.back().members));
    }
  }
  for (size_t i = 0; i < joined.size(); ++i) {
    if (is_joined[i]) join_by_name(joined[i].members);
  }
  classes = std::move(joined);
}

void add_classes(Profile& profile, const Build& build, const Mapping* mapping,
                 const ProfileOptions& options) {
  Attribution attribution = attribute(build);
  profile.overhead = std::move(attribution.overhead);
  profile.instruction_units = attribution.instruction_units;
  profile.composable_units = attribution.composable_units;

  const std::vector<ClassShare>& owners = attribution.classes;
  std::vector<Names> names(default_thread_count(), Names(mapping));
  profile.classes.resize(owners.size());
  std::vector<std::vector<ClassProfile>> moved(names.size());
  parallel_for(owners.size(), names.size(), [&](size_t i, unsigned worker) {
    profile.classes[i] = name_class(owners[i], names[worker], options.detail, moved[worker]);
  });
  for (std::vector<ClassProfile>& some : moved) {
    std::ranges::move(some, std::back_inserter(profile.classes));
  }
  if (options.fold_synthetics) {
    std::vector<bool> is_synthetic;
    for (const ClassShare& owner : owners) is_synthetic.push_back(names[0].is_synthetic(owner));
    for (const ClassProfile& holder : std::span(profile.classes).subspan(owners.size())) {
      const std::string& name = holder.row.name;
      is_synthetic.push_back(name.find("$$") != std::string::npos ||
                             name.find("$-") != std::string::npos);
    }
    fold_synthetics(profile.classes, is_synthetic);
  }
  join_classes(profile.classes);
}

}  // namespace

ContentSize Profile::content(Content kind) const {
  ContentSize sum;
  for (const Module& module : modules) sum.add(module[kind]);
  return sum;
}

bool Profile::lacks_mapping() const {
  return mapping.empty() && std::ranges::any_of(files, [](const DexSummary& file) {
           return std::ranges::any_of(file.markers,
                                      [](const Marker& m) { return !m.map_id.empty(); });
         });
}

Profile read_profile(std::span<const std::string> paths, const ProfileOptions& options) {
  Build build(paths, options.expect, options.device, options.names);
  Profile profile{.total = build.dex_bytes(),
                  .segments = measure_segments(build),
                  .modules = build.modules(),
                  .has_archive = build.has_archive()};
  for (const DexEntry& file : build.code()) summarize(file, build, profile.files);
  for (const DexEntry* file : build.read_other_dex()) summarize(*file, build, profile.other_files);
  if (build.holds_classes() && !options.mapping_path.empty()) {
    fail("{}: a mapping can restore the names of DEX, but not of class files",
         options.mapping_path);
  }
  const AppOptions app = options.app.value_or(AppOptions());
  const bool needs_names = options.detail != Detail::kFiles || app.needs_classes();
  // A mapping that was given is read in any case, so that a wrong one does not go unnoticed.
  std::unique_ptr<Mapping> mapping;
  if (needs_names || !options.mapping_path.empty())
    mapping = load_mapping(build, options.mapping_path);
  if (mapping) {
    profile.mapping = mapping->origin();
    if (auto fault = find_mapping_fault(*mapping, build)) profile.warnings.push_back(*fault);
    profile.has_wrong_names = !profile.warnings.empty() && !mapping->empty();
  }
  if (build.holds_classes()) {
    add_class_files(build, options.detail, profile);
    join_classes(profile.classes);
  } else if (needs_names && profile.total != 0) {
    add_classes(profile, build, mapping.get(), options);
  }
  if (options.app || build.has_archive()) {
    profile.app = read_app_profile(
        build, app.needs_classes() ? breakdown(profile, Level::kClass) : std::vector<Row>(), app);
  }
  build.check_unchanged();
  return profile;
}

}  // namespace dexlab::size

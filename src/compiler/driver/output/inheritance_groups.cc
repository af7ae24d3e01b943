#include "compiler/driver/output/inheritance_groups.h"

namespace dexlab::compiler {

std::vector<std::vector<size_t>> inheritance_groups(const Compilation& compilation,
                                                    const std::vector<bool>& is_in_main_file) {
  const size_t count = compilation.classes.size();
  std::vector<std::vector<size_t>> relatives(count);
  std::vector<bool> extends_main_class(count);
  for (size_t i = 0; i < count; ++i) {
    if (is_in_main_file[i]) continue;
    const auto connect = [&](dex::TypeId supertype) {
      const std::optional<size_t> above = compilation.position_of(supertype);
      if (!above) return;
      if (is_in_main_file[*above]) {
        extends_main_class[i] = true;
      } else {
        relatives[i].push_back(*above);
        relatives[*above].push_back(i);
      }
    };
    const dex::Class& cls = *compilation.classes[i].cls;
    connect(cls.superclass);
    std::ranges::for_each(compilation.symbols[cls.interfaces], connect);
  }

  std::vector<std::vector<size_t>> groups;
  std::vector<bool> is_placed = is_in_main_file;
  for (size_t first = 0; first < count; ++first) {
    if (is_placed[first]) continue;
    is_placed[first] = true;
    std::vector<size_t>& group = groups.emplace_back(1, first);
    for (size_t next = 0; next < group.size(); ++next) {
      for (const size_t relative : relatives[group[next]]) {
        if (!is_placed[relative]) group.push_back(relative);
        is_placed[relative] = true;
      }
    }
    std::ranges::sort(group);
  }
  std::ranges::stable_partition(groups, [&](const std::vector<size_t>& group) {
    return std::ranges::any_of(group, [&](size_t i) -> bool { return extends_main_class[i]; });
  });
  return groups;
}

}  // namespace dexlab::compiler

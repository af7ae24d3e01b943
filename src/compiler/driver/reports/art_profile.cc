// Turns a profile of the inputs into one of the output. ART compiles ahead of time only the methods
// that a profile names, so without this a hot method would stay slow once it was moved or renamed.
//
// The rules follow the finished code, not the passes that wrote it, so they cover every helper.
#include <fmt/core.h>

#include <unordered_set>

#include "compiler/desugar/desugarer.h"
#include "compiler/driver/mapping/output_types.h"
#include "compiler/driver/output/class_lists.h"
#include "compiler/driver/reports/reports.h"
#include "compiler/shrink/outcome.h"
#include "formats/dex/model/method_descriptors.h"
#include "formats/dex/model/mutf8.h"

namespace dexlab::compiler {
namespace {

using dex::MethodId;
using dex::TypeId;

/// What all the profiles of a compilation need to know about the output.
class OutputMethods {
 public:
  explicit OutputMethods(Compilation& compilation) : types(compilation), compilation_(compilation) {
    for (const ProgramClass& item : compilation.classes) {
      if (item.is_helper()) helpers.insert(item.cls->type);
      for (const dex::Method& method : item.cls->methods) add(item, method);
    }
    if (compilation.shrunk) {
      for (const shrink::ClassOrigin& origin : compilation.shrunk->classes) add_shrunk(origin);
    }
    for (const auto& [id, name] : made_) {
      const dex::Method& method = *find(id);
      // A name that begins with "-" is that of an accessor, whose callers are all in sight.
      if (!method.is_direct() && !compilation.symbols[name].starts_with('-')) {
        dispatched[id] = targets_of(method);
      }
    }
  }

  const dex::Method* find(MethodId id) const {
    const auto found = methods_.find(id);
    return found == methods_.end() ? nullptr : found->second;
  }
  /// Whether desugaring wrote the method's code.
  bool is_made(MethodId id) const { return made_.contains(id); }
  /// Whether the code comes from this compilation, and not from a DEX input.
  bool is_compiled(MethodId id) const {
    return compilation_.shrunk || compilation_.method_sources.contains(id);
  }
  /// The output's method for one of the input, which need not exist if nothing was shrunk.
  MethodId renamed(MethodId id) const {
    const TypeId holder = compilation_.symbols[id].holder;
    if (!compilation_.shrunk || !compilation_.position_of(types.of(holder))) return id;
    const auto found = renamed_.find(id);
    return found == renamed_.end() ? MethodId::kNone : found->second;
  }

  const OutputTypes types;
  /// The classes that desugaring made.
  std::unordered_set<TypeId> helpers;
  /// For an input's method, the others that have its code now.
  std::unordered_multimap<MethodId, MethodId> successors;
  /// The made methods that are called through a supertype, as those of lambdas and forwarding
  /// methods are; each with the program's methods that it is sure to pass the call to.
  std::unordered_map<MethodId, std::vector<MethodId>> dispatched;

 private:
  void add(const ProgramClass& item, const dex::Method& method) {
    methods_[method.id] = &method;
    if (!item.compiled) {
      // A profile of DEX names its helpers already, but a merge redirects calls to these bridges.
      const MethodId bridge = desugar::static_nest_bridge_of(compilation_.symbols, method);
      if (bridge != MethodId::kNone) successors.emplace(bridge, method.id);
      return;
    }
    const auto source = compilation_.method_sources.find(method.id);
    if (compilation_.shrunk || source == compilation_.method_sources.end()) return;
    if (source->second.original == MethodId::kNone) {
      made_.emplace(method.id, compilation_.symbols[method.id].name);
    } else if (source->second.original != method.id) {
      successors.emplace(source->second.original, method.id);
    }
  }

  void add_shrunk(const shrink::ClassOrigin& origin) {
    if (origin.is_synthesized) helpers.insert(origin.type);
    for (const shrink::MethodOrigin& method : origin.methods) {
      renamed_.emplace(method.desugared, method.id);
      if (find(method.id)->code == nullptr) continue;
      if (method.original == MethodId::kNone) {
        made_.emplace(method.id, compilation_.symbols[method.desugared].name);
      } else if (method.original != method.desugared) {
        successors.emplace(method.original, method.id);
      }
    }
  }

  std::vector<MethodId> targets_of(const dex::Method& start) const {
    std::vector<MethodId> targets;
    std::unordered_set<MethodId> seen = {start.id};
    for (std::vector<const dex::Method*> open = {&start}; !open.empty();) {
      const dex::Code* code = open.back()->code;
      open.pop_back();
      for (const dex::Relocation& place : code->relocations) {
        if (place.kind != dex::IndexKind::kMethod) continue;
        const dex::Method* callee = find(MethodId{place.id});
        if (callee == nullptr || !seen.insert(callee->id).second) continue;
        if (is_made(callee->id)) {
          open.push_back(callee);
        } else if (callee->is_direct() || (callee->access & dex::kAccSynthetic) != 0) {
          targets.push_back(callee->id);
        }
      }
    }
    return targets;
  }

  Compilation& compilation_;
  std::unordered_map<MethodId, const dex::Method*> methods_;
  /// With the name that desugaring gave each.
  std::unordered_map<MethodId, dex::StringId> made_;
  std::unordered_map<MethodId, MethodId> renamed_;
};

class ProfileRewriter {
 public:
  ProfileRewriter(Compilation& compilation, const OutputMethods& output)
      : compilation_(compilation), symbols_(compilation.symbols), output_(output) {}

  /// The input's rules that still apply, in their order, and then the new ones, sorted.
  std::string rewrite(std::span<const ProfileRule> rules) {
    std::vector<Item> kept;
    for (const ProfileRule& rule : rules) {
      const Item original = item_of(rule);
      Item item{output_.types.of(original.type)};
      if (original.method != MethodId::kNone) {
        const auto [first, last] = output_.successors.equal_range(original.method);
        for (auto next = first; next != last; ++next) add_method(next->second, rule.flags);
        item.method = output_.renamed(original.method);
        if (item.method == MethodId::kNone) continue;
      }
      if (item.type == TypeId::kNone || !exists(item)) continue;
      add_class(item.type);
      kept.push_back({item.type});
      if (item.method == MethodId::kNone) continue;
      add_method(item.method, rule.flags);
      kept.push_back(item);
    }
    for (const auto& [id, targets] : output_.dispatched) {
      for (const MethodId target : targets) {
        if (const auto found = methods_.find(target); found != methods_.end()) {
          add_method(id, found->second);
        }
      }
    }
    while (!unfollowed_.empty()) {
      const MethodId id = unfollowed_.back();
      unfollowed_.pop_back();
      follow(id);
    }

    std::string text;
    for (const Item& item : kept) text += take_line(item);
    std::vector<Item> added;
    for (const TypeId type : classes_) added.push_back({type});
    for (const auto& [id, flags] : methods_) added.push_back({symbols_[id].holder, id});
    std::vector<std::string> lines;
    for (const Item& item : added) lines.push_back(take_line(item));
    std::ranges::sort(lines, {}, [](std::string_view line) {
      return line.substr(line.find_first_not_of(kProfileFlags));
    });
    for (const std::string& line : lines) text += line;
    return dex::mutf8_to_utf8(text);
  }

 private:
  struct Item {
    TypeId type;
    MethodId method{};
  };

  /// The rule for an array counts for its elements, as in D8.
  Item item_of(const ProfileRule& rule) {
    const TypeId type = symbols_.type(rule.descriptor.substr(rule.descriptor.rfind('[') + 1));
    if (rule.method.empty()) return {type};
    const size_t open = rule.method.find('(');
    const dex::ProtoId proto = symbols_.proto(rule.method.substr(open));
    if (proto == dex::ProtoId::kNone) return {symbols_.type("V")};
    return {type, symbols_.method({type, symbols_.string(rule.method.substr(0, open)), proto})};
  }

  bool exists(const Item& item) const {
    const bool is_class = item.method == MethodId::kNone;
    if (compilation_.position_of(item.type))
      return is_class || output_.find(item.method) != nullptr;
    const auto found = compilation_.class_path.find(item.type, classfile::Detail::kMembers);
    return found && (is_class ||
                     std::ranges::count(found->methods, item.method, &classfile::Method::id) != 0);
  }

  /// Null unless desugaring made the class.
  const dex::Class* find_helper(TypeId type) const {
    const std::optional<size_t> position = compilation_.position_of(type);
    if (!position || !output_.helpers.contains(type)) return nullptr;
    return compilation_.classes[*position].cls;
  }

  void add_class(TypeId type) {
    const std::optional<size_t> position = compilation_.position_of(type);
    if (!classes_.insert(type).second || !position) return;
    const TypeId superclass = compilation_.classes[*position].cls->superclass;
    if (find_helper(superclass) != nullptr) add_class(superclass);
  }

  void add_method(MethodId id, uint8_t flags) {
    add_class(symbols_[id].holder);
    const auto [place, is_new] = methods_.try_emplace(id, flags);
    if (is_new || (flags & ~place->second) != 0) unfollowed_.push_back(id);
    place->second |= flags;
  }

  void use_class(TypeId type, uint8_t flags) {
    if (find_helper(type) == nullptr) return;
    add_class(type);
    const MethodId initialiser = symbols_.method(symbols_[type], "<clinit>", "()V");
    if (output_.is_made(initialiser)) add_method(initialiser, flags);
  }

  /// A lambda whose target cannot tell whether it runs counts as running where it is made.
  void use_object(TypeId type, uint8_t flags) {
    const dex::Class* helper = find_helper(type);
    if (helper == nullptr) return;
    for (const dex::Method& method : helper->methods) {
      const auto found = output_.dispatched.find(method.id);
      if (found != output_.dispatched.end() && found->second.empty()) add_method(method.id, flags);
    }
  }

  /// Passes a method's flags on to the made code that it uses.
  void follow(MethodId id) {
    const dex::Method* method = output_.find(id);
    if (method == nullptr || method->code == nullptr) return;
    const uint8_t flags = methods_[id];
    if (output_.is_compiled(id)) use_class(symbols_[id].holder, flags);
    for (const dex::Relocation& place : method->code->relocations) {
      if (place.kind == dex::IndexKind::kField && output_.is_compiled(id)) {
        use_class(symbols_[dex::FieldId{place.id}].holder, flags);
      }
      const MethodId callee{place.id};
      if (place.kind != dex::IndexKind::kMethod || !output_.is_made(callee)) continue;
      add_method(callee, flags);
      if (symbols_[callee].name == symbols_.common().init)
        use_object(symbols_[callee].holder, flags);
    }
  }

  /// Empty if the item's line has been taken before.
  std::string take_line(const Item& item) {
    if (item.method == MethodId::kNone) {
      return classes_.erase(item.type) == 0 ? "" : std::string(symbols_[item.type]) + "\n";
    }
    const auto rule = methods_.extract(item.method);
    if (rule.empty()) return "";
    std::string line;
    for (size_t bit = 0; bit < kProfileFlags.size(); ++bit) {
      if ((rule.mapped() >> bit & 1) != 0) line += kProfileFlags[bit];
    }
    const dex::MethodRef& method = symbols_[item.method];
    return line + fmt::format("{}->{}{}\n", symbols_[item.type], symbols_[method.name],
                              descriptor_of(symbols_, method.proto));
  }

  Compilation& compilation_;
  dex::Symbols& symbols_;
  const OutputMethods& output_;
  std::unordered_set<TypeId> classes_;
  std::unordered_map<MethodId, uint8_t> methods_;
  /// The methods whose flags have grown since their code was last followed.
  std::vector<MethodId> unfollowed_;
};

}  // namespace

std::vector<std::string> rewrite_art_profiles(Compilation& compilation) {
  compilation.open_class_path();
  const OutputMethods output(compilation);
  std::vector<std::string> profiles;
  for (const ProfileRewrite& profile : compilation.options.art_profiles) {
    const std::vector<ProfileRule> rules =
        parse_profile(compilation.text_of(profile.input), profile.input.name);
    profiles.push_back(ProfileRewriter(compilation, output).rewrite(rules));
  }
  return profiles;
}

}  // namespace dexlab::compiler

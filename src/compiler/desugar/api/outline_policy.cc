#include "compiler/desugar/api/outline_policy.h"

#include <charconv>

#include "compiler/desugar/api/stubs.h"
#include "compiler/desugar/core_library/core_library.h"
#include "compiler/desugar/site.h"

namespace dexlab::desugar {
namespace {

/// As in D8, nothing up to Android 2.3 is outlined: no older device is in use.
constexpr int kOldestDeviceApi = 10;

struct Methods {
  /// The beginnings of the declaring class's descriptor and of the name.
  std::string_view holder;
  std::string_view name;
};

/// These act for the class that calls them: with its rights, its loader, or its name.
constexpr Methods kCallerSensitive[] = {
    {"Ldalvik/system/VMStack;", ""},
    {"Ljava/lang/Class;", "forName"},
    {"Ljava/lang/Class;", "newInstance"},
    {"Ljava/lang/ClassLoader;", "registerAsParallelCapable"},
    {"Ljava/lang/Module;", ""},
    {"Ljava/lang/StackWalker;", "forEach"},
    {"Ljava/lang/StackWalker;", "getCallerClass"},
    {"Ljava/lang/StackWalker;", "walk"},
    {"Ljava/lang/System$Logger;", "log"},
    {"Ljava/lang/Thread;", "getStackTrace"},
    {"Ljava/lang/invoke/MethodHandles;", "lookup"},
    {"Ljava/lang/reflect/AccessibleObject;", "canAccess"},
    {"Ljava/lang/reflect/AccessibleObject;", "trySetAccessible"},
    {"Ljava/lang/reflect/InvocationHandler;", "invokeDefault"},
    {"Ljava/util/concurrent/atomic/Atomic", "newUpdater"},
    {"Ljava/util/logging/Logger;", ""},
    {"Lsun/reflect/Reflection;", ""},
};

bool is_caller_sensitive(std::string_view holder, std::string_view name) {
  return std::ranges::any_of(kCallerSensitive, [&](const Methods& each) {
    return holder.starts_with(each.holder) && name.starts_with(each.name);
  });
}

/// Most accesses are to the class's own fields, and this spares them a look at its supertypes.
bool is_among_first_fields(const Class& cls, FieldId field) {
  constexpr size_t kFirst = 16;
  const auto fields = cls.fields.span().first(std::min<size_t>(cls.fields.size(), kFirst));
  return std::ranges::find(fields, field, &classfile::Field::id) != fields.end();
}

/// AndroidX outlines by hand, into classes such as ViewCompat$Api26Impl. 0 for any other class.
int level_of_androidx_outline(std::string_view descriptor) {
  constexpr std::string_view kSuffix = "Impl;";
  if (!descriptor.starts_with("Landroidx/")) return 0;
  const size_t start = descriptor.rfind("Api");
  if (start == std::string_view::npos) return 0;
  int level = 0;
  const char* end = std::from_chars(descriptor.data() + start + 3, descriptor.end(), level).ptr;
  return std::string_view(end, descriptor.end()) == kSuffix ? level : 0;
}

}  // namespace

OutlinePolicy::OutlinePolicy(Context& context, const program::Platform& platform, const Class& user)
    : context_(context),
      symbols_(context.symbols),
      platform_(platform),
      user_(user),
      api_(level_needing_no_outline()) {}

int OutlinePolicy::level_needing_no_outline() const {
  int level = std::max({context_.options.min_api, kOldestDeviceApi,
                        level_of_androidx_outline(symbols_[user_.type])});
  // A class never loads on a device that lacks one of its supertypes, unless that has a stub.
  const auto raise_to = [&](TypeId supertype) {
    if (supertype == TypeId::kNone) return;
    const std::optional<int> needed = platform_.newer_class(supertype, level);
    if (needed && *needed < program::kUnreleasedLevel && !may_have_stub(symbols_[supertype]))
      level = *needed;
  };
  raise_to(user_.superclass);
  std::ranges::for_each(user_.interfaces, raise_to);
  return level;
}

std::optional<OutlinePlan> OutlinePolicy::plan(const Instruction& instruction) const {
  if (is_invoke(instruction.op)) {
    const auto newer = platform_.newer_member(instruction.method, api_);
    return newer ? plan_call(instruction, *newer) : std::nullopt;
  }
  if (is_field_access(instruction.op)) {
    if (is_among_first_fields(user_, instruction.field)) return std::nullopt;
    const auto newer = platform_.newer_member(instruction.field, api_);
    return newer ? plan_access(symbols_[instruction.field], *newer) : std::nullopt;
  }
  if (!platform_.newer_class(instruction.type, api_)) return std::nullopt;
  const std::string_view descriptor = symbols_[instruction.type];
  const TypeId named = symbols_.type(descriptor.substr(descriptor.find_first_not_of('[')));
  const std::optional<int> level = platform_.newer_class(named, api_);
  return level ? plan_naming(named, *level) : std::nullopt;
}

std::optional<OutlinePlan> OutlinePolicy::plan_access(const dex::FieldRef& field,
                                                      NewerMember newer) const {
  if (!is_public(field, context_.resolver.resolve_field(field), newer.is_listed, true)) {
    return std::nullopt;
  }
  return plan_naming(field.holder, newer.level);
}

std::optional<OutlinePlan> OutlinePolicy::plan_call(const Instruction& call,
                                                    NewerMember newer) const {
  const MethodRef& method = symbols_[call.method];
  // The types at a signature-polymorphic call are part of its meaning.
  if (!classfile::polymorphic_descriptor(method, symbols_).empty()) return std::nullopt;
  const bool is_interface = call.is_interface || call.op == Op::kInvokeinterface;
  const program::FoundMethod found = context_.resolver.resolve_method(method, is_interface);
  const TypeId declaring = found ? found.holder->type : method.holder;
  if (is_caller_sensitive(symbols_[declaring], symbols_[method.name])) return std::nullopt;
  if (context_.core_library != nullptr && !context_.core_library->may_outline(call.method)) {
    return std::nullopt;
  }
  // Outside its package, a protected constructor serves only for super(), never for a `new`.
  const bool may_be_protected = !is_interface && call.op != Op::kInvokespecial;
  if (!is_public(method, found, newer.is_listed, may_be_protected)) return std::nullopt;
  return plan_naming(method.holder, newer.level);
}

template <typename Reference, typename Found>
bool OutlinePolicy::is_public(const Reference& member, const Found& found, bool is_listed,
                              bool may_be_protected) const {
  if (found) return found.holder.source == Source::kLibrary && found->is(dex::kAccPublic);
  // The library is older than the database, or was not given. What the database lists is public
  // or protected, and only a subclass or a neighbour can be using a protected member.
  if (!is_listed) return false;
  if (platform_.entry_of(member.holder) != nullptr &&
      context_.hierarchy.in_same_package(user_.type, member.holder)) {
    return false;
  }
  return !may_be_protected || user_.superclass == TypeId::kNone ||
         !platform_.may_inherit(user_.superclass, member);
}

std::optional<OutlinePlan> OutlinePolicy::plan_naming(TypeId type, int level) const {
  const Definition named = context_.hierarchy.find(type, Detail::kHeader);
  // A class that only the database knows is part of the API, and so is public.
  if (!named || named->is(dex::kAccPublic)) return OutlinePlan{level};
  const bool is_neighbour = context_.hierarchy.in_same_package(type, user_.type) &&
                            context_.hierarchy.in_same_package(type, context_.cls.type);
  return is_neighbour ? std::optional(OutlinePlan{level, true}) : std::nullopt;
}

}  // namespace dexlab::desugar

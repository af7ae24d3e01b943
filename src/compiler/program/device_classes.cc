#include "compiler/program/device_classes.h"

#include <limits>

#include "compiler/program/api/platform.h"
#include "compiler/program/lookup_log.h"
#include "formats/dex/model/descriptors.h"

namespace dexlab::ir {
namespace {

/// Classes of API level 1 that programs often extend or return, without "java/" and in order. A
/// class that this list lacks costs only a cast.
// clang-format off
constexpr auto kOldest = std::to_array<std::string_view>({
    "io/BufferedReader", "io/BufferedWriter", "io/Closeable", "io/DataInput", "io/DataOutput",
    "io/Externalizable", "io/File", "io/FilterInputStream", "io/FilterOutputStream", "io/Flushable",
    "io/IOException", "io/InputStream", "io/OutputStream", "io/Reader", "io/Serializable",
    "io/Writer",
    "lang/Appendable", "lang/Boolean", "lang/Byte", "lang/CharSequence", "lang/Character",
    "lang/Class", "lang/ClassLoader", "lang/Cloneable", "lang/Comparable", "lang/Double",
    "lang/Enum", "lang/Error", "lang/Exception", "lang/Float", "lang/IllegalArgumentException",
    "lang/IllegalStateException", "lang/Integer", "lang/Iterable", "lang/Long", "lang/Number",
    "lang/Object", "lang/Runnable", "lang/RuntimeException", "lang/Short", "lang/String",
    "lang/StringBuilder", "lang/Thread", "lang/Throwable", "lang/annotation/Annotation",
    "lang/ref/WeakReference", "lang/reflect/Type", "math/BigDecimal", "math/BigInteger",
    "util/AbstractCollection", "util/AbstractList", "util/AbstractMap", "util/AbstractQueue",
    "util/AbstractSet", "util/ArrayList", "util/Collection", "util/Comparator", "util/Enumeration",
    "util/HashMap", "util/HashSet", "util/Iterator", "util/LinkedHashMap", "util/LinkedHashSet",
    "util/LinkedList", "util/List", "util/ListIterator", "util/Map", "util/Map$Entry", "util/Queue",
    "util/RandomAccess", "util/Set", "util/SortedMap", "util/SortedSet", "util/TreeMap",
    "util/TreeSet", "util/concurrent/Callable", "util/concurrent/ConcurrentHashMap",
    "util/concurrent/ConcurrentMap", "util/concurrent/Executor", "util/concurrent/ExecutorService",
    "util/concurrent/Future",
});
// clang-format on
static_assert(std::ranges::is_sorted(kOldest));

/// The beginnings of the names of interfaces that came with API level 24.
constexpr auto kOfJava8 = std::to_array<std::string_view>(
    {"util/function/", "util/PrimitiveIterator", "util/Spliterator"});

constexpr int kUnknownLevel = std::numeric_limits<int>::max();

int listed_level(std::string_view descriptor) {
  if (!descriptor.starts_with("Ljava/")) return kUnknownLevel;
  const std::string_view name = dex::internal_name(descriptor).substr(std::size("java"));
  if (std::ranges::binary_search(kOldest, name)) return 1;
  const auto matches = [&](std::string_view start) { return name.starts_with(start); };
  return std::ranges::any_of(kOfJava8, matches) ? 24 : kUnknownLevel;
}

}  // namespace

bool DeviceClasses::may_be_absent(dex::TypeId type, int api) {
  // A remembered level would hide from the log which classes it depends on.
  if (!levels_.contains(type) || program::LookupLog::is_active()) levels_[type] = find_level(type);
  return levels_[type] > api;
}

int DeviceClasses::find_level(dex::TypeId type) const {
  int level = 1;
  // A listed class has its level whatever supertypes a newer library gives it.
  const auto take_listed_level = [&](dex::TypeId each) {
    const program::ApiIndex::Class* entry = knows_levels() ? platform_->entry_of(each) : nullptr;
    const int listed = entry != nullptr ? entry->level() : listed_level(symbols_[each]);
    if (entry == nullptr && knows_levels() && platform_->is_supplied(each)) return true;
    if (listed != kUnknownLevel) level = std::max(level, listed);
    return listed != kUnknownLevel;
  };
  const auto is_unknown = [](dex::TypeId, classfile::Definition found) {
    return !found || found.source == classfile::Source::kLibrary;
  };
  return hierarchy_.any_supertype(type, classfile::Detail::kHeader, is_unknown, take_listed_level)
             ? kUnknownLevel
             : level;
}

bool DeviceClasses::is_known_newer(dex::TypeId type, int api) const {
  return knows_levels() && platform_->newer_class(type, api);
}

bool DeviceClasses::is_known_old_class(dex::TypeId type, int api) const {
  const program::ApiIndex::Class* entry = knows_levels() ? platform_->entry_of(type) : nullptr;
  if (entry == nullptr || entry->level() > api || type == symbols_.common().object) return false;
  const classfile::Definition found = hierarchy_.find(type, classfile::Detail::kHeader);
  return found && found->is(dex::kAccPublic) && !found->is_interface();
}

bool DeviceClasses::is_interface(dex::TypeId type) const {
  const classfile::Definition found = hierarchy_.find(type, classfile::Detail::kHeader);
  return found && found->is_interface();
}

bool DeviceClasses::is_accessible(dex::TypeId type, dex::TypeId user) const {
  if (program::Resolver(hierarchy_).can_access(user, type)) return true;
  if (hierarchy_.find(type, classfile::Detail::kHeader)) return false;
  // Without --lib, a class of the platform is taken to be public, as all in its API are.
  const std::string_view name = symbols_[type];
  return name.starts_with("Ljava/") || name.starts_with("Ljavax/") || name.starts_with("Landroid/");
}

}  // namespace dexlab::ir

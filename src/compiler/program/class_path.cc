#include "compiler/program/class_path.h"

#include <tsl/robin_map.h>

#include <functional>
#include <unordered_map>

#include "compiler/program/archived_class.h"
#include "compiler/program/index_cache.h"
#include "compiler/program/inputs.h"
#include "compiler/program/jar_index.h"
#include "compiler/program/jdk_image.h"
#include "compiler/program/lookup_log.h"
#include "formats/dex/model/descriptors.h"
#include "formats/dex/model/mutf8.h"
#include "formats/dex/read/class_reader.h"
#include "support/arena_pool.h"
#include "support/crew.h"
#include "support/files/file_version.h"
#include "support/hash.h"
#include "support/platform/conventions.h"
#include "support/platform/file_system.h"

namespace dexlab::classfile {
namespace {

/// Where a class is defined: in a class file's bytes, or as a DEX class.
struct Location {
  Bytes bytes;
  std::string_view origin;
  const dex::Class* dex_class = nullptr;
  Source source = Source::kProgram;
  uint32_t rank = 0;
  /// In place of the bytes.
  ArchivedClass* archived = nullptr;

  explicit operator bool() const { return !origin.empty(); }
};

using Name = JarIndex::Name;

/// One entry of the path.
using Finder = std::function<Location(dex::TypeId type, const Name& file_name, Arena& arena)>;

/// Appends all the files of one entry of the path.
using Lister = std::function<void(std::vector<Resource>& into)>;

/// What is known about one type.
struct Slot {
  dex::TypeId type{};
  /// Null until the type has been searched for.
  std::atomic<const Location*> location = nullptr;
  /// By Detail. A level that was read fills those below it too.
  std::array<std::atomic<const Class*>, 4> classes{};
  std::atomic<bool> missing = false;
};

using platform::exists;

template <typename T>
void set_once(std::atomic<const T*>& place, T* value) {
  const T* unset = nullptr;
  place.compare_exchange_strong(unset, value);
}

Class* declarations_of(const dex::Class& from, const dex::Symbols& symbols, Arena& arena) {
  constexpr uint32_t kJvmFlags = 0xffff;
  Class* cls = arena.make<Class>();
  cls->access = from.access;
  cls->type = from.type;
  cls->superclass = from.superclass;
  cls->interfaces = ArenaVector(arena.copy(symbols[from.interfaces]));
  cls->origin = from.origin;
  for (const dex::Field& field : from.fields)
    cls->fields.push_back(arena, {{field.access}, field.id});
  for (const dex::Method& method : from.methods) {
    cls->methods.push_back(arena, {{method.access & kJvmFlags}, method.id});
  }
  return cls;
}

void add_annotations(const dex::Class& from, Class& cls, Arena& arena) {
  const auto copy = [&](dex::AnnotationSet set) { return ArenaVector(arena.copy(set)); };
  cls.annotations = copy(from.annotations);
  for (size_t i = 0; i < from.fields.size(); ++i) {
    cls.fields[i].annotations = copy(from.fields[i].annotations);
  }
  for (size_t i = 0; i < from.methods.size(); ++i) {
    cls.methods[i].annotations = copy(from.methods[i].annotations);
    for (const dex::AnnotationSet set : from.methods[i].parameter_annotations) {
      cls.methods[i].parameter_annotations.push_back(arena, copy(set));
    }
  }
}

}  // namespace

struct ClassPath::State {
  explicit State(dex::Symbols& symbols) : symbols(symbols) {}

  Slot& slot_of(dex::TypeId type) {
    const uint32_t id = slots.intern(
        hash_words(raw(type), 0), [&](const Slot* slot) { return slot->type == type; },
        [&] {
          return new (ArenaPool::Lease(arenas).arena().allocate<Slot>(1).data()) Slot{.type = type};
        });
    return *slots[id];
  }

  Location search(dex::TypeId type, Arena& arena) {
    const Name file_name(dex::mutf8_to_utf8(dex::internal_name(symbols[type])) + ".class");
    for (const Source source : {Source::kClassPath, Source::kLibrary}) {
      for (const auto& [entry_source, finder] : finders) {
        if (entry_source != source) continue;
        if (Location location = finder(type, file_name, arena)) {
          location.source = source;
          return location;
        }
      }
    }
    return {};
  }

  /// No lock is held meanwhile, so two threads may read one class. The first to finish wins.
  void load(Slot& slot, Detail detail) {
    ArenaPool::Lease lease(arenas);
    Arena& arena = lease.arena();
    if (slot.location == nullptr) set_once(slot.location, arena.make(search(slot.type, arena)));
    const Location& location = *slot.location;
    Class* cls = nullptr;
    if (location.dex_class != nullptr) {
      cls = declarations_of(*location.dex_class, symbols, arena);
      if (detail >= Detail::kCode) add_annotations(*location.dex_class, *cls, arena);
    } else if (location.archived != nullptr) {
      cls = read_archived(slot.type, location, detail, arena);
    } else if (location) {
      cls = read_class(location.bytes, location.origin, detail, symbols, arena);
    }
    // A file whose name does not fit its class defines nothing under that name.
    if (cls == nullptr || cls->type != slot.type) {
      slot.missing = true;
      return;
    }
    if (location.source == Source::kLibrary && detail >= Detail::kMembers) {
      add_amendments(cls->type, amended_methods, cls->methods, arena);
      add_amendments(cls->type, amended_fields, cls->fields, arena);
    }
    for (size_t level = 0; level <= dex::raw(detail); ++level) set_once(slot.classes[level], cls);
  }

  Class* read_archived(dex::TypeId type, const Location& location, Detail detail,
                       Arena& arena) const {
    Class* cls = detail == Detail::kHeader ? location.archived->header(symbols, arena) : nullptr;
    if (cls != nullptr) {
      cls->type = type;
      cls->origin = location.origin;
      return cls;
    }
    cls =
        read_class(location.archived->content()->bytes(), location.origin, detail, symbols, arena);
    cls->constant_pool = {};  // The bytes may be gone by now.
    return cls;
  }

  template <typename Member>
  void add_amendments(dex::TypeId type, const std::vector<Member>& amendments,
                      ArenaVector<Member>& members, Arena& arena) const {
    for (const Member& member : amendments) {
      if (symbols[member.id].holder == type &&
          std::ranges::count(members, member.id, &Member::id) == 0) {
        members.push_back(arena, member);
      }
    }
  }

  Finder jdk_finder(const std::string& image_path) {
    const auto image = std::make_shared<JdkImage>(inputs.files().open(image_path), image_path);
    listers.emplace_back([image](std::vector<Resource>& into) {
      image->for_each_class([&](std::string_view name, Bytes bytes) {
        into.push_back({Resource::Kind::kClass, nullptr, nullptr, name, bytes.size(), bytes, true});
      });
    });
    return [image](dex::TypeId, const Name& name, Arena& arena) {
      const Bytes bytes = image->find_class(name.text);
      return bytes.empty() ? Location{}
                           : Location{bytes, arena.copy_text(image->path() + "!" + name.text)};
    };
  }

  /// The directory is not listed: it may be large, and a compilation needs little of it.
  Finder directory_finder(const std::string& directory) {
    listers.emplace_back(
        [this, directory](std::vector<Resource>& into) { inputs.scan(directory, into); });
    return [this, directory](dex::TypeId type, const Name& name, Arena& arena) {
      // No class has a dot in its name, and ".." would lead out of the directory.
      if (name.text.find('.') != name.text.rfind('.')) return Location{};
      std::string path = directory + "/" + name.text;
      if (inputs.files().watch(path)) {
        const Location found{read_file(path, arena), arena.copy_text(path)};
        // Where letter case is ignored, "a.class" answers for A too, and must not hide it.
        if (!platform::kIgnoresCase ||
            read_class(found.bytes, found.origin, Detail::kHeader, symbols, arena)->type == type) {
          return found;
        }
      }

      path.replace(path.rfind('.'), std::string::npos, ".dex");  // As --file-per-class names them.
      if (!inputs.files().watch(path)) return Location{};
      tsl::robin_map<dex::TypeId, Location> classes;
      index_dex(read_file(path, arena), arena.copy_text(path), classes, arena);
      return classes[type];
    };
  }

  /// The index is null if the bytes are not a plain jar.
  struct Indexed {
    Bytes bytes;
    std::shared_ptr<const JarIndex> index;
  };

  Finder file_finder(const std::string& path, std::string_view digest) {
    const auto found = prepared.find(path);
    return content_finder(path, found != prepared.end() ? found->second : index_file(path, digest));
  }

  /// May be called from several threads. The directories of many jars are read into memory that is
  /// used again. For a few, that memory would cost more than the mapped pages do.
  Indexed index_file(const std::string& path, std::string_view digest, bool is_among_many = false) {
    const auto version = cache != nullptr ? FileVersion::of(path) : std::nullopt;
    const Bytes bytes = inputs.files().open(path);
    // The version holds for the bytes only if the file has not changed since before it was opened.
    const auto is_unchanged = [&] { return version->is_at(path); };
    std::string key;
    if (version && !digest.empty()) {
      key = key_of(digest, bytes);
    } else if (version && version->has_settled && is_unchanged()) {
      key = fmt::format("jar version {:x} {:x}", version->place, version->version);
    }
    return index_content(bytes, key, is_unchanged, [&] {
      return is_among_many ? JarIndex::of_file(bytes, path) : JarIndex::of(bytes, path);
    });
  }

  Finder memory_finder(const std::string& name, Bytes bytes, std::string_view digest) {
    const bool is_kept = cache != nullptr && !digest.empty();
    return content_finder(name,
                          index_content(
                              bytes, is_kept ? key_of(digest, bytes) : "", [] { return true; },
                              [&] { return JarIndex::of(bytes, name); }));
  }

  static std::string key_of(std::string_view digest, Bytes bytes) {
    return fmt::format("jar digest {} {}", bytes.size(), digest);
  }

  /// With an empty key, the cache is not used.
  Indexed index_content(Bytes bytes, const std::string& key, FunctionRef<bool()> is_unchanged,
                        FunctionRef<std::optional<JarIndex>()> make) const {
    if (!key.empty()) {
      if (auto index = cache->find<JarIndex>(key)) return {bytes, std::move(index)};
    }
    std::optional<JarIndex> made = make();
    if (!made) return {bytes};
    const auto index = std::make_shared<const JarIndex>(std::move(*made));
    if (!key.empty() && is_unchanged()) cache->add(key, index, index->bytes());
    return {bytes, index};
  }

  Finder content_finder(const std::string& origin, const Indexed& file) {
    if (file.index) return jar_finder(origin, file.bytes, file.index);
    std::vector<Resource> resources;
    inputs.scan(origin, file.bytes, resources);
    return resource_finder(std::move(resources));
  }

  Finder jar_finder(const std::string& origin, Bytes jar,
                    const std::shared_ptr<const JarIndex>& index) {
    listers.emplace_back(
        [this, origin, jar](std::vector<Resource>& into) { inputs.scan(origin, jar, into); });
    return [origin, jar, index](dex::TypeId, const Name& name, Arena& arena) {
      const std::optional<Bytes> bytes = index->read(name, jar, origin, arena);
      return bytes ? Location{*bytes, arena.copy_text(origin + "!" + name.text)} : Location{};
    };
  }

  Finder dex_directory_finder(const std::string& directory) {
    std::vector<Resource> resources;
    inputs.scan(directory, resources);
    return resource_finder(std::move(resources));
  }

  /// An archive's class files are found by name. DEX and loose files must be read to be known.
  Finder resource_finder(std::vector<Resource> resources) {
    struct Contents {
      std::vector<Resource> resources;
      std::once_flag indexed;
      tsl::robin_map<std::string_view, const Resource*> by_name;
      tsl::robin_map<dex::TypeId, Location> by_type;
      Arena arena;
    };
    auto contents = std::make_shared<Contents>();
    contents->resources = std::move(resources);
    listers.emplace_back([contents](std::vector<Resource>& into) {
      into.insert(into.end(), contents->resources.begin(), contents->resources.end());
    });
    const auto index = [this](Contents& c) {
      c.by_name.reserve(c.resources.size());
      for (const Resource& resource : c.resources) {
        if (resource.archive != nullptr && resource.kind == Resource::Kind::kClass) {
          c.by_name.emplace(resource.name, &resource);
        } else {
          index_by_type(resource, c.by_type, c.arena);
        }
      }
    };
    return [contents, index](dex::TypeId type, const Name& name, Arena& arena) {
      std::call_once(contents->indexed, index, *contents);
      if (const auto found = contents->by_name.find(name.text); found != contents->by_name.end()) {
        return Location{found->second->load(arena), arena.copy_text(found->second->origin())};
      }
      const auto found = contents->by_type.find(type);
      return found == contents->by_type.end() ? Location{} : found->second;
    };
  }

  void index_by_type(const Resource& resource, tsl::robin_map<dex::TypeId, Location>& into,
                     Arena& arena) {
    const Bytes bytes = resource.load(arena);
    const std::string_view origin = arena.copy_text(resource.origin());
    if (resource.kind == Resource::Kind::kClass) {
      into.emplace(read_class(bytes, origin, Detail::kHeader, symbols, arena)->type,
                   Location{bytes, origin});
    } else {
      index_dex(bytes, origin, into, arena);
    }
  }

  void index_dex(Bytes bytes, std::string_view origin, tsl::robin_map<dex::TypeId, Location>& into,
                 Arena& arena) {
    for (const dex::DexFile& file : dex::DexFile::open(bytes, origin, arena)) {
      // Its call sites are never written, so they need only stay clear of the program's.
      const dex::LinkedFile linked(file, ~0U, symbols, arena);
      dex::ClassReader reader(linked, arena);
      for (uint32_t i = 0; i < file.class_defs().size(); ++i) {
        const dex::Class* cls = arena.make(reader.read(i));
        into.emplace(cls->type, Location{{}, origin, cls});
      }
    }
  }

  void define(dex::TypeId type, const Location& location) {
    const Location* const made = ArenaPool::Lease(arenas).arena().make(location);
    std::atomic<const Location*>& place = slot_of(type).location;
    for (const Location* known = nullptr; !place.compare_exchange_weak(known, made);) {
      if (known != nullptr && known->source == Source::kProgram && known->rank <= location.rank)
        return;
    }
  }

  dex::Symbols& symbols;
  Inputs inputs;
  /// May be null.
  program::IndexCache* cache = nullptr;
  std::vector<std::pair<Source, Finder>> finders;
  /// Parallel to `finders`.
  std::vector<Lister> listers;
  std::unordered_map<std::string, Indexed> prepared;
  std::vector<Method> amended_methods;
  std::vector<Field> amended_fields;
  InternTable<Slot*> slots;
  ArenaPool arenas;
};

ClassPath::ClassPath(dex::Symbols& symbols) : state_(std::make_unique<State>(symbols)) {}

ClassPath::~ClassPath() = default;

void ClassPath::add_program_class(dex::TypeId type, Bytes bytes, std::string_view origin,
                                  uint32_t rank) {
  state_->define(type, {.bytes = bytes, .origin = origin, .rank = rank});
}

void ClassPath::add_program_class(dex::TypeId type, ArchivedClass& file, std::string_view origin,
                                  uint32_t rank) {
  state_->define(type, {.origin = origin, .rank = rank, .archived = &file});
}

void ClassPath::add_program_class(const dex::Class& cls) {
  state_->define(cls.type, {{}, cls.origin, &cls});
}

void ClassPath::forget_class_files() {
  for (uint32_t id = 1; id < state_->slots.size(); ++id) {
    Slot* const slot = state_->slots[id];
    if (slot == nullptr) continue;
    const Location* const location = slot->location;
    if (location != nullptr && location->dex_class != nullptr &&
        location->source == Source::kProgram)
      continue;
    const dex::TypeId type = slot->type;
    new (slot) Slot{.type = type};
  }
}

void ClassPath::prepare(std::span<const Jar> jars, const Crew& crew) {
  std::vector<std::optional<State::Indexed>> indexed(jars.size());
  crew.for_each("Index jars", jars.size(), [&](size_t i, unsigned) {
    const std::optional<platform::FileStatus> status = platform::status_of(jars[i].path);
    if (status && status->is_regular())
      indexed[i] = state_->index_file(jars[i].path, jars[i].digest, /*is_among_many=*/true);
  });
  for (size_t i = 0; i < jars.size(); ++i) {
    if (indexed[i]) state_->prepared.emplace(jars[i].path, *indexed[i]);
  }
}

void ClassPath::keep_indexes_in(program::IndexCache& cache) { state_->cache = &cache; }

void ClassPath::add(const std::string& path, Source source, std::string_view digest) {
  const auto finder = [&]() -> Finder {
    if (state_->prepared.contains(path) || !is_directory(path))
      return state_->file_finder(path, digest);
    if (exists(path + "/classes.dex")) return state_->dex_directory_finder(path);
    if (exists(path + "/lib/modules")) return state_->jdk_finder(path + "/lib/modules");
    for (const char* java8_library : {"/jre/lib/rt.jar", "/lib/rt.jar"}) {
      if (exists(path + java8_library)) return state_->file_finder(path + java8_library, {});
    }
    return state_->directory_finder(path);
  };
  state_->finders.emplace_back(source, finder());
}

void ClassPath::add(const std::string& name, Bytes bytes, Source source, std::string_view digest) {
  state_->finders.emplace_back(source, state_->memory_finder(name, bytes, digest));
}

void ClassPath::filter_last(std::function<bool(std::string_view)> accepts) {
  Lister& lister = state_->listers.back();
  lister = [lister, accepts](std::vector<Resource>& into) {
    std::vector<Resource> all;
    lister(all);
    std::ranges::copy_if(all, std::back_inserter(into), accepts, &Resource::name);
  };
  Finder& finder = state_->finders.back().second;
  finder = [finder, accepts = std::move(accepts), &symbols = state_->symbols](
               dex::TypeId type, const auto& name, Arena& arena) {
    const std::string file = dex::mutf8_to_utf8(dex::internal_name(symbols[type])) + ".class";
    return accepts(file) ? finder(type, name, arena) : Location{};
  };
}

void ClassPath::list(Source source, std::vector<Resource>& into) {
  for (size_t i = 0; i < state_->finders.size(); ++i) {
    if (state_->finders[i].first == source) state_->listers[i](into);
  }
}

void ClassPath::amend(dex::MethodId method, uint32_t access) {
  state_->amended_methods.push_back({{access}, method});
}

void ClassPath::amend(dex::FieldId field, uint32_t access) {
  state_->amended_fields.push_back({{access}, field});
}

const InputFiles& ClassPath::files() const { return state_->inputs.files(); }

Definition ClassPath::find(dex::TypeId type, Detail detail) const {
  if (!state_->symbols[type].starts_with('L')) return {};
  program::LookupLog::note(type);
  Slot& slot = state_->slot_of(type);
  const std::atomic<const Class*>& cls = slot.classes[dex::raw(detail)];
  if (cls == nullptr && !slot.missing) state_->load(slot, detail);
  return slot.missing ? Definition{} : Definition{cls, slot.location.load()->source};
}

}  // namespace dexlab::classfile

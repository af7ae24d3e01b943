#include "compiler/driver/reports/compiler_dump.h"

#include <set>

#include "compiler/driver/api_levels.h"
#include "compiler/driver/output/main_dex_rules.h"
#include "compiler/driver/output/output_guard.h"
#include "compiler/driver/shrink/shrink_dump.h"
#include "formats/archive/zip_writer.h"
#include "formats/desugared_library/configuration.h"
#include "formats/dex/model/descriptors.h"
#include "formats/dex/model/mutf8.h"
#include "formats/keep_rules/configuration.h"
#include "support/error.h"
#include "support/files/files.h"
#include "support/hash.h"
#include "support/version.h"

namespace dexlab::compiler {
namespace {

using classfile::Resource;

constexpr std::string_view kProperties = "build.properties";

/// R8's reader refuses any key that it does not know.
std::string build_properties(const Compilation& compilation) {
  const Options& options = compilation.options;
  std::string text = options.shrink ? "tool=R8\n" : "tool=D8\n";
  const auto add = [&](std::string_view key, const auto& value) {
    text += fmt::format("{}={}\n", key, value);
  };
  if (options.threads != 0) add("thread-count", options.threads);
  add("backend", "DEX");
  add("mode", options.debug ? "debug" : "release");
  add("min-api", compilation.min_api);
  add("optimize-multidex-for-linear-alloc", options.optimize_for_linear_alloc);
  add("desugar-state", options.desugar ? "ON" : "OFF");
  add("enable-missing-library-api-modeling", find_api_database(options).has_value());
  if (options.platform_build) add("android-platform-build", true);
  if (options.shrink) {
    add("include-data-resources", options.shrink->writes_data_resources);
    add("tree-shaking", options.shrink->shrinks);
    add("minification", options.shrink->renames);
    add("force-proguard-compatibility", options.shrink->is_compat);
  } else {
    add("intermediate", options.intermediate);
  }
  return text;
}

class JarBuilder {
 public:
  explicit JarBuilder(Compilation& compilation) : compilation_(compilation) {}

  ZipWriter jar_of(std::span<const Resource> resources) {
    std::vector<std::pair<std::string, DeflatedEntry>> entries(resources.size());
    PerWorker<Packer> packers(compilation_);
    compilation_.for_each("Deflate files", resources.size(), [&](size_t i, const auto& worker) {
      entries[i] = packers.get(worker).pack(resources[i]);
    });
    ZipWriter zip;
    std::unordered_map<std::string_view, unsigned> counts;
    for (size_t i = 0; i < entries.size(); ++i) {
      const auto& [name, entry] = entries[i];
      if (resources[i].kind == Resource::Kind::kDex) {
        zip.add_deflated(fmt::format("classes{}.dex", dex_files_++), entry);
      } else if (const unsigned earlier = counts[name]++; earlier != 0) {
        zip.add_deflated(fmt::format("{}.{}.dup", name, earlier), entry);
      } else {
        zip.add_deflated(name, entry);
      }
    }
    return zip;
  }

 private:
  /// For one thread.
  class Packer {
   public:
    std::pair<std::string, DeflatedEntry> pack(const Resource& resource) {
      scratch_.reset();
      const Bytes bytes = resource.load(scratch_);
      const bool is_class = resource.kind == Resource::Kind::kClass;
      return {is_class ? name_of(resource, bytes) : "", deflater_.deflate(bytes)};
    }

   private:
    /// A loose file is named after its class, which also keeps local paths out of the dump.
    std::string name_of(const Resource& resource, Bytes bytes) {
      if (resource.archive != nullptr || resource.is_in_image) return std::string(resource.name);
      try {
        // The symbols borrow from the bytes, which are about to be reused.
        dex::Symbols symbols;
        const classfile::Class* cls = classfile::read_class(
            bytes, resource.name, classfile::Detail::kHeader, symbols, scratch_);
        return dex::mutf8_to_utf8(dex::internal_name(symbols[cls->type])) + ".class";
      } catch (const Error&) {
        return fmt::format("damaged/{:016x}.class", hash_bytes(bytes));
      }
    }

    Arena scratch_;
    Deflater deflater_;
  };

  Compilation& compilation_;
  unsigned dex_files_ = 0;
};

/// Many inputs may have the same global class, and a dump cannot say which classes are global.
std::vector<Resource> with_each_global_once(std::span<const Resource> resources,
                                            size_t first_global) {
  std::vector<Resource> distinct;
  std::set<std::string_view> globals;
  for (size_t i = 0; i < resources.size(); ++i) {
    if (i < first_global || globals.insert(resources[i].name).second)
      distinct.push_back(resources[i]);
  }
  return distinct;
}

/// For an input that the compilation opens for itself too.
Bytes content_of(Compilation& compilation, const Input& input) {
  if (input.content) return *input.content;
  if (is_stream(input.name)) fail("{}: for a dump, this must be a file and not a pipe", input.name);
  return compilation.side_inputs.open(input.name);
}

void add_texts(Compilation& compilation, ZipWriter& zip) {
  const Options& options = compilation.options;
  const auto add = [&](std::string_view name, std::string_view text) {
    zip.add(name, as_bytes(text), ZipWriter::Method::kDeflated);
  };
  add("r8-version", fmt::format("dexlab-{} {}", options.shrink ? "r8" : "d8", version()));
  add(kProperties, build_properties(compilation));
  for (const Input& configuration : options.desugared_libraries) {
    Bytes bytes = content_of(compilation, configuration);
    // R8 expects the JSON itself, and not Google's jar around it.
    if (as_text(bytes).starts_with("PK")) {
      const ZipReader jar(bytes, configuration.name);
      const ZipEntry* entry = jar.find(desugared_library::kEntryInJar);
      if (entry != nullptr) bytes = jar.read(*entry, compilation.arena());
    }
    add("desugared-library.json", as_text(bytes));
  }
  if (options.mapping) add("proguard_input.map", compilation.text_of(*options.mapping));
  if (const std::optional<Input> levels = find_api_database(options)) {
    add("api-versions.xml", as_text(content_of(compilation, *levels)));
  }
  std::string main_dex_list;
  for (const Input& list : options.main_dex_lists) {
    main_dex_list.append(compilation.text_of(list)).push_back('\n');
  }
  if (!main_dex_list.empty()) add("main-dex-list.txt", main_dex_list);
  if (!options.main_dex_rules.empty())
    add("main-dex-rules.txt", read_main_dex_rules(compilation).text);
  for (size_t i = 0; i < options.art_profiles.size(); ++i) {
    add(fmt::format("art-profile-{}.txt", i + 1),
        compilation.text_of(options.art_profiles[i].input));
  }
  for (size_t i = 0; i < options.startup_profiles.size(); ++i) {
    add(fmt::format("startup-profile-{}.txt", i + 1),
        compilation.text_of(options.startup_profiles[i]));
  }
}

ByteBuffer make_dump(Compilation& compilation, std::span<const Resource> program) {
  ZipWriter zip;
  add_texts(compilation, zip);
  JarBuilder jars(compilation);
  ZipWriter program_jar = jars.jar_of(program);
  if (compilation.options.shrink) {
    dump_rules(compilation, zip);
    dump_data_resources(compilation, program_jar);
  }
  zip.add("program.jar", program_jar.finish().bytes());
  compilation.open_class_path();
  for (const auto& [name, source] : {std::pair("classpath.jar", classfile::Source::kClassPath),
                                     std::pair("library.jar", classfile::Source::kLibrary)}) {
    std::vector<Resource> resources;
    compilation.class_path.list(source, resources);
    zip.add(name, jars.jar_of(resources).finish().bytes());
  }
  return zip.finish();
}

}  // namespace

void write_dump(Compilation& compilation, std::span<const Resource> resources,
                size_t first_global) {
  const timing::Scope scope = compilation.timing.scope("Dump inputs");
  const Options& options = compilation.options;
  ByteBuffer dump = make_dump(compilation, with_each_global_once(resources, first_global));
  if (options.dump_output->is_memory) {
    compilation.result.dump = std::move(dump);
    return;
  }
  std::string path = options.dump_output->path;
  // D8 uses the clock. A hash keeps apart the compiles of a parallel build, and repeats nothing.
  if (options.dumps_to_directory) path += fmt::format("/dump{}.zip", hash_bytes(dump.bytes()));
  check_replaceable(compilation, path,
                    {options.dumps_to_directory ? "--dumpinputtodirectory" : "--dumpinputtofile",
                     "a compiler dump",
                     [](const std::string& old) { return is_archive_with(old, "r8-version"); }});
  compilation.check_inputs_unchanged();
  write_file(path, as_text(dump.bytes()));
  compilation.diagnostics.inform(fmt::format("dumped the inputs to {}", path));
}

}  // namespace dexlab::compiler

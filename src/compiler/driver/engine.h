// The compiler as a library: what the command line, a build tool's worker and the fuzzers call.
#pragma once

#include <dexlab/timing.h>

#include <memory>

#include "compiler/driver/options.h"
#include "compiler/driver/reports/desugar_graph.h"
#include "compiler/program/index_cache.h"
#include "support/byte_buffer.h"
#include "support/parallel.h"

namespace dexlab::compiler {

class Compilation;

/// Gets what a compilation has to say, even one that fails later. Calls come on the caller's
/// thread, in an order that does not depend on other threads. A function may be left empty.
struct Listener {
  /// Each warning, at the level that Options::diagnostic_mappings gives it.
  Diagnostics::Sink diagnostic;
  /// The text that Options::dump_ir asks for, in pieces.
  std::function<void(std::string_view)> ir_dump;
  /// What R8 prints on standard output, such as the answers to -whyareyoukeeping.
  std::function<void(std::string_view)> print;
};

struct MemoryFile {
  /// Its path in an output directory, such as "classes2.dex" or "a/b/C.globals".
  std::string name;
  ByteBuffer content;
};

/// What a compilation says about its output. Each is filled if the options give it a destination.
struct Reports {
  /// Parallel to Options::art_profiles.
  std::vector<std::string> art_profiles;
  std::string main_dex_list;
  std::string mapping;
  ByteBuffer partition_map;
  std::string build_metadata;
  DesugarGraph desugar_graph;
  /// These two are filled if the rules have -printseeds and -printusage.
  std::string seeds;
  std::string usage;
  std::string configuration;
  std::string keep_report;
};

struct Result {
  /// Each of these three is filled if its destination is memory.
  std::vector<MemoryFile> dex_files;
  std::vector<MemoryFile> globals_files;
  ByteBuffer dump;
  /// The data resources, if those of a compilation that shrinks go to memory.
  std::vector<MemoryFile> resource_files;
  Reports reports;
  /// Freeing the working memory takes time, so it is left to the caller, who may want to answer or
  /// exit first. The files above do not depend on it.
  std::shared_ptr<const Compilation> working_memory;
};

/// Runs any number of compilations, one after another or from several threads at once. They share
/// the engine's threads, the indexes of jars on the class path and in the library, and parsed
/// configurations of desugared libraries. None can affect the result of another, and no file stays
/// open once a Result is gone.
class Engine {
 public:
  /// Enough for the indexes of five million classes.
  static constexpr size_t kDefaultCacheBytes = size_t{64} << 20;

  /// An engine that compiles only once should keep 0 bytes.
  explicit Engine(size_t cache_bytes = kDefaultCacheBytes);

  /// Throws an Error for invalid options or input, having written nothing but a dump. Give
  /// `timing` a flag with cancel_on() to be able to stop the compilation; the engine does not watch
  /// for signals.
  Result compile(Options options, const Listener& listener, timing::Timing& timing);

  program::IndexCache::Statistics cache_statistics() const;

 private:
  ThreadPool threads_;
  std::unique_ptr<program::IndexCache> cache_;
};

}  // namespace dexlab::compiler

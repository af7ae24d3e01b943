#include "tools/d8/command_line.h"

namespace dexlab::compiler {

std::string_view usage() {
  return R"(Usage: dexlab-d8 [options] [@argfile] INPUT...

Compiles class files to DEX and merges DEX files, with the flags of D8. An INPUT is a class or DEX
file, a directory, or a jar, zip, APK, AAB or AAR. An @argfile has one argument a line.

  --debug                   Keep local variables and every line (default).
  --release                 Optimise; keep only the lines that stack traces need.
  --output PATH             A directory (default: the current one), or a .zip or .jar file.
  --lib PATH                The library: android.jar or a JDK home. May be repeated.
  --classpath PATH          Classes that the inputs use but that are compiled elsewhere.
  --min-api N               The oldest Android API level to run on (default: 1).
  --api-database FILE       An api-versions.xml (default: data/api-versions.xml beside android.jar).
                            With it, uses of newer APIs move out of the way of old devices.
  --no-api-levels           Use no such file, even if there is one.
  --no-desugaring           Leave Java language features as they are.
  --android-platform-build  The output is part of Android: no backports of library methods.
  --verbose-synthetic-names Name helper classes as in A$$ExternalSyntheticLambda0.
  --desugared-lib FILE      The configuration for core library desugaring: its JSON, or its jar.
  --thread-count N          Default: one for each processor. The output is the same for any N.

Incremental builds:
  --intermediate            Write DEX that is to be merged later.
  --file-per-class          Write a/b/C.dex for each class; implies --intermediate.
  --file-per-class-file     The same, with helper classes beside the class that they serve.
  --globals-output PATH     Where an intermediate build puts classes that a program needs once.
  --globals PATH            Such output, to be merged. May be repeated.
  --checksums               Record a checksum of each class, by which tools see what changed.
  --desugar-graph-output FILE   Which classes each class depends on, as JSON.

Layout:
  --main-dex-list FILE      Classes for classes.dex, as a/b/C.class; below API 22 only.
  --main-dex-rules FILE     Keep rules for the code that must run from classes.dex alone.
  --startup-profile FILE    An ART profile of the classes that go first, in classes.dex.
  --pg-map FILE             The mapping of renamed inputs; classes keep their original order.
  --optimize-multidex-for-linearalloc   For Dalvik: keep classes in one file with their supertypes.
  --container               Write one DEX 041 container in place of several files.

Further outputs:
  --art-profile IN OUT           Rewrite an ART profile for the output. May be repeated.
  --main-dex-list-output FILE    The classes that --main-dex-list and --main-dex-rules chose.
  --pg-map-output FILE           A mapping by which stack traces lose the traces of desugaring.
  --partition-map-output FILE    The same as an archive, with an entry for each class.
  --build-metadata-output FILE   The options, and each DEX file's size and SHA-256, as JSON.
  --dumpinputtofile FILE         An archive of all inputs, to reproduce or measure the compile.
  --dumpinputtodirectory PATH    The same, under a name of its own in a directory.

Assertions (default: removed). SCOPE is a class, "a.b..." for a package, or "..." for the unnamed one:
  --force-enable-assertions[:SCOPE]            or --force-ea
  --force-disable-assertions[:SCOPE]           or --force-da
  --force-passthrough-assertions[:SCOPE]       or --force-pa
  --force-assertions-handler:METHOD[:SCOPE]    or --force-ah; METHOD is as in a.b.C.handle

For AOSP's build, Soong:
  --no-dex-input-jar JAR    An input of which only the class files are read.
  -JOPTION, --info          Accepted. Most options for the JVM, such as -JXmx4096M, have no effect.

Reports:
  --map-diagnostics[:TYPE] FROM TO   Change the level of warnings: none, info, warning or error.
  --print-times             Print the time of each phase.
  --min-ms N                Leave out phases under N milliseconds (default: 10).
                            With a fraction, such as 0.1, times have decimals.
  --min-percent N           Leave out phases under N percent (default: 0).
  --print-memory            Print memory with the times.
  --trace FILE              Write a trace for Perfetto.
  --dump-ir TEXT            Print the code after each pass, for each method whose name, as in
                            a.b.C.f(int), contains TEXT.
  --version, --help

Examples:
  dexlab-d8 --release --min-api 21 --lib android.jar --output out app.jar
  dexlab-d8 --file-per-class --min-api 21 --classpath app.jar --output dex/ Changed.class
  dexlab-d8 --min-api 21 --output merged.zip dex/
)";
}

}  // namespace dexlab::compiler

#include "tools/r8/command_line.h"

namespace dexlab::compiler {

std::string_view r8_usage() {
  return R"(Usage: dexlab-r8 [options] [@argfile] INPUT...

Removes the code that a program cannot reach, shortens its names and compiles it to DEX, with the
flags and rules of R8. An INPUT is a class file, a directory, or a jar, zip or AAR. An @argfile has
one argument a line.

  --pg-conf FILE            Keep rules. May be repeated. Rules inside the inputs are read too.
  --output PATH             A directory (default: the current one), or a .zip or .jar file.
  --pg-map-output FILE      The mapping from old names to new, for "dexlab retrace".
  --lib PATH                The library: android.jar or a JDK home. May be repeated.
  --classpath PATH          Classes that the inputs use but that are compiled elsewhere.
  --min-api N               The oldest Android API level to run on (default: 1).
  --release                 Keep only what stack traces need (default).
  --debug                   Keep names, local variables and every line.
  --pg-compat               Keep what ProGuard would keep, in place of R8's full mode.
  --no-tree-shaking         Remove nothing, as with -dontshrink.
  --no-minification         Rename nothing, as with -dontobfuscate.
  --no-data-resources       Leave out the inputs' files that are not code.
  --source-file-template TEXT   Each class's source file; may name %MAP_ID and %MAP_HASH.
  --map-id-template TEXT    The id of the mapping; may name %MAP_HASH.

Compiling:
  --api-database FILE       An api-versions.xml (default: data/api-versions.xml beside android.jar).
  --no-api-levels           Use no such file, even if there is one.
  --no-desugaring           Leave Java language features as they are.
  --android-platform-build  The output is part of Android: no backports of library methods.
  --desugared-lib FILE      The configuration for core library desugaring: its JSON, or its jar.
  --thread-count N          Default: one for each processor. The output is the same for any N.

Layout:
  --main-dex-rules FILE     Keep rules for the code that must run from classes.dex alone.
  --main-dex-list FILE      Classes for classes.dex, as a/b/C.class.
  --startup-profile FILE    An ART profile of the classes that go first, in classes.dex.
  --optimize-multidex-for-linearalloc   For Dalvik: keep classes in one file with their supertypes.
  --container               Write one DEX 041 container in place of several files.

Further outputs:
  --keep-report-output FILE      The bytes that each rule alone keeps, and the rules that match
                                 nothing: as text if FILE ends in .txt, and otherwise as JSON.
  --pg-conf-output FILE          All the rules that were read, as one file.
  --art-profile IN OUT           Rewrite an ART profile for the output. May be repeated.
  --main-dex-list-output FILE    The classes that must be in classes.dex.
  --partition-map-output FILE    The mapping as an archive, with an entry for each class.
  --build-metadata-output FILE   The options, and each DEX file's size and SHA-256, as JSON.
  --dumpinputtofile FILE         An archive of all inputs and rules, to reproduce or measure the run.
  --dumpinputtodirectory PATH    The same, under a name of its own in a directory.

Assertions (default: removed). SCOPE is a class, "a.b..." for a package, or "..." for the unnamed one:
  --force-enable-assertions[:SCOPE]            or --force-ea
  --force-disable-assertions[:SCOPE]           or --force-da
  --force-passthrough-assertions[:SCOPE]       or --force-pa
  --force-assertions-handler:METHOD[:SCOPE]    or --force-ah; METHOD is as in a.b.C.handle

Reports:
  --map-diagnostics[:TYPE] FROM TO   Change the level of messages: none, info, warning or error.
  --print-times             Print the time of each phase.
  --min-ms N                Leave out phases under N milliseconds (default: 10).
  --min-percent N           Leave out phases under N percent (default: 0).
  --print-memory            Print memory with the times.
  --trace FILE              Write a trace for Perfetto.
  --dump-ir TEXT            Print the code after each pass, for each method whose name contains TEXT.
  --disable-pass NAME[=TEXT]   Leave out an optimisation, or only where a name contains TEXT.
  --version, --help

Examples:
  dexlab-r8 --min-api 24 --lib android.jar --pg-conf app.pro --pg-map-output mapping.txt \
    --output out.zip app.jar library.aar
  dexlab-r8 --lib android.jar --pg-conf app.pro --keep-report-output rules.txt --output out app.jar
)";
}

}  // namespace dexlab::compiler

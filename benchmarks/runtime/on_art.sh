#!/usr/bin/env bash
# Usage: on_art.sh prepare|run ecj|rhino|baksmali [shrunk]
#
# The two steps of runtime.toml. `prepare` compiles the program with each toolchain and dex2oat, and
# checks that it then gives the JVM's result. `run` is what is timed.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
cache=${XDG_CACHE_HOME:-$HOME/.cache}/dexlab
tools=$cache/dex2oat/bin
cd "$DEXLAB_SCRATCH"

case $2 in
  ecj)
    jar=/usr/share/java/ecj.jar
    main=(org.eclipse.jdt.internal.compiler.batch.Main -1.7 -g -proc:none -nowarn -encoding UTF-8
      -bootclasspath "$cache/android/android-23.jar" -classpath sources -d result sources)
    ;;
  rhino)
    jar=/usr/share/java/js.jar
    # Rhino's other levels generate class files, which ART cannot load.
    main=(org.mozilla.javascript.tools.shell.Main -opt -1 "$here/workload.js")
    ;;
  baksmali)
    jar=$(echo /usr/share/java/{baksmali,dexlib2,smali-util,jcommander,guava}.jar | tr ' ' :)
    main=(org.jf.baksmali.Main d --jobs 1 sample/classes.dex -o result)
    ;;
esac
# ECJ would otherwise read, compile and write on different threads, which adds noise.
one_thread=-Djdt.compiler.useSingleThread=true
on_art() { exec "$tools/artrun" --aot "$one_thread" -cp "$PWD/$1/app.jar:$jar" "${main[@]}"; }

copy_sources() {
  for copy in {1..150}; do
    mkdir -p "sources/copy$copy"
    sed "1i package copy$copy;" "$here/Ledger.java" >"sources/copy$copy/Ledger.java"
  done
}

# record FOLDER COMMAND...: keeps what the command prints and writes.
record() {
  mkdir result
  ("${@:2}") >result/printed
  mv result "$1"
}

# prepare TOOLCHAIN COMPILER...
prepare() {
  local inputs
  IFS=: read -ra inputs <<<"$jar"
  mkdir -p "$1/oat/x86_64"
  "${@:2}" --release --lib "$DEXLAB_JDK" --output "$1/app.jar" "${inputs[@]}"
  "$tools/dex2oat" "--dex-file=$PWD/$1/app.jar" "--oat-file=$1/oat/x86_64/app.odex"
  record "$1/result" on_art "$1"
  diff -r expected "$1/result"
}

if [[ $1 == run ]]; then on_art "$DEXLAB_TOOLCHAIN"; fi
if [[ ! -d $tools ]]; then
  echo "dex2oat is not built; run scripts/fetch-inputs dex2oat" >&2
  exit 1
fi
java=(java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC)
bin=$here/../../build/release/bin
case $2 in
  ecj) copy_sources ;;
  baksmali) "$bin/dexlab-d8" --min-api 26 --lib "$DEXLAB_JDK" --output sample /usr/share/java/ecj.jar ;;
esac
record expected "${java[@]}" -cp "$jar" "${main[@]}"
tool=d8 flags=(--min-api 21)
if [[ ${3:-} == shrunk ]]; then tool=r8 flags=(--min-api 24 --pg-conf "$here/../shrink/$2.pro"); fi
prepare dexlab "$bin/dexlab-$tool" "${flags[@]}"
if [[ -n ${R8_JAR:-} ]]; then
  prepare "$tool" "${java[@]}" -cp "$R8_JAR" "com.android.tools.r8.${tool^^}" "${flags[@]}"
fi

#!/bin/bash
# selftest.sh DEST: checks that the tools in DEST run machine code, and notice when they would not.
set -euo pipefail
kit=$(dirname "$(dirname "$(readlink -f "$0")")")
bin=$(readlink -f "$1")/bin
tmp=$(mktemp -d)
trap 'rm -rf "$tmp"' EXIT
cd "$tmp"
failed=0
check() { # check NAME COMMAND...
  if "${@:2}"; then echo "ok    $1"; else failed=1; echo "FAIL  $1"; fi
}
# says PATTERN ARTRUN_ARGUMENT...
says() { { "$bin/artrun" "${@:2}" || true; } >said 2>&1 && grep -qE "$1" said; }
runs_as_on_the_jvm() { "$bin/artrun" "$1" -cp classes.dex Smoke >actual && diff expected actual; }
main_is() {
  "$bin/artrun" "${@:2}" --methods states -cp classes.dex Constant >/dev/null &&
    grep -qE "^$1.void Constant.main" states
}
# ART itself logs each method that it enters in its plain interpreter, the only one beside this JIT.
jit_replaces_the_interpreter() {
  ANDROID_LOG_TAGS='*:v' says 'Interpreting .*<clinit>' --jit -verbose:interpreter -cp classes.dex Constant &&
    grep -qx 1badf00d said && ! grep -q 'Interpreting void Constant.main' said
}

jars=/usr/share/java
mkdir -p classes oat/x86_64
javac --release 8 -d classes "$kit"/test/*.java
java -cp $jars/asm-all.jar:$jars/dexlib2.jar:$jars/guava.jar "$kit/src/BootDex.java" . classes
java -cp classes Smoke >expected

check jit-runs-a-real-program runs_as_on_the_jvm --jit
check jit-is-reported main_is compiled --jit
check jit-replaces-the-interpreter jit_replaces_the_interpreter
ART_KEEP_STORES_BEFORE_THROWS=1 check lost-store-is-mended says '^1$' --jit -cp classes.dex LostStore
check interpreter-is-reported main_is interpreted
check missing-oat-file-is-refused says 'would be interpreted' --aot -cp classes.dex Constant

refuses_cut_dex() {
  head -c 300 classes.dex >cut.dex
  timeout -s KILL 60 "$bin/dex2oat" --dex-file=cut.dex --oat-file=cut.oat 2>cut.log || true
  grep -q 'cut.dex is not valid DEX' cut.log && [ ! -e cut.oat ]
}
check cut-dex-is-refused refuses_cut_dex

oat=oat/x86_64/classes.odex
"$bin/dex2oat" --dex-file=classes.dex --oat-file=$oat
"$bin/oatmethods" $oat >listing
check main-has-machine-code grep -qE '^[1-9][0-9]*.[0-9]+.void Constant.main' listing
check initialiser-has-none grep -qE '^0.[0-9]+.void Smoke.Colour.<clinit>' listing
check aot-runs-a-real-program runs_as_on_the_jvm --aot
check aot-is-reported main_is compiled --aot
check forced-interpreter-is-refused says 'would be interpreted' --aot -Xint -cp classes.dex Constant
check unused-machine-code-is-reported main_is ignored --aot -Xcompiler-option --debuggable
check art-loses-a-store says '^0$' --aot -cp classes.dex LostStore

# Only the machine code is changed, so the new number shows that it is what runs.
LC_ALL=C sed -i 's/\x0d\xf0\xad\x1b/\x0d\xf0\x0d\x60/' $oat
check changed-machine-code-runs says '^600df00d$' --aot -cp classes.dex Constant
[ "$failed" = 0 ]

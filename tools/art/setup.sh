#!/bin/bash
# setup.sh DEST: builds DEST/bin/artverify and DEST/bin/artrun from Debian 12 packages.
# Needs root only if packages are missing. The system's apt settings are not changed.
set -euo pipefail
[ $# = 1 ] || { echo "usage: setup.sh DEST" >&2; exit 2; }
kit=$(dirname "$(readlink -f "$0")")
mkdir -p "$1"
dest=$(readlink -f "$1")
work=$dest/work

# shellcheck source=scripts/lib/common.sh
source "$kit/../../scripts/lib/common.sh"
# shellcheck source=tools/art/src/sources.sh
source "$kit/src/sources.sh"
install_packages art

rm -rf "$work"
mkdir -p "$work"/java "$dest"/{bin,lib,framework}
cd "$work"

unpack_source libcore "art=$(art_version)"

for part in ojluni luni libart dalvik xml; do cp -r "libcore/$part/src/main/java/." java; done
cp libcore/ojluni/src/lambda/java/java/lang/invoke/*Lambda*.java java/java/lang/invoke # javac needs them
cp -r libcore/ojluni/src/main/native oj
cp -r libcore/luni/src/main/native luni
cp libcore/dalvik/src/main/native/*.cpp luni
cp "$kit/src/DigestProvider.java" java
cp "$kit/src/digest.cpp" luni
bash "$kit/src/adapt-libcore.sh" java oj luni

make -s -j"$jobs" -f "$kit/src/Makefile" KIT="$kit" DEST="$dest"
cd "$dest"
[ -n "${KEEP_WORK:-}" ] || rm -rf "$work"
echo "built $dest/bin/artverify and $dest/bin/artrun"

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
install_packages art

rm -rf "$work"
mkdir -p "$work"/apt/{lists/partial,cache} "$work"/java "$dest"/{bin,lib,framework}
cd "$work"

# Source packages come from the Debian mirror that the system already uses.
targets() { apt-get indextargets --format "\$(REPO_URI)" 'Origin: Debian' 'Codename: bookworm' 'Component: main'; }
[ -n "$(targets)" ] || as_root apt-get update -qq || true
mirror=$(targets | sed -n 1p)
[ -n "$mirror" ] || { echo "no Debian 12 (bookworm) source is configured in apt" >&2; exit 1; }
echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror bookworm main" >apt/sources.list
apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/apt/sources.list" -o Dir::Etc::SourceParts=/dev/null
  -o "Dir::State::Lists=$work/apt/lists" -o "Dir::Cache=$work/apt/cache")
"${apt[@]}" update
"${apt[@]}" source --download-only android-platform-libcore \
  "android-platform-art=$(dpkg-query -W -f '${source:Version}' android-libart)" >/dev/null
dpkg-source -q -x android-platform-art_*.dsc art
dpkg-source -q -x android-platform-libcore_*.dsc libcore

for part in ojluni luni libart dalvik xml; do cp -r "libcore/$part/src/main/java/." java; done
cp libcore/ojluni/src/lambda/java/java/lang/invoke/*Lambda*.java java/java/lang/invoke # javac needs them
cp -r libcore/ojluni/src/main/native oj
cp -r libcore/luni/src/main/native luni
cp libcore/dalvik/src/main/native/*.cpp luni
bash "$kit/src/adapt-libcore.sh" java oj luni

make -s -j"$(nproc)" -f "$kit/src/Makefile" KIT="$kit" DEST="$dest"
cd "$dest"
[ -n "${KEEP_WORK:-}" ] || rm -rf "$work"
echo "built $dest/bin/artverify and $dest/bin/artrun"

# What the two setup scripts share. Source it after scripts/lib/common.sh; do not run it.
# shellcheck shell=bash

# unpack_source NAME[=VERSION]...: Debian's source package android-platform-NAME, as ./NAME.
# It comes from the mirror that the system already uses, whose apt settings are not changed.
unpack_source() {
  local mirror apt package
  targets() {
    apt-get indextargets --format "\$(REPO_URI)" 'Origin: Debian' 'Codename: bookworm' 'Component: main'
  }
  [ -n "$(targets)" ] || as_root apt-get update -qq || true
  mirror=$(targets | sed -n 1p)
  [ -n "$mirror" ] || die "no Debian 12 (bookworm) source is configured in apt"
  mkdir -p apt/{lists/partial,cache}
  echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror bookworm main" >apt/sources.list
  apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/apt/sources.list" -o Dir::Etc::SourceParts=/dev/null
    -o "Dir::State::Lists=$PWD/apt/lists" -o "Dir::Cache=$PWD/apt/cache")
  "${apt[@]}" update
  "${apt[@]}" source --download-only "${@/#/android-platform-}" >/dev/null
  for package in "${@%%=*}"; do dpkg-source -q -x "android-platform-${package}_"*.dsc "$package"; done
}

# The headers must be those of the installed library.
art_version() { dpkg-query -W -f '${source:Version}' android-libart; }

# edit FILE SED_ARGUMENT...: like sed -i, but an edit that changes nothing is an error.
edit() {
  local file=$1; shift
  sed -E -i.orig "$@" "$file"
  if cmp -s "$file" "$file.orig"; then echo "edit did not apply to $file: $*" >&2; exit 1; fi
}

# What the scripts share: locations, installing packages and building. Source it; do not run it.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/dexlab
jobs=${DEXLAB_JOBS:-$(nproc)}

say() { printf '==> %s\n' "$*" >&2; }

die() {
  printf '%s: %s\n' "$(basename "$0")" "$*" >&2
  exit 2
}

has() { command -v "$1" >/dev/null; }

is_debian_12() { grep -qx 'VERSION_CODENAME=bookworm' /etc/os-release 2>/dev/null; }

as_root() {
  if ((EUID == 0)); then
    "$@"
  elif has sudo; then
    sudo "$@"
  else
    die "sudo is missing; run this as root: $*"
  fi
}

# missing_packages GROUP...: those of scripts/packages.txt that are not installed.
missing_packages() {
  local installed group package command
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' 2>/dev/null || true)
  while read -r group package command; do
    [[ -n $package && " $* " == *" $group "* ]] || continue
    if [[ -n $command ]] && has "$command"; then continue; fi
    [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || echo "$package"
  done <"$root/scripts/packages.txt" | sort -u
}

# install_packages GROUP...: on Debian 12 installs what is missing; elsewhere lists it.
install_packages() {
  local missing
  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]} > 0)) || return 0
  if ! is_debian_12; then
    say "This is not Debian 12, so nothing is installed. You need the equivalents of: ${missing[*]}"
    return
  fi
  say "Installing ${missing[*]}"
  as_root apt-get update -qq || true # An unrelated repository may be unreachable.
  as_root env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=600 install -y -qq \
    --no-install-recommends "${missing[@]}" >/dev/null ||
    die "apt-get failed; its sources must include both bookworm and bookworm-security"
}

configure() { (cd "$root" && cmake --preset "$1" --log-level=WARNING >/dev/null); }

# build PRESET [TARGET...]
build() {
  say "Building in build/$1"
  configure "$1"
  cmake --build "$root/build/$1" -j "$jobs" ${2:+--target "${@:2}"} >&2
}

mkdir -p "$cache"

#!/bin/bash
# dex2oat --dex-file=FILE... --oat-file=FILE [OPTION...]
# ART's dex2oat, set up for the core library beside it. Later options replace these defaults.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
export ANDROID_ROOT=$root ANDROID_DATA=$root ANDROID_ART_ROOT=$root ANDROID_I18N_ROOT=$root
export ANDROID_LOG_TAGS=${ANDROID_LOG_TAGS:-*:e}

# dex2oat can spin for ever on a file that is cut short, so ART's verifier of the format goes first.
for argument; do
  [[ $argument == --dex-file=* ]] || continue
  if ! dexdump -c -- "${argument#--dex-file=}" >/dev/null; then
    echo "dex2oat: ${argument#--dex-file=} is not valid DEX" >&2
    exit 1
  fi
done

# The features are those that Android requires of x86-64. Without them no loop is vectorised.
options=(--instruction-set=x86_64 "--instruction-set-features=ssse3,sse4.1,sse4.2,popcnt"
  --compiler-filter=speed --compact-dex-level=none --avoid-storing-invocation --no-watch-dog
  --runtime-arg -Xms64m --runtime-arg -Xmx512m)
# With --image it is the boot image itself that is being made.
[[ " $*" == *" --image="* ]] || options+=("--boot-image=$root/framework/boot.art"
  --runtime-arg "-Xbootclasspath:$root/framework/core.jar"
  --runtime-arg -Xbootclasspath-locations:/framework/core.jar)
exec "$root/libexec/dex2oat" "${options[@]}" "$@"

#!/usr/bin/env bash
# Builds the library alone in debug mode, installs it, and uses it from another project.
set -euo pipefail
source_dir=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
ulimit -c 0

cmake -S "$source_dir/src/timing" -B "$work/library" -G Ninja
cmake --build "$work/library" -j 2
cmake --install "$work/library" --prefix "$work/prefix"
cmake -S "$source_dir/tests/timing/consumer" -B "$work/consumer" -G Ninja \
  -DCMAKE_PREFIX_PATH="$work/prefix"
cmake --build "$work/consumer"

grep -F '%) Phase: ' <<<"$("$work/consumer/consumer" balanced)"

expect_assertion() {
  local output
  if output=$("$work/consumer/consumer" "$1" 2>&1); then
    echo "$1 was not caught" >&2
    exit 1
  fi
  grep -F "$2" <<<"$output"
}
expect_assertion extra-end 'end() without begin()'
expect_assertion end-of-guard 'end() without begin()'
expect_assertion open-in-guard 'begin() without end()'
expect_assertion open-in-task 'begin() without end()'
expect_assertion open-at-finish 'finish() inside an open phase'

#!/usr/bin/env bash
# Gives the examples of docs/regressions.md a history: the app grows at the commit that they name,
# which is not measured, and again on a branch.
set -euo pipefail

commit() {
  unzip -p "$1" classes.dex >app.dex
  git commit -q --allow-empty -a -m "Use $1"
}

printf '[benchmark.Guava]\nkind = "merge"\nprogram = "app.dex"\n' >dexlab.toml
git add dexlab.toml
commit old.apk
dexlab run
commit new.apk
git tag 479dbec
commit new.apk
dexlab run
git switch -q -c strings
dexlab-d8 --output larger.zip app.jar android.jar
commit larger.zip
dexlab run

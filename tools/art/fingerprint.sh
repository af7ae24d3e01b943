#!/usr/bin/env bash
# Usage: fingerprint.sh [dex2oat]
# Prints a hash of everything that goes into the tools, which names their folder in the cache.
set -euo pipefail
cd "$(dirname "$0")"
find setup.sh src "$@" -type f ! -name selftest.sh | LC_ALL=C sort | xargs sha256sum | sha256sum | cut -c1-12

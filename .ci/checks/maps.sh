#!/usr/bin/env bash
# The cost of drawing a map on MIPS, and of converting one.
set -euo pipefail
scripts/need valgrind
benches/maps.sh

#!/usr/bin/env bash
# No module names a higher layer, none is in a circle, and all assembly is in `machine`.
exec cargo test --quiet --test checks -- --ignored

#!/usr/bin/env bash
# Each feature offers all that it did when released, and what tests/api.txt records.
# The documentation builds with no warning.
set -euo pipefail
rm -rf target/api
mkdir -p target/api
# Only rustdoc gets the unstable option: under cargo, it would rebuild the dependencies.
printf '#!/bin/sh\nRUSTC_BOOTSTRAP=1 exec rustdoc "$@"\n' >target/unstable-rustdoc
chmod +x target/unstable-rustdoc
for feature in "" $(scripts/features); do
    # With fewer features, links to what is left out do not resolve.
    [[ $feature == default ]] && warnings=-Dwarnings || warnings=-Awarnings
    RUSTDOC=$PWD/target/unstable-rustdoc cargo rustdoc --quiet --lib --no-default-features --features "$feature" \
        -- -Zunstable-options --output-format=json "$warnings"
    mv target/doc/pocketblit.json "target/api/${feature:-none}.json"
done
cargo test --test api -- --ignored

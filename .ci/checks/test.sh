#!/usr/bin/env bash
# `cargo test`: every test that needs no more than the host.
exec scripts/test

#!/usr/bin/env bash
exec cargo test --quiet --test released -- --ignored

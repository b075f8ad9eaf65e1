#![no_main]

#[path = "../../tests/fuzzed/sound.rs"]
mod body;

libfuzzer_sys::fuzz_target!(|data: &[u8]| body::check(data));

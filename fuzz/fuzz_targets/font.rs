#![no_main]

#[path = "../../tests/fuzzed/font.rs"]
mod font;

libfuzzer_sys::fuzz_target!(|data: &[u8]| font::check(data));

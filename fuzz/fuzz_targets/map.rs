#![no_main]

#[path = "../../tests/fuzzed/map.rs"]
mod map;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    map::check(data);
});

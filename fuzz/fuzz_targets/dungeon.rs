#![no_main]

#[path = "../../tests/fuzzed/dungeon.rs"]
mod dungeon;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    dungeon::check(data);
});

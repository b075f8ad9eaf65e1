//! Measures the constants of the cycle model on an RG99, and prints them as a calibration file.
//! `pocketblit bench --calibrate` builds it alone, so it uses nothing but `std`.
//!
//! With `--no-display`, a shared mapping stands for the display's memory, as it does in the model.
#![cfg_attr(target_arch = "mips", feature(asm_experimental_arch))]

#[cfg_attr(target_arch = "mips", path = "check/constants.rs")]
#[cfg_attr(not(target_arch = "mips"), path = "check/no_constants.rs")]
mod constants;

use std::process::ExitCode;

fn main() -> ExitCode {
    match constants::measure() {
        Ok(lines) => print!("pocketblit-calibration 1\n{lines}"),
        Err(error) => {
            eprintln!("{error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

//! Refusing work that this computer's system cannot do, with what to use instead.

use std::env::consts::OS;

use anyhow::{Result, ensure};

/// For `work` that runs shell scripts.
pub fn need_unix(work: &str) -> Result<()> {
    if cfg!(windows) { need_linux(work) } else { Ok(()) }
}

pub fn need_linux(work: &str) -> Result<()> {
    let advice = match OS {
        "windows" => "run this command in WSL, which `wsl --install` sets up",
        _ => "run this command in a Linux container or virtual machine",
    };
    ensure!(OS == "linux", "{work} needs Linux: {advice}");
    Ok(())
}

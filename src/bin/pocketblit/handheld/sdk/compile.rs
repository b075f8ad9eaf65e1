//! Building the source that the tool carries as a static library.

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result};

use super::seal::seal;
use crate::handheld::build::{MESSAGES, PROFILE, run_with};
use crate::handheld::cache::{self, Cache};
use crate::handheld::catalog::Device;
use crate::handheld::{carried, files, source, tools};

/// `libpocketblit.a` for `device`, or for this computer.
pub fn library(device: Option<&Device>) -> Result<Vec<u8>> {
    let root = cache::folder()?.join(concat!("sdk-", env!("CARGO_PKG_VERSION")));
    let lock = fs::create_dir_all(&root).and_then(|()| File::create(root.join("lock")));
    let lock = lock.with_context(|| root.display().to_string())?;
    lock.lock()?;
    source::unpack(&root)?;
    files::update(&root.join("Cargo.lock"), source::LOCK_FILE.as_bytes())?;
    let target_folder = root.join("target");
    let carried = carried::unpack(&target_folder)?;

    let mut cargo = tools::CARGO.require()?;
    cargo.current_dir(&root).env("RUSTC_BOOTSTRAP", "1").env_remove("CARGO_BUILD_TARGET");
    cargo.args(["rustc", "--lib", "--crate-type=staticlib", "--no-default-features"]);
    cargo.args(["--profile", PROFILE, "--target-dir"]).arg(&target_folder);
    let finish = ["--", "--cfg=c_library"];
    log::info!("Building the C library for {}", device.map_or("host", |device| device.name));
    let built = match device {
        Some(device) => {
            let (target, zig) = (Path::new(device.cpu.target), carried.join("scripts/zig-cc"));
            let compiler = tools::check_toolchain(&root, Some(&zig))?;
            cargo.arg("--config").arg(carried.join("targets/profile.toml")).arg("--target");
            cargo.arg(carried.join("targets").join(target).with_added_extension("json"));
            cargo.args(["--features=linux,model", MESSAGES]);
            let cache = Cache {
                compiler: &compiler,
                target,
                profile: PROFILE,
                target_folder: &target_folder,
            };
            run_with(cargo.args(finish), &cache)?;
            target_folder.join(target)
        }
        None => {
            for setting in ["inherits='release'", "lto=true", "panic='abort'", "opt-level=2"] {
                cargo.arg(format!("--config=profile.{PROFILE}.{setting}"));
            }
            tools::run(cargo.arg("--features=linux,model,sdl").args(finish))?;
            target_folder
        }
    };
    let archive = built.join(PROFILE).join("libpocketblit.a");
    seal(&archive, &root, device.map(|_| carried.join("scripts/zig-cc")).as_deref())
}

//! Building the source that the tool carries as a static library.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;

use super::Machine;
use super::seal::seal;
use crate::handheld::build::{MESSAGES, PROFILE, optimization, run_with};
use crate::handheld::cache::{self, Cache};
use crate::handheld::{carried, files, source, tools};

/// `libpocketblit.a` for `machine`.
pub fn library(machine: Machine) -> Result<Vec<u8>> {
    let device = machine.device;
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
    log::info!("Building the C library for {}", machine.name());
    let built = match device {
        Some(device) => {
            let compiler = tools::check_toolchain(&root, Some(&carried.join("scripts/zig-cc")))?;
            let mut spec = carried.join(format!("targets/{}.json", device.cpu.target));
            if machine.is_pic {
                spec = position_independent(&spec)?;
                // No game shares this target's standard library.
                cargo.arg("-Zbuild-std=core,alloc");
            }
            let target = Path::new(spec.file_stem().unwrap_or_default());
            cargo
                .arg("--config")
                .arg(carried.join("targets/profile.toml"))
                .arg("--target")
                .arg(&spec);
            cargo
                .args(["--features=dungeon,linux,model", MESSAGES])
                .args(optimization(device.cpu, false));
            device.describe_to(&mut cargo);
            let cache = Cache {
                compiler: &compiler,
                target,
                profile: PROFILE,
                target_folder: &target_folder,
            };
            run_with(
                cargo.args(finish).args(machine.is_pic.then_some(r#"--cfg=c_library="pic""#)),
                &cache,
            )?;
            target_folder.join(target)
        }
        None => {
            for setting in ["inherits='release'", "lto=true", "panic='abort'", "opt-level=2"] {
                cargo.arg(format!("--config=profile.{PROFILE}.{setting}"));
            }
            tools::run(cargo.arg("--features=dungeon,linux,model,sdl").args(finish))?;
            target_folder
        }
    };
    let archive = built.join(PROFILE).join("libpocketblit.a");
    seal(&archive, &root, device.map(|_| carried.join("scripts/zig-cc")).as_deref(), machine.is_pic)
}

/// Writes such a spec beside the device's own, and returns its path.
fn position_independent(spec: &Path) -> Result<PathBuf> {
    let mut fields: Value = serde_json::from_slice(&fs::read(spec)?)?;
    let features = fields["features"].as_str().unwrap_or_default().replace(",+noabicalls", "");
    fields["features"] = features.into();
    fields["relocation-model"] = "pic".into();
    let name = spec.file_stem().unwrap_or_default().display();
    let path = spec.with_file_name(format!("{name}-pic.json"));
    files::update(&path, &serde_json::to_vec_pretty(&fields)?)?;
    Ok(path)
}

//! Building a game as WebAssembly. Its `std` is WASI's, so that files, clocks and printing work.

use std::path::Path;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use super::super::cache::Cache;
use super::super::project::Program;
use super::super::{build, carried, files, tools};

const TARGET: &str = "wasm32-web";
const SPEC: &str = include_str!("../../../../../packaging/web/wasm32-web.json");
/// The import through which `game::run` hands a game to the page. Each name follows its length.
const HAND_OVER: &[u8] = b"\x0apocketblit\x07animate";

/// For the `cc` crate. Those that the user has set stay.
const C_TOOLS: [(&str, &str); 3] = [
    ("TARGET_CC", "zig-cc --zig=cc -target wasm32-wasi"),
    ("TARGET_CXX", "zig-cc --zig=c++ -target wasm32-wasi"),
    ("TARGET_AR", "zig-cc --zig=ar"),
];

pub fn compile(program: &Program) -> Result<Vec<u8>> {
    let name = &program.name;
    check_source(program)?;
    let carried = carried::unpack(&program.target_folder)?;
    let compiler = tools::check_toolchain(&program.root, Some(&carried.join("scripts/zig-cc")))?;
    let spec = carried.join(format!("targets/{TARGET}.json"));
    files::update(&spec, SPEC.as_bytes())?;

    let target_folder = &program.target_folder.join("device");
    let mut cargo = build::cargo(&carried)?;
    cargo.args(["rustc", build::MESSAGES, "--config"]);
    cargo.arg(carried.join("targets/game-profile.toml")).env("RUSTC_BOOTSTRAP", "1");
    // As in the templates. Any other crate would otherwise get a standard library of its own.
    cargo.arg(r#"--config=profile.dev.package."*".strip=false"#);
    cargo.arg("--target-dir").arg(target_folder).arg("--target").arg(spec);
    cargo.envs(C_TOOLS.into_iter().filter(|(name, _)| env::var_os(name).is_none()));
    program.select(&mut cargo, "web");
    cargo.args(["--", "-Clto", "-Clinker-plugin-lto=no"]);

    log::info!("Building {name} for the browser");
    let (target, profile) = (Path::new(TARGET), build::DEV_FOLDER);
    let cache = Cache { compiler: &compiler, target, profile, target_folder };
    if program.builds_converter() {
        cache.start_from(&program.target_folder);
    }
    build::run_with(&mut cargo, &cache)?;

    let path = program.executable(target_folder.join(target).join(profile));
    let path = path.with_added_extension("wasm");
    let code = fs::read(&path).with_context(|| path.display().to_string())?;
    ensure!(
        memchr::memmem::find(&code, HAND_OVER).is_some(),
        "{name} does not call `game::run`, which a browser needs, or its Pocketblit is too old"
    );
    Ok(code)
}

/// What can be told before the wait for the compiler.
fn check_source(Program { name, settings, package, .. }: &Program) -> Result<()> {
    ensure!(
        settings.uses_std(),
        "{name} has `std = false`, and so a loop of its own; a browser needs `game::run`"
    );
    let library = package.dependencies.iter().find(|it| it.name == env!("CARGO_PKG_NAME"));
    if let Some(folder) = library.and_then(|it| it.path.as_ref()) {
        ensure!(
            folder.join("src/backend/web").is_dir(),
            "{folder} has no back end for the browser; replace it with the vendor/pocketblit of a \
             game that `pocketblit new` makes"
        );
    }
    Ok(())
}

//! Running the tool, and making what it reads.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use backhand::compression::Compressor;
use backhand::{FilesystemCompressor, FilesystemWriter, NodeHeader};

use crate::common;

pub const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");
/// A name that any careless quoting would break.
pub const AWKWARD: &str = "-it's a \"$(touch oops)\" `x`; *é\\";

pub fn tool(folder: impl AsRef<Path>, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pocketblit"));
    command.current_dir(folder).args(arguments);
    command
}

/// The tool, building in [`shared_target_folder`].
pub fn in_shared_target(folder: impl AsRef<Path>, arguments: &[&str]) -> Command {
    let mut command = tool(folder, arguments);
    command.env("CARGO_TARGET_DIR", shared_target_folder());
    command
}

pub fn on_rg99(program: impl AsRef<Path>) -> Command {
    let mut qemu = Command::new("qemu-mipsel");
    qemu.args(["-cpu", "4Kc"]).arg(program.as_ref());
    qemu
}

pub trait Outcome {
    /// What it printed on stdout.
    fn succeeds(&mut self) -> String;
    /// It succeeds, and this is what it printed on stderr.
    fn warns(&mut self) -> String;
    fn fails_with(&mut self, message: &str);

    #[track_caller]
    fn json(&mut self) -> serde_json::Value {
        serde_json::from_str(&self.succeeds()).unwrap()
    }
}

impl Outcome for Command {
    #[track_caller]
    fn succeeds(&mut self) -> String {
        let output = self.output().unwrap();
        assert!(output.status.success(), "{self:?}\n{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    fn warns(&mut self) -> String {
        let output = self.output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{self:?}\n{said}");
        said
    }

    #[track_caller]
    fn fails_with(&mut self, message: &str) {
        let output = self.output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && said.contains(message), "{self:?}\n{said}");
    }
}

pub fn write(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(path.as_ref().parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

pub fn write_script(path: impl AsRef<Path>, text: &str) {
    write(&path, format!("#!/bin/sh\n{text}\n"));
    fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
}

pub fn names_in(folder: impl AsRef<Path>) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// Writes a package for `family` with `size` bytes that do not compress, and returns its bytes.
pub fn write_package(path: impl AsRef<Path>, family: &str, size: usize) -> Vec<u8> {
    let mut noise = vec![0; size];
    fastrand::Rng::with_seed(size as u64).fill(&mut noise);
    let (mut image, header) = (FilesystemWriter::default(), NodeHeader::default());
    image.set_compressor(FilesystemCompressor::new(Compressor::Gzip, None).unwrap());
    image.push_file(&*noise, "game", header).unwrap();
    image
        .push_file(&b"[Desktop Entry]\n"[..], format!("default.{family}.desktop"), header)
        .unwrap();
    let mut bytes = std::io::Cursor::new(Vec::new());
    image.write(&mut bytes).unwrap();
    write(path, bytes.get_ref());
    bytes.into_inner()
}

/// Writes a scene of two frames, whose files lie outside its folder, and returns its path.
pub fn write_scene(folder: &Path) -> PathBuf {
    write(folder.join("my art/ring.clx"), common::clx(&[common::pixels(&["###", "#.#", "###"])]));
    write(folder.join("my art/colors.pal"), (0..768).map(|i| (i * 37) as u8).collect::<Vec<_>>());
    let files = "palette '../../my art/colors.pal'\nsprites ring '../../my art/ring.clx'\n";
    let frames = "frame\nclear 1\ndraw ring 0 5 5\nframe\nclear 2\ndraw ring 0 318 9\n";
    let path = folder.join(format!("scenes/small/{AWKWARD}.scene"));
    write(&path, [files, frames].concat());
    path
}

/// Writes a crate that depends on nothing, with `metadata` as its table of settings.
pub fn write_crate(folder: &Path, metadata: &str) {
    let package = "[package]\nname = 'tiny'\nversion = '1.2.3'\nedition = '2024'\n[workspace]\n";
    write(folder.join("Cargo.toml"), format!("{package}[package.metadata.pocketblit]\n{metadata}"));
    write(folder.join("src/main.rs"), "fn main() { println!(\"tiny\") }");
}

/// The checkout's, so that `std` is built once for each CPU.
pub fn shared_target_folder() -> &'static Path {
    Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap()
}

//! The files that each release wrote open whole. A release has a folder of them, and a module.
#![cfg(feature = "cli")]

mod f96463e;
mod fb10988;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use pocketblit::{Clx, Point, Size};

const TOOL: &str = env!("CARGO_BIN_EXE_pocketblit");
const PLAYER: &str = env!("CARGO_BIN_EXE_pocketblit-player");

/// A release's commit, which names its folder.
struct Release(&'static str);

impl Release {
    fn path(&self, name: &str) -> PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(self.0).join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    #[track_caller]
    fn run(&self, program: &str, arguments: &[&str]) -> String {
        let output = Command::new(program).args(arguments).current_dir(self.path("")).output();
        let output = output.unwrap();
        let complaint = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{arguments:?}: {complaint}");
        String::from_utf8(output.stdout).unwrap()
    }

    fn draws_its_scene(&self) {
        let expected = self.text("all.crc");
        assert_eq!(self.run(TOOL, &["render", "all.scene", "--crc"]), expected);
        assert_eq!(self.run(PLAYER, &["all.scene", "--crc"]), expected);
        assert_eq!(self.run(PLAYER, &["all.scene", "--crc", "--in-place"]), expected);
    }

    /// Otherwise the scene could leave a file out, and its checksums would not hold that one.
    fn scene_shows_a_fault_in(&self, names: &[&str]) {
        for name in names {
            let folder = tempfile::tempdir().unwrap();
            let mut copy = Command::new("cp");
            assert!(
                copy.arg("-rT").arg(self.path("")).arg(folder.path()).status().unwrap().success()
            );
            let mut bytes = self.read(name);
            let middle = bytes.len() / 2;
            bytes[middle..].iter_mut().for_each(|byte| *byte ^= 1);
            fs::write(folder.path().join(name), bytes).unwrap();
            let mut player = Command::new(PLAYER);
            let output = player.args(["all.scene", "--crc"]).current_dir(&folder).output().unwrap();
            assert_ne!(output.stdout, self.read("all.crc"), "{name}");
        }
    }

    fn converts_back(&self, picture: &str, sprites: &str) {
        let folder = tempfile::tempdir().unwrap();
        let out = folder.path().join("back.clx");
        self.run(TOOL, &["convert", picture, "--out", out.to_str().unwrap()]);
        let expected = frames(&self.read(sprites));
        assert!(expected.len() > 3 && frames(&fs::read(out).unwrap()) == expected);
    }
}

fn frames(bytes: &[u8]) -> Vec<(Size, Vec<(Point, u8)>)> {
    let sprites = Clx::new(bytes).unwrap().lists().flat_map(|list| list.iter());
    sprites.map(|sprite| (sprite.size(), sprite.pixels().collect())).collect()
}

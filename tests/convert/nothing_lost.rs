//! No command replaces what it read, and its results change together or not at all.

use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use pocketblit::convert::{Inputs, Outputs};

use crate::make::{Folder, Png, assert_says};

#[test]
fn an_input_is_safe_under_every_name() {
    let folder = Folder::new();
    let picture = folder.write("art/a.png", Png::indexed(&["ab"]).bytes());
    symlink("art", folder.path("door")).unwrap();
    symlink("art/a.png", folder.path("soft.png")).unwrap();
    std::fs::hard_link(&picture, folder.path("hard.png")).unwrap();
    let before = folder.files();
    let absolute = picture.to_str().unwrap();
    for out in ["./art//a.png", "door/a.png", "soft.png", "hard.png", "new/../art/a.png", absolute]
    {
        assert_says(folder.refused(&format!("convert art/a.png --out {out}")), &["is an input"]);
    }
    assert_eq!(folder.files(), before);
    assert!(!folder.path("new").exists());
}

#[test]
fn a_file_that_is_read_along_with_an_input_is_safe() {
    let folder = Folder::with_fault("stale-outputs");
    folder.run("convert t.png --out t.clx", &[]);
    folder.write("sprites.gif", folder.read("t.clx"));
    folder.write("a.scene", "screen 8 8\nsprites t sprites.gif\nframe\n");
    let before = folder.files();
    for line in [
        "convert a.json --out s.png",
        "convert s.png --palette t.png --out t.png",
        "convert s.png --palette t.pal --out t.pal",
        "render a.scene --out sprites.gif",
    ] {
        assert_says(folder.refused(line), &["is an input"]);
    }
    assert_eq!(folder.files(), before);
}

#[test]
fn a_palette_of_the_users_is_replaced_only_by_force() {
    let folder = Folder::with_fault("palette-clobbered");
    folder.write("cube.pal", folder.read("keep.pal"));
    let before = folder.files();
    for line in [
        "bake cube.iqm",
        "convert cube.iqm --out .",
        "convert keep.pal --out keep.pal",
        "convert keep.pal --out cube.pal",
    ] {
        assert_says(folder.refused(line), &[".pal", "would be overwritten"]);
    }
    assert_eq!(folder.files(), before);
    folder.write("cube.pal", [200; 768]);
    assert_says(folder.refused("convert cube.iqm --out ."), &["cube.pal", "--force"]);
    folder.run("convert cube.iqm --out . --force", &[]);
    assert_ne!(folder.read("cube.pal"), [200; 768]);
}

#[test]
fn earlier_results_do_not_pass_for_new_ones() {
    let folder = Folder::with_fault("stale-outputs");
    folder.run("convert a.json --out a.clx", &[]);
    folder.run("convert a.clx --fast --out a.clx", &[]);
    assert!(folder.path("a.frames.json").exists());
    folder.run("convert t.png --out a.clx", &[]);
    assert!(!folder.path("a.frames.json").exists());

    folder.run("render three.scene --out frames", &[]);
    folder.write("frames/0002.png", "painted over");
    assert_says(
        folder.run("render one.scene --out frames", &[]),
        &["left over from before: 0002.png"],
    );
    assert!(!folder.path("frames/0001.png").exists());
    assert_eq!(folder.read("frames/0002.png"), b"painted over");
}

/// A limit on the size of files stands for a full disk. Its signal ends the program, as Ctrl-C does.
#[test]
fn a_full_disk_or_a_signal_changes_nothing() {
    let folder = Folder::new();
    let row: String = (0..3000).map(|x| char::from(b'a' + x as u8 % 7)).collect();
    folder.write("art/a.png", Png::indexed(&["a"]).bytes());
    folder.write("art/deep/b.png", Png::indexed(&[&row]).bytes());
    folder.write("out/a.clx", "precious");
    let before = folder.files();
    for (trap, code) in [("trap '' XFSZ", Some(1)), (":", None)] {
        let script =
            format!("{trap}; ulimit -c 0; ulimit -f 2; exec \"$0\" convert art --out out --force");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_pocketblit")]).current_dir(folder.path(""));
        assert_eq!(shell.output().unwrap().status.code(), code);
        assert_eq!(folder.files(), before);
        assert!(!folder.path("out/deep").exists());
    }
}

#[test]
fn a_late_failure_puts_back_what_was_replaced() {
    let folder = Folder::new();
    let (old, stale) = (folder.path("old"), folder.path("stale"));
    let mut outputs = Outputs::new(&Inputs::new());
    outputs.write(&old, b"1").unwrap();
    outputs.write(&stale, b"2").unwrap();
    outputs.commit().unwrap();
    let before = folder.files();
    let mut outputs = Outputs::new(&Inputs::new());
    outputs.write(old, b"3").unwrap();
    // One name cannot be both a file and a folder, which only the last step finds out.
    for name in ["new", "clash/inner", "clash"] {
        outputs.write(folder.path(name), b"3").unwrap();
    }
    outputs.remove(stale);
    assert_says(outputs.commit().unwrap_err(), &["clash"]);
    assert_eq!(folder.files(), before);
}

#[test]
fn a_result_goes_through_a_link_and_keeps_its_permissions() {
    let folder = Folder::new();
    let (file, link) = (folder.write("file", "old"), folder.path("link"));
    std::fs::set_permissions(&file, PermissionsExt::from_mode(0o600)).unwrap();
    symlink("file", &link).unwrap();
    let mut outputs = Outputs::new(&Inputs::new()).force(true);
    outputs.write(&link, b"new").unwrap();
    assert_says(outputs.write(&file, b"other").unwrap_err(), &["two results"]);
    outputs.commit().unwrap();
    assert!(link.is_symlink());
    assert_eq!(folder.read("file"), b"new");
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_model_whose_path_is_not_utf8_converts() {
    let folder = Folder::with_fault("palette-clobbered");
    let odd = folder.path("").join(std::ffi::OsStr::from_bytes(b"caf\xE9"));
    std::fs::create_dir(&odd).unwrap();
    let model = odd.join(std::ffi::OsStr::from_bytes(b"\xE9.iqm"));
    std::fs::copy(folder.path("cube.iqm"), &model).unwrap();
    folder.run("convert --out", &[&odd.join("out"), &model]);
    folder.run("bake --out a.clx", &[&odd.join("out/\u{FFFD}.iqm")]);
    assert_eq!(folder.clx("a.clx").view().lists().len(), 8);
}

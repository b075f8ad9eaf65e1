//! `render`, `info` and the player, as a user runs them.
#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;

use std::fs;
use std::path::Path;
use std::process::Command;

use common::{clx, pixels, real_file, real_files};
use tempfile::TempDir;

const TOOL: &str = env!("CARGO_BIN_EXE_pocketblit");
const PLAYER: &str = env!("CARGO_BIN_EXE_pocketblit-player");

/// The program's output, or its complaint if it failed.
fn run(program: &str, folder: &Path, arguments: &[&str]) -> Result<String, String> {
    let output = Command::new(program).args(arguments).current_dir(folder).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

/// A scene whose two frames are `ab` and `bb`.
fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.clx"), clx(&[pixels(&["ab"])])).unwrap();
    let scene = "screen 2 1\nsprites a a.clx\nframe\ndraw a 0 0 0\nframe\ndraw a 0 -1 0\n";
    fs::write(folder.path().join("a.scene"), scene).unwrap();
    folder
}

#[test]
fn both_programs_print_checksums() {
    let folder = folder();
    let run = |program, arguments| run(program, folder.path(), arguments).unwrap();
    assert_eq!(run(TOOL, &["render", "a.scene", "--crc"]), "9e83486d\nb5ae1bae\n");
    assert_eq!(run(PLAYER, &["a.scene", "--crc"]), "9e83486d\nb5ae1bae\n");
    assert_eq!(
        run(PLAYER, &["a.scene", "--headless", "--passes", "3", "--in-place"]),
        "b5ae1bae\n"
    );
}

#[test]
fn the_player_takes_options_in_any_place_and_names_a_wrong_one() {
    let folder = folder();
    fs::copy(folder.path().join("a.scene"), folder.path().join("--é.scene")).unwrap();
    let run = |words: &str| run(PLAYER, folder.path(), &words.split(' ').collect::<Vec<_>>());
    for words in ["--passes=2 a.scene --crc", "--crc --passes 2 -- --é.scene"] {
        assert_eq!(run(words).unwrap(), "9e83486d\nb5ae1bae\n".repeat(2));
    }
    for (words, complaint) in [
        ("a.scene --fast", "invalid option '--fast'"),
        ("a.scene -x", "invalid option '-x'"),
        ("a.scene b.scene", "unexpected argument 'b.scene'"),
        ("a.scene --crc=1", "--crc takes no value"),
        ("a.scene --passes", "--passes takes a whole number"),
        ("a.scene --seconds 65536", "--seconds takes a whole number up to 65535"),
        ("--crc --", "name a scene; --help says more"),
    ] {
        assert_eq!(run(words).unwrap_err(), format!("error: {complaint}\n"));
    }
}

#[test]
fn render_writes_frames_and_animations() {
    let folder = folder();
    for out in ["frames", "a.GIF", "a.png"] {
        run(TOOL, folder.path(), &["render", "a.scene", "--out", out]).unwrap();
    }
    let open = |name| std::io::BufReader::new(fs::File::open(folder.path().join(name)).unwrap());
    let png_frames = |name, count| -> Vec<Vec<u8>> {
        let mut reader = png::Decoder::new(open(name)).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        (0..count).map(|_| reader.next_frame(&mut bytes).map(|_| bytes.clone()).unwrap()).collect()
    };
    assert_eq!(png_frames("frames/0001.png", 1), [b"bb"]);
    assert_eq!(png_frames("a.png", 2), [b"aaabbb", b"bbbbbb"]);
    let gif = gif::Decoder::new(open("a.GIF")).unwrap().into_iter();
    assert_eq!(gif.map(|frame| frame.unwrap().buffer.to_vec()).collect::<Vec<_>>(), [b"ab", b"bb"]);
}

#[test]
fn a_bad_scene_names_its_file_and_line_and_leaves_the_output_alone() {
    let folder = folder();
    fs::write(folder.path().join("bad.scene"), "frame\nclear x\n").unwrap();
    fs::write(folder.path().join("old.gif"), "old").unwrap();
    for complaint in [
        run(TOOL, folder.path(), &["render", "bad.scene", "--out", "old.gif"]),
        run(PLAYER, folder.path(), &["bad.scene", "--crc"]),
    ] {
        assert!(complaint.unwrap_err().contains("bad.scene:2: INDEX must be"));
    }
    assert_eq!(fs::read(folder.path().join("old.gif")).unwrap(), b"old");
}

#[test]
#[ignore = "needs POCKETBLIT_CORPUS and numpy"]
fn every_real_clx_decodes_as_the_reference_does() {
    for path in real_files("clx", "clx", 31) {
        let (reference, here) = (real_file("../tools/reference.py"), Path::new("."));
        let expected = run("python3", here, &[reference.to_str().unwrap(), path.to_str().unwrap()]);
        assert_eq!(
            run(TOOL, here, &["info", path.to_str().unwrap(), "--crc"]),
            Ok(expected.unwrap())
        );
    }
}

#[test]
fn a_captured_frame_of_the_demo_renders_as_the_game_drew_it() {
    let home = tempfile::tempdir().unwrap();
    for folder in ["capture-2", "capture-2-2"] {
        let mut demo = Command::new(TOOL);
        demo.env("HOME", home.path())
            .env("POCKETBLIT_BACKEND", "headless")
            .env("POCKETBLIT_CRC", "1");
        let output =
            demo.env("POCKETBLIT_FRAMES", "3").env("POCKETBLIT_CAPTURE", "2").output().unwrap();
        let drawn = String::from_utf8(output.stdout).unwrap();
        let folder = home.path().join(".local/share/pocketblit-demo").join(folder);
        let rendered = run(TOOL, &folder, &["render", "frame.scene", "--crc"]).unwrap();
        assert_eq!(drawn.lines().nth(2), Some(rendered.trim_end()));
    }
}

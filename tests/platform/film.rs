//! Picking and enlarging a film's frames.

use pocketblit::{Point, Rgb};

use crate::programs::{command, enlarged, pictures, write_scene};

#[test]
fn a_range_keeps_its_frames_under_their_numbers_at_any_scale() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, player) = (folder.path(), env!("CARGO_BIN_EXE_pocketblit-player"));
    let expected = pictures(&write_scene(folder, 5));
    std::fs::write(folder.join("wait.txt"), "5").unwrap();
    let film = |options: &str| {
        let mut tool = command(env!("CARGO_BIN_EXE_pocketblit"), folder);
        tool.args(["film", "wait.txt", "--program", player]).args(options.split(' '));
        let output = tool.args(["--", "noise.scene"]).output().unwrap();
        (!output.status.success()).then(|| String::from_utf8(output.stderr).unwrap())
    };
    let is_saved = |name: &str, frame: usize, scale: i32| {
        let saved = image::open(folder.join(name)).unwrap().to_rgb8();
        let expected = enlarged(&expected[frame], Point::new(scale, scale));
        saved.width() as usize == expected[0].len()
            && saved.pixels().map(|p| Rgb::new(p[0], p[1], p[2])).eq(expected.concat())
    };
    assert_eq!(film("--range 2-3 --scale 3 --out frames"), None);
    assert!(is_saved("frames/0002.png", 2, 3) && is_saved("frames/0003.png", 3, 3));
    assert!(!folder.join("frames/0001.png").exists() && !folder.join("frames/0004.png").exists());
    assert_eq!(film("--range 0 --out frames"), None);
    assert!(is_saved("frames/0000.png", 0, 1) && is_saved("frames/0002.png", 2, 3));
    // A slow film has fewer pictures, and outdates the others of its range only.
    assert_eq!(film("--range 2-3 --fps 1 --out frames"), None);
    assert!(is_saved("frames/0000.png", 0, 1) && !folder.join("frames/0003.png").exists());
    assert_eq!(film("--fps 1 --out frames"), None);
    assert!(!folder.join("frames/0002.png").exists());
    assert_eq!([film("--out frames"), film("--range 1 --scale 2 --out frames")], [None, None]);
    assert!(is_saved("frames/0001.png", 1, 2) && is_saved("frames/0004.png", 4, 1));
    assert_eq!(film("--range 4 --out last.png"), None);
    assert!(is_saved("last.png", 4, 1));

    for (options, message) in [
        ("--range 3-5", "--range names frames 3 to 5, but the run has 5"),
        ("--range 3-2", "the first frame comes after the last"),
        ("--range 3..4", "such as 920 or 900-940"),
        ("--scale 0", "not in 1..=16"),
    ] {
        let said = film(&format!("{options} --out no.gif")).unwrap();
        assert!(said.contains(message) && !folder.join("no.gif").exists(), "{said}");
    }
}

//! What several test programs share.
#![allow(dead_code, reason = "each test program uses a part")]

use std::path::PathBuf;

use pocketblit::{Bitmap, Size};

/// The file or folder `name` under `POCKETBLIT_CORPUS`. The benchmark scenes are `../scenes`, and
/// the reference programs `../tools`. Mark the test `#[ignore = "needs POCKETBLIT_CORPUS"]`.
pub fn real_file(name: &str) -> PathBuf {
    let corpus = std::env::var_os("POCKETBLIT_CORPUS").expect("this test needs POCKETBLIT_CORPUS");
    let path = PathBuf::from(corpus).join(name);
    assert!(path.exists(), "{} is missing", path.display());
    path
}

/// The real files in `folder` with this extension, of which there must be `count`.
pub fn real_files(folder: &str, extension: &str, count: usize) -> Vec<PathBuf> {
    let folder = real_file(folder);
    let paths = std::fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> =
        paths.filter(|path| path.extension() == Some(extension.as_ref())).collect();
    assert!(paths.len() >= count, "{} lacks some .{extension} files", folder.display());
    paths.sort();
    paths
}

/// [`real_file`] if there is a corpus, as one more input for a test that has inputs of its own.
pub fn corpus(name: &str) -> Option<PathBuf> {
    std::env::var_os("POCKETBLIT_CORPUS").map(|_| real_file(name))
}

/// [`real_files`] if there is a corpus, as more inputs for a test that has inputs of its own.
pub fn corpus_files(folder: &str, extension: &str, count: usize) -> Vec<PathBuf> {
    corpus(folder).map_or(Vec::new(), |_| real_files(folder, extension, count))
}

/// A frame's pixels, top row first. `None` is transparent.
pub type Pixels = Vec<Vec<Option<u8>>>;

/// Pixels from text: `.` is transparent, and any other character is its own ASCII code.
pub fn pixels(rows: &[&str]) -> Pixels {
    rows.iter().map(|row| row.bytes().map(|c| (c != b'.').then_some(c)).collect()).collect()
}

/// A CLX list that spends one run on each pixel.
pub fn clx(frames: &[Pixels]) -> Vec<u8> {
    let frame = |pixels: &Pixels| {
        let mut bytes = frame_header(pixels, 6);
        for pixel in pixels.iter().rev().flatten() {
            bytes.extend(pixel.map_or(vec![1], |color| vec![0xFF, color]));
        }
        bytes
    };
    clx_list(&frames.iter().map(frame).collect::<Vec<_>>())
}

/// The header, `length` bytes long, of a frame of `pixels`.
pub fn frame_header(pixels: &Pixels, length: usize) -> Vec<u8> {
    let fields = [length, pixels.first().map_or(0, Vec::len), pixels.len()];
    let mut bytes = fields.map(|field| u16::try_from(field).unwrap().to_le_bytes()).concat();
    bytes.resize(length, 0);
    bytes
}

/// A CLX list of frames that are already coded.
pub fn clx_list(frames: &[Vec<u8>]) -> Vec<u8> {
    let mut words = vec![frames.len(), 4 * frames.len() + 8];
    for frame in frames {
        words.push(words[words.len() - 1] + frame.len());
    }
    words.iter().flat_map(|&word| (word as u32).to_le_bytes()).chain(frames.concat()).collect()
}

/// A surface of `.`, to draw ASCII colours on.
pub fn blank(width: u16, height: u16) -> Bitmap {
    let mut surface = Bitmap::new(Size::new(width, height));
    surface.canvas().clear(b'.');
    surface
}

/// Compares a surface with a picture in which each character is a pixel's ASCII code.
#[track_caller]
pub fn assert_picture(surface: &Bitmap, expected: &[&str]) {
    let actual: Vec<_> = surface.rows().map(String::from_utf8_lossy).collect();
    assert!(
        actual == expected,
        "expected\n{}\nbut got\n{}",
        expected.join("\n"),
        actual.join("\n")
    );
}

/// Calls `check` with each input kept for the fuzz target of this name.
pub fn replay_fuzzed(target: &str, check: fn(&[u8])) {
    let folder = format!("{}/tests/fuzzed/{target}", env!("CARGO_MANIFEST_DIR"));
    let inputs = std::fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    let count = inputs.inspect(|path| check(&std::fs::read(path).unwrap())).count();
    assert!(count > 0, "{folder} is empty");
}

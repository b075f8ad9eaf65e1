use std::path::{Path, PathBuf};

use pocketblit::Clx;
use pocketblit::format::reencode;

use crate::common::real_files;
use crate::make::{Folder, lists};

/// The flag for the widths that the file's name gives.
fn widths(path: &Path) -> String {
    let name = path.file_stem().unwrap().to_str().unwrap();
    name.split_once("-w").map_or(String::new(), |(_, widths)| format!(" --width {widths}"))
}

fn with_checksums() -> Vec<PathBuf> {
    [real_files("cel", "cel", 4), real_files("cel", "cl2", 2), real_files("shp", "shp", 10)]
        .concat()
}

#[test]
#[ignore = "needs POCKETBLIT_CORPUS"]
fn cel_cl2_and_shp_match_their_checksums() {
    let folder = Folder::new();
    for path in with_checksums() {
        let expected = std::fs::read_to_string(path.with_added_extension("crc")).unwrap();
        assert_eq!(folder.run(&format!("info --crc{}", widths(&path)), &[&path]), expected);
    }
}

#[test]
#[ignore = "needs POCKETBLIT_CORPUS"]
fn every_file_converts_and_comes_back_from_png_with_the_same_pixels() {
    let folder = Folder::new();
    let others =
        [("clx", 31), ("png", 3), ("pcx", 6)].map(|(kind, count)| real_files(kind, kind, count));
    for path in [with_checksums(), others.concat()].concat() {
        let expected = folder.run(&format!("info --crc{}", widths(&path)), &[&path]);
        folder.run(&format!("convert --fast --out a.clx{}", widths(&path)), &[&path]);
        folder.run("convert a.clx --out a.png", &[]);
        folder.run("convert a.png --out back.clx", &[]);
        assert_eq!(folder.run("info --crc back.clx", &[]), expected, "{}", path.display());
    }
}

#[test]
#[ignore = "needs POCKETBLIT_CORPUS"]
fn openhv_pictures_give_the_same_sprites_as_their_clx() {
    let folder = Folder::new();
    for path in real_files("png", "png", 3) {
        let name = format!("../clx/hv-{}.clx", path.file_stem().unwrap().display());
        let expected = folder.run("info --crc", &[&path.with_file_name(name)]);
        assert_eq!(folder.run("info --crc --transparent 255", &[&path]), expected);
    }
}

#[test]
#[ignore = "needs POCKETBLIT_CORPUS"]
fn reencoding_makes_no_file_larger_and_the_total_smaller() {
    let (files, mut saved) = (real_files("clx", "clx", 31), 0);
    for path in &files {
        let bytes = std::fs::read(path).unwrap();
        let shortest = reencode(Clx::new(&bytes).unwrap()).unwrap();
        saved += bytes.len().checked_sub(shortest.as_bytes().len()).expect("it grew");
        assert!(lists(&shortest) == lists(&pocketblit::ClxBuf::untouched(bytes).unwrap()));
    }
    assert!(saved > 0);
}

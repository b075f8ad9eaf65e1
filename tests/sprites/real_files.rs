//! The corpus and the benchmark scenes.

use pocketblit::scene::{Scene, SpriteForm};

use crate::common::real_files;
use crate::scenes::checksums;

#[test]
#[ignore = "needs POCKETBLIT_CORPUS"]
fn every_scene_gives_its_checksums() {
    for path in real_files("../scenes", "scene", 7) {
        let expected = std::fs::read_to_string(path.with_extension("crc")).unwrap();
        for form in [SpriteForm::Fast, SpriteForm::InPlace] {
            let actual = checksums(&Scene::load(&path, form).unwrap());
            let lines = actual.iter().map(|checksum| format!("{checksum:08x}"));
            assert!(lines.eq(expected.lines()), "{} in {form:?}", path.display());
        }
    }
}

#[test]
#[ignore = "needs POCKETBLIT_CORPUS"]
fn every_file_keeps_at_most_one_and_a_half_times_its_size() {
    for path in real_files("clx", "clx", 31) {
        let file = std::fs::read(&path).unwrap();
        let mut art = None;
        let heap = allocation_counter::measure(|| art = pocketblit::ClxBuf::new(&file).ok());
        let kept = heap.bytes_current as usize + size_of_val(&art.unwrap());
        assert!(2 * kept <= 3 * file.len(), "{} keeps {kept} bytes", path.display());
    }
}

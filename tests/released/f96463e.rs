use pocketblit::game::Replay;
use pocketblit::map::TileMap;

use crate::{Release, TOOL};

const FILES: Release = Release("f96463e");

#[test]
fn its_maps_font_and_sprites_draw_as_they_did() {
    FILES.draws_its_scene();
}

#[test]
fn a_fault_planted_in_any_of_them_shows() {
    FILES.scene_shows_a_fault_in(&[
        "plain.font",
        "hero.clx",
        "level1.map",
        "alone.map",
        "maps.tiles",
    ]);
}

#[test]
fn its_second_map_opens_with_the_shared_tiles() {
    let (level, tiles) = (FILES.read("level2.map"), FILES.read("maps.tiles"));
    let map = TileMap::parse_with(&level, &tiles).unwrap();
    assert_eq!((map.version(), map.all_layers().count()), (2, 6));
    assert_eq!(map.object(1).unwrap().class, "hero");
}

#[test]
fn its_song_stream_and_effect_sound_as_they_did() {
    let (folder, listed) = (tempfile::tempdir().unwrap(), FILES.text("sounds.crc"));
    assert_eq!(listed.lines().count(), 3);
    for (name, expected) in listed.lines().map(|line| line.split_once(' ').unwrap()) {
        let out = folder.path().join(format!("{name}.wav"));
        FILES.run(TOOL, &["render", name, "--seconds", "2", "--out", out.to_str().unwrap()]);
        let wav = std::fs::read(out).unwrap();
        let frames = &wav[wav.windows(4).position(|tag| tag == b"data").unwrap() + 8..];
        let checksum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(frames);
        assert_eq!(format!("{checksum:08x}"), expected, "{name}");
    }
}

#[test]
fn its_picture_converts_back_to_the_same_frames() {
    FILES.converts_back("hero.png", "hero.clx");
}

#[test]
fn its_reports_are_compared() {
    for (report, row) in [
        ("bench-emulated.json", "thread 0, mean frame (cycles) 885097 885097 0 +0.0%"),
        ("bench-timed.json", "binary size (bytes)"),
    ] {
        let table = FILES.run(TOOL, &["bench", "--compare", report, report]);
        assert!(table.split_whitespace().collect::<Vec<_>>().join(" ").contains(row), "{table}");
    }
}

/// The platformer's own test plays these buttons to the end.
#[test]
fn its_script_holds_the_buttons_that_win_the_platformer() {
    let listed = Replay::load(FILES.path("win.txt")).unwrap().to_script();
    assert!(listed.starts_with("20\n1 start\n42 right\n30 right a\n"), "{listed}");
    let winning = Replay::script(include_str!("../../packaging/platformer/win.txt")).unwrap();
    assert_eq!(listed, winning.to_script());
}

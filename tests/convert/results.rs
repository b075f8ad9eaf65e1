//! We replace only what we wrote, and every result keeps its colours.

use std::os::unix::fs::symlink;
use std::process::{Child, Command, Stdio};

use pocketblit::convert::{load_palette, load_picture};
use pocketblit::text::{Font, TextStyle};
use pocketblit::{Bitmap, Palette, Point, Rgb, Size};

use crate::make::{Folder, Png, assert_says, frames};

const RECORD: &str = ".pocketblit-results.json";

fn palette(folder: &Folder, name: &str) -> Palette {
    Palette::from_bytes(folder.read(name).as_array().unwrap())
}

/// The colours that a CLX file shows with a raw palette.
fn shown(folder: &Folder, clx: &str, palette_name: &str) -> Vec<Option<Rgb>> {
    let palette = palette(folder, palette_name);
    frames(&folder.clx(clx))[0].map(|index| Some(palette[index])).pixels().to_vec()
}

fn painted(folder: &Folder, name: &str) -> Vec<Option<Rgb>> {
    load_picture(folder.path(name)).unwrap().pixels().to_vec()
}

fn paint(folder: &Folder, name: &str, colors: impl IntoIterator<Item = [u8; 3]>) {
    let pixels = Vec::from_iter(colors.into_iter().map(|[r, g, b]| [r, g, b, 255]));
    folder.write(name, Png::rgba(pixels.len(), &pixels).bytes());
}

fn start(folder: &Folder, line: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pocketblit"));
    command
        .current_dir(folder.path(""))
        .args(line.split(' '))
        .stderr(Stdio::null())
        .spawn()
        .unwrap()
}

fn hidden_files(folder: &Folder) -> Vec<String> {
    let names = folder.files().into_iter().map(|(name, _)| name);
    names.filter(|name| name.contains("/.") && !name.ends_with(RECORD)).collect()
}

#[test]
fn the_way_back_does_not_replace_the_original() {
    let folder = Folder::with_fault("original-overwritten");
    folder.run("convert hero.png --out hero.clx", &[]);
    folder.run("convert theme.wav --out theme.music", &[]);
    let before = folder.files();
    for line in ["convert hero.clx --out hero.png", "render theme.music --out theme.wav"] {
        assert_says(folder.refused(line), &["would be overwritten", "another --out", "--force"]);
        assert_eq!(folder.files(), before);
    }
    for line in ["convert hero.clx --out back.png", "render theme.music --out back.wav"] {
        folder.run(line, &[]);
        folder.run(line, &[]);
    }
    folder.write("back.png", "painted over");
    folder.refused("convert hero.clx --out back.png");
    folder.run("convert hero.clx --out back.png --force", &[]);
    assert_eq!(painted(&folder, "back.png"), shown(&folder, "hero.clx", "hero.pal"));
}

#[test]
fn no_command_replaces_or_removes_a_file_of_the_users() {
    let folder = Folder::with_fault("users-files-replaced");
    folder.write("s.scene", "screen 8 8\nframe\n");
    folder.write("run.txt", "2 right\n");
    for name in ["mine.gif", "mine.map", "mine.txt", "frames/0000.png"] {
        folder.write(name, "mine");
    }
    let before = folder.files();
    for line in [
        "convert hero.png --out hero.clx",
        "convert hero.png --out v.pal",
        "convert art --out art",
        "convert l.tmx --out l.tx",
        "convert l.tmx --out mine.map",
        "render l.tmx --out hero.png",
        "bake m.iqm --out v.clx",
        "convert m.iqm --out dst",
        "render s.scene --out mine.gif",
        "render s.scene --out frames",
        "script run.txt --out mine.txt",
    ] {
        folder.refused(line);
        assert_eq!(folder.files(), before, "{line}");
    }
    folder.run("convert hero.png --palette v.pal --out hero.clx", &[]);
    assert!(before.iter().all(|file| folder.files().contains(file)));
}

#[test]
fn a_file_that_happens_to_equal_a_result_stays_the_users() {
    let folder = Folder::with_fault("palette-replaced-under-old-results");
    folder.run("convert art --out first", &[]);
    folder.write("assets/palette.pal", folder.read("first/palette.pal"));
    folder.run("convert art --out assets", &[]);
    assert_says(folder.refused("convert coin.png --out assets"), &["palette.pal", "--force"]);
}

#[test]
fn a_model_in_its_own_folder_converts_again_and_stays_the_users() {
    let folder = Folder::with_fault("folder-palettes");
    let model = folder.read("art/m.iqm");
    for _ in 0..2 {
        assert_says(folder.run("convert art --out art", &[]), &["3 of 3"]);
    }
    folder.write("other/m.iqm", [&model[..], &[0; 4]].concat());
    folder.write("other/t.png", folder.read("art/t.png"));
    assert_says(folder.refused("convert other/m.iqm --out art"), &["art/m.iqm", "overwritten"]);
}

#[test]
fn a_folders_palette_grows_round_the_colours_of_earlier_results() {
    let folder = Folder::with_fault("palette-replaced-under-old-results");
    let hero = painted(&folder, "art/hero.png");
    folder.write("art/deep/twin.png", folder.read("art/hero.png"));
    let check = || {
        for name in ["assets/hero.clx", "assets/deep/twin.clx"] {
            assert_eq!(shown(&folder, name, "assets/palette.pal"), hero);
        }
        assert_eq!(
            shown(&folder, "assets/coin.clx", "assets/palette.pal"),
            painted(&folder, "coin.png")
        );
    };
    folder.run("convert art --out assets", &[]);
    folder.run("convert coin.png --out assets", &[]);
    check();

    folder.write("art/hero.png", "damaged");
    std::fs::remove_file(folder.path("art/deep/twin.png")).unwrap();
    paint(&folder, "art/dark.png", [[0, 0, 9], [0, 9, 0]]);
    assert_says(folder.refused("convert art --out assets"), &["1 of 2 files could not"]);
    check();
    assert_eq!(
        shown(&folder, "assets/dark.clx", "assets/palette.pal"),
        painted(&folder, "art/dark.png")
    );

    folder.run("convert art/dark.png --out assets/palette.pal", &[]);
    check();
    folder.write("other.hex", "102030\n");
    let before = folder.files();
    let said = folder.refused("convert other.hex --out assets/palette.pal");
    assert_says(said, &["would change colour"]);
    assert_eq!(folder.files(), before);
}

#[test]
fn a_full_palette_is_a_refusal_that_names_the_ways_on() {
    let folder = Folder::new();
    paint(&folder, "art/reds.png", (0..=255).map(|red| [red, 0, 0]));
    paint(&folder, "coin.png", [[0, 255, 0]]);
    folder.run("convert art --out assets", &[]);
    let before = folder.files();
    let said = folder.refused("convert coin.png --out assets");
    assert_says(said, &["no room", "reds.clx", "one command", "--palette assets/palette.pal"]);
    assert_eq!(folder.files(), before);
    folder.run("convert art coin.png --out assets", &[]);
    assert_eq!(
        shown(&folder, "assets/coin.clx", "assets/palette.pal"),
        painted(&folder, "coin.png")
    );
}

#[test]
fn what_a_command_outdates_is_removed() {
    let folder = Folder::with_fault("indexed-with-palette");
    let names = |prefix: &str| {
        let names = folder.files().into_iter().map(|(name, _)| name);
        Vec::from_iter(names.filter_map(|name| Some(name.strip_prefix(prefix)?.to_string())))
    };
    folder.run("convert hero.png --out out/hero.clx", &[]);
    assert_eq!(names("out/"), [RECORD, "hero.clx", "hero.pal"]);
    folder.run("convert hero.png --out out", &[]);
    assert_eq!(names("out/"), [RECORD, "hero.clx", "palette.pal"]);
    folder.run("convert hero.png --palette game.hex --out out", &[]);
    assert_eq!(names("out/"), [RECORD, "hero.clx"]);
    folder.run("convert out/hero.clx --out back.png", &[]);
    assert_eq!(painted(&folder, "back.png"), painted(&folder, "hero.png"));

    folder.write("hero.pcx", crate::make::pcx(&["c"], 1));
    folder.run("convert hero.png hero.pcx --palette game.hex --out out", &[]);
    assert_eq!(names("out/"), [RECORD, "hero.pcx.clx", "hero.png.clx"]);
}

#[test]
fn models_and_fonts_are_in_the_folders_palette() {
    let folder = Folder::with_fault("folder-palettes");
    folder.run("convert art --out assets", &[]);
    let texture = shown(&folder, "assets/m.t.clx", "assets/palette.pal");
    assert_eq!(texture, painted(&folder, "art/t.png"));
    assert_eq!(folder.read("assets/m.pal"), folder.read("assets/palette.pal"));

    for out in ["fonts", "assets"] {
        folder.run(&format!("convert f.fnt --out {out}/"), &[]);
        folder.run(&format!("convert art/coin.png --out {out}/"), &[]);
        let (bytes, mut screen) =
            (folder.read(&format!("{out}/f.font")), Bitmap::new(Size::new(4, 4)));
        screen.canvas().text("A", Point::ZERO, &TextStyle::new(Font::parse(&bytes).unwrap()));
        let palette = palette(&folder, &format!("{out}/palette.pal"));
        let page = load_picture(folder.path("page.png")).unwrap().crop(screen.size().into());
        let pairs = page.pixels().iter().zip(screen.rows().flatten());
        assert!(page.pixels().iter().any(Option::is_some));
        assert!(pairs.into_iter().all(|(was, &is)| was.is_none_or(|was| was == palette[is])));
    }
    assert_eq!(shown(&folder, "assets/m.t.clx", "assets/palette.pal"), texture);
    assert_eq!(folder.read("assets/m.pal"), folder.read("assets/palette.pal"));
}

#[test]
fn a_dark_palette_of_ours_is_8_bit_and_anothers_is_6_bit() {
    let folder = Folder::with_fault("dark-palette");
    folder.run("convert dark256.png --out dark.clx", &[]);
    folder.run("convert dark.clx --out back.png", &[]);
    assert_eq!(painted(&folder, "back.png"), painted(&folder, "dark256.png"));
    let ours = palette(&folder, "dark.pal");
    assert_eq!(load_palette(folder.path("dark.pal")).unwrap(), ours);
    assert_ne!(load_palette(folder.write("vga.pal", ours.to_bytes())).unwrap(), ours);
}

#[test]
fn a_painted_shadow_still_darkens_what_it_is_drawn_over() {
    let folder = Folder::with_fault("shadow");
    folder.run("convert shadow.png --out shadow.clx", &[]);
    let pixels = shown(&folder, "shadow.clx", "shadow.pal");
    let over_white = pixels.iter().map(|pixel| pixel.map_or(255, |color| usize::from(color.r)));
    let percent = 100 * over_white.sum::<usize>() / (255 * pixels.len());
    assert!((56..=64).contains(&percent), "{percent}");
}

#[test]
fn malformed_json_is_named_and_utf16_is_read() {
    let folder = Folder::with_fault("broken-json-skipped");
    folder.write("art/stats.json", r#"{"speed": 3}"#);
    let said = folder.refused("convert art --out assets");
    assert_says(said, &["level.json: the JSON is malformed", "line 1", "skipped art/stats.json"]);
    assert_eq!(frames(&folder.clx("assets/hero.clx")).len(), 2);
    folder.write("art/t.json", r#"{"frames": ["#);
    assert_says(folder.refused("convert art/t.png --out t.clx"), &["t.json", "malformed"]);
}

#[test]
fn a_copied_export_that_still_names_its_old_picture_is_refused() {
    let folder = Folder::with_fault("stale-frames-json");
    folder.write("a.png", folder.read("t.png"));
    assert_says(folder.refused("convert a.png --out a.clx"), &["a.json", "layout of t.png"]);
}

#[test]
fn timings_follow_their_frames() {
    let folder = Folder::with_fault("stale-frames-json");
    folder.run("convert a.json --out a.clx", &[]);
    folder.run("convert a.clx --fast --out c.clx", &[]);
    assert_eq!(folder.read("c.frames.json"), folder.read("a.frames.json"));
    assert_eq!(shown(&folder, "c.clx", "c.pal"), shown(&folder, "a.clx", "a.pal"));
    folder.run("bake m.iqm --out a.clx --height 8", &[]);
    assert!(!folder.path("a.frames.json").exists());
    folder.write("c.frames.json", r#"{"version": 1, "frames": [], "tags": []}"#);
    assert_says(folder.refused("convert c.clx --out d.clx"), &["c.frames.json", "2 frames"]);
}

#[test]
fn a_link_to_nowhere_is_a_fault_only_if_it_is_named_as_art() {
    let folder = Folder::new();
    paint(&folder, "art/hero.png", [[1, 2, 3]]);
    symlink("nowhere", folder.path("art/.#level.tmx")).unwrap();
    symlink("nowhere", folder.path("art/notes")).unwrap();
    assert_says(folder.run("convert art --out assets", &[]), &["1 of 1"]);
    symlink("nowhere", folder.path("art/lost.png")).unwrap();
    assert_says(folder.refused("convert art --out assets"), &["lost.png"]);
}

#[test]
fn a_gif_keeps_the_speed_that_was_asked_for() {
    let folder = Folder::new();
    folder.write("s.scene", "screen 8 8\n".to_string() + &"frame\n".repeat(120));
    for (fps, count) in [(1, 120), (25, 120), (30, 120), (40, 120), (50, 120), (60, 100), (100, 60)]
    {
        folder.run(&format!("render s.scene --fps {fps} --out a.gif"), &[]);
        let bytes = folder.read("a.gif");
        let frames = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap().into_iter();
        let delays = Vec::from_iter(frames.map(|frame| frame.unwrap().delay));
        assert_eq!((delays.iter().sum::<u16>(), delays.len()), (12000 / fps, count), "{fps}");
        assert!(delays.iter().all(|&delay| delay >= 2));
    }
}

#[test]
fn names_that_differ_only_in_case_are_refused() {
    let folder = Folder::new();
    paint(&folder, "art/Hero.png", [[1, 2, 3]]);
    paint(&folder, "art/hero.png", [[4, 5, 6]]);
    assert_says(
        folder.refused("convert art --out assets"),
        &["Hero.clx", "hero.clx", "letter case"],
    );
    assert_says(folder.refused("convert art/hero.png --out assets"), &["letter case"]);
    std::fs::remove_file(folder.path("art/Hero.png")).unwrap();
    folder.run("convert art --out assets", &[]);
    assert!(!folder.path("assets/Hero.clx").exists());
}

#[test]
fn the_wrong_kind_of_file_is_told_as_such() {
    let folder = Folder::with_fault("stale-frames-json");
    folder.write("x.ldtk", "{}");
    assert_says(folder.refused("convert x.ldtk --out x.map"), &["x.ldtk", "LDtk", "TMX"]);
    assert_says(folder.refused("convert t.png --out x.map"), &["t.png", "not a map"]);
    assert_says(folder.refused("convert m.iqm --out guy.clx"), &["m.iqm", "pocketblit bake"]);
    assert!(!folder.path("guy.clx").exists());
}

/// Releases up to f96463e kept no record.
#[test]
fn a_folder_with_no_record_converts_again_or_says_what_to_do() {
    let folder = Folder::with_fault("palette-replaced-under-old-results");
    let forget = || std::fs::remove_file(folder.path("assets").join(RECORD)).unwrap();
    folder.run("convert art --out assets", &[]);
    forget();
    folder.run("convert art --out assets", &[]);
    forget();
    let said = folder.refused("convert coin.png --out assets");
    assert_says(&said, &["palette.pal", "--force"]);
    assert_eq!(said.lines().count(), 1);
    for color in [[0, 0, 9], [0, 9, 0]] {
        paint(&folder, "coin.png", [color]);
        folder.run("convert coin.png --out assets --force", &[]);
        for (clx, source) in [("assets/hero.clx", "art/hero.png"), ("assets/coin.clx", "coin.png")]
        {
            assert_eq!(shown(&folder, clx, "assets/palette.pal"), painted(&folder, source));
        }
    }
}

#[test]
fn levels_keep_the_tileset_that_they_were_written_with() {
    let folder = Folder::with_fault("users-files-replaced");
    for name in ["levels/a.tmx", "levels/b.tmx", "levels/c.tmx"] {
        folder.write(name, folder.read("l.tmx"));
    }
    let repaint = |red| folder.write("levels/t.png", Png::rgba(8, &[[red, 0, 0, 255]; 64]).bytes());
    repaint(100);
    folder.run("convert levels --out out", &[]);
    std::fs::remove_file(folder.path("levels/c.tmx")).unwrap();
    repaint(150);
    folder.run("convert levels --out out", &[]);
    assert!(!folder.path("out/c.map").exists());

    repaint(200);
    folder.write("levels/b.tmx", "damaged");
    let before = folder.files();
    assert_says(folder.refused("convert levels --out out"), &["b.tmx", "b.map", "no longer fit"]);
    assert_eq!(folder.files(), before);
}

#[test]
fn runs_at_once_leave_every_result_in_its_colours() {
    let folder = Folder::new();
    for (run, number) in (0..4).flat_map(|run| (0..10).map(move |number| (run, number))) {
        paint(&folder, &format!("art{run}/same{number}.png"), [[50 * run, number, 0]]);
        paint(&folder, &format!("art{run}/own{run}-{number}.png"), [[0, number, 50 * run + 1]]);
    }
    let runs = [0, 1, 2, 3].map(|run| start(&folder, &format!("convert art{run} --out a/b")));
    assert!(runs.into_iter().all(|mut run| run.wait().unwrap().success()));
    let is_from = |run: u8, name: String| {
        shown(&folder, &format!("a/b/{name}.clx"), "a/b/palette.pal")
            == painted(&folder, &format!("art{run}/{name}.png"))
    };
    assert!((0..4).any(|run| (0..10).all(|number| is_from(run, format!("same{number}")))));
    assert!((0..4).all(|run| (0..10).all(|number| is_from(run, format!("own{run}-{number}")))));
    assert_eq!(hidden_files(&folder), [""; 0]);
}

#[test]
fn the_next_run_finishes_or_undoes_one_that_was_killed() {
    const COUNT: u8 = 120;
    let folder = Folder::new();
    for number in 0..COUNT {
        paint(&folder, &format!("0/{number}.png"), [[number, 0, 0]]);
        paint(&folder, &format!("1/{number}.png"), [[0, 255 - number, 0]]);
    }
    paint(&folder, "coin.png", [[0, 0, 255]]);
    for (journal, survivor) in [("out/.pocketblit-1.drafting", 0), ("out/.pocketblit-1.ready", 1)] {
        // A run may slip past before the kill.
        let is_caught = (0..200).any(|_| {
            folder.run("convert 0 --out out", &[]);
            let (mut run, journal) = (start(&folder, "convert 1 --out out"), folder.path(journal));
            while !journal.exists() && run.try_wait().unwrap().is_none() {}
            _ = (run.kill(), run.wait());
            journal.exists()
        });
        assert!(is_caught);
        folder.run("convert coin.png --out out", &[]);
        for number in 0..COUNT {
            assert_eq!(
                shown(&folder, &format!("out/{number}.clx"), "out/palette.pal"),
                painted(&folder, &format!("{survivor}/{number}.png"))
            );
        }
        assert_eq!(hidden_files(&folder), [""; 0]);
    }
}

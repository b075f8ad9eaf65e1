//! Room for shades, and folders that have entries of their own.

use std::collections::HashMap;

use pocketblit::convert::{Converter, load_picture};
use pocketblit::palette::LightRamp;
use pocketblit::{Palette, Rgb};

use crate::common::real_file;
use crate::make::{Folder, Png, assert_says};

fn picture(colors: impl IntoIterator<Item = Rgb>) -> Vec<u8> {
    let pixels: Vec<_> = colors.into_iter().map(|Rgb { r, g, b }| [r, g, b, 255]).collect();
    Png::rgba(pixels.len(), &pixels).bytes()
}

fn bright(count: u8) -> Vec<Rgb> {
    (0..count).map(|n| Rgb::new(255 - n / 2, 130 + n % 7 * 20, 140 + n % 11 * 10)).collect()
}

fn palette_of(folder: &Folder) -> Palette {
    Palette::from_bytes(&folder.read("out/palette.pal").try_into().unwrap())
}

fn indices(folder: &Folder, name: &str) -> Vec<u8> {
    folder.clx(name).sprite(0).pixels().map(|(_, index)| index).collect()
}

fn shown(folder: &Folder, name: &str) -> Vec<Rgb> {
    let palette = palette_of(folder);
    indices(folder, name).into_iter().map(|index| palette[index]).collect()
}

/// The pixels' mean distance from the palette in full light, and at 3, 2 and 1 quarters of it.
fn errors(pixels: impl IntoIterator<Item = Rgb>, palette: &Palette) -> [f64; 4] {
    let mut counts = HashMap::<_, f64>::new();
    pixels.into_iter().for_each(|color| *counts.entry(color).or_default() += 1.0);
    let channels = |Rgb { r, g, b }| [r, g, b].map(f64::from);
    [1.0, 0.75, 0.5, 0.25].map(|brightness| {
        let distance = |color, entry| {
            let pairs = channels(color).into_iter().zip(channels(entry));
            pairs.map(|(a, b)| (a * brightness - b).powi(2)).sum::<f64>().sqrt()
        };
        let least = |color| palette.colors().iter().map(|&it| distance(color, it)).reduce(f64::min);
        let sum: f64 = counts.iter().map(|(&color, count)| count * least(color).unwrap()).sum();
        sum / counts.values().sum::<f64>()
    })
}

#[test]
fn few_colours_stay_exact_and_get_every_shade_of_a_ramp() {
    let (folder, colors) = (Folder::new(), bright(60));
    folder.write("art/a.png", picture(colors.clone()));
    folder.run("convert art --shades --out out/", &[]);
    assert_eq!(shown(&folder, "out/a.clx"), colors);
    let palette = palette_of(&folder);
    let ramp = LightRamp::new(&palette, 4);
    for index in indices(&folder, "out/a.clx") {
        for (level, amount) in (0..).zip([0, 63, 127, 191, 255]) {
            assert_eq!(palette[ramp.trn(level)[index]], palette[index].mix(Rgb::BLACK, amount));
        }
    }
}

#[test]
fn many_colours_give_way_to_shades_even_if_indexed_unless_indices_are_kept() {
    let (folder, colors) = (Folder::new(), bright(250));
    folder.write("true.png", picture(colors.clone()));
    folder.run("convert true.png --out indexed.png", &[]);
    for name in ["true.png", "indexed.png"] {
        let load = |converter: Converter| converter.load(&[folder.path(name)]).unwrap();
        let [plain, shaded] = [false, true].map(|shades| {
            errors(colors.clone(), &load(Converter::new().shades(shades)).palette.unwrap())
        });
        assert!(plain[0] == 0.0 && plain[2] > 50.0, "{name}: {plain:?}");
        assert!(shaded.iter().all(|&error| error < 12.0), "{name}: {shaded:?}");
    }
    let kept = Converter::new().shades(true).keep_indices(true);
    assert_eq!(kept.load(&[folder.path("indexed.png")]).unwrap().changed_pixels, 0);
}

#[test]
fn a_later_command_keeps_the_shades_of_earlier_results() {
    let (folder, colors) = (Folder::new(), bright(20));
    folder.write("a.png", picture(colors[..10].to_vec()));
    folder.write("b.png", picture(colors[10..].to_vec()));
    folder.run("convert a.png --shades --out out/", &[]);
    folder.run("convert b.png --shades --out out/", &[]);
    assert_eq!([shown(&folder, "out/a.clx"), shown(&folder, "out/b.clx")].concat(), colors);
    let errors = errors(colors, &palette_of(&folder));
    // Rounding may move each channel by 1.
    assert!(errors.iter().all(|&error| error < 3f64.sqrt()), "{errors:?}");
}

#[test]
fn earlier_results_keep_their_shades_even_if_their_colours_are_in_place() {
    let folder = Folder::new();
    // Each uses one entry of a palette that has nothing dark.
    for (name, index) in [("a.png", 200), ("b.png", 100)] {
        let colors = bright(255).into_iter().flat_map(|Rgb { r, g, b }| [r, g, b]).collect();
        let (rows, chunks) = (vec![vec![vec![index]]], vec![("PLTE", colors)]);
        folder.write(name, Png { rows, chunks, ..Png::indexed(&[]) }.bytes());
        folder.run(&format!("convert {name} --shades --out out/"), &[]);
    }
    let errors = errors([bright(255)[200]], &palette_of(&folder));
    assert!(errors.iter().all(|&error| error < 3f64.sqrt()), "{errors:?}");
}

#[test]
fn a_later_command_that_forgets_a_flag_is_refused() {
    let folder = Folder::new();
    folder.write("art/hud/a.png", picture(bright(3)));
    folder.write("b.png", picture(bright(9)));
    let flags = "--shades --own-colors art/hud=4";
    folder.run(&format!("convert art {flags} --out out/"), &[]);
    let before = folder.files();
    for rest in [
        "b.png",
        "art",
        "b.png --shades",
        "b.png --own-colors art/hud=4",
        "b.png --shades --own-colors art/hud=5",
    ] {
        let said = folder.refused(&format!("convert {rest} --out out/"));
        assert_says(said, &["out/palette.pal", &format!("`{flags}`"), "--force"]);
    }
    let said = folder.refused("convert b.png --palette out/palette.pal --out b.clx");
    assert_says(said, &["out/palette.pal", "`--own-colors art/hud=4`"]);
    assert_eq!(folder.files(), before);

    // With all the art in one command, a folder's entries may move.
    folder.run("convert art --shades --own-colors art/hud=5 --out out/", &[]);
    folder.run("convert b.png --shades --own-colors ./art/hud/=5 --out out/", &[]);
    assert_says(folder.run("convert b.png --force --out out/", &[]), &["no longer holds"]);
    folder.run("convert b.png --out out/", &[]);
}

#[test]
fn a_folder_has_its_entries_to_itself_even_for_colours_that_other_art_has() {
    let (folder, colors) = (Folder::new(), bright(3));
    for name in ["art/hud/heart.png", "art/hud/icons/key.png", "art/menu/box.png", "art/hudson.png"]
    {
        folder.write(name, picture(colors.clone()));
    }
    let indexed = Png { rows: vec![vec![vec![1], vec![255]]], ..Png::indexed(&[]) };
    folder.write("art/indexed.png", indexed.bytes());
    let owners = "--own-colors art/hud=4 --own-colors ./art/menu/=3";
    // The second command takes the palette that the first has made.
    for more in ["--shades --out out/", "--palette out/palette.pal --out again/"] {
        folder.run(&format!("convert art {owners} {more}"), &[]);
        let out = more.rsplit(' ').next().unwrap();
        for (name, entries) in [
            ("hud/heart", 252..=255),
            ("hud/icons/key", 252..=255),
            ("menu/box", 249..=251),
            ("hudson", 0..=248),
        ] {
            let name = format!("{out}{name}.clx");
            assert_eq!(shown(&folder, &name), colors, "{name}");
            assert!(indices(&folder, &name).iter().all(|it| entries.contains(it)), "{name}");
        }
        let name = format!("{out}indexed.clx");
        assert_eq!(shown(&folder, &name), [Rgb::new(1, 0, 0), Rgb::new(255, 0, 0)]);
        assert!(matches!(indices(&folder, &name)[..], [1, ..249]));
    }
    let converter = Converter::new().colors(100).own_colors("a", 4).own_colors("b", 1);
    assert!(converter.own_ranges().map(|(_, entries)| entries).eq([96..=99, 95..=95]));
}

#[test]
fn wrong_folders_and_counts_are_refused() {
    let folder = Folder::new();
    folder.write("art/hud/a.png", picture(bright(1)));
    for (flags, parts) in [
        ("hud=4", ["hud", "is not there"]),
        ("art/hud", ["art/hud", "as in art/hud=16"]),
        ("art/hud=0", ["art/hud", "from 1 to 255 colours of its own, not 0"]),
        ("art/hud=16 --colors 16", ["art/hud", "from 1 to 15"]),
        ("art/hud=4 --own-colors art/hud/=4", ["art/hud", "twice"]),
        ("art/hud=4 --shades --palette a.pal", ["--shades", "--palette"]),
    ] {
        assert_says(
            folder.refused(&format!("convert art --out out/ --own-colors {flags}")),
            &parts,
        );
    }
    assert!(!folder.path("out").exists());
}

#[test]
#[ignore = "needs POCKETBLIT_CORPUS"]
fn a_real_games_pixels_are_near_the_palette_at_every_brightness() {
    let parts = ["actors", "items", "maps", "ui"].map(|name| real_file("rpg").join(name));
    let files = parts.iter().flat_map(|part| part.read_dir().unwrap()).flatten();
    let pictures = files.map(|it| it.path()).filter(|it| it.extension() == Some("png".as_ref()));
    let pixels: Vec<Rgb> = pictures
        .flat_map(|path| load_picture(path).unwrap().pixels().to_vec().into_iter().flatten())
        .collect();
    assert!(pixels.len() > 250_000);
    let own = format!("--own-colors={}=16", parts[3].display());
    for more in [&[][..], &[own.as_ref()]] {
        let folder = Folder::new();
        let inputs: Vec<_> = parts.iter().map(|part| &**part).collect();
        folder.run("convert --shades --out out/", &[&inputs, more].concat());
        let potion = load_picture(parts[1].join("life-pot.png")).unwrap();
        let palette = palette_of(&folder);
        for &color in potion.pixels().iter().flatten() {
            let [error, ..] = errors([color], &palette);
            assert!(error < 28.0, "a small sprite has lost {color:?} by {error}");
        }
        let [full, shades @ ..] = errors(pixels.iter().copied(), &palette);
        println!("{full:.2} {shades:.2?}");
        assert!(full <= 1.5 && shades.iter().all(|&error| error <= 4.0), "{full} {shades:?}");
    }
}

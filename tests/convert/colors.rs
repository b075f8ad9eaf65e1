use pocketblit::convert::{Converter, make_palette, quantize};
use pocketblit::format::{Image, parse_palette};
use pocketblit::{Rgb, Size};

use crate::make::{Folder, Png, frames, image, peak_bytes, shown};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const RED_AND_BLUE: &str = "GIMP Palette\n255 0 0\n0 0 255\n";

fn rgb([r, g, b, _]: [u8; 4]) -> Option<Rgb> {
    Some(Rgb::new(r, g, b))
}

#[test]
fn true_colour_maps_to_the_given_colours_only_and_changes_are_counted() {
    let folder = Folder::new();
    let png = Png::rgba(5, &[RED, BLUE, [1, 0, 9, 255], [255, 0, 0, 200], [9, 9, 9, 0]]);
    let converter = Converter::new().palette(folder.write("p.gpl", RED_AND_BLUE));
    let path = folder.write("a.png", png.bytes());
    let art = converter.load(&[&path]).unwrap();
    assert_eq!(frames(&art.clx), [image(&["\0\x01\x01\0."])]);
    assert_eq!((art.changed_pixels, art.rounded_alphas), (1, 1));

    let keyed = converter.transparent(1).load(&[path]).unwrap();
    assert_eq!(frames(&keyed.clx), [image(&["\0.\0\0."])]);
}

#[test]
fn indexed_pictures_keep_their_colours_in_a_given_palette() {
    let folder = Folder::new();
    let palette = folder.write("p.hex", "0000ff\n020000\n020000\n010000\n");
    let converter = Converter::new().palette(palette);
    let path = folder.write("a.png", Png::indexed(&["\x01.\x02"]).bytes());
    let load = |converter: Converter| {
        let art = converter.load(&[&path]).unwrap();
        (frames(&art.clx).remove(0), art.changed_pixels)
    };
    assert_eq!(load(converter.clone()), (image(&["\x03.\x02"]), 0));
    assert_eq!(load(converter.clone().remap(true)), (image(&["\x03.\x01"]), 0));
    assert_eq!(load(converter.keep_indices(true)), (image(&["\x01.\x02"]), 1));
}

#[test]
fn true_colour_takes_the_indices_that_indexed_pictures_leave_free() {
    let folder = Folder::new();
    let indexed = folder.write("a.png", Png::indexed(&["\0\x02"]).bytes());
    let true_color = folder.write("b.png", Png::rgba(3, &[BLUE, [2, 0, 0, 255], RED]).bytes());
    let art = Converter::new().load(&[indexed, true_color]).unwrap();
    assert_eq!(frames(&art.clx), [image(&["\0\x02"]), image(&["\x01\x02\x03"])]);
    assert_eq!(shown(&art)[2..], [rgb(BLUE), rgb([2, 0, 0, 255]), rgb(RED)]);
}

#[test]
fn frames_whose_palettes_disagree_keep_their_colours() {
    let (folder, mut other) = (Folder::new(), Png::indexed(&["\0"]));
    other.chunks = vec![("PLTE", vec![0, 0, 255])];
    let files = [
        folder.write("a.png", Png::indexed(&["\0"]).bytes()),
        folder.write("b.png", other.bytes()),
    ];
    assert_eq!(shown(&Converter::new().load(&files).unwrap()), [rgb([0; 4]), rgb(BLUE)]);

    let mut batch = Converter::new().batch(&files).unwrap();
    let shared = batch.load(&files[1]).unwrap();
    assert_eq!((shared.palette.as_ref(), shown(&shared)), (batch.palette(), vec![rgb(BLUE)]));

    let mut batch = Converter::new().keep_indices(true).batch(&files).unwrap();
    let alone = batch.load(&files[1]).unwrap();
    assert_eq!((frames(&alone.clx), shown(&alone)), (vec![image(&["\0"])], vec![rgb(BLUE)]));
}

#[test]
fn a_dark_made_palette_is_not_mistaken_for_6_bit() {
    let folder = Folder::new();
    let art =
        Converter::new().load(&[folder.write("a.png", Png::rgba(1, &[[9, 20, 60, 255]]).bytes())]);
    let palette = art.unwrap().palette.unwrap();
    assert_eq!(parse_palette(&palette.to_bytes()), Ok(palette));
}

#[test]
fn one_palette_is_made_for_all_pictures_and_stays_close() {
    let ramp = |blue| {
        Image::from_fn(Size::new(64, 64), |at| rgb([4 * at.x as u8, 4 * at.y as u8, blue, 255]))
    };
    let pictures = [ramp(0), ramp(255)];
    let result = quantize(&pictures, None);
    let mut changed = 0;
    for (picture, indices) in pictures.iter().zip(&result.images) {
        for (was, &index) in
            picture.pixels().iter().flatten().zip(indices.pixels().iter().flatten())
        {
            let is = result.palette[index];
            assert!(was.r.abs_diff(is.r) <= 20 && was.g.abs_diff(is.g) <= 20 && was.b == is.b);
            changed += u64::from(*was != is);
        }
    }
    assert_eq!(result.changed_pixels, changed);
    let pixels = || pictures[0].pixels().iter().flatten().copied();
    assert_eq!(make_palette(pixels(), 16).len(), 16);
    assert_eq!(make_palette(pixels(), 16), make_palette(pixels().rev(), 16));
}

#[test]
fn a_batch_needs_no_more_memory_for_ten_times_the_files() {
    let pixels: Vec<_> =
        (0..128 * 128).map(|i| [i as u8 & 0xF0, (i / 128) as u8 & 0xF0, 0, 255]).collect();
    let folder = Folder::new();
    let path = folder.write("a.png", Png::rgba(128, &pixels).bytes());
    let [few, many] = [2, 20].map(|count| {
        let files = vec![&path; count];
        peak_bytes(|| {
            let mut batch = Converter::new().batch(&files).unwrap();
            files.iter().for_each(|file| drop(batch.load(file).unwrap()));
        })
    });
    assert_eq!(few, many);
}

#[test]
fn a_picture_needs_a_few_bytes_for_each_pixel() {
    let folder = Folder::new();
    for height in [100, 1000] {
        let picture = crate::make::noise(Size::new(500, height), &mut fastrand::Rng::with_seed(6));
        let clx = folder.write("a.clx", pocketblit::format::encode(&[picture]).unwrap().as_bytes());
        let png = folder.write("a.png", Converter::new().load(&[clx]).unwrap().to_png().unwrap());
        let peak = peak_bytes(|| drop(Converter::new().load(&[&png]).unwrap()));
        assert!(peak < 300_000 + 15 * 500 * usize::from(height), "{peak}");
    }
}

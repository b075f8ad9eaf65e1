use std::path::Path;
use std::process::Command;

use pocketblit::Rgb;
use pocketblit::convert::Converter;

use crate::common;
use crate::make::{Folder, GREY, GREY_ALPHA, INDEXED, Png, RGB, RGBA};
use crate::make::{assert_says, frames, image, pcx, peak_bytes, shown};

/// Every colour type at every depth, interlaced or not, with `tRNS` or not, and what each shows.
fn every_kind_of_png() -> Vec<(Png, Vec<Option<Rgb>>)> {
    let kinds: [(u8, usize, &[u8]); 5] = [
        (GREY, 1, &[1, 2, 4, 8, 16]),
        (INDEXED, 1, &[1, 2, 4, 8]),
        (GREY_ALPHA, 2, &[8, 16]),
        (RGB, 3, &[8, 16]),
        (RGBA, 4, &[8, 16]),
    ];
    let (mut files, mut random) = (Vec::new(), fastrand::Rng::with_seed(4));
    for (kind, channels, depths) in kinds {
        for (&depth, variant) in depths.iter().flat_map(|depth| [0, 1, 2, 3].map(|v| (depth, v))) {
            let most = u16::MAX >> (16 - depth);
            // Opacities are none or full, since those between are stippled.
            let is_opacity = |channel| channels % 2 == 0 && channel == channels - 1;
            let mut sample = |channel| match is_opacity(channel) {
                true => most * random.u16(..2),
                false => random.u16(..=most),
            };
            let mut pixel = |_| (0..channels).map(&mut sample).collect::<Vec<_>>();
            let rows: Vec<Vec<_>> = (0..11).map(|_| (0..13).map(&mut pixel).collect()).collect();
            let key =
                (variant >= 2 && !matches!(kind, GREY_ALPHA | RGBA)).then(|| rows[3][5].clone());
            let mut chunks = Vec::new();
            if kind == INDEXED {
                chunks.push(("PLTE", (0..=most as u8).flat_map(|i| [i, !i, 7]).collect()));
            }
            chunks.extend(key.as_ref().map(|key| match kind {
                INDEXED => ("tRNS", [vec![255; key[0].into()], vec![0]].concat()),
                _ => ("tRNS", key.iter().flat_map(|sample| sample.to_be_bytes()).collect()),
            }));
            let show = |pixel: &Vec<u16>| {
                let byte = |&s: &u16| if depth == 16 { s >> 8 } else { s * (255 / most) } as u8;
                let (color, alpha) = match pixel.iter().map(byte).collect::<Vec<_>>()[..] {
                    _ if kind == INDEXED => (Rgb::new(pixel[0] as u8, !pixel[0] as u8, 7), 255),
                    [grey] => (Rgb::new(grey, grey, grey), 255),
                    [grey, alpha] => (Rgb::new(grey, grey, grey), alpha),
                    [r, g, b] => (Rgb::new(r, g, b), 255),
                    [r, g, b, alpha] => (Rgb::new(r, g, b), alpha),
                    _ => unreachable!(),
                };
                (alpha == 255 && Some(pixel) != key.as_ref()).then_some(color)
            };
            let expected = rows.iter().flatten().map(show).collect();
            files.push((
                Png { kind, depth, interlaced: variant % 2 == 1, rows, chunks, claimed_size: None },
                expected,
            ));
        }
    }
    files
}

#[test]
fn every_kind_of_png_keeps_its_colours() {
    let folder = Folder::new();
    for (png, expected) in every_kind_of_png() {
        let art = Converter::new().load(&[folder.write("a.png", png.bytes())]).unwrap();
        assert!(shown(&art) == expected, "type {}, depth {}", png.kind, png.depth);
        assert_eq!(art.changed_pixels, 0);
    }
}

fn python(script: &str, path: &Path) -> Vec<u8> {
    let script =
        format!("import sys; from PIL import Image; image = Image.open(sys.argv[1]); {script}");
    let output = Command::new("python3").args(["-c", &script]).arg(path).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn assert_pillow_agrees(path: &Path) {
    let both = "image.convert('RGBA').tobytes() + (image.tobytes() if image.mode == 'P' else b'')";
    let both = python(&format!("sys.stdout.buffer.write({both})"), path);
    let size = pocketblit::convert::load_picture(path).unwrap().size();
    let (rgba, indices) = both.split_at(4 * size.area());
    let expected =
        rgba.as_chunks().0.iter().map(|&[r, g, b, a]| (a >= 128).then_some(Rgb::new(r, g, b)));
    let art = Converter::new().frame_size(size).load(&[path]).unwrap();
    assert!(shown(&art).into_iter().eq(expected), "{}", path.display());

    let ours = frames(&art.clx).remove(0);
    assert!(
        ours.pixels()
            .iter()
            .zip(indices)
            .all(|(ours, &index)| ours.is_none_or(|ours| ours == index))
    );
}

#[test]
#[ignore = "needs python3 with Pillow"]
fn pillow_agrees_on_what_we_read_and_on_what_we_write() {
    let folder = Folder::new();
    for (png, _) in every_kind_of_png() {
        // Pillow clips 16-bit grey, and compares a colour key only at 8 bits.
        let has_key = png.kind != INDEXED && !png.chunks.is_empty();
        if (png.kind, png.depth) != (GREY, 16) && (png.depth == 8 || !has_key) {
            let name = format!("{}-{}.png", png.kind, png.depth);
            assert_pillow_agrees(&folder.write(&name, png.bytes()));
        }
    }
    let pixels: Vec<_> = (0..14 * 9).map(|i| [2 * i, 255 - i, i ^ 85, 255]).collect();
    let source = folder.write("source.png", Png::rgba(14, &pixels).bytes());
    for mode in ["1", "L", "P", "RGB"] {
        python(&format!("image.convert('{mode}').save(sys.argv[1] + '.{mode}.pcx')"), &source);
        assert_pillow_agrees(&folder.path(&format!("source.png.{mode}.pcx")));
    }
    let every_index =
        folder.write("all.clx", crate::round_trip::every_index_and_holes().as_bytes());
    let real =
        [common::corpus_files("png", "png", 3), common::corpus_files("pcx", "pcx", 6)].concat();
    real.iter().for_each(|path| assert_pillow_agrees(path));
    for path in real.iter().chain([&every_index]) {
        folder.run("convert --out ours.png", &[path]);
        assert_pillow_agrees(&folder.path("ours.png"));
    }
}

#[test]
fn the_named_transparent_index_replaces_the_files_own() {
    let folder = Folder::new();
    let path = folder.write("a.png", Png::indexed(&["a.b"]).bytes());
    let art = Converter::new().transparent(b'b').load(&[path]).unwrap();
    assert_eq!(frames(&art.clx)[0].pixels(), [Some(b'a'), Some(b'.'), None]);
}

#[test]
fn a_transparent_index_past_the_palette_loads() {
    let (folder, mut png) = (Folder::new(), Png::indexed(&["\0.\x01"]));
    png.chunks[0].1.truncate(6);
    let art = Converter::new().load(&[folder.write("a.png", png.bytes())]).unwrap();
    assert_eq!(frames(&art.clx), [image(&["\0.\x01"])]);
}

#[test]
fn pcx_rows_obey_their_padding() {
    let (folder, rows) = (Folder::new(), ["abb", "..c", "ddd"]);
    for padding in [0, 1, 5] {
        let path = folder.write("A.PCX", pcx(&rows, padding));
        let art = Converter::new().transparent(b'.').load(&[path]).unwrap();
        assert_eq!(frames(&art.clx), [image(&rows)]);
    }
}

#[test]
fn a_picture_that_is_cut_short_is_refused() {
    let (folder, whole) = (Folder::new(), pcx(&["ab", "cd"], 0));
    let lacks_a_row = [&whole[..132], &whole[136..]].concat();
    let png = Png::indexed(&["ab", "cd"]).bytes();
    for bytes in
        [&lacks_a_row[..], &whole[..100], &whole[..300], &png[..20], &png[..png.len() - 30]]
    {
        let error = Converter::new().load(&[folder.write("cut.pcx", bytes)]).unwrap_err();
        assert_says(error, &["cut.pcx", "cut short"]);
    }
}

#[test]
fn a_tiny_file_that_claims_a_huge_picture_is_refused_with_no_memory_spent() {
    let folder = Folder::new();
    for side in [8000, 60_000, 2_000_000_000] {
        let png = Png { claimed_size: Some([side, side]), ..Png::rgba(1, &[[0; 4]]) };
        let mut pcx = pcx(&["a"], 0);
        for field in [8, 10, 66] {
            pcx[field..field + 2]
                .copy_from_slice(&(side as u16 - u16::from(field < 66)).to_le_bytes());
        }
        for path in [folder.write("a.png", png.bytes()), folder.write("a.pcx", pcx)] {
            let peak = peak_bytes(|| assert!(Converter::new().load(&[&path]).is_err()));
            assert!(peak < 300_000, "{peak}");
        }
    }
}

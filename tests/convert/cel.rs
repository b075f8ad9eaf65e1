use pocketblit::format::{Image, load_cel, load_cl2, parse_cel, parse_cl2};
use pocketblit::{ClxBuf, Size};

use crate::common::clx_list as list;
use crate::make::{Folder, assert_says, frames, image, lists, noise, peak_bytes};

const HEADER: [u8; 10] = [10, 0, 0, 0, 0, 0, 0, 0, 0, 0];

fn cel_frame(picture: &Image) -> Vec<u8> {
    let rows = picture.rows().rev();
    let runs = rows.flat_map(|row| row.chunk_by(|a, b| a.is_some() == b.is_some()));
    let code = |run: &[Option<u8>]| match run[0] {
        None => vec![(run.len() as u8).wrapping_neg()],
        Some(_) => [run.len() as u8].into_iter().chain(run.iter().flatten().copied()).collect(),
    };
    runs.flat_map(|run| run.chunks(127)).flat_map(code).collect()
}

/// A CLX list of one frame.
fn plain_clx(picture: &Image) -> Vec<u8> {
    pocketblit::format::encode(std::slice::from_ref(picture)).unwrap().as_bytes().to_vec()
}

/// The same with no fills, as a CEL has none.
fn literal_clx(picture: &Image) -> Vec<u8> {
    crate::common::clx(&[picture.rows().map(<[_]>::to_vec).collect()])
}

fn cl2_frame(picture: &Image) -> Vec<u8> {
    [&HEADER, &plain_clx(picture)[18..]].concat()
}

fn sheet(lists: &[Vec<u8>]) -> Vec<u8> {
    let starts = (0..lists.len()).map(|index| 4 * lists.len() + lists[..index].concat().len());
    starts.flat_map(|start| (start as u32).to_le_bytes()).chain(lists.concat()).collect()
}

#[test]
fn cel_reads_with_and_without_headers_and_in_groups() {
    let mut random = fastrand::Rng::with_seed(2);
    let pictures = [(); 3].map(|()| noise(Size::new(200, 9), &mut random));
    let plain = list(&pictures.each_ref().map(cel_frame));
    let headed = list(&pictures.each_ref().map(|p| [&HEADER[..], &cel_frame(p)].concat()));
    assert_eq!(frames(&parse_cel(&plain, &[200]).unwrap()), pictures);
    assert_eq!(frames(&parse_cel(&headed, &[200]).unwrap()), pictures);
    assert_eq!(
        lists(&parse_cel(&sheet(&[headed, plain]), &[200]).unwrap()),
        [pictures.clone(), pictures]
    );
}

#[test]
fn ten_pixels_of_shadow_are_not_taken_for_a_header() {
    for bottom in ["\0\0\0\0\0\0\0\0\0\0", "\0\0\0\0\0\0\0\0\0\x01", "\0bcdefghi\x0A"] {
        let picture = image(&["abc....def", ".........x", bottom]);
        let clx = parse_cel(&list(&[cel_frame(&picture)]), &[10]).unwrap();
        assert_eq!(frames(&clx), [picture]);
    }
}

#[test]
fn widths_go_by_frame_of_a_list_or_of_the_file() {
    let pictures = [image(&["ab", ".c"]), image(&["d.e"])];
    let file = sheet(&vec![list(&pictures.each_ref().map(cel_frame)); 2]);
    for widths in [&[2, 3][..], &[2, 3, 2, 3]] {
        assert_eq!(lists(&parse_cel(&file, widths).unwrap()), [pictures.clone(), pictures.clone()]);
    }
    assert_says(parse_cel(&file, &[2, 3, 2]).unwrap_err(), &["3 widths", "4 frames"]);
}

#[test]
fn a_wrong_or_missing_width_is_answered_with_those_that_fit() {
    let file =
        list(&[image(&["abcd", "efgh", "i..."]), image(&["a..b", "cdef"])].map(|p| cel_frame(&p)));
    let error = parse_cel(&file, &[6]).unwrap_err();
    assert!(error.to_string().ends_with("widths that fit every frame: 4"), "{error}");
    assert_says(parse_cel(&file, &[12]).unwrap_err(), &["frame 1", "8 pixels", "width 12"]);
    assert_says(parse_cel(&file, &[2]).unwrap_err(), &["frame 0", "crosses"]);
    assert_says(parse_cel(&file, &[0]).unwrap_err(), &["frame 0", "width 0"]);
    assert_says(parse_cel(&file, &[]).unwrap_err(), &["stores no width", "every frame: 4"]);
}

#[test]
fn dungeon_tiles_are_refused_by_name() {
    for bytes in [544, 800, 1024] {
        let file = list(&[(0..bytes).map(|index| (index % 7 * 40) as u8).collect()]);
        assert_says(parse_cel(&file, &[32]).unwrap_err(), &["frame 0", "dungeon tile"]);
    }
}

#[test]
fn cl2_runs_that_cross_rows_are_split() {
    let file = list(&[[&HEADER[..], b"\x01\xB8a\xFCbcde\x00\x03"].concat()]);
    assert_eq!(
        frames(&parse_cl2(&file, &[3]).unwrap()),
        [image(&["...", "cde", "aab", "aaa", ".aa"])]
    );
}

#[test]
fn a_cl2_sheet_may_have_all_its_tables_first() {
    let pictures = [image(&["ab"]), image(&[".c"])];
    let [first, second] = pictures.each_ref().map(cl2_frame);
    let (middle, end) = (32 + first.len(), 32 + first.len() + second.len());
    let tables = [8, 20, 1, 32 - 8, middle - 8, 1, middle - 20, end - 20];
    let file = [tables.map(|word| (word as u32).to_le_bytes()).concat(), first, second].concat();
    assert_eq!(lists(&parse_cl2(&file, &[2]).unwrap()), pictures.map(|picture| [picture]));
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    let file = sheet(&vec![list(&[cel_frame(&image(&["ab.", "cde"]))]); 2]);
    for length in 0..file.len() {
        assert!(parse_cel(&file[..length], &[3]).is_err(), "{length}");
    }
    let folder = Folder::new();
    let path = folder.write("cut.cel", &file[..file.len() - 1]);
    assert_says(load_cel(path, &[3]).unwrap_err(), &["cut.cel: list 1, frame 0", "cut short"]);
}

#[test]
fn lists_that_share_their_bytes_are_refused() {
    let frame = cel_frame(&image(&["abcdefghijklmnopqrstuvwxyz"]));
    let file = [400u32.to_le_bytes().repeat(100), list(&[frame])].concat();
    assert_says(parse_cel(&file, &[26]).unwrap_err(), &["overlaps"]);
}

#[test]
fn loading_peaks_at_the_result_plus_one_frame_and_gives_the_fast_form() {
    let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(3));
    let pictures: Vec<_> = (0..200).map(|_| noise(Size::new(96, 96), &mut random)).collect();
    let cel = folder.write("a.cel", list(&pictures.iter().map(cel_frame).collect::<Vec<_>>()));
    let cl2 =
        folder.write("a.cl2", sheet(&[list(&pictures.iter().map(cl2_frame).collect::<Vec<_>>())]));
    let loads: [&dyn Fn() -> ClxBuf; 2] =
        [&|| load_cel(&cel, &[96]).unwrap(), &|| load_cl2(&cl2, &[96]).unwrap()];

    for (load, plain) in loads.into_iter().zip([literal_clx, plain_clx]) {
        let clx = load();
        // A frame is held as plain CLX, in a buffer that doubles, and as it was read or tuned.
        let scratch = peak_bytes(|| drop(load())) - clx.as_bytes().len();
        assert!(scratch <= 3 * 96 * 96, "{scratch}");
        assert_eq!(frames(&clx), pictures);
        let fast = |picture| ClxBuf::new(&plain(picture)).unwrap().as_bytes()[12..].to_vec();
        let fast = list(&pictures.iter().map(fast).collect::<Vec<_>>());
        let start = if clx.view().is_sheet() { 4 } else { 0 };
        assert!(clx.as_bytes()[start..].starts_with(&fast));
    }
}

#[test]
fn a_wrong_width_that_fits_the_runs_is_caught_by_the_header() {
    // 34 rows of 2 pixels, which would also be 17 rows of 4.
    let frame = [crate::make::words(&[10, 10 + 32 * 3, 0, 0, 0]), [2, 7, 8].repeat(34)].concat();
    let table = [1, 12, 12 + frame.len() as u32].map(u32::to_le_bytes).concat();
    let file = [table, frame].concat();
    assert_eq!(parse_cel(&file, &[2]).unwrap().view().sprite(0).size().height, 34);
    assert_says(parse_cel(&file, &[4]).unwrap_err(), &["for the width 2, not 4"]);
}

use pocketblit::format::parse_shp;

use crate::make::{assert_says, frames, image, peak_bytes, words};

const END_OF_DELTA: &[u8] = b"\x80\0\0";

/// Each frame is its kind, the number of the frame that it refers to, and its data.
fn dawn(width: u16, height: u16, frames: &[(u32, usize, &[u8])]) -> Vec<u8> {
    let data = |count: usize| frames[..count].iter().flat_map(|frame| frame.2).copied();
    let offset = |index| (14 + 8 * (frames.len() + 2) + data(index).count()) as u32;
    let mut file = words(&[frames.len() as u16, 0, 0, width, height, 0, 0]);
    for (index, &(kind, base, _)) in frames.iter().enumerate() {
        file.extend(
            [offset(index) | kind << 24, offset(base) | 0x80 << 24].map(u32::to_le_bytes).concat(),
        );
    }
    file.extend([offset(frames.len()), 0, 0, 0].map(u32::to_le_bytes).concat());
    file.extend(data(frames.len()));
    file
}

/// Each frame is its place and size, its kind, and its data.
fn sun(width: u16, height: u16, frames: &[([u16; 4], u8, &[u8])]) -> Vec<u8> {
    let (mut file, mut data) = (words(&[0, width, height, frames.len() as u16]), Vec::new());
    for (area, kind, bytes) in frames {
        let offset = if bytes.is_empty() { 0 } else { 8 + 24 * frames.len() + data.len() };
        file.extend(
            [&words(area)[..], &[*kind], &[0; 11], &(offset as u32).to_le_bytes()].concat(),
        );
        data.extend_from_slice(bytes);
    }
    [file, data].concat()
}

#[test]
fn lcw_has_five_commands_and_copies_may_overlap() {
    let lcw = b"\x82ab\x30\x02\xFE\x03\0\0\xC0\x01\0\xFF\x02\0\x07\0\x80";
    let clx = parse_shp(&dawn(8, 2, &[(0x80, 0, lcw)])).unwrap();
    assert_eq!(frames(&clx), [image(&["abababab", "...babb."])]);
}

#[test]
fn deltas_build_on_a_key_frame_the_frame_before_or_another_delta() {
    let upper = [b"\x81\x01\x20\x00\x02\x20", END_OF_DELTA].concat();
    let long_forms = [b"\x80\x01\0\x80\x01\x80B\x80\x02\xC0\x20", END_OF_DELTA].concat();
    let first = [b"\x01\x20", END_OF_DELTA].concat();
    let file = dawn(
        4,
        1,
        &[
            (0x80, 0, b"\x84abcd\x80"),
            (0x40, 0, &upper),
            (0x20, 0, &long_forms),
            (0x40, 0, &first),
            (0x40, 1, &first),
        ],
    );
    let expected = ["abcd", "aBCD", "a.cd", "Abcd", "ABCD"].map(|row| image(&[row]));
    assert_eq!(frames(&parse_shp(&file).unwrap()), expected);
}

#[test]
fn a_reference_reaches_past_64_kib() {
    let padded = [&b"\x81a\x80"[..], &[0; 70_000]].concat();
    let file = dawn(1, 1, &[(0x80, 0, &padded), (0x80, 0, b"\x81b\x80"), (0x40, 1, END_OF_DELTA)]);
    assert_eq!(frames(&parse_shp(&file).unwrap())[2], image(&["b"]));
}

#[test]
fn damaged_data_is_refused_and_the_error_names_the_frame() {
    let cases: [(u32, &[u8], &str); 7] = [
        (0x80, b"\xFE\x05\0a\x80", "runs past the frame"),
        (0x80, b"\x82ab\x70\x01\x80", "runs past the frame"),
        (0x80, b"\x81a\x00\x02\x80", "has not written"),
        (0x80, b"\x81a\x80", "ends after 1"),
        (0x80, b"\x84ab", "cut short"),
        (0x20, b"\x83\x02ab\x80\0\0", "runs past the frame"),
        (0x11, b"", "kind is 0x11"),
    ];
    for (kind, data, cause) in cases {
        let error =
            parse_shp(&dawn(2, 2, &[(0x80, 0, b"\x84abcd\x80"), (kind, 0, data)])).unwrap_err();
        assert_eq!(error.frame(), Some(1));
        assert_says(error, &["frame 1", cause]);
    }
    assert_says(
        parse_shp(&dawn(1, 1, &[(0x20, 0, END_OF_DELTA)])).unwrap_err(),
        &["no frame before"],
    );
    assert_says(
        parse_shp(&dawn(1, 1, &[(0x40, 0, END_OF_DELTA)])).unwrap_err(),
        &["no earlier frame"],
    );
}

#[test]
fn tiberian_sun_loads_with_an_empty_first_frame_and_every_kind() {
    let file = sun(
        4,
        3,
        &[
            ([0; 4], 0, b""),
            ([1, 0, 2, 2], 1, b"a\0cd"),
            ([2, 1, 2, 2], 2, b"\x04\0\0b\x03\0c"),
            ([0, 2, 4, 1], 3, b"\x07\0\0\x02a\0\x02"),
        ],
    );
    let expected = [
        ["....", "....", "...."],
        [".a..", ".cd.", "...."],
        ["....", "...b", "..c."],
        ["....", "....", "..a."],
    ];
    assert_eq!(frames(&parse_shp(&file).unwrap()), expected.map(|rows| image(&rows)));
}

#[test]
fn tiberian_sun_frames_that_would_lose_pixels_are_refused() {
    assert_says(
        parse_shp(&sun(2, 2, &[([1, 1, 2, 1], 1, b"ab")])).unwrap_err(),
        &["frame 0", "canvas of 2x2"],
    );
    assert_says(
        parse_shp(&sun(2, 2, &[([0, 0, 1, 1], 3, b"\x04\0ab")])).unwrap_err(),
        &["more pixels"],
    );
}

#[test]
fn a_tiny_file_that_claims_a_huge_picture_is_refused_with_no_memory_spent() {
    let files = [
        sun(65535, 65535, &[([0; 4], 0, b"")]),
        sun(4096, 4096, &[([0; 4], 0, &b""[..]); 17]),
        dawn(65535, 65535, &[(0x80, 0, b"\x80")]),
        dawn(4096, 4096, &[(0x80, 0, b"\x81a\x80")]),
    ];
    for file in files {
        assert!(peak_bytes(|| assert!(parse_shp(&file).is_err())) < 2048);
    }
}

#[test]
fn the_shp_of_dune_is_refused_by_name() {
    let frame = [2, 0, 1, 2, 0, 1, 12, 0, 2, 0, 7, 7];
    for table in [&[1, 6, 18][..], &[1, 8, 0, 20, 0]] {
        let file = [&crate::make::words(table)[..], &frame].concat();
        assert_says(parse_shp(&file).unwrap_err(), &["Dune II"]);
    }
}

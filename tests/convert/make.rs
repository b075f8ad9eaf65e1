//! Makes the files that the tests convert, and looks at the results.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use pocketblit::convert::Art;
use pocketblit::format::Image;
use pocketblit::{ClxBuf, Rgb, Size};

use crate::common;

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With a copy of this folder of `tests/convert/faults`.
    pub fn with_fault(name: &str) -> Self {
        let folder = Self::new();
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/convert/faults").join(name);
        files_in(&source).iter().for_each(|(name, bytes)| _ = folder.write(name, bytes));
        folder
    }

    /// Every file's name and bytes.
    pub fn files(&self) -> Vec<(String, Vec<u8>)> {
        files_in(self.0.path())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn clx(&self, name: &str) -> ClxBuf {
        ClxBuf::untouched(self.read(name)).unwrap()
    }

    /// Runs `pocketblit` here, with the words of `line` and then `files`.
    pub fn try_run(&self, line: &str, files: &[&Path]) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pocketblit"));
        command.current_dir(&self.0).args(line.split(' ')).args(files).output().unwrap()
    }

    /// All that a command which must succeed prints.
    #[track_caller]
    pub fn run(&self, line: &str, files: &[&Path]) -> String {
        let Output { status, stdout, stderr } = self.try_run(line, files);
        let text = String::from_utf8([stdout, stderr].concat()).unwrap();
        assert!(status.success(), "{line}: {text}");
        text
    }

    /// The complaint of a command that must fail.
    #[track_caller]
    pub fn refused(&self, line: &str) -> String {
        let output = self.try_run(line, &[]);
        assert!(matches!(output.status.code(), Some(1 | 2)), "{line}: {output:?}");
        String::from_utf8(output.stderr).unwrap()
    }
}

/// A picture from text, in which `.` is transparent and the rest are their ASCII codes.
fn files_in(folder: &Path) -> Vec<(String, Vec<u8>)> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    let file = |entry: walkdir::DirEntry| {
        let name = entry.path().strip_prefix(folder).unwrap().to_string_lossy().into();
        Some((name, std::fs::read(entry.path()).ok()?))
    };
    entries.filter_map(file).collect()
}

pub fn image(rows: &[&str]) -> Image {
    let size = Size::new(rows[0].len() as u16, rows.len() as u16);
    Image::from_pixels(size, common::pixels(rows).concat()).unwrap()
}

pub fn lists(clx: &ClxBuf) -> Vec<Vec<Image>> {
    clx.view().lists().map(|list| list.iter().map(Image::from).collect()).collect()
}

pub fn frames(clx: &ClxBuf) -> Vec<Image> {
    lists(clx).concat()
}

/// The colours that the frames show, one after another.
pub fn shown(art: &Art) -> Vec<Option<Rgb>> {
    let palette = art.palette.as_ref().unwrap();
    let show = |frame: &Image| frame.map(|index| Some(palette[index])).pixels().to_vec();
    frames(&art.clx).iter().flat_map(show).collect()
}

/// Runs of noise, flat colour and transparency, of all lengths.
pub fn noise(size: Size, random: &mut fastrand::Rng) -> Image {
    let (mut left, mut kind, mut color) = (0, 0, 0);
    Image::from_fn(size, |_| {
        if left == 0 {
            let longest = [3, 8, 200][random.usize(..3)];
            (left, kind, color) = (random.usize(1..longest), random.u8(..3), random.u8(..));
        }
        left -= 1;
        [None, Some(color), Some(random.u8(..))][usize::from(kind)]
    })
}

#[track_caller]
pub fn assert_says(text: impl Display, parts: &[&str]) {
    let text = text.to_string();
    assert!(parts.iter().all(|part| text.contains(part)), "expected {parts:?} in: {text}");
}

pub fn peak_bytes(job: impl FnOnce()) -> usize {
    allocation_counter::measure(job).bytes_max as usize
}

pub const GREY: u8 = 0;
pub const RGB: u8 = 2;
pub const INDEXED: u8 = 3;
pub const GREY_ALPHA: u8 = 4;
pub const RGBA: u8 = 6;

/// Writes PNG by hand, because libraries write neither interlaced files nor faulty ones.
#[derive(Clone, Default)]
pub struct Png {
    pub kind: u8,
    pub depth: u8,
    pub interlaced: bool,
    /// The samples of each pixel of each row.
    pub rows: Vec<Vec<Vec<u16>>>,
    pub chunks: Vec<(&'static str, Vec<u8>)>,
    pub claimed_size: Option<[u32; 2]>,
}

impl Png {
    /// Each index is an ASCII code and shows as that much red, and `.` is transparent.
    pub fn indexed(rows: &[&str]) -> Self {
        let rows = rows.iter().map(|row| row.bytes().map(|c| vec![c.into()]).collect()).collect();
        let opacities = [vec![255; b'.'.into()], vec![0]].concat();
        let chunks =
            vec![("PLTE", (0..=255).flat_map(|i| [i, 0, 0]).collect()), ("tRNS", opacities)];
        Self { kind: INDEXED, depth: 8, rows, chunks, ..Self::default() }
    }

    pub fn rgba(width: usize, pixels: &[[u8; 4]]) -> Self {
        let row = |row: &[[u8; 4]]| row.iter().map(|pixel| pixel.map(u16::from).into()).collect();
        Self {
            kind: RGBA,
            depth: 8,
            rows: pixels.chunks(width).map(row).collect(),
            ..Self::default()
        }
    }

    pub fn text(mut self, keyword: &str, value: &str) -> Self {
        self.chunks.push(("tEXt", format!("{keyword}\0{value}").into()));
        self
    }

    pub fn bytes(&self) -> Vec<u8> {
        let size = self.claimed_size.unwrap_or([self.rows[0].len() as u32, self.rows.len() as u32]);
        let mut header = size.map(u32::to_be_bytes).concat();
        header.extend([self.depth, self.kind, 0, 0, self.interlaced.into()]);
        let ends = [("IDAT", stored(&self.scanlines())), ("IEND", Vec::new())];
        let mut file = b"\x89PNG\r\n\x1a\n".to_vec();
        for (name, data) in [("IHDR", header)].iter().chain(&self.chunks).chain(&ends) {
            let body = [name.as_bytes(), data].concat();
            let crc = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&body);
            file.extend(
                [&(data.len() as u32).to_be_bytes()[..], &body, &crc.to_be_bytes()].concat(),
            );
        }
        file
    }

    fn scanlines(&self) -> Vec<u8> {
        const ADAM7: [[usize; 4]; 7] = [
            [0, 0, 8, 8],
            [4, 0, 8, 8],
            [0, 4, 4, 8],
            [2, 0, 4, 4],
            [0, 2, 2, 4],
            [1, 0, 2, 2],
            [0, 1, 1, 2],
        ];
        let mut lines = Vec::new();
        for &[x, y, across, down] in if self.interlaced { &ADAM7[..] } else { &[[0, 0, 1, 1]] } {
            for row in self.rows.iter().skip(y).step_by(down).filter(|row| row.len() > x) {
                let samples = row.iter().skip(x).step_by(across).flatten();
                let bits = samples
                    .flat_map(|s| (0..self.depth).rev().map(move |bit| (s >> bit & 1) as u8));
                let byte = |bits: &[u8]| {
                    bits.iter().zip((0..8).rev()).map(|(bit, at)| bit << at).sum::<u8>()
                };
                lines.push(0);
                lines.extend(bits.collect::<Vec<_>>().chunks(8).map(byte));
            }
        }
        lines
    }
}

/// A zlib stream that is not compressed.
fn stored(data: &[u8]) -> Vec<u8> {
    let mut stream = vec![0x78, 1];
    for block in data.chunks(0xFFFF) {
        let length = block.len() as u16;
        stream.extend([&[0][..], &length.to_le_bytes(), &(!length).to_le_bytes(), block].concat());
    }
    let (low, high) = data.iter().fold((1, 0), |(low, high), &byte| {
        let low = (low + u32::from(byte)) % 65521;
        (low, (high + low) % 65521)
    });
    [&stream[..], &[1, 0, 0, 0xFF, 0xFF], &(high << 16 | low).to_be_bytes()].concat()
}

/// An 8-bit PCX with the palette of [`Png::indexed`], whose rows have `padding` spare bytes.
pub fn pcx(rows: &[&str], padding: usize) -> Vec<u8> {
    let (width, height) = (rows[0].len() as u16, rows.len() as u16);
    let mut file = [&[10, 5, 1, 8, 0, 0, 0, 0][..], &words(&[width - 1, height - 1])].concat();
    file.resize(65, 0);
    file.push(1);
    file.extend(words(&[width + padding as u16]));
    file.resize(128, 0);
    for row in rows {
        let padded = [row.as_bytes(), &vec![b'#'; padding]].concat();
        file.extend(
            padded.chunk_by(|a, b| a == b).flat_map(|run| [0xC0 | run.len() as u8, run[0]]),
        );
    }
    file.push(12);
    file.extend((0..=255).flat_map(|index| [index, 0, 0]));
    file
}

pub fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

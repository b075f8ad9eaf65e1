//! The header, and the tables that it points at.

use alloc::string::String;
use core::ops::Range;

use crate::model::error::{Result, refuse};

const MAGIC: &[u8] = b"INTERQUAKEMODEL\0";
const HEADER: usize = 124;
const LONGEST_NAME: usize = 255;
const MOST_JOINTS: u32 = 4096;
const MOST_MESHES: u32 = 4096;
const MOST_RECORDS: u32 = 65535;
/// Frames whose channels are all constant take no room in the file, but each is posed at load.
const MOST_POSED_JOINTS: u64 = 1 << 22;

/// Records of one size, all inside the file.
#[derive(Clone, Copy)]
pub struct Table<'a> {
    /// The specification's word for one record.
    kind: &'static str,
    pub bytes: &'a [u8],
    pub count: usize,
    stride: usize,
}

impl<'a> Table<'a> {
    pub fn records(self) -> impl Iterator<Item = Record<'a>> + Clone {
        (0..self.count).map(move |index| self.record(index))
    }

    pub fn record(&self, index: usize) -> Record<'a> {
        let bytes = self.bytes.get(index * self.stride..).unwrap_or_default();
        Record { kind: self.kind, index, bytes }
    }
}

/// A record of 32-bit fields. Its errors name it and the field.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub kind: &'static str,
    pub index: usize,
    pub bytes: &'a [u8],
}

impl Record<'_> {
    #[inline(never)]
    pub fn word(&self, field: usize) -> u32 {
        self.bytes.as_chunks().0.get(field).map_or(0, |&word| u32::from_le_bytes(word))
    }

    pub fn float(&self, field: usize, name: &str) -> Result<f32> {
        self.finite(f32::from_bits(self.word(field)), name)
    }

    #[inline(never)]
    pub fn finite(&self, value: f32, name: &str) -> Result<f32> {
        if value.is_finite() { Ok(value) } else { self.wrong(name, "is NaN or infinite") }
    }

    /// A first index and, in the next field, a count, which must lie within `total` things.
    pub fn range(&self, field: usize, names: [&str; 2], total: usize) -> Result<Range<usize>> {
        let (first, count) = (self.word(field) as usize, self.word(field + 1) as usize);
        if count > total.saturating_sub(first) {
            let (Self { kind, index, .. }, [start, length]) = (self, names);
            refuse!(
                "{kind} {index}: {start} {first} and {length} {count} go past the file's {total}"
            );
        }
        Ok(if count == 0 { 0..0 } else { first..first + count })
    }

    /// An earlier record's number. A root has any negative one.
    pub fn parent(&self, field: usize) -> Result<Option<u16>> {
        match usize::try_from(self.word(field) as i32) {
            Ok(parent) if parent >= self.index => {
                self.wrong("parent", "must come before its child")
            }
            parent => Ok(parent.ok().map(|parent| parent as u16)),
        }
    }

    pub fn wrong<T>(&self, name: &str, cause: &str) -> Result<T> {
        Err(self.error(name, cause))
    }

    #[cold]
    fn error(&self, name: &str, cause: &str) -> crate::model::ModelError {
        crate::model::ModelError::new(format_args!("{} {}: {name} {cause}", self.kind, self.index))
    }
}

/// A file whose tables are all in range. One whose offset is 0 is absent, and has no records.
pub struct File<'a> {
    pub bytes: &'a [u8],
    text: &'a [u8],
    pub vertex_count: usize,
    pub channel_count: usize,
    pub meshes: Table<'a>,
    pub arrays: Table<'a>,
    pub triangles: Table<'a>,
    pub joints: Table<'a>,
    pub poses: Table<'a>,
    pub animations: Table<'a>,
    pub frames: Table<'a>,
    pub bounds: Table<'a>,
}

impl<'a> File<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let Some(fields) = bytes.strip_prefix(MAGIC) else {
            refuse!("magic: this is not an IQM file, which starts with INTERQUAKEMODEL");
        };
        let header = Record { kind: "header", index: 0, bytes: fields };
        let (version, size, length) = (header.word(0), header.word(1) as usize, bytes.len());
        if length < size.max(HEADER) {
            refuse!("filesize: the file is cut short, at {length} bytes of {}", size.max(HEADER));
        } else if version != 2 {
            refuse!("version is {version}; only IQM version 2 is read, so export the model again");
        }
        let table = |kind,
                     [counted, placed]: [&str; 2],
                     count: usize,
                     offset: usize,
                     stride: usize,
                     most: u32| {
            let offset = header.word(offset) as usize;
            let count = if offset == 0 { 0 } else { header.word(count) };
            if count > most {
                refuse!("num_{counted} is {count}, past the limit of {most}");
            }
            let count = count as usize;
            let Some(bytes) = slice(bytes, offset, count, stride) else {
                refuse!(
                    "ofs_{placed} {offset} and num_{counted} {count} go past the file's {length} bytes"
                );
            };
            Ok(Table { kind, bytes, count, stride })
        };
        let channel_count = header.word(20) as usize;
        if channel_count > 10 * MOST_JOINTS as usize {
            refuse!("num_framechannels is {channel_count}, past the limit of ten for each joint");
        }
        // Frames with no channels have no bytes, so they are present if the poses are.
        let frames_at = if channel_count == 0 { 16 } else { 21 };
        let arrays = table("vertex array", ["vertexarrays"; 2], 7, 9, 20, MOST_RECORDS)?;
        let file = Self {
            bytes,
            text: table("", ["text"; 2], 3, 4, 1, u32::MAX)?.bytes,
            vertex_count: if arrays.count == 0 { 0 } else { header.word(8) as usize },
            channel_count,
            meshes: table("mesh", ["meshes"; 2], 5, 6, 24, MOST_MESHES)?,
            arrays,
            triangles: table("triangle", ["triangles"; 2], 10, 11, 12, u32::MAX)?,
            joints: table("joint", ["joints"; 2], 13, 14, 48, MOST_JOINTS)?,
            poses: table("pose", ["poses"; 2], 15, 16, 88, MOST_JOINTS)?,
            animations: table("animation", ["anims"; 2], 17, 18, 20, MOST_RECORDS)?,
            frames: table("frame", ["frames"; 2], 19, frames_at, 2 * channel_count, MOST_RECORDS)?,
            bounds: table("bounds", ["frames", "bounds"], 19, 22, 32, MOST_RECORDS)?,
        };
        table("", ["triangles", "adjacency"], 10, 12, 12, u32::MAX)?;
        table("", ["comment"; 2], 23, 24, 1, u32::MAX)?;
        table("", ["extensions"; 2], 25, 26, 16, u32::MAX)?;
        if file.frames.count as u64 * file.poses.count as u64 > MOST_POSED_JOINTS {
            refuse!("num_frames times num_poses is past the limit of {MOST_POSED_JOINTS}");
        }
        Ok(file)
    }

    /// The text that a field points at. Bytes that are not UTF-8 are replaced.
    pub fn name(&self, record: &Record<'_>, field: usize, name: &str) -> Result<String> {
        let text = self.text.get(record.word(field) as usize..).unwrap_or_default();
        match text.iter().take(LONGEST_NAME + 1).position(|&byte| byte == 0) {
            Some(length) => Ok(String::from_utf8_lossy(&text[..length]).into_owned()),
            None if self.text.is_empty() => Ok(String::new()),
            None => record.wrong(name, "is not a text of up to 255 bytes within ofs_text"),
        }
    }
}

/// `count` records of `stride` bytes, if they lie within `bytes`.
pub fn slice(bytes: &[u8], offset: usize, count: usize, stride: usize) -> Option<&[u8]> {
    match count.checked_mul(stride)? {
        0 => Some(&[]),
        length => bytes.get(offset..)?.get(..length),
    }
}

//! Writes an indexed Aseprite file of one layer.

use pocketblit::{Point, Size};

use crate::paint::{PALETTE, Picture, palette_bytes};

pub enum Play {
    Loop,
    PingPong,
    Once,
}

pub struct Tag {
    pub name: &'static str,
    pub play: Play,
    pub duration_ms: u16,
    pub frames: Vec<Picture>,
}

pub struct Document {
    pub pivot: Point,
    pub tags: Vec<Tag>,
}

fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn longs(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn text(text: &str) -> Vec<u8> {
    [words(&[text.len() as u16]), text.into()].concat()
}

/// The file, each frame and each chunk start with their length and a number that tells their kind.
fn block(kind: u16, parts: &[Vec<u8>]) -> Vec<u8> {
    let body = parts.concat();
    [longs(&[body.len() as u32 + 6]), words(&[kind]), body].concat()
}

impl Document {
    pub fn to_bytes(&self) -> Vec<u8> {
        let size @ Size { width, height } = self.tags[0].frames[0].0.size();
        let mut chunks = self.description(size);
        let mut frames = Vec::new();
        for tag in &self.tags {
            for picture in &tag.frames {
                let place = words(&[0, 0, 0]);
                let cel =
                    [place, vec![255], vec![0; 9], words(&[width, height]), picture.indices()];
                chunks.push(block(0x2005, &cel));
                let count = chunks.len() as u16;
                let header = words(&[count, tag.duration_ms, 0, count, 0]);
                frames.push(block(0xF1FA, &[header, std::mem::take(&mut chunks).concat()]));
            }
        }
        let mut header = words(&[frames.len() as u16, width, height, 8, 1, 0, 100]);
        header.extend([vec![0; 12], words(&[PALETTE.len() as u16, 0x0101, 0, 0, 16, 16])].concat());
        header.resize(122, 0);
        block(0xA5E0, &[header, frames.concat()])
    }

    /// The palette, the layer, the tags, and a slice that holds the pivot.
    fn description(&self, size: Size) -> Vec<Vec<u8>> {
        let count = PALETTE.len() as u32;
        let colors = palette_bytes().flat_map(|[r, g, b]| [0, 0, r, g, b, 255]).collect();
        let (mut tags, mut first) = (vec![words(&[self.tags.len() as u16, 0, 0, 0, 0])], 0);
        for tag in &self.tags {
            let end = first + tag.frames.len() as u16;
            let direction = if matches!(tag.play, Play::PingPong) { 2 } else { 0 };
            let repeat = words(&[matches!(tag.play, Play::Once).into()]);
            tags.extend([
                words(&[first, end - 1]),
                vec![direction],
                repeat,
                vec![0; 10],
                text(tag.name),
            ]);
            first = end;
        }
        let Point { x, y } = self.pivot;
        let key = longs(&[0, 0, 0, size.width.into(), size.height.into(), x as u32, y as u32]);
        vec![
            block(0x2019, &[longs(&[count, 0, count - 1, 0, 0]), colors]),
            block(0x2004, &[words(&[3, 0, 0, 0, 0, 0, 255, 0]), text("art")]),
            block(0x2018, &tags),
            block(0x2022, &[longs(&[1, 2, 0]), text("feet"), key]),
        ]
    }
}

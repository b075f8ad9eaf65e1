//! The ways that modules store a sample's frames.

use std::vec::Vec;

use super::Header;

#[derive(Clone, Copy, PartialEq)]
pub enum Coding {
    Signed,
    Unsigned,
    /// Each frame is the change from the last.
    Deltas,
    /// ModPlug's: a table of 16 changes, then a nibble for each frame.
    Nibbles,
    /// Impulse Tracker's: changes of varying width, or from version 2.15 changes of changes.
    Packed {
        twice: bool,
    },
}

#[derive(Clone, Copy)]
pub struct Layout {
    pub coding: Coding,
    /// 16 bits a frame, or else 8.
    pub wide: bool,
    /// All of the right follows all of the left.
    pub stereo: bool,
    pub frames: usize,
}

impl Layout {
    /// The left and the right, which is empty in mono. They are short if `data` is.
    pub fn read(self, data: &mut Header<'_>) -> [Vec<i16>; 2] {
        [self.side(data), if self.stereo { self.side(data) } else { Vec::new() }]
    }

    fn side(self, data: &mut Header<'_>) -> Vec<i16> {
        let mut frames = match self.coding {
            Coding::Nibbles => {
                let (table, bytes) = (data.take(16), data.take(self.frames.div_ceil(2)));
                let nibbles = bytes.0.iter().flat_map(|byte| [byte & 15, byte >> 4]);
                nibbles.take(self.frames).map(|it| i16::from(table.byte(it.into())) << 8).collect()
            }
            Coding::Packed { twice } => return self.unpack(data, twice),
            _ if self.wide => {
                let pairs = data.take(2 * self.frames).0.as_chunks().0;
                pairs.iter().map(|&pair| i16::from_le_bytes(pair)).collect()
            }
            _ => data.take(self.frames).0.iter().map(|&it| i16::from(it) << 8).collect::<Vec<_>>(),
        };
        match self.coding {
            Coding::Unsigned => frames.iter_mut().for_each(|frame| *frame ^= i16::MIN),
            Coding::Deltas | Coding::Nibbles => accumulate(&mut frames),
            Coding::Signed | Coding::Packed { .. } => {}
        }
        frames
    }

    fn unpack(self, data: &mut Header<'_>, twice: bool) -> Vec<i16> {
        let mut frames = Vec::new();
        while frames.len() < self.frames {
            let count = (self.frames - frames.len()).min(0x8000 >> u8::from(self.wide));
            let size = data.take(2).half(0);
            let mut block = changes(data.take(size.into()), count, if self.wide { 16 } else { 8 });
            (0..=u8::from(twice)).for_each(|_| accumulate(&mut block));
            frames.extend(&block);
            if block.len() < count {
                break;
            }
        }
        frames
    }
}

fn accumulate(frames: &mut [i16]) {
    for at in 1..frames.len() {
        frames[at] = frames[at].wrapping_add(frames[at - 1]);
    }
}

/// One packed block. At each width a few values are set aside to announce another width.
fn changes(block: Header<'_>, count: usize, depth: u32) -> Vec<i16> {
    let mut next_bit = 0;
    let mut read = |bits: u32| {
        let value = (block.word(next_bit / 8) >> (next_bit % 8)) & ((1 << bits) - 1);
        next_bit += bits as usize;
        (next_bit <= 8 * block.0.len()).then_some(value)
    };
    let (mut changes, mut width) = (Vec::new(), depth + 1);
    while changes.len() < count
        && (1..=depth + 1).contains(&width)
        && let Some(value) = read(width)
    {
        let half = 1 << (width - 1);
        let another = |index: u32| index + 1 + u32::from(index + 1 >= width);
        if width > depth && value >= half {
            width = (value + 1) & 0xFF;
        } else if width < 7 && value == half {
            width = read(depth.ilog2()).map_or(0, another);
        } else if (7..=depth).contains(&width) && (value + depth / 2).wrapping_sub(half) < depth {
            width = another(value + depth / 2 - half);
        } else {
            let unused = 32 - width.min(depth);
            changes.push((((value << unused) as i32 >> unused) << (16 - depth)) as i16);
        }
    }
    changes
}

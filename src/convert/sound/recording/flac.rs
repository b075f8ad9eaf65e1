//! FLAC, whose decoder passes over a damaged frame in silence.

use std::format;

use super::decode::Container;
use super::{Recording, Result, cut_short, wav};

pub fn read(bytes: &[u8]) -> Result<Recording> {
    let (mut container, mut recording) = (Container::open(bytes)?, Recording::default());
    let (tags, mut next) = (container.loop_tags(), None);
    container.decode(&mut recording, |packet| {
        let first = packet.pts.get();
        match next.replace(first + packet.dur.get() as i64) {
            Some(due) if due != first => Err(format!("it is damaged after frame {due}").into()),
            _ => Ok(()),
        }
    })?;
    let frames = recording.frames();
    if let Some(listed) = container.track.num_frames.filter(|&listed| listed > frames as u64) {
        return Err(cut_short(frames, listed as usize));
    }
    recording.loop_points = match (tags.points(&recording)?, sampler_chunk(bytes)) {
        (None, Some(chunk)) => wav::loop_points(chunk, frames)?,
        (points, _) => points,
    };
    Ok(recording)
}

/// The `smpl` chunk of the WAV file that this was made from, which `--keep-foreign-metadata` keeps.
fn sampler_chunk(bytes: &[u8]) -> Option<&[u8]> {
    let mut rest = bytes.get(4..)?;
    loop {
        let (&[kind, high, middle, low], after) = rest.split_first_chunk()?;
        let block;
        (block, rest) =
            after.split_at_checked(u32::from_be_bytes([0, high, middle, low]) as usize)?;
        match block.strip_prefix(b"riffsmpl") {
            Some(chunk) => return chunk.get(4..),
            None if kind & 0x80 != 0 => return None,
            None => {}
        }
    }
}

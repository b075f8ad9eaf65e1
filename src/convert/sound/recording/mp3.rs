//! MP3. It has no checksums, so damage shows only as bytes between frames, or as too few frames.

use std::format;

use symphonia::core::units::Duration;

use super::decode::Container;
use super::{Recording, Result, cut_short, number};

/// The frames in a packet. Encoders differ on whether their header counts as one.
const PACKET_FRAMES: usize = 1152;
const MAX_PACKET_BYTES: usize = 2881;

pub fn read(bytes: &[u8]) -> Result<Recording> {
    let bytes = before_last_tags(bytes);
    let (mut container, mut recording) = (Container::open(bytes)?, Recording::default());
    let (tags, mut offset) = (container.loop_tags(), 0);
    let mut pass_to = |next: Option<&[u8]>| -> Result<()> {
        let rest = &bytes[offset..];
        let gap = next.and_then(|next| rest.windows(next.len()).position(|part| part == next));
        let gap = &rest[..gap.unwrap_or(rest.len())];
        // A recording of a broadcast ends within a packet, and some tools pad a file.
        let is_end =
            next.is_none() && (gap.len() < MAX_PACKET_BYTES || after_zeros(gap).is_empty());
        if !is_end && !holds_no_sound(gap) {
            return Err(format!("it is damaged at byte {offset}").into());
        }
        offset = bytes.len().min(offset + gap.len() + next.map_or(0, <[u8]>::len));
        Ok(())
    };
    container.decode(&mut recording, |packet| {
        // Files that were joined go on past the length in the first one's header.
        packet.trim_end = Duration::ZERO;
        pass_to(Some(&packet.data))
    })?;
    pass_to(None)?;
    if let Some(listed) = container.track.num_frames.map(|listed| listed as usize) {
        let (frames, padding) = (recording.frames(), container.track.padding.unwrap_or(0) as usize);
        if frames + PACKET_FRAMES < listed + padding {
            return Err(cut_short(frames, listed + padding));
        } else if frames <= listed + padding + PACKET_FRAMES {
            recording.truncate(listed);
        }
    }
    recording.loop_points = tags.points(&recording)?;
    Ok(recording)
}

/// Skips the ID3v2 tags that taggers put before any kind of file.
pub fn after_id3(mut bytes: &[u8]) -> &[u8] {
    while let Some(&[b'I', b'D', b'3', _, _, flags, ref size @ ..]) = bytes.first_chunk::<10>() {
        let size = size.iter().fold(0, |size, &byte| size << 7 | usize::from(byte));
        let footer = if flags & 16 != 0 { 10 } else { 0 };
        bytes = after_zeros(bytes.get(10 + size + footer..).unwrap_or_default());
    }
    bytes
}

fn after_zeros(bytes: &[u8]) -> &[u8] {
    &bytes[bytes.iter().take_while(|&&byte| byte == 0).count()..]
}

/// Drops ID3v1 and APE tags, in which a picture can look like a packet.
fn before_last_tags(bytes: &[u8]) -> &[u8] {
    let id3 = bytes.split_last_chunk::<128>().filter(|(_, tag)| tag.starts_with(b"TAG"));
    let bytes = id3.map_or(bytes, |(before, _)| before);
    let footer = bytes.last_chunk::<32>().filter(|footer| footer.starts_with(b"APETAGEX"));
    let size = footer.map_or(0, |footer| number(footer, 12, 4) + 32 * usize::from(footer[23] >> 7));
    &bytes[..bytes.len().saturating_sub(size)]
}

/// Whether the bytes between two packets are only tags and an encoder's header.
fn holds_no_sound(gap: &[u8]) -> bool {
    let gap = after_id3(if gap.starts_with(b"TAG") { &gap[gap.len().min(128)..] } else { gap });
    let is_header = |id: &[u8]| matches!(id, b"Xing" | b"Info" | b"VBRI");
    gap.is_empty() || gap.len() <= MAX_PACKET_BYTES && gap.windows(4).take(40).any(is_header)
}

//! WAV. Its chunks are read here, since files in use have wrong sizes that decoders refuse.

use std::format;
use std::ops::Range;
use std::vec::Vec;

use symphonia::core::audio::{Channels, Position};
use symphonia::core::codecs::audio::{AudioCodecParameters, well_known as codecs};
use symphonia::core::packet::Packet;
use symphonia::core::units::{Duration, Timestamp};

use super::decode::Decoder;
use super::{Recording, Result, cut_short, number};

const PCM: usize = 1;
const MS_ADPCM: usize = 2;
const FLOAT: usize = 3;
const A_LAW: usize = 6;
const MU_LAW: usize = 7;
const IMA_ADPCM: usize = 0x11;
const MP3: usize = 0x55;
const EXTENSIBLE: usize = 0xFFFE;

/// A program that writes to a pipe gives a size of 0, or one from here up.
const UNKNOWN_SIZE: usize = 0x7FFF_0000;
/// Fewer stray bytes after the sound are padding.
const MAX_PADDING: usize = 256;
const PACKET_FRAMES: usize = 4096;

struct Chunk<'a> {
    id: &'a [u8],
    bytes: &'a [u8],
    listed_size: usize,
}

pub fn read(bytes: &[u8]) -> Result<Recording> {
    if bytes.get(8..12) != Some(b"WAVE") {
        return Err("it is a RIFF file, but not WAV".into());
    }
    let chunks = chunks(bytes)?;
    let find = |id: &[u8]| chunks.iter().find(|chunk| chunk.id == id);
    let (Some(format), Some(data)) = (find(b"fmt "), find(b"data")) else {
        return Err("it is cut short or damaged: it has no `fmt ` chunk, or no `data`".into());
    };
    let mut recording = if number(format.bytes, 0, 2) == MP3 {
        super::mp3::read(data.bytes)?
    } else {
        let listed_frames = find(b"fact").map(|fact| number(fact.bytes, 0, 4));
        Encoding::read(format.bytes)?.decode(data, listed_frames)?
    };
    if let Some(sampler) = find(b"smpl") {
        recording.loop_points = loop_points(sampler.bytes, recording.frames())?;
    }
    Ok(recording)
}

/// The file's own size is ignored, because it is often wrong and the chunks do not need it.
fn chunks(bytes: &[u8]) -> Result<Vec<Chunk<'_>>> {
    let is_id = |bytes: &[u8]| {
        bytes.len() >= 8 && bytes[..4].iter().all(|byte| (b' '..=b'~').contains(byte))
    };
    let is_chunk = |bytes: &[u8]| is_id(bytes) && number(bytes, 4, 4) <= bytes.len() - 8;
    let (mut chunks, mut rest) = (Vec::<Chunk>::new(), &bytes[12..]);
    while is_id(rest) {
        let (id, mut size, body) = (&rest[..4], number(rest, 4, 4), &rest[8..]);
        if id == b"data" && (size >= UNKNOWN_SIZE || size == 0 && !is_chunk(body)) {
            let long_sizes = chunks.iter().find(|chunk| chunk.id == b"ds64");
            let long_size = long_sizes.map(|chunk| number(chunk.bytes, 8, 8));
            size = long_size.filter(|&size| size > 0).unwrap_or(body.len());
        }
        let content;
        (content, rest) = body.split_at(size.min(body.len()));
        chunks.push(Chunk { id, bytes: content, listed_size: size });
        // Not every program pads a chunk to an even size.
        if size % 2 == 1 && !is_chunk(rest) {
            rest = rest.get(1..).unwrap_or_default();
        }
        let is_known = is_chunk(rest) || rest.starts_with(b"ID3") || rest.starts_with(b"LIST");
        if id == b"data" && !is_known && rest.iter().skip(MAX_PADDING).any(|&byte| byte != 0) {
            let cause = format!("{} bytes follow the {size} of sound that it lists", rest.len());
            return Err(format!("its header is damaged: {cause}; save it again").into());
        }
    }
    Ok(chunks)
}

/// The first loop of a `smpl` chunk, which is the one that a held key plays.
pub fn loop_points(sampler: &[u8], frames: usize) -> Result<Option<Range<usize>>> {
    let [count, direction, start, last] = [28, 40, 44, 48].map(|at| number(sampler, at, 4));
    match direction {
        _ if count == 0 || last == start => Ok(None),
        1 | 2 => Err("its loop runs backwards, or both ways; make it a forward loop".into()),
        // Some editors give the frame after the last.
        _ => Ok(Some(start..if last == frames { frames } else { last + 1 })),
    }
}

struct Encoding {
    parameters: AudioCodecParameters,
    tag: usize,
    channels: usize,
    /// A block is one frame, except in ADPCM.
    block_bytes: usize,
}

impl Encoding {
    fn read(format: &[u8]) -> Result<Self> {
        let [tag, channels, align, bits] = [0, 2, 12, 14].map(|at| number(format, at, 2));
        let (tag, mask) = match tag {
            EXTENSIBLE => (number(format, 24, 2), number(format, 20, 4) as u32),
            _ => (tag, 0),
        };
        if !(1..=32).contains(&channels) {
            return Err(format!("it has {channels} channels, and not from 1 to 32").into());
        }
        // 24 bits may lie in 4 bytes, and then only the block's size says so.
        let width = if bits == 24 && align == 4 * channels { 4 } else { bits.div_ceil(8) };
        let codec = match (tag, width) {
            (PCM, 1) => codecs::CODEC_ID_PCM_U8,
            (PCM, 2) => codecs::CODEC_ID_PCM_S16LE,
            (PCM, 3) => codecs::CODEC_ID_PCM_S24LE,
            (PCM, 4) if bits > 24 => codecs::CODEC_ID_PCM_S32LE,
            (FLOAT, 4) => codecs::CODEC_ID_PCM_F32LE,
            (FLOAT, 8) => codecs::CODEC_ID_PCM_F64LE,
            (A_LAW, 1) => codecs::CODEC_ID_PCM_ALAW,
            (MU_LAW, 1) => codecs::CODEC_ID_PCM_MULAW,
            (MS_ADPCM, _) if bits == 4 && align > 7 * channels => codecs::CODEC_ID_ADPCM_MS,
            (IMA_ADPCM, _) if bits == 4 && align > 4 * channels => codecs::CODEC_ID_ADPCM_IMA_WAV,
            _ => {
                let encoding = format!("{tag:#06x} with {bits} bits in blocks of {align} bytes");
                return Err(format!("its encoding, {encoding}, is not read; save it as PCM").into());
            }
        };
        let block_bytes =
            if matches!(tag, MS_ADPCM | IMA_ADPCM) { align } else { width * channels };
        let mut encoding = Self { parameters: Default::default(), tag, channels, block_bytes };
        let block_frames = encoding.frames_in(block_bytes);
        (encoding.parameters.for_codec(codec))
            .with_sample_rate(number(format, 4, 4) as u32)
            .with_channels(speakers(channels, mask))
            .with_frames_per_block(block_frames as u64)
            .with_max_frames_per_packet(PACKET_FRAMES.next_multiple_of(block_frames) as u64);
        Ok(encoding)
    }

    /// The frames in a block, or in the start of one.
    fn frames_in(&self, bytes: usize) -> usize {
        let bytes = bytes / self.channels;
        match self.tag {
            MS_ADPCM => bytes.checked_sub(7).map_or(0, |packed| 2 + 2 * packed),
            IMA_ADPCM => bytes.checked_sub(4).map_or(0, |packed| 1 + 2 * packed),
            _ => bytes * self.channels / self.block_bytes,
        }
    }

    fn decode(&self, data: &Chunk<'_>, listed_frames: Option<usize>) -> Result<Recording> {
        let (block_bytes, block_frames) = (self.block_bytes, self.frames_in(self.block_bytes));
        let count = |size| size / block_bytes * block_frames + self.frames_in(size % block_bytes);
        let frames = count(data.bytes.len());
        if frames < count(data.listed_size) {
            return Err(cut_short(frames, count(data.listed_size)));
        }
        let (mut decoder, mut recording) = (Decoder::new(&self.parameters)?, Recording::default());
        for part in data.bytes.chunks(PACKET_FRAMES.div_ceil(block_frames) * block_bytes) {
            // The decoder takes only whole blocks.
            let (blocks, mut part) = (part.len().div_ceil(block_bytes), part.to_vec());
            part.resize(blocks * block_bytes, 0);
            let length = Duration::new((blocks * block_frames) as u64);
            decoder.add(&Packet::new(0, Timestamp::ZERO, length, part), &mut recording)?;
        }
        // The `fact` chunk says how much of the last block is padding. Otherwise it is stale.
        let unpadded = listed_frames.filter(|&it| it < frames && frames - it < block_frames);
        recording.truncate(unpadded.unwrap_or(frames));
        Ok(recording)
    }
}

fn speakers(channels: usize, mask: u32) -> Channels {
    let mask = match channels {
        _ if mask.count_ones() as usize == channels => mask,
        4 => 0b11_0011,
        _ => u32::MAX >> (32 - channels),
    };
    Position::from_wave_channel_mask(mask)
        .map_or(Channels::Discrete(channels as u16), Channels::Positioned)
}

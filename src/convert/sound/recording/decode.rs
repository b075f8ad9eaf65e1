//! Packets to frames, through `symphonia`.

use std::boxed::Box;
use std::vec::Vec;
use std::{format, io, vec};

use symphonia::core::audio::{Channels, Position};
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder};
use symphonia::core::errors::Error as DecodeError;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatReader, Track, TrackType};
use symphonia::core::io::{MediaSourceStream, ReadOnlySource};
use symphonia::core::packet::Packet;

use super::loop_tags::LoopTags;
use super::{Recording, Result};

const MAX_MINUTES: usize = 60;
/// Bounds the memory that a file of a high rate takes.
const MAX_FRAMES: usize = 1 << 28;
const RATES: core::ops::RangeInclusive<u32> = 1000..=768_000;

/// The sound in an Ogg, FLAC or MP3 file.
pub struct Container<'a> {
    reader: Box<dyn FormatReader + 'a>,
    pub track: Track,
}

impl<'a> Container<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        // With a source that it can seek in, `symphonia` guesses an MP3's length and cuts it there.
        let source = Box::new(ReadOnlySource::new(bytes));
        let source = MediaSourceStream::new(source, Default::default());
        let reader = symphonia::default::get_probe()
            .probe(&Hint::new(), source, Default::default(), Default::default())
            .map_err(|cause| {
                format!("it is not WAV, Ogg Vorbis, FLAC or MP3, or it is damaged ({cause})")
            })?;
        let track = reader.default_track(TrackType::Audio).ok_or("it has no sound in it")?.clone();
        Ok(Self { reader, track })
    }

    pub fn loop_tags(&mut self) -> LoopTags {
        LoopTags::find(self.reader.metadata())
    }

    /// Adds the sound to `recording`. `check` sees each packet first.
    pub fn decode(
        &mut self,
        recording: &mut Recording,
        mut check: impl FnMut(&mut Packet) -> Result<()>,
    ) -> Result<()> {
        let parameters = self.track.codec_params.as_ref().and_then(|codec| codec.audio());
        let mut decoder = Decoder::new(parameters.ok_or("it has no sound in it")?)?;
        loop {
            match self.reader.next_packet() {
                Ok(Some(mut packet)) if packet.track_id == self.track.id => {
                    check(&mut packet)?;
                    decoder.add(&packet, recording)?;
                }
                Ok(Some(_)) => {}
                Ok(None) => return Ok(()),
                // Each format has its own way to tell whether this is the true end.
                Err(DecodeError::IoError(error))
                    if error.kind() == io::ErrorKind::UnexpectedEof =>
                {
                    return Ok(());
                }
                Err(cause) => return Err(damaged_after(recording, cause)),
            }
        }
    }
}

pub struct Decoder {
    codec: Box<dyn AudioDecoder>,
    planes: Vec<Vec<i16>>,
}

impl Decoder {
    pub fn new(parameters: &AudioCodecParameters) -> Result<Self> {
        let codec = symphonia::default::get_codecs()
            .make_audio_decoder(parameters, &Default::default())
            .map_err(|cause| {
                format!("its sound is not PCM, ADPCM, Vorbis, FLAC or MP3 ({cause})")
            })?;
        Ok(Self { codec, planes: Vec::new() })
    }

    pub fn add(&mut self, packet: &Packet, recording: &mut Recording) -> Result<()> {
        let sound = self.codec.decode(packet).map_err(|cause| damaged_after(recording, cause))?;
        let (rate, speakers) = (sound.spec().rate(), sound.spec().channels());
        let count = speakers.count();
        if !RATES.contains(&rate) || count == 0 {
            let cause = format!("its rate of {rate} Hz is not from 1,000 to 768,000");
            return Err(format!("it has no channel, or {cause}").into());
        }
        if recording.channels.is_empty() {
            (recording.rate, recording.source_channels) = (rate, count);
            recording.channels = vec![Vec::new(); count.min(2)];
        }
        if (recording.rate, recording.source_channels) != (rate, count) {
            let frame = recording.frames();
            return Err(format!("its rate or channels change at frame {frame}; split it").into());
        }
        sound.copy_to_vecs_planar(&mut self.planes);
        for (side, channel) in recording.channels.iter_mut().enumerate() {
            match count {
                1 | 2 => channel.extend_from_slice(&self.planes[side]),
                _ => channel.extend(fold(&self.planes, speakers, side)),
            }
        }
        let limit = MAX_FRAMES.min(MAX_MINUTES * 60 * rate as usize);
        if recording.frames() > limit {
            let minutes = limit / rate as usize / 60;
            return Err(format!("it is longer than {minutes} minutes; split it").into());
        }
        Ok(())
    }
}

fn damaged_after(recording: &Recording, cause: DecodeError) -> Box<dyn std::error::Error> {
    format!("it is damaged after frame {} ({cause})", recording.frames()).into()
}

/// One side of many channels. Left speakers go left, right ones right, and the others to both.
fn fold(planes: &[Vec<i16>], speakers: &Channels, side: usize) -> impl Iterator<Item = i16> {
    let lefts = Position::FRONT_LEFT | Position::REAR_LEFT | Position::SIDE_LEFT;
    let rights = Position::FRONT_RIGHT | Position::REAR_RIGHT | Position::SIDE_RIGHT;
    let share = |at: Position| match (lefts.contains(at), rights.contains(at)) {
        (true, _) => [1.0, 0.0],
        (_, true) => [0.0, 1.0],
        _ => [0.7; 2],
    };
    let shares: Vec<[f32; 2]> = match speakers {
        Channels::Positioned(positions) => positions.iter().map(share).collect(),
        _ => vec![[1.0; 2]; planes.len()],
    };
    let total = |side: usize| shares.iter().map(|share| share[side]).sum::<f32>();
    let total = total(0).max(total(1));
    (0..planes[0].len()).map(move |at| {
        let parts = planes.iter().zip(&shares);
        let sum: f32 = parts.map(|(plane, share)| f32::from(plane[at]) * share[side]).sum();
        (sum / total).round() as i16
    })
}

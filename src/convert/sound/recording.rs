//! WAV, Ogg Vorbis, FLAC and MP3, decoded to one or two channels at the mixer's rate.

use std::boxed::Box;
use std::error::Error;
use std::fs::File;
use std::string::String;
use std::vec::Vec;
use std::{format, io};

use symphonia::core::audio::{Channels, Position};
use symphonia::core::errors::Error as DecodeError;
use symphonia::core::formats::TrackType;
use symphonia::core::formats::probe::Hint;
use symphonia::core::io::MediaSourceStream;

use super::resample::Resampler;
use crate::sound::RATE;

const MAX_MINUTES: usize = 60;
const RATES: core::ops::RangeInclusive<u32> = 1000..=768_000;

pub fn decode(file: File, warnings: &mut Vec<String>) -> Result<Vec<Vec<i16>>, Box<dyn Error>> {
    let source = MediaSourceStream::new(Box::new(file), Default::default());
    let mut reader = symphonia::default::get_probe()
        .probe(&Hint::new(), source, Default::default(), Default::default())
        .map_err(|cause| {
            format!("it is not WAV, Ogg Vorbis, FLAC or MP3, or it is damaged ({cause})")
        })?;
    let track = reader.default_track(TrackType::Audio).ok_or("it has no sound in it")?;
    let (id, listed_frames) = (track.id, track.num_frames);
    let parameters =
        track.codec_params.as_ref().and_then(|it| it.audio()).ok_or("it has no sound in it")?;
    let mut decoder = symphonia::default::get_codecs()
        .make_audio_decoder(parameters, &Default::default())
        .map_err(|cause| format!("its sound is not PCM, ADPCM, Vorbis, FLAC or MP3 ({cause})"))?;

    let (mut state, mut interleaved, mut frames, mut damaged) = (None, Vec::new(), 0, 0);
    loop {
        let packet = match reader.next_packet() {
            Ok(Some(packet)) if packet.track_id == id => packet,
            Ok(Some(_)) => continue,
            Ok(None) => break,
            Err(DecodeError::IoError(error)) if error.kind() == io::ErrorKind::UnexpectedEof => {
                break;
            }
            Err(DecodeError::ResetRequired) => {
                warnings.push("only the first of its chained streams is kept".into());
                break;
            }
            Err(cause) => {
                return Err(format!("it is damaged after frame {frames} ({cause})").into());
            }
        };
        let Ok(sound) = decoder.decode(&packet) else {
            damaged += 1;
            continue;
        };
        let (rate, channels) = (sound.spec().rate(), sound.spec().channels());
        if !RATES.contains(&rate) || channels.count() == 0 {
            return Err(format!(
                "it has no channel, or its rate of {rate} Hz is not from 1,000 to 768,000"
            )
            .into());
        }
        let (spec, resampler) = match &mut state {
            Some(state) => state,
            None => {
                state.insert((sound.spec().clone(), Resampler::new(rate, channels.count().min(2))?))
            }
        };
        if spec != sound.spec() {
            return Err(format!("its rate or channels change at frame {frames}").into());
        }
        interleaved.resize(sound.samples_interleaved(), 0.0);
        sound.copy_to_slice_interleaved(&mut interleaved);
        match channels.count() {
            1 | 2 => resampler.push(&interleaved)?,
            _ => resampler.push(&fold(&interleaved, channels))?,
        }
        frames += sound.frames() as u64;
        if resampler.frames() > MAX_MINUTES * 60 * RATE as usize {
            return Err(format!("it is longer than {MAX_MINUTES} minutes; split it").into());
        }
    }
    let (spec, resampler) = state.filter(|_| frames > 0).ok_or("it has no sound in it")?;
    if damaged > 0 {
        warnings.push(format!("{damaged} damaged packets are left out"));
    }
    // A length that an MP3 only implies is a guess, and may be a little high.
    if let Some(listed) = listed_frames.filter(|&listed| listed > frames + frames / 50) {
        warnings.push(format!("it ends after {frames} of the {listed} frames that it lists"));
    }
    if let count @ 3.. = spec.channels().count() {
        warnings.push(format!("its {count} channels are mixed to two"));
    }
    resampler.finish()
}

/// Left speakers go left, right ones right, and the others to both.
fn fold(interleaved: &[f32], channels: &Channels) -> Vec<f32> {
    let lefts = Position::FRONT_LEFT | Position::REAR_LEFT | Position::SIDE_LEFT;
    let rights = Position::FRONT_RIGHT | Position::REAR_RIGHT | Position::SIDE_RIGHT;
    let share = |at: Position| match (lefts.contains(at), rights.contains(at)) {
        (true, _) => [1.0, 0.0],
        (_, true) => [0.0, 1.0],
        _ => [0.7; 2],
    };
    let shares: Vec<[f32; 2]> = match channels {
        Channels::Positioned(positions) => positions.iter().map(share).collect(),
        _ => std::vec![[1.0; 2]; channels.count()],
    };
    let total = |side: usize| shares.iter().map(|share| share[side]).sum::<f32>();
    let (shares, total) = (&shares, total(0).max(total(1)));
    let side = |frame: &[f32], side: usize| {
        frame.iter().zip(shares).map(|(value, share)| value * share[side]).sum::<f32>() / total
    };
    interleaved
        .chunks_exact(channels.count())
        .flat_map(|frame| [side(frame, 0), side(frame, 1)])
        .collect()
}

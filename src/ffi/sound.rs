//! The mixer.

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::ffi::{c_int, c_void};
use core::slice;

use super::arguments::{borrow, known_flags, narrow, need, span};
use super::memory::{create, foresee};
use super::status::{Failure, Outcome, PB_ERROR_FILE, pb_status, run};
use crate::backend::audio::SharedMixer;
use crate::sound::voice::GUARD_FRAMES;
use crate::sound::{Effect, Handle, Mixer, Music, RATE, Sound, SoundError};

/// Frames a second in the mixer's output.
pub const PB_SOUND_RATE: u32 = 22050;
/// For an effect or music: it repeats until it is stopped.
pub const PB_LOOP: u32 = 1;

const _: () = assert!(PB_SOUND_RATE == RATE);

/// An effect.
pub struct pb_sound(Sound<'static>, Box<[u8]>);

/// A checked `.music` file, borrowed: a tracker's song, or a recording.
pub struct pb_music(Music<'static>);

/// Mixes eight effects and one piece of music. Any thread may use it at any time.
///
/// It borrows all that it has played, since even a stop takes a moment to fade. So reset it, free it
/// or close its screen before freeing a sound, music or their bytes.
pub struct pb_mixer {
    shared: Arc<SharedMixer>,
    is_of_screen: bool,
}

impl pb_mixer {
    pub(super) fn of_screen(shared: Arc<SharedMixer>) -> Self {
        Self { shared, is_of_screen: true }
    }
}

/// How to play an effect. A null pointer to one is a volume of 255, a priority of 128, and zeros.
#[repr(C)]
pub struct pb_effect {
    /// From 0, silent, to 255, as recorded.
    pub volume: c_int,
    /// From -127, left only, to 127, right only.
    pub pan: c_int,
    /// In hundredths of a semitone, from -32,768 to 32,767: 1,200 is an octave up.
    pub pitch: c_int,
    /// From 0 to 255. When every voice is busy the lowest gives way, and of those the oldest.
    pub priority: c_int,
    /// 0 or `PB_LOOP`.
    pub flags: u32,
}

impl pb_effect {
    fn levels(&self) -> Outcome<(u8, i8, i16)> {
        Ok((narrow(self.volume, "volume")?, narrow(self.pan, "pan")?, narrow(self.pitch, "pitch")?))
    }

    fn of(&self, sound: Sound<'static>) -> Outcome<Effect<'static>> {
        let ((volume, pan, pitch), priority) = (self.levels()?, narrow(self.priority, "priority")?);
        let effect = sound.effect().volume(volume).pan(pan).pitch(pitch).priority(priority);
        Ok(if known_flags(self.flags, PB_LOOP)? == 0 { effect } else { effect.looping() })
    }
}

fn refusal(error: SoundError) -> Failure {
    Failure::stated(PB_ERROR_FILE, error.as_str().as_bytes())
}

/// The body of a `function` that holds the mixer's lock.
fn with(
    function: &str,
    mixer: Option<&pb_mixer>,
    body: impl FnOnce(&mut Mixer<'static>) -> Outcome,
) -> pb_status {
    run(function, || need!(mixer).shared.with(body))
}

/// Checks a `.sound` file that `pocketblit convert` wrote, and borrows it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_sound_wrap(
    bytes: *const c_void,
    length: usize,
    out: Option<&mut *mut pb_sound>,
) -> pb_status {
    create("pb_sound_wrap", out, || {
        // SAFETY: the bytes are borrowed.
        let sound = Sound::new(unsafe { borrow(bytes, length, "bytes")? });
        Ok(pb_sound(sound.map_err(refusal)?, Box::default()))
    })
}

/// Makes a sound of a copy of `count` samples of one channel, at `PB_SOUND_RATE`: from 1 to 2^24.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_sound_from_samples(
    samples: *const i16,
    count: usize,
    out: Option<&mut *mut pb_sound>,
) -> pb_status {
    create("pb_sound_from_samples", out, || {
        span(samples, count, "samples")?;
        if !(1..=1 << 24).contains(&count) {
            return Err(Failure::range("count"));
        }
        foresee(2 * count)?;
        // SAFETY: the samples are there during this call. The view is of the heap, and is dropped
        // with its owner.
        unsafe {
            let pcm = pcm_of(slice::from_raw_parts(samples, count));
            Ok(pb_sound(Sound::of_pcm(slice::from_raw_parts(pcm.as_ptr(), pcm.len())), pcm))
        }
    })
}

/// The frames of a sound, which end with its first ones again.
fn pcm_of(samples: &[i16]) -> Box<[u8]> {
    let mut pcm = bytemuck::zeroed_slice_box(2 * (samples.len() + GUARD_FRAMES));
    for (frame, sample) in pcm.as_chunks_mut().0.iter_mut().zip(samples.iter().cycle()) {
        *frame = sample.to_le_bytes();
    }
    pcm
}

/// Frees a sound.
#[unsafe(no_mangle)]
pub extern "C" fn pb_sound_free(sound: Option<Box<pb_sound>>) {
    drop(sound);
}

/// Checks a `.music` file that `pocketblit convert` wrote, and borrows it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_music_wrap(
    bytes: *const c_void,
    length: usize,
    out: Option<&mut *mut pb_music>,
) -> pb_status {
    create("pb_music_wrap", out, || {
        // SAFETY: the bytes are borrowed.
        Music::new(unsafe { borrow(bytes, length, "bytes")? }).map(pb_music).map_err(refusal)
    })
}

/// Frees music.
#[unsafe(no_mangle)]
pub extern "C" fn pb_music_free(music: Option<Box<pb_music>>) {
    drop(music);
}

/// Makes a mixer for a port that has its own output. `pb_screen_mixer` gives one that is heard.
#[unsafe(no_mangle)]
pub extern "C" fn pb_mixer_new(out: Option<&mut *mut pb_mixer>) -> pb_status {
    create("pb_mixer_new", out, || Ok(pb_mixer { shared: Arc::default(), is_of_screen: false }))
}

/// Frees a mixer from `pb_mixer_new`, which no thread is using. A screen's is left alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_mixer_free(mixer: *mut pb_mixer) {
    // SAFETY: it is null or valid, and only `pb_mixer_new` makes one that no screen owns.
    unsafe {
        if mixer.as_ref().is_some_and(|mixer| !mixer.is_of_screen) {
            drop(Box::from_raw(mixer));
        }
    }
}

/// Makes a mixer as new: silent at once, and borrowing nothing. Numbers of voices start again.
#[unsafe(no_mangle)]
pub extern "C" fn pb_mixer_reset(mixer: Option<&pb_mixer>) -> pb_status {
    run("pb_mixer_reset", || {
        need!(mixer).shared.reset();
        Ok(())
    })
}

/// Writes the next `frames` to `samples`: for each, 16 bits of left and then of right.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_mixer_mix(
    mixer: Option<&pb_mixer>,
    samples: *mut i16,
    frames: usize,
) -> pb_status {
    with("pb_mixer_mix", mixer, |mixer| {
        span(samples.cast::<[i16; 2]>(), frames, "samples")?;
        // SAFETY: there is room for that many frames.
        mixer.mix(unsafe { slice::from_raw_parts_mut(samples.cast(), frames) });
        Ok(())
    })
}

/// Starts an effect. `effect` may be null. Unless it is null too, `voice` gets a number that names
/// this playing; once that is over, using the number does nothing.
#[unsafe(no_mangle)]
pub extern "C" fn pb_mixer_play(
    mixer: Option<&pb_mixer>,
    sound: Option<&pb_sound>,
    effect: Option<&pb_effect>,
    voice: Option<&mut u32>,
) -> pb_status {
    with("pb_mixer_play", mixer, |mixer| {
        let sound = need!(sound).0;
        let handle = mixer.play(effect.map_or(Ok(sound.effect()), |effect| effect.of(sound))?);
        if let Some(voice) = voice {
            *voice = handle.to_bits();
        }
        Ok(())
    })
}

/// Gives a playing effect the volume, the pan and the pitch of `effect`.
#[unsafe(no_mangle)]
pub extern "C" fn pb_mixer_change(
    mixer: Option<&pb_mixer>,
    voice: u32,
    effect: Option<&pb_effect>,
) -> pb_status {
    with("pb_mixer_change", mixer, |mixer| {
        let ((volume, pan, pitch), handle) = (need!(effect).levels()?, Handle::from_bits(voice));
        mixer.set_volume(handle, volume);
        mixer.set_pan(handle, pan);
        mixer.set_pitch(handle, pitch);
        Ok(())
    })
}

/// Ends an effect.
#[unsafe(no_mangle)]
pub extern "C" fn pb_mixer_stop(mixer: Option<&pb_mixer>, voice: u32) -> pb_status {
    with("pb_mixer_stop", mixer, |mixer| {
        mixer.stop(Handle::from_bits(voice));
        Ok(())
    })
}

/// Ends every effect.
#[unsafe(no_mangle)]
pub extern "C" fn pb_mixer_stop_effects(mixer: Option<&pb_mixer>) -> pb_status {
    with("pb_mixer_stop_effects", mixer, |mixer| {
        mixer.stop_effects();
        Ok(())
    })
}

/// Whether an effect has neither ended, nor been stopped, nor given way. False for null.
#[unsafe(no_mangle)]
pub extern "C" fn pb_mixer_is_playing(mixer: Option<&pb_mixer>, voice: u32) -> bool {
    mixer.is_some_and(|mixer| mixer.shared.with(|mixer| mixer.is_playing(Handle::from_bits(voice))))
}

/// Fades out any other music, and then fades this in. Each fade takes `milliseconds`, up to 65,535.
/// `flags` is `PB_LOOP`, or 0 to end where it would have looped.
#[unsafe(no_mangle)]
pub extern "C" fn pb_mixer_play_music(
    mixer: Option<&pb_mixer>,
    music: Option<&pb_music>,
    milliseconds: c_int,
    flags: u32,
) -> pb_status {
    with("pb_mixer_play_music", mixer, |mixer| {
        let music = need!(music).0;
        let music = if known_flags(flags, PB_LOOP)? == 0 { music.once() } else { music };
        mixer.fade_to_music(music, narrow(milliseconds, "milliseconds")?);
        Ok(())
    })
}

/// Ends the music after a fade of `milliseconds`, up to 65,535.
#[unsafe(no_mangle)]
pub extern "C" fn pb_mixer_stop_music(mixer: Option<&pb_mixer>, milliseconds: c_int) -> pb_status {
    with("pb_mixer_stop_music", mixer, |mixer| {
        mixer.fade_out_music(narrow(milliseconds, "milliseconds")?);
        Ok(())
    })
}

/// Holds the music where it is, or lets it go on.
#[unsafe(no_mangle)]
pub extern "C" fn pb_mixer_pause_music(mixer: Option<&pb_mixer>, paused: bool) -> pb_status {
    with("pb_mixer_pause_music", mixer, |mixer| {
        if paused {
            mixer.pause_music()
        } else {
            mixer.resume_music()
        }
        Ok(())
    })
}

/// Whether music is playing, paused or still fading out. False for null.
#[unsafe(no_mangle)]
pub extern "C" fn pb_mixer_has_music(mixer: Option<&pb_mixer>) -> bool {
    mixer.is_some_and(|mixer| mixer.shared.with(|mixer| mixer.has_music()))
}

/// Sets the volume of all effects, and that of the music. Each starts at 255.
#[unsafe(no_mangle)]
pub extern "C" fn pb_mixer_set_volumes(
    mixer: Option<&pb_mixer>,
    effects: u8,
    music: u8,
) -> pb_status {
    with("pb_mixer_set_volumes", mixer, |mixer| {
        mixer.set_effects_volume(effects);
        mixer.set_music_volume(music);
        Ok(())
    })
}

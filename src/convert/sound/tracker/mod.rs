//! Plays a module once with no sound, and writes down what each note does on each tick.

mod channel;
mod command;
mod envelope;
mod note;
mod order;
mod wave;

use std::collections::HashMap;
use std::format;
use std::string::String;
use std::vec::Vec;

use self::channel::{Channel, Time};
use self::command::Command;
use self::note::Note;
use self::order::Order;
use super::module::{Format, Loss, Losses, Module, Pan};
use crate::convert::sorted;
use crate::sound::RATE;
use crate::sound::song::{MAX_NOTES, MIN_TICK_FRAMES};

/// A song that has neither ended nor looped by then is refused.
const MAX_MINUTES: u32 = 20;
/// The frames in a tick, times the tempo.
const TICK_SCALE: u32 = RATE * 5 / 2;

/// A sample, from one of its frames on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Clip {
    pub sample: usize,
    /// With its sustain loop, and not its plain one.
    pub held: bool,
    /// The right of a stereo sample.
    pub is_right: bool,
    pub start: usize,
}

/// A note during one tick.
#[derive(Clone, Copy)]
pub struct Moment {
    /// Frames of its sample for each frame mixed.
    pub step: f64,
    pub gain: f32,
    pub pan: Pan,
}

pub struct Trace {
    pub first_tick: usize,
    pub clip: Clip,
    pub moments: Vec<Moment>,
    /// It starts before the song's loop, and nothing in the loop ends it.
    pub is_endless: bool,
}

#[derive(Default)]
pub struct Performance {
    /// The frames in each tick of one pass.
    pub ticks: Vec<u16>,
    pub loop_tick: usize,
    /// In the order that they start. They run on past the last tick, as they do when the song loops.
    pub traces: Vec<Trace>,
    pub losses: Losses,
}

struct Player<'a> {
    module: &'a Module,
    order: Order<'a>,
    channels: Vec<Channel<'a>>,
    speed: u32,
    tempo: f32,
    global_volume: f32,
    /// The first pass is over, and only the notes that outlast it are followed.
    is_past_end: bool,
    ticks_played: usize,
    frames_played: u32,
    result: Performance,
}

pub fn perform(module: &Module) -> Result<Performance, String> {
    let most = TICK_SCALE / u32::from(MIN_TICK_FRAMES);
    if u32::from(module.tempo) > most {
        return Err(format!(
            "its tempo of {} is over {most}; halve its tempo and its speed",
            module.tempo
        ));
    }
    let mut player = Player {
        module,
        order: Order::new(module).ok_or("it has no pattern to play")?,
        channels: (0..module.channels.len()).map(|index| Channel::new(module, index)).collect(),
        speed: module.speed.into(),
        tempo: module.tempo.into(),
        global_volume: module.global_volume,
        is_past_end: false,
        ticks_played: 0,
        frames_played: 0,
        result: Performance { losses: module.losses.clone(), ..Performance::default() },
    };
    player.play_first_pass()?;
    player.follow_last_notes();
    player.result.losses.extend(player.channels.iter().flat_map(|channel| &channel.losses));
    Ok(player.result)
}

impl Player<'_> {
    fn play_first_pass(&mut self) -> Result<(), String> {
        let mut first_ticks = HashMap::new();
        while self.frames_played < MAX_MINUTES * 60 * RATE {
            if let Some(tick) = first_ticks.insert(self.order.state(), self.ticks_played) {
                self.result.loop_tick = tick;
                return Ok(());
            }
            self.play_row();
        }
        Err(format!("it neither ends nor loops in {MAX_MINUTES} minutes; split it"))
    }

    fn follow_last_notes(&mut self) {
        self.is_past_end = true;
        let (end, loop_tick) = (self.ticks_played, self.result.loop_tick);
        while self.ticks_played < 2 * end - loop_tick
            && notes(&mut self.channels).any(|it| it.trace.is_some())
        {
            self.play_row();
        }
        for index in notes(&mut self.channels).filter_map(|note| note.trace) {
            let trace = &mut self.result.traces[index];
            trace.is_endless = trace.first_tick < loop_tick;
        }
    }

    fn play_row(&mut self) {
        let cells = self.order.cells();
        self.channels.iter_mut().enumerate().for_each(|(index, it)| it.read(cells.get(index)));
        let effects = self.channels.iter().map(|channel| channel.effects[0]).enumerate();
        let commands: Vec<_> = effects.filter_map(|(index, it)| Some((index, it?))).collect();
        let format = self.module.format;
        let (mut repeats, mut extra_ticks) = (None, 0);
        for &(_, command) in &commands {
            match command {
                Command::Speed(speed @ 1..) => self.speed = speed.into(),
                // Of several, S3M and IT take the first, and the others the last.
                Command::RepeatRow(_) if repeats.is_some() && self.order.has_markers() => {}
                Command::RepeatRow(count) => repeats = Some(count),
                Command::ExtraTicks(count) => extra_ticks += u32::from(count),
                _ => {}
            }
        }
        for pass in 0..=repeats.unwrap_or(0) {
            for tick in 0..self.speed + extra_ticks {
                let (time, tempo) =
                    (Time { tick, is_repeat: pass > 0, speed: self.speed }, self.tempo);
                commands
                    .iter()
                    .for_each(|&(_, command)| self.apply(command, time.is_first(format)));
                self.channels.iter_mut().for_each(|channel| channel.tick(time));
                // ProTracker's timer takes a new tempo only when it has run out.
                let is_late = format == Format::Mod && self.module.is_native;
                self.record_tick(if is_late { tempo } else { self.tempo });
            }
        }
        self.order.advance(&commands, repeats > Some(0));
    }

    /// The commands for the whole song.
    fn apply(&mut self, command: Command, is_first: bool) {
        match command {
            Command::Tempo(tempo) if is_first => self.tempo = tempo.into(),
            Command::GlobalVolume(volume) if is_first => self.global_volume = volume,
            Command::SlideTempo(slide) => {
                self.tempo = (self.tempo + slide.on(is_first)).clamp(32.0, 255.0);
            }
            Command::SlideGlobalVolume(slide) => {
                self.global_volume = (self.global_volume + slide.on(is_first)).clamp(0.0, 1.0);
            }
            _ => {}
        }
    }

    fn record_tick(&mut self, tempo: f32) {
        // Trackers round a tick down to whole frames.
        let frames = (TICK_SCALE / tempo as u32) as u16;
        self.drop_faintest_notes();
        let traces = &mut self.result.traces;
        for note in notes(&mut self.channels) {
            let is_full = |index: usize| traces[index].moments.len() == usize::from(u16::MAX);
            if std::mem::take(&mut note.is_new) || note.trace.is_some_and(is_full) {
                note.trace = (!self.is_past_end).then(|| {
                    let (first_tick, clip) = (self.ticks_played, note.clip(self.module));
                    traces.push(Trace { first_tick, clip, moments: Vec::new(), is_endless: false });
                    traces.len() - 1
                });
            }
            let moment = note.sound(self.module, self.global_volume);
            if let Some(index) = note.trace {
                traces[index].moments.push(moment);
            }
            note.advance(moment.step * f64::from(frames), self.module);
        }
        for channel in &mut self.channels {
            channel.past_notes.retain(|note| !note.is_over && note.controls.volume > 0.0);
        }
        self.ticks_played += 1;
        if !self.is_past_end {
            self.result.ticks.push(frames);
            self.frames_played += u32::from(frames);
        }
    }

    fn drop_faintest_notes(&mut self) {
        let mut sounding: Vec<_> = notes(&mut self.channels).collect();
        let voices =
            |note: &Note| 2 - usize::from(self.module.samples[note.sample].right.is_empty());
        let mut total: usize = sounding.iter().map(|note| voices(note)).sum();
        if total <= MAX_NOTES {
            return;
        }
        sorted::sort_by(&mut sounding, |a, b| a.loudness.total_cmp(&b.loudness));
        for note in sounding {
            (total, note.is_over) = (total - voices(note), true);
            if note.loudness > 0.0 {
                let loss = Loss::Colour("the faintest notes, where more than 32 sound at once");
                self.result.losses.insert(loss);
            }
            if total <= MAX_NOTES {
                return;
            }
        }
    }
}

fn notes<'a>(channels: &'a mut [Channel<'_>]) -> impl Iterator<Item = &'a mut Note> {
    let all = channels.iter_mut().flat_map(|it| it.note.iter_mut().chain(&mut it.past_notes));
    all.filter(|note| !note.is_over)
}

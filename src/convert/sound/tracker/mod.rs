//! Plays a module once with no sound, and writes down what each note does on each tick.

mod channel;
mod command;
mod note;
mod order;
mod wave;

use std::collections::HashMap;
use std::vec::Vec;

use self::channel::{Channel, Time};
use self::command::Command;
use self::note::Note;
use self::order::Order;
use super::module::{Losses, Module, Pan};
use crate::sound::RATE;
use crate::sound::song::MAX_NOTES;

/// A song that has neither ended nor looped by then is cut.
pub const MAX_MINUTES: u32 = 20;

/// A sample, from one of its frames on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Clip {
    pub sample: usize,
    /// With its sustain loop, and not its plain one.
    pub held: bool,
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
    pub is_cut: bool,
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

/// `None` if the song has no pattern to play.
pub fn perform(module: &Module) -> Option<Performance> {
    let mut player = Player {
        module,
        order: Order::new(module)?,
        channels: module.channels.iter().map(|&setup| Channel::new(module, setup)).collect(),
        speed: module.speed.into(),
        tempo: module.tempo.min(400).into(),
        global_volume: module.global_volume,
        is_past_end: false,
        ticks_played: 0,
        frames_played: 0,
        result: Performance { losses: module.losses.clone(), ..Performance::default() },
    };
    player.play_first_pass();
    if !player.result.is_cut {
        player.follow_last_notes();
    }
    Some(player.result)
}

impl Player<'_> {
    fn play_first_pass(&mut self) {
        let mut first_ticks = HashMap::new();
        while self.frames_played < MAX_MINUTES * 60 * RATE {
            if !self.order.is_in_loop()
                && let Some(tick) = first_ticks.insert(self.order.place, self.ticks_played)
            {
                self.result.loop_tick = tick;
                return;
            }
            self.play_row();
        }
        self.result.is_cut = true;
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
        let commands: Vec<_> = (self.channels.iter().enumerate())
            .flat_map(|(index, channel)| channel.commands.iter().map(move |&it| (index, it)))
            .collect();
        let (mut repeats, mut extra_ticks) = (0, 0);
        for &(_, command) in &commands {
            match command {
                Command::Speed(speed @ 1..) => self.speed = speed.into(),
                Command::Tempo(tempo) => self.tempo = tempo.into(),
                Command::GlobalVolume(volume) => self.global_volume = volume,
                Command::RepeatRow(count) => repeats = count,
                Command::ExtraTicks(count) => extra_ticks += u32::from(count),
                _ => {}
            }
        }
        for pass in 0..=repeats {
            for tick in 0..self.speed + extra_ticks {
                commands.iter().for_each(|&(_, command)| self.slide(command, tick));
                let time = Time { tick, is_repeat: pass > 0, speed: self.speed };
                self.channels.iter_mut().for_each(|it| it.tick(time, &mut self.result.losses));
                self.record_tick();
            }
        }
        self.order.advance(commands.into_iter());
    }

    fn slide(&mut self, command: Command, tick: u32) {
        match command {
            Command::SlideTempo(slide) => {
                self.tempo = (self.tempo + slide.on(tick)).clamp(32.0, 255.0)
            }
            Command::SlideGlobalVolume(slide) => {
                self.global_volume = (self.global_volume + slide.on(tick)).clamp(0.0, 1.0);
            }
            _ => {}
        }
    }

    fn record_tick(&mut self) {
        // Trackers round a tick down to whole frames.
        let frames = (RATE * 5 / 2 / self.tempo as u32) as u16;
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
        let Some(excess @ 1..) = sounding.len().checked_sub(MAX_NOTES) else { return };
        sounding.sort_by(|a, b| a.loudness.total_cmp(&b.loudness));
        for note in &mut sounding[..excess] {
            note.is_over = true;
            if note.loudness > 0.0 {
                self.result.losses.insert("the faintest notes, where more than 32 sound at once");
            }
        }
    }
}

fn notes<'a>(channels: &'a mut [Channel<'_>]) -> impl Iterator<Item = &'a mut Note> {
    let all = channels.iter_mut().flat_map(|it| it.note.iter_mut().chain(&mut it.past_notes));
    all.filter(|note| !note.is_over)
}

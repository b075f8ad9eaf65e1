//! Everything that reaches a game from outside passes through here, to be recorded or replaced.

use std::io;
use std::sync::{Mutex, PoisonError};
use std::vec::Vec;

use super::message::refusal;
use super::recorder::Recorder;
use super::{Buttons, Replay};
use crate::device::replay::{Event, Events, kind};

#[derive(Debug)]
pub(super) enum Tape {
    Off,
    Recording(Recorder),
    /// With the numbers of the events that have already answered a read of a save.
    Playing(Replay, Mutex<Vec<usize>>),
}

impl Tape {
    pub fn playing(replay: Replay) -> Self {
        Self::Playing(replay, Mutex::default())
    }

    pub fn replay(&self) -> Option<&Replay> {
        if let Self::Playing(replay, _) = self { Some(replay) } else { None }
    }

    pub fn read_save(
        &self,
        name: &str,
        read: impl FnOnce() -> io::Result<Option<Vec<u8>>>,
    ) -> io::Result<Option<Vec<u8>>> {
        match self {
            Self::Off => read(),
            Self::Recording(recorder) => {
                let bytes = read()?;
                recorder.save(name, bytes.as_deref())?;
                Ok(bytes)
            }
            Self::Playing(replay, _) if replay.is_script() => Ok(None),
            Self::Playing(replay, used) => {
                let mut used = used.lock().unwrap_or_else(PoisonError::into_inner);
                for (number, (_, event)) in replay.events().enumerate() {
                    if let Event::Save { name: recorded, bytes } = event
                        && recorded == name.as_bytes()
                        && !used.contains(&number)
                    {
                        used.push(number);
                        return Ok(bytes.map(Vec::from));
                    }
                }
                Err(refusal(format_args!("the recorded run did not read the save '{name}'")))
            }
        }
    }
}

/// The loop's place on a [`Tape`].
#[derive(Debug)]
pub(super) struct Head<'a> {
    recorder: Option<&'a Recorder>,
    /// The events of a replay that are still to come.
    events: Option<Events<'a>>,
    /// The most ticks that may pass with nothing written.
    heartbeat: u32,
    last_written: u32,
    buttons: Buttons,
}

impl<'a> Head<'a> {
    pub fn new(tape: &'a Tape, rate: u16) -> Self {
        let recorder = if let Tape::Recording(recorder) = tape { Some(recorder) } else { None };
        let events = tape.replay().map(Replay::events);
        Self { recorder, events, heartbeat: rate.into(), last_written: 0, buttons: Buttons::NONE }
    }

    /// The buttons that the game sees on `tick`, when `live` are really down.
    pub fn buttons(&mut self, tick: u32, live: Buttons) -> io::Result<Buttons> {
        if self.events.is_none() {
            if live != self.buttons || tick.wrapping_sub(self.last_written) >= self.heartbeat {
                self.write(tick, kind::BUTTONS, live.0)?;
            }
            self.buttons = live;
        }
        while let Some(event) = self.take(tick, &|event| matches!(event, Event::Buttons(_))) {
            if let Event::Buttons(buttons) = event {
                self.buttons = buttons;
            }
        }
        Ok(self.buttons)
    }

    /// In a replay, whether this call of `Tick::sync` must give a value.
    pub fn load_is_due(&mut self, tick: u32, call: u32) -> Option<bool> {
        self.events.as_ref().filter(|events| !events.place.is_script)?;
        Some(self.take(tick, &|event| matches!(event, Event::Load(due) if due == call)).is_some())
    }

    /// Whether a replay has an event on `tick` that the game did not ask for.
    pub fn is_out_of_step(&mut self, tick: u32) -> bool {
        self.take(tick, &|event| !matches!(event, Event::End)).is_some()
    }

    pub fn write(&mut self, tick: u32, kind: u32, value: u32) -> io::Result<()> {
        let delay = tick.wrapping_sub(core::mem::replace(&mut self.last_written, tick));
        self.recorder.map_or(Ok(()), |recorder| recorder.event(delay, kind, value))
    }

    /// Takes a replay's next event, if it is due by `tick` and `wanted`. Saves are read elsewhere.
    fn take(&mut self, tick: u32, wanted: &dyn Fn(Event<'_>) -> bool) -> Option<Event<'a>> {
        let events = self.events.as_mut()?;
        loop {
            let mut rest = events.clone();
            let (due, event) = rest.next()?;
            let is_save = matches!(event, Event::Save { .. });
            if !is_save && (due > tick || !wanted(event)) {
                return None;
            }
            *events = rest;
            if !is_save {
                return Some(event);
            }
        }
    }
}

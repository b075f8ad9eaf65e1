//! The loop's place in what it records or replays.

use super::recording::kind;
use super::{Event, Place};
use crate::backend::{Buttons, Error};
use crate::runtime::Session;

/// Buttons and loads pass through here, to be recorded or replaced.
pub struct Cursor {
    /// In a replay, the place before the next event.
    place: Place,
    /// In a recording, the tick of the last event.
    last_written: u32,
    buttons: Buttons,
}

impl Cursor {
    pub fn new(session: &Session) -> Self {
        let place = session.replay().map_or_else(Place::default, |replay| replay.summary.start);
        Self { place, last_written: 0, buttons: Buttons::NONE }
    }

    /// The buttons that the game sees on `tick`, when `live` are really down.
    pub fn buttons(
        &mut self,
        session: &Session,
        tick: u32,
        live: Buttons,
    ) -> Result<Buttons, Error> {
        if session.replay().is_none() {
            // An event each second tells a replay how far a crashed run came.
            if live != self.buttons || tick.wrapping_sub(self.last_written) >= session.rate.into() {
                self.write(session, tick, kind::BUTTONS, live.0)?;
            }
            self.buttons = live;
            return Ok(live);
        }
        // A shell that has no loads passes over those of earlier ticks.
        let is_passed = |due, event: Event<'_>| due < tick || matches!(event, Event::Buttons(_));
        while let Some(event) = self.take(session, tick, &is_passed) {
            if let Event::Buttons(buttons) = event {
                self.buttons = buttons;
            }
        }
        Ok(self.buttons)
    }

    /// Records that `tick` did not run.
    pub fn end(&mut self, session: &Session, tick: u32) -> Result<(), Error> {
        self.write(session, tick, kind::END, 0)
    }

    fn write(&mut self, session: &Session, tick: u32, kind: u32, value: u32) -> Result<(), Error> {
        let delay = tick.wrapping_sub(core::mem::replace(&mut self.last_written, tick));
        session.recorder().map_or(Ok(()), |recorder| recorder.event(delay, kind, value))
    }

    /// Takes a replay's next event, if it is due by `tick` and `wanted`. Saves are read elsewhere.
    fn take<'a>(
        &mut self,
        session: &'a Session,
        tick: u32,
        wanted: &dyn Fn(u32, Event<'_>) -> bool,
    ) -> Option<Event<'a>> {
        let mut events = session.replay()?.events_from(self.place);
        loop {
            let (due, event) = events.next()?;
            let is_save = matches!(event, Event::Save { .. });
            if !is_save && (due > tick || !wanted(due, event)) {
                return None;
            }
            self.place = events.place;
            if !is_save {
                return Some(event);
            }
        }
    }
}

/// For `Tick::sync`, whose calls within a tick count from 0.
impl Cursor {
    pub fn record_load(&mut self, session: &Session, tick: u32, call: u32) -> Result<(), Error> {
        self.write(session, tick, kind::LOAD, call)
    }

    /// In a recording that is replayed, whether this call must give a value.
    pub fn load_is_due(&mut self, session: &Session, tick: u32, call: u32) -> Option<bool> {
        session.replay().filter(|_| !self.place.is_script)?;
        Some(
            self.take(session, tick, &|_, event| matches!(event, Event::Load(due) if due == call))
                .is_some(),
        )
    }

    /// Whether a replay has a load on `tick` that the game did not take.
    pub fn has_missed_load(&mut self, session: &Session, tick: u32) -> bool {
        self.take(session, tick, &|_, event| matches!(event, Event::Load(_))).is_some()
    }
}

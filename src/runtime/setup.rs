//! From what a game and its environment ask for to a run.

use super::IS_SMALL;
use super::replay::{Recorder, Replay};
use crate::backend::{Error, Options};
use crate::system;
use crate::system::files::Path;

/// The files of a run that has yet to start.
#[derive(Default)]
pub struct Setup {
    pub record: Option<Path>,
    pub replay: Option<Replay>,
    /// Where sound goes in place of a speaker.
    pub wav: Option<Path>,
}

impl Setup {
    /// Lets the `POCKETBLIT_` variables override this and `options`.
    pub fn obey_environment(&mut self, options: &mut Options) -> Result<(), Error> {
        const RECORD: &core::ffi::CStr = c"POCKETBLIT_RECORD";
        const REPLAY: &core::ffi::CStr = c"POCKETBLIT_REPLAY";
        options.obey_environment()?;
        if IS_SMALL {
            if [RECORD, REPLAY].iter().any(|name| system::variable(name, |_| ()).is_some()) {
                return Err(Error::new("replays need a build without the `small` feature"));
            }
            return Ok(());
        }
        if let Some(path) = Path::from_variable(RECORD) {
            self.record = Some(path);
        }
        if let Some(path) = Path::from_variable(REPLAY) {
            self.replay = Some(Replay::load(&path)?);
        }
        self.wav = Path::from_variable(c"POCKETBLIT_WAV");
        let is_timedemo = self.replay.is_some() && options.stats;
        options.paced &= !is_timedemo;
        Ok(())
    }

    /// Checks `options`, chooses the seed, and starts any recording.
    pub fn start(self, options: &Options) -> Result<Session, Error> {
        options.check()?;
        let Self { record, replay, wav } = self;
        let seed = match &replay {
            Some(replay) => replay.summary.seed(options.seed),
            None => options.seed.unwrap_or_else(seed_from_clock),
        };
        let recorder = match &record {
            Some(_) if replay.is_some() => {
                return Err(Error::new("cannot record and replay at once"));
            }
            Some(path) if !IS_SMALL => Some(Recorder::create(path, seed, options.rate)?),
            _ => None,
        };
        Ok(Session { seed, rate: options.rate, wav, recorder, replay })
    }
}

/// What stays the same through a run. It never has both a recorder and a replay.
pub struct Session {
    pub seed: u64,
    pub rate: u16,
    #[allow(dead_code, reason = "sound needs an allocator")]
    pub wav: Option<Path>,
    recorder: Option<Recorder>,
    replay: Option<Replay>,
}

impl Session {
    pub fn recorder(&self) -> Option<&Recorder> {
        self.recorder.as_ref().filter(|_| !IS_SMALL)
    }

    pub fn replay(&self) -> Option<&Replay> {
        self.replay.as_ref().filter(|_| !IS_SMALL)
    }
}

fn seed_from_clock() -> u64 {
    let time = system::wall_time();
    time.as_secs() << 32 | u64::from(time.subsec_nanos())
}

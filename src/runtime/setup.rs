//! From what a game and its environment ask for to a run.

use super::replay::{Recorder, Replay};
use crate::backend::{Error, Options};
use crate::system::files::Path;

/// Whether this build leaves out what an RG99 does not need.
pub const IS_SMALL: bool = false;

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
    #[inline(never)]
    pub fn obey_environment(&mut self, options: &mut Options) -> Result<(), Error> {
        options.obey_environment()?;
        if let Some(path) = Path::from_variable(c"POCKETBLIT_RECORD") {
            self.record = Some(path);
        }
        if let Some(path) = Path::from_variable(c"POCKETBLIT_REPLAY") {
            self.replay = Some(Replay::load(&path)?);
        }
        self.wav = Path::from_variable(c"POCKETBLIT_WAV");
        let is_timedemo = self.replay.is_some() && options.stats;
        options.paced &= !is_timedemo;
        Ok(())
    }

    /// Checks `options`, chooses the seed, and starts any recording.
    #[inline(never)]
    pub fn start(self, options: &Options) -> Result<Session, Error> {
        options.check()?;
        let Self { record, replay, wav } = self;
        let seed = match &replay {
            Some(replay) => replay.summary.seed(options.seed),
            None => options.seed_or_clock(),
        };
        let mut session =
            Session { seed, rate: options.rate, size: options.size, wav, recorder: None, replay };
        if let Some(path) = &record {
            session.record_to(path)?;
        }
        Ok(session)
    }
}

/// What stays the same through a run. It never has both a recorder and a replay.
pub struct Session {
    pub seed: u64,
    pub rate: u16,
    #[allow(dead_code, reason = "only a game with `std` asks")]
    pub size: crate::Size,
    #[allow(dead_code, reason = "sound needs an allocator")]
    pub wav: Option<Path>,
    recorder: Option<Recorder>,
    replay: Option<Replay>,
}

impl Session {
    #[inline(never)]
    fn record_to(&mut self, path: &Path) -> Result<(), Error> {
        if self.replay.is_some() {
            return Err(Error::new("cannot record and replay at once"));
        }
        self.recorder.insert(Recorder::create(path)?).start(self.seed, self.rate)
    }

    pub fn recorder(&self) -> Option<&Recorder> {
        self.recorder.as_ref()
    }

    pub fn replay(&self) -> Option<&Replay> {
        self.replay.as_ref()
    }
}

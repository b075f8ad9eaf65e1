use super::context::is_file_name;
use super::message::failure;
use super::recorder::Recorder;
use super::tape::Tape;
use super::{Config, Context, Result};
use crate::device::pacer::seed_from;

/// A checked [`Config`], and the [`Context`] that follows from it.
pub(super) struct Session {
    pub config: Config,
    pub context: Context,
}

impl Session {
    pub fn start(mut config: Config) -> Result<Self> {
        if !is_file_name(&config.name) {
            return Err(failure(format_args!(
                "'{}' cannot name a game: it is no file name",
                config.name
            )));
        }
        let options = &config.options;
        options.check()?;
        let mut seed = options.seed.unwrap_or_else(seed_from_clock);
        let tape = match (config.replay.take(), &config.record) {
            (Some(_), Some(_)) => {
                return Err(failure(format_args!("cannot record and replay at once")));
            }
            (Some(replay), None) => {
                seed = replay.summary.seed(options.seed);
                Tape::playing(replay)
            }
            (None, Some(path)) => {
                Tape::Recording(Recorder::create(path, seed, options.rate).map_err(failure)?)
            }
            (None, None) => Tape::Off,
        };
        Ok(Self { context: Context::new(&config.name, seed, tape), config })
    }
}

fn seed_from_clock() -> u64 {
    #[cfg(unix)]
    return seed_from(crate::device::sys::wall_time());
    #[cfg(not(unix))]
    seed_from(std::time::UNIX_EPOCH.elapsed().unwrap_or_default())
}

//! The log, which says why a game dropped back to the menu.

use core::fmt;
use std::boxed::Box;
use std::fs::File;
use std::io::Write;
use std::panic;
use std::process::ExitCode;
use std::sync::Arc;

use super::Result;
use crate::runtime::saves::folder_of;
use crate::system::{self, CrashHandler, Stream, files};

/// Sends messages, panics and crashes to standard error and, if it can be made, to `log.txt`.
pub(super) struct Journal {
    /// It goes first, while the file is still open.
    _crashes: CrashHandler,
    log: Log,
}

impl Journal {
    pub fn start(name: &str) -> Self {
        let file = folder_of(name).ok().and_then(|folder| {
            files::make_folder(&folder);
            system::open(&folder.extended(&["/log.txt"]).0, files::Mode::Replace).ok()
        });
        // Unsynced on FAT, a power cut could leave the log claiming clusters that a save has taken.
        let _ = file.as_ref().map(File::sync_all);
        let log = Log(file.map(Arc::new));
        if log::set_boxed_logger(Box::new(log.clone())).is_ok() {
            log::set_max_level(log::LevelFilter::Info);
        }
        let (panics, print) = (log.clone(), panic::take_hook());
        panic::set_hook(Box::new(move |panic| {
            panics.write_file(format_args!("[ERROR] {panic}\n"));
            print(panic);
        }));
        Self { _crashes: CrashHandler::install(log.0.as_deref()), log }
    }

    pub fn conclude(&self, outcome: Result<()>) -> ExitCode {
        let Err(error) = outcome else { return ExitCode::SUCCESS };
        self.log.write(format_args!("[ERROR] {error}\n"));
        ExitCode::FAILURE
    }
}

/// A log that cannot be written is no reason to stop a game.
#[derive(Clone)]
struct Log(Option<Arc<File>>);

impl Log {
    fn write(&self, text: fmt::Arguments<'_>) {
        let _ = fmt::write(&mut Sinks { file: self.0.as_deref(), echoes: true }, text);
    }

    fn write_file(&self, text: fmt::Arguments<'_>) {
        let _ = fmt::write(&mut Sinks { file: self.0.as_deref(), echoes: false }, text);
    }
}

struct Sinks<'a> {
    file: Option<&'a File>,
    /// Whether standard error gets the text too.
    echoes: bool,
}

impl fmt::Write for Sinks<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if let Some(mut file) = self.file {
            let _ = file.write_all(text.as_bytes());
        }
        if self.echoes {
            let _ = system::print(Stream::Errors, text.as_bytes());
        }
        Ok(())
    }
}

impl log::Log for Log {
    fn enabled(&self, _: &log::Metadata<'_>) -> bool {
        true
    }

    fn log(&self, record: &log::Record<'_>) {
        self.write(format_args!("[{}] {}\n", record.level(), record.args()));
    }

    fn flush(&self) {}
}

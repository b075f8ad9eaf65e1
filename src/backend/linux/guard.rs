//! Giving the console and the frame buffer back, however the game ends.
//!
//! Nothing in a process runs after SIGKILL, so a second process waits on a pipe, and undoes the
//! changes if the pipe closes while they stand.

use super::fbdev::SavedMode;
use super::sys;
use super::sys::keyboard::{KDGETMODE, KDGKBMODE, KDSETMODE, KDSKBMODE, TCFLSH};
use crate::backend::Error;
use crate::system::{self, Access, File};

const KD_GRAPHICS: i32 = 1;
const K_OFF: i32 = 4;

// What has been changed. The pipe carries one such set at a time, and 0 dismisses the watcher.
const CONSOLE: u8 = 1;
const FRAME_BUFFER: u8 = 2;

/// How the machine was, and what has been changed since. Dropping it changes that back.
pub struct Guard {
    console: Option<Console>,
    mode: Option<SavedMode>,
    changes: u8,
    /// We keep both ends, so that writing never raises SIGPIPE.
    pipe: Option<[File; 2]>,
}

impl Guard {
    /// The watcher shares, and so keeps alive, the memory that the game has now: start it early.
    pub fn start() -> Self {
        let mode = SavedMode::read();
        let has_screen = mode.is_some() || File::open(c"/dev/dri", Access::Read).is_ok();
        let console = if has_screen { Console::find() } else { None };
        let mut guard = Self { console, mode, changes: 0, pipe: None };
        if guard.console.is_some() || guard.mode.is_some() {
            let watched = sys::pipe().and_then(|pipe| {
                sys::detach(c"console-guard", &pipe[1], &|| guard.watch(&pipe[0])).map(|()| pipe)
            });
            guard.pipe = watched
                .inspect_err(|cause| {
                    Error::about(b"a crash would leave the console off", &(*cause).into()).warn()
                })
                .ok();
        }
        guard
    }

    /// Keeps the text console off the screen, and the game's keys out of it.
    pub fn take_console(&mut self, with_frame_buffer: bool) {
        self.notify_watcher(
            self.changes | CONSOLE | if with_frame_buffer { FRAME_BUFFER } else { 0 },
        );
        // The buttons are not grabbed, because the system needs its keys for suspend and backlight.
        if let Some(console) = &self.console {
            let _ = set_modes(&console.file, K_OFF, KD_GRAPHICS);
        }
    }

    fn notify_watcher(&mut self, changes: u8) {
        self.changes = changes;
        if let Some([_, ours]) = &self.pipe {
            let _ = ours.write(&[changes]);
        }
    }

    #[inline(never)]
    fn watch(&self, pipe: &File) {
        let mut changes = [0];
        while pipe.read(&mut changes) == Ok(1) && changes != [0] {}
        self.undo(changes[0]);
    }

    fn undo(&self, changes: u8) {
        if let Some(mode) = self.mode.as_ref().filter(|_| changes & FRAME_BUFFER != 0) {
            mode.restore();
        }
        if let Some(console) = self.console.as_ref().filter(|_| changes & CONSOLE != 0) {
            console.restore();
        }
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        self.undo(self.changes);
        self.notify_watcher(0);
        // The launcher cannot unmount the package until the watcher has gone too.
        if let Some([theirs, ours]) = self.pipe.take() {
            drop(theirs);
            ours.wait(0, 1000);
        }
    }
}

struct Console {
    file: File,
    keyboard_mode: i32,
    screen_mode: i32,
}

impl Console {
    /// The console that started the game, or else the one on the screen. A machine may have none.
    fn find() -> Option<Self> {
        [c"/dev/tty", c"/dev/tty0"].into_iter().find_map(|path| {
            let file = File::open(path, Access::WriteDevice).ok()?;
            let (mut keyboard_mode, mut screen_mode) = (0, 0);
            KDGETMODE.on(&file, &mut screen_mode).ok()?;
            KDGKBMODE.on(&file, &mut keyboard_mode).ok()?;
            Some(Self { file, keyboard_mode, screen_mode })
        })
    }

    fn restore(&self) {
        let restore = |file: &File| {
            // Kernels before 2.6.39 lack `K_OFF`, and would hand the game's keys to the shell.
            let _ = TCFLSH.set(file, libc::TCIFLUSH);
            set_modes(file, self.keyboard_mode, self.screen_mode)
        };
        // If the game led its session, its end hung our file up.
        let _ = restore(&self.file)
            .or_else(|_| restore(&File::open(c"/dev/tty0", Access::WriteDevice)?));
    }
}

fn set_modes(console: &File, keyboard: i32, screen: i32) -> system::Result<()> {
    let _ = KDSKBMODE.set(console, keyboard);
    KDSETMODE.set(console, screen)
}

//! Windows' `waveOut`, which converts to whatever the desktop wants.

use core::ptr::null_mut;
use core::sync::atomic::AtomicBool;
use core::sync::atomic::Ordering::Relaxed;
use core::time::Duration;
use std::boxed::Box;
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};

use windows_sys::Win32::Media::Audio::*;

use crate::backend::Error;
use crate::backend::audio::{Playing, SharedMixer};
use crate::sound::{Frame, RATE};

/// Together they hold 70 ms.
const PIECES: usize = 6;
const PIECE_FRAMES: usize = 256;
const POLL: Duration = Duration::from_millis(4);
const HEADER_BYTES: u32 = size_of::<WAVEHDR>() as u32;

/// The number of a `waveOut` call's error.
type Outcome<T> = Result<T, u32>;

struct Speaker {
    thread: Option<JoinHandle<()>>,
    is_over: Arc<AtomicBool>,
    failures: mpsc::Receiver<u32>,
}

pub fn play(mixer: Arc<SharedMixer>) -> Result<Box<dyn Playing>, Error> {
    let (is_over, (report, failures)) = (Arc::<AtomicBool>::default(), mpsc::channel());
    let stop = is_over.clone();
    let thread = thread::Builder::new().spawn(move || {
        let _ = feed(&mixer, &stop).map_err(|code| report.send(code));
    });
    let thread = Some(thread.map_err(|_| Error::new("its thread cannot be started"))?);
    Ok(Box::new(Speaker { thread, is_over, failures }))
}

impl Playing for Speaker {
    fn check(&self) -> Result<(), Error> {
        let Ok(code) = self.failures.try_recv() else { return Ok(()) };
        Err(Error::new("Windows' speaker gave the error ").add_number(code as usize).clone())
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        self.is_over.store(true, Relaxed);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

fn feed(mixer: &SharedMixer, is_over: &AtomicBool) -> Outcome<()> {
    let device = Device::open()?;
    for &piece in device.pieces.iter().cycle() {
        // SAFETY: the system changes a piece only while it is queued, and then only its header.
        unsafe {
            while (&raw const (*piece).header.dwFlags).read_volatile() & WHDR_INQUEUE != 0
                && !is_over.load(Relaxed)
            {
                thread::sleep(POLL);
            }
            if is_over.load(Relaxed) {
                break;
            }
            mixer.mix(&mut (*piece).frames);
            check(waveOutWrite(device.handle, piece.cast(), HEADER_BYTES))?;
        }
    }
    Ok(())
}

/// A pointer to it is one to its header.
#[repr(C)]
struct Piece {
    header: WAVEHDR,
    frames: [Frame; PIECE_FRAMES],
}

struct Device {
    handle: HWAVEOUT,
    /// Boxes, which the system has pointers into.
    pieces: [*mut Piece; PIECES],
}

impl Device {
    fn open() -> Outcome<Self> {
        let format = WAVEFORMATEX {
            wFormatTag: WAVE_FORMAT_PCM as u16,
            nChannels: 2,
            nSamplesPerSec: RATE,
            nAvgBytesPerSec: RATE * size_of::<Frame>() as u32,
            nBlockAlign: size_of::<Frame>() as u16,
            wBitsPerSample: 16,
            cbSize: 0,
        };
        let mut handle = null_mut();
        // SAFETY: both pointers are valid for the call.
        check(unsafe { waveOutOpen(&mut handle, WAVE_MAPPER, &format, 0, 0, CALLBACK_NULL) })?;
        let silence = || Piece { header: WAVEHDR::default(), frames: [[0; 2]; _] };
        let pieces = core::array::from_fn(|_| Box::into_raw(Box::new(silence())));
        let device = Self { handle, pieces };
        for piece in pieces {
            // SAFETY: the piece stays where it is until `drop` has taken it back from the system.
            unsafe {
                (*piece).header.lpData = (&raw mut (*piece).frames).cast();
                (*piece).header.dwBufferLength = size_of::<[Frame; PIECE_FRAMES]>() as u32;
                check(waveOutPrepareHeader(handle, piece.cast(), HEADER_BYTES))?;
            }
        }
        Ok(device)
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: the handle is open, and a piece is freed only once the system has let go of it.
        unsafe {
            waveOutReset(self.handle);
            for piece in self.pieces {
                if check(waveOutUnprepareHeader(self.handle, piece.cast(), HEADER_BYTES)).is_ok() {
                    drop(Box::from_raw(piece));
                }
            }
            waveOutClose(self.handle);
        }
    }
}

fn check(code: u32) -> Outcome<()> {
    if code == 0 { Ok(()) } else { Err(code) }
}

//! Measuring the constants of the cycle model, on MIPS.
#![allow(unsafe_code)]

use std::fmt::Write;
use std::fs::File;
use std::os::fd::AsRawFd;
use std::time::Instant;
use std::{env, io};

core::arch::global_asm!(include_str!("../../src/machine/calibration.s"), options(raw));

type Routine = unsafe extern "C" fn(memory: *mut u8, turns: u32, stride: u32, mask: u32);

macro_rules! routines {
    ($($name:ident)*) => {
        unsafe extern "C" { $(fn $name(memory: *mut u8, turns: u32, stride: u32, mask: u32);)* }
    };
}
routines! {
    calibrate_plain calibrate_used_loads calibrate_multiplies calibrate_divides
    calibrate_mispredicts calibrate_loads calibrate_stores calibrate_filled_lines
}

unsafe extern "C" {
    fn ioctl(file: i32, request: u32, ...) -> i32;
    fn mmap(at: *mut u8, bytes: usize, access: i32, flags: i32, file: i32, offset: i64) -> *mut u8;
}

const SHARED: i32 = 1;
const PRIVATE: i32 = 2;
const ANONYMOUS: i32 = 0x800;
const LINE: u32 = 32;
/// Less than any display has.
const DISPLAY_BYTES: u32 = 64 << 10;
/// Enough for the slowest loop to take some hundredths of a second.
const TURNS: u32 = 1 << 17;

/// Mapped for reading and writing until the program ends.
struct Memory {
    start: *mut u8,
    bytes: u32,
}

impl Memory {
    fn map(bytes: u32, flags: i32, file: i32, offset: i64) -> io::Result<Self> {
        // SAFETY: the kernel chooses the place, so nothing that is mapped is disturbed.
        let start = unsafe { mmap(std::ptr::null_mut(), bytes as usize, 3, flags, file, offset) };
        if start as isize == -1 {
            Err(io::Error::last_os_error())
        } else {
            Ok(Self { start, bytes })
        }
    }

    /// A buffer such as games draw in. It is never shown.
    fn of_drm() -> io::Result<Self> {
        let card = File::options().read(true).write(true).open("/dev/dri/card0")?;
        // `drm_mode_create_dumb` has height, width, depth, flags and handle first.
        let mut create = [240u32, 320, 16, 0, 0, 0, 0, 0];
        // SAFETY: the request is CREATE_DUMB, whose argument has these 32 bytes.
        check(unsafe { ioctl(card.as_raw_fd(), 0xc020_64b2, create.as_mut_ptr()) })?;
        let mut handle_and_offset = [i64::from(create[4]), 0];
        // SAFETY: the request is MAP_DUMB, whose argument has these 16 bytes.
        check(unsafe { ioctl(card.as_raw_fd(), 0xc010_64b3, handle_and_offset.as_mut_ptr()) })?;
        Self::map(DISPLAY_BYTES, SHARED, card.as_raw_fd(), handle_and_offset[1])
    }

    fn of_fbdev() -> io::Result<Self> {
        let screen = File::options().read(true).write(true).open("/dev/fb0")?;
        Self::map(DISPLAY_BYTES, SHARED, screen.as_raw_fd(), 0)
    }

    /// The seconds for a turn: the least of several runs, since interrupts only add.
    fn time(&self, routine: Routine, stride: u32, mask: u32) -> f64 {
        assert!(stride.is_multiple_of(LINE) && (mask | (LINE - 1)) < self.bytes);
        let run = |_| {
            let start = Instant::now();
            // SAFETY: a routine touches one line, at an offset that has no bit outside `mask`.
            unsafe { routine(self.start, TURNS, stride, mask) };
            start.elapsed()
        };
        (0..4).map(run).min().unwrap_or_default().as_secs_f64() / f64::from(TURNS)
    }
}

fn check(result: i32) -> io::Result<()> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

fn display() -> Result<(&'static str, Memory), String> {
    if env::args().any(|word| word == "--no-display") {
        let memory = Memory::map(DISPLAY_BYTES, SHARED | ANONYMOUS, -1, 0);
        return Ok(("a shared mapping", memory.map_err(|error| error.to_string())?));
    }
    Memory::of_drm().map(|memory| ("DRM", memory)).or_else(|drm| match Memory::of_fbdev() {
        Ok(memory) => Ok(("fbdev", memory)),
        Err(fbdev) => Err(format!("not measured; /dev/dri/card0: {drm}; /dev/fb0: {fbdev}")),
    })
}

/// The lines of a calibration file, after its heading.
pub fn measure() -> Result<String, Box<dyn std::error::Error>> {
    let ram = Memory::map(2 << 20, PRIVATE | ANONYMOUS, -1, 0)?;
    let cycle = ram.time(calibrate_plain, 0, 0) / 64.0;
    let cycles =
        |memory: &Memory, routine, stride, mask| memory.time(routine, stride, mask) / cycle;
    let in_cache = |routine| cycles(&ram, routine, 0, 0);
    // The stores come first: pages that were never written all share one page of zeros.
    let walk = |stride, mask| {
        let stores = cycles(&ram, calibrate_stores, stride, mask);
        (cycles(&ram, calibrate_loads, stride, mask) - 6.0, stores)
    };
    // One cached line in each of `count` pages, and each in another set of the cache.
    let pages = |count: u32, page: u32| walk(page + LINE, (count - 1) * (page + LINE)).0;
    let (line_read, read_and_write) = walk(LINE, (128 << 10) - 1);
    let small_tlb_miss = pages(16, 8 << 10);

    let display = display();
    let on_display = |routine, stride| {
        let (_, memory) = display.as_ref().ok()?;
        Some(cycles(memory, routine, stride, DISPLAY_BYTES - 1))
    };
    let display_store = on_display(calibrate_stores, 2 * LINE);
    let filled_line = on_display(calibrate_filled_lines, LINE);

    let constants = [
        ("result_delay", 3, Some((in_cache(calibrate_used_loads) - 35.0) / 16.0)),
        ("multiply_interval", 2, Some((in_cache(calibrate_multiplies) - 2.0) / 32.0)),
        ("divide", 20, Some((in_cache(calibrate_divides) - 11.0) / 4.0)),
        ("mispredict", 3, Some(in_cache(calibrate_mispredicts) - 6.0)),
        ("line_read", 72, Some(line_read)),
        ("line_write", 60, Some(read_and_write - line_read)),
        ("small_tlb_miss", 3, Some(small_tlb_miss)),
        ("joint_tlb_miss", 40, Some(pages(64, 32 << 10) - small_tlb_miss)),
        (
            "display_word",
            6,
            filled_line.zip(display_store).map(|(line, first)| (line - first) / 7.0),
        ),
        ("display_store", 18, display_store),
        ("display_load", 30, on_display(calibrate_loads, LINE).map(|turn| turn - 6.0)),
    ];
    let mut text = String::new();
    writeln!(text, "# Clock: {:.0} MHz", 1e-6 / cycle)?;
    writeln!(text, "# Display: {}", display.as_ref().map_or_else(String::as_str, |found| found.0))?;
    writeln!(text, "{:18} {:>8} {:>9}", "# Cycles", "Assumed", "Measured")?;
    for (name, assumed, measured) in constants {
        let measured = measured.map_or("-".into(), |cycles| format!("{:.1}", cycles.max(0.0)));
        writeln!(text, "{name:18} {assumed:8} {measured:>9}")?;
    }
    Ok(text)
}

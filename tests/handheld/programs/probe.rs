//! A game that shows a pattern, plays a song, prints its buttons, and asks of the system what a
//! game may. With `old PROGRAM`, it starts that program with only the calls of Linux 2.6.31.

use std::collections::HashMap;
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitCode};
use std::time::{Duration, Instant, SystemTime};
use std::{env, fs, thread};

use pocketblit::game::{self, Button, Buttons, Config, Context, Game, Tick};
use pocketblit::sound::Music;
use pocketblit::{DrawList, Palette, Rect, Rgb};

const THEME: Music = pocketblit::include_music!("theme.music");

struct Probe(Palette);

impl Game for Probe {
    fn update(&mut self, tick: &mut Tick<'_>) {
        if tick.number() == 0 {
            tick.sound().play_music(THEME);
            println!("playing");
        }
        for button in Button::ALL.iter().filter(|&&button| tick.pressed(button)) {
            println!("pressed {button:?}");
        }
    }

    /// Red, with a green top edge and a blue left edge that is white in the corner.
    fn record<'a>(&'a mut self, list: &mut DrawList<'a>) {
        list.clear(1);
        list.fill(Rect::new(0, 0, 320, 4), 2);
        list.fill(Rect::new(0, 0, 8, 240), 4);
        list.fill(Rect::new(0, 0, 8, 4), 7);
    }

    fn palette(&self) -> &Palette {
        &self.0
    }
}

fn load(context: &Context) -> game::Result<Probe> {
    let start = Instant::now();
    context.write_save("probe", b"saved")?;
    assert_eq!(context.read_save("probe")?.as_deref(), Some(&b"saved"[..]));
    let program = env::current_exe()?;
    assert_eq!(fs::read(&program)?.len() as u64, fs::metadata(&program)?.len());
    assert!(fs::read_dir("/")?.count() > 0);
    assert!(SystemTime::now() > SystemTime::UNIX_EPOCH);
    assert_eq!(HashMap::from([(1, 2)])[&1], 2);
    let (sender, receiver) = std::sync::mpsc::channel();
    let worker = thread::spawn(move || {
        thread::sleep(Duration::from_millis(20));
        sender.send(())
    });
    receiver.recv_timeout(Duration::from_secs(60))?;
    assert!(worker.join().is_ok() && start.elapsed() >= Duration::from_millis(20));
    let level = |index: usize, bit: usize| if index & bit == 0 { 0 } else { 255 };
    Ok(Probe(Palette::new(std::array::from_fn(|at| {
        Rgb::new(level(at, 1), level(at, 2), level(at, 4))
    }))))
}

/// Makes each system call after `accept4`, the last that Linux 2.6.31 has, fail as it would there.
fn forget_newer_calls() {
    unsafe extern "C" {
        fn prctl(option: i32, ...) -> i32;
        fn syscall(number: i32, ...) -> i32;
    }
    #[repr(C)]
    struct Step(u16, u8, u8, u32);
    const ENOSYS: u32 = 89;
    // Load the call's number; if it is greater, fail; else allow.
    let steps = [
        Step(0x20, 0, 0, 0),
        Step(0x25, 0, 1, 4334),
        Step(6, 0, 0, 0x5_0000 | ENOSYS),
        Step(6, 0, 0, 0x7fff_0000),
    ];
    let (set_seccomp, filter, getrandom) = (22, 2, 4353);
    // SAFETY: the list has a `sock_fprog`'s layout, and `getrandom` is asked for no bytes.
    unsafe {
        assert_eq!(prctl(set_seccomp, filter, &[steps.len(), steps.as_ptr().addr()]), 0);
        assert_eq!(syscall(getrandom, 0, 0, 0), -1);
    }
}

fn main() -> ExitCode {
    if let Some(program) = env::args().nth(2) {
        forget_newer_calls();
        panic!("{}", Command::new(program).exec());
    }
    game::run(Config::new("probe").quit_on(Buttons::NONE), load)
}

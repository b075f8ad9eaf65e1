//! Linux's own `ingenic-drm`. `cargo xtask check ingenic` builds the kernel and runs this.

mod lcd;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use pocketblit::{Point, Rgb};

use super::{DOUBLED, Look, Machine, PROBE, count_allocations, make_initrd};
use crate::programs::{Picture, eventually, pictures, write_scene};
use lcd::Refresh;

const LOOK: Look = Look { scale: DOUBLED, bits: [5, 6, 5] };
const REFRESH_SECONDS: f64 = 0.018;
/// Options for QEMU and for the kernel. Each instruction takes 8 ns and the CPU never sleeps, so the
/// host's load has no say.
const COUNTED_TIME: [&str; 2] = ["-icount shift=3 -audiodev none,id=out", "nowait"];
const REAL_TIME: [&str; 2] = ["-audiodev wav,id=out,path=heard.wav,out.frequency=22050", ""];

fn boot(guest: &Path, folder: &Path, [qemu, kernel]: [&str; 2]) -> Machine {
    let more: Vec<_> = ["-m", "32"].into_iter().chain(qemu.split(' ')).collect();
    // The panel and its controller name each other, so neither may wait for the other.
    let options = format!("fw_devlink=off {kernel}");
    let mut machine = Machine::boot_with(guest, folder, "ES1370,audiodev=out", &options, &more);
    machine.camera = lcd::picture;
    machine
}

/// The kernel logs a flip that times out, and any rule of DRM's that is broken. In real time, a
/// busy host makes flips time out too.
fn expect_calm_kernel(machine: &mut Machine) {
    let log = machine.run("dmesg");
    assert!(log.contains("Initialized ingenic-drm"), "{log}");
    assert!(["WARNING", "ERROR", "timed out"].iter().all(|word| !log.contains(word)), "{log}");
}

fn expect_memory_of_an_rg99(machine: &mut Machine) {
    let memory = machine.run("cat /proc/meminfo");
    let mut words = memory.split_whitespace().skip_while(|&word| word != "MemAvailable:");
    let free: u32 = words.nth(1).unwrap().parse().unwrap();
    println!("{free} KiB are free");
    assert!(free <= 10 * 1024, "{memory}");
    assert!(machine.run("cat /proc/$$/smaps").contains("KernelPageSize:       16 kB"));
}

fn show_and_close(machine: &mut Machine, frames: &[Picture]) {
    println!("C8, and closing");
    let console = machine.console();
    machine.launch("", PROBE, "");
    machine.expect_output("drm: 320x480, C8 on plane");
    for frame in &frames[..2] {
        machine.expect_picture(frame, LOOK);
        machine.tap("ctrl");
    }
    machine.expect_picture(&frames[2], LOOK);
    machine.run("kill -TERM $game");
    assert_eq!(machine.finish().0, 0);
    machine.expect_console(&console);
    assert_eq!(lcd::stale_refreshes(machine), 0, "planes switched under a running controller");

    println!("killed");
    machine.launch("", PROBE, "");
    machine.expect_picture(&frames[2], LOOK);
    machine.run("kill -KILL $game");
    assert_eq!(machine.finish().0, 137);
    machine.expect_console(&console);
}

/// Plays the probe's counter, and returns the refreshes once it has settled, and its log.
fn count(machine: &mut Machine, arguments: &str) -> (Vec<Refresh>, String) {
    let mut log = String::new();
    let mut shown = lcd::refreshes(machine, |machine| {
        machine.launch("POCKETBLIT_FRAMES=260", PROBE, &format!("count {arguments}"));
        let (code, output) = machine.finish();
        assert_eq!(code, 0, "{output}");
        log = output;
    });
    assert!(shown.iter().all(|refresh| !refresh.is_torn), "a buffer on the panel was drawn in");
    // The fade's every step came with its own pixels.
    for refresh in &shown {
        let red = lcd::rounded(&vec![vec![Rgb::new(refresh.index % 32 * 8, 0, 0)]])[0][0].r;
        assert_eq!(refresh.color, u16::from(red >> 3) << 11, "{refresh:?}");
    }
    assert_eq!(shown.iter().map(|refresh| refresh.buffer).collect::<BTreeSet<_>>().len(), 3);
    // Closing shows the last frame again.
    shown.truncate(shown.len() - 4);
    (shown.split_off(50), log)
}

/// For each second, the refreshes that were this many ticks after the one before.
fn per_second(shown: &[Refresh], counts: impl Fn(u8) -> bool) -> f64 {
    let steps = shown.windows(2).map(|pair| pair[1].index.wrapping_sub(pair[0].index));
    steps.filter(|&ticks| counts(ticks)).count() as f64 / (shown.len() - 1) as f64 / REFRESH_SECONDS
}

fn pace(machine: &mut Machine) {
    let (shown, log) = count(machine, "5");
    assert!(log.contains("the display refreshes at 55.6 Hz"), "{log}");
    let following = per_second(&shown, |ticks| ticks != 1);
    let at_sixty = per_second(&count(machine, "5 sixty").0, |ticks| ticks != 1);
    let slow = per_second(&count(machine, "19").0, |ticks| ticks != 0);
    println!("jerks a second: {following:.1} following the display, {at_sixty:.1} at 60 ticks");
    println!("a list of 19 ms: {slow:.1} FPS");
    assert!(following == 0.0 && at_sixty > 3.0 && slow > 50.0);
}

/// An owner's run of `pocketblit-check`. Its picture is left in `guest`, as `check.ppm`.
fn check(machine: &mut Machine, guest: &Path, folder: &Path) {
    println!("pocketblit-check");
    machine.launch("", "pocketblit-check", "");
    let mut until = |what: &str, key: &str, is_so: &dyn Fn(&Picture) -> bool| {
        eventually(what, || {
            machine.tap(key);
            Some(machine.screen()).filter(|picture| picture.len() == 480 && is_so(picture))
        })
    };
    let is_green = |picture: &Picture, at: Point| {
        picture[2 * at.y as usize][at.x as usize] == Rgb::new(0, 252, 0)
    };
    until("Up's box", "up", &|picture| is_green(picture, Point::new(7, 124)));
    let picture = until("Y's box", "shift", &|picture| is_green(picture, Point::new(7, 148)));
    assert!([picture[0][0], picture[479][319]] == [Rgb::new(248, 252, 248); 2]);
    let pixels = picture.iter().flatten().flat_map(|c| [c.r, c.g, c.b, c.r, c.g, c.b]);
    let file: Vec<_> = b"P6 640 480 255\n".iter().copied().chain(pixels).collect();
    fs::write(guest.join("check.ppm"), file).unwrap();

    for line in ["\n# Tone: ", "\n# Paced: ", "\n# Unpaced: ", "\n# End\n"] {
        eventually(line, || {
            machine.tap("ctrl");
            machine.run("cat /card/pocketblit-check.txt").contains(line).then_some(())
        });
    }
    machine.set_key("ctrl", true);
    assert_eq!(machine.finish(), (0, String::new()));
    let report = machine.run("cat /card/pocketblit-check.txt");
    println!("{report}");
    assert!(report.starts_with("pocketblit-calibration 1\n# pocketblit-check 1\n"));
    for line in ["Buttons: [Up, Y, A]", "Picture: yes", "Tone: yes", "Refresh: ", "Display: DRM"] {
        assert!(report.contains(&format!("\n# {line}")), "{line}");
    }
    assert_eq!(report.lines().filter(|line| !line.starts_with('#')).count(), 12);

    let heard: Vec<[i16; 2]> = {
        let file = fs::read(folder.join("heard.wav")).unwrap();
        bytemuck::pod_collect_to_vec(&file[44..file.len() / 4 * 4])
    };
    for side in [0, 1] {
        let is_alone = |frame: &[i16; 2]| frame[side] > 2000 && frame[1 - side].abs() < 200;
        assert!(heard.iter().any(is_alone), "no tone came on side {side}");
    }
}

#[test]
#[ignore = "needs the kernel that `cargo xtask check ingenic` builds"]
fn packages_play_on_the_real_driver() {
    let guest = std::env::var_os("POCKETBLIT_GUEST").expect("`cargo xtask check ingenic` sets it");
    let (guest, folder) = (PathBuf::from(guest), tempfile::tempdir().unwrap());
    let (folder, assets) = (folder.path(), tempfile::tempdir().unwrap());
    let frames: Vec<_> =
        pictures(&write_scene(assets.path(), 3)).iter().map(lcd::rounded).collect();
    make_initrd(&guest, assets.path(), &[("--example", PROBE)]);
    fs::File::create(folder.join("card")).unwrap().set_len(1 << 20).unwrap();

    let mut machine = boot(&guest, folder, COUNTED_TIME);
    expect_memory_of_an_rg99(&mut machine);
    pace(&mut machine);
    assert_eq!(lcd::stale_refreshes(&mut machine), 0);
    machine.launch("", PROBE, "count 5");
    machine.expect_output("refreshes at");
    machine.run("kill -KILL $game");
    assert_eq!(machine.finish().0, 137);
    expect_calm_kernel(&mut machine);
    drop(machine);

    let mut machine = boot(&guest, folder, REAL_TIME);
    show_and_close(&mut machine, &frames);
    count_allocations(&mut machine, "");
    check(&mut machine, &guest, folder);
}

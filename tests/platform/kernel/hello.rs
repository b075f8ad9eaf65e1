//! The C library's example, from `pocketblit sdk` to the emulated machine's screen and speaker.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use pocketblit::{Bitmap, Point, Rgb, Size};

use super::machine::Machine;
use crate::programs::eventually;

/// The palette of `hello.c`.
const COLORS: [u32; 7] = [0, 0x221C30, 0x488850, 0xA0D060, 0xF8C838, 0xE86090, 0xFFFFFF];
const GOLD: u8 = 4;
const PETAL: u8 = 5;
const CHIME_SAMPLES: i16 = 4410;
const SETTINGS: &str = "POCKETBLIT_SEED=7 POCKETBLIT_CRC=1";
const QEMU: &str = "-audiodev wav,id=out,path=heard.wav,out.frequency=22050,timer-period=2000 -device ES1370,audiodev=out";

/// Puts the package in a guest of its own, and returns the first checksums from qemu-user.
fn make_guest(guest: &Path, folder: &Path) -> String {
    let script = format!(
        r#"set -e; {{
        "$1" sdk --device rg99 --out sdk; make -C sdk/examples; "$1" package --program sdk/examples/hello
        mkdir -p root/packages; cp dist/rg99/hello.opk root/packages; cp -r "$2"/root/{{bin,lib,init}} root
        cp "$2/vmlinuz" .; truncate -s 8M card; (cd root; find . | cpio --quiet -o -H newc -R 0:0 >../initrd)
        }} >&2
        {SETTINGS} POCKETBLIT_BACKEND=headless POCKETBLIT_FRAMES=20 qemu-mipsel -cpu 4Kc sdk/examples/hello"#
    );
    let mut shell = Command::new("bash");
    shell.args(["-c", &script, "-", env!("CARGO_BIN_EXE_pocketblit")]).arg(guest);
    let output = shell.current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The screen as a frame of indices, unless it has a colour or a row that no frame gives.
fn frame_on(machine: &mut Machine) -> Option<Bitmap> {
    let (screen, mut frame) = (machine.screen(), Bitmap::new(Size::new(320, 240)));
    let index =
        |&Rgb { r, g, b }| COLORS.iter().position(|&it| it == u32::from_be_bytes([0, r, g, b]));
    (screen.len() == 480).then_some(())?;
    for (rows, y) in screen.chunks(2).zip(0..) {
        (rows[0] == rows[1]).then_some(())?;
        for (pixel, color) in frame.row_mut(y)?.iter_mut().zip(&rows[0]) {
            *pixel = index(color)? as u8;
        }
    }
    Some(frame)
}

fn checksum(frame: &Bitmap) -> String {
    format!("{:08x}\n", frame.checksum())
}

/// A script that flies from the start to the topmost flower of `frame`.
fn flight(frame: &Bitmap) -> String {
    let mut points = (0..240).flat_map(|y| (0..320).map(move |x| Point::new(x, y)));
    let way = points.find(|&point| frame[point] == PETAL).unwrap() - Point::new(164, 120);
    let across = if way.x < 0 { "left" } else { "right" };
    let down = if way.y < 0 { "up" } else { "down" };
    format!(r"{} {across}\n{} {down}\n60 b\n", way.x.abs().max(1), way.y.abs().max(1))
}

#[test]
#[ignore = "needs the kernel that `cargo xtask check kernel` fetches"]
fn the_c_example_shows_takes_keys_and_sounds() {
    let guest = PathBuf::from(
        std::env::var_os("POCKETBLIT_GUEST").expect("`cargo xtask check kernel` sets it"),
    );
    let folder = tempfile::tempdir().unwrap();
    let (at, more) = (folder.path(), QEMU.split(' ').collect::<Vec<_>>());
    let expected = make_guest(&guest, at);
    let display = "bochs-display,romfile=,xres=320,yres=480";
    let mut machine = Machine::boot_with(at, at, display, "video=320x480", &more);
    machine.run("modprobe bochs");
    let console = machine.console();

    machine.launch(SETTINGS, "hello", "");
    machine.expect_output("[WARN] no sound: /dev/snd/pcmC0D0p: there is no sound card");
    eventually("the first checksums", || {
        (machine.run("grep -v WARN /tmp/out | head -n 20") == expected).then_some(())
    });
    let first = eventually("one of those frames", || {
        frame_on(&mut machine).filter(|frame| expected.contains(&checksum(frame)))
    });
    ["left", "ctrl"].into_iter().for_each(|key| machine.set_key(key, true));
    eventually("the bee at the left edge, in a frame that was drawn", || {
        let frame = frame_on(&mut machine)?;
        frame.rows().skip(120).any(|row| row[..2].contains(&GOLD)).then_some(())?;
        machine.run("tail -n 20 /tmp/out").contains(&checksum(&frame)).then_some(())
    });
    ["left", "ctrl"].into_iter().for_each(|key| machine.set_key(key, false));
    machine.quit_by_keys();
    machine.expect_console(&console);

    machine.run(&format!("modprobe snd_ens1370; printf '{}' >/tmp/flight", flight(&first)));
    machine.launch("POCKETBLIT_SEED=7 POCKETBLIT_REPLAY=/tmp/flight", "hello", "");
    assert_eq!(machine.finish(), (0, String::new()));
    // An underrun may put silence anywhere, and the start is a ramp.
    let wav = fs::read(at.join("heard.wav")).unwrap();
    let left = wav[44..].as_chunks().0.iter().map(|&[a, b, _, _]| i16::from_le_bytes([a, b]));
    let levels: Vec<_> = left.filter(|&sample| sample != 0).map(i16::abs).collect();
    let chime: Vec<_> = (300..1400).map(|sample| 2 * (CHIME_SAMPLES - sample)).collect();
    // The mixer keeps 14 bits of a sample.
    let is_chime = |part: &[i16]| part.iter().zip(&chime).all(|(a, b)| a.abs_diff(*b) <= 4);
    assert!(levels.windows(chime.len()).any(is_chime), "{levels:?}");

    machine.run(r"printf '1 select down\n1\n1 select down\n' >/tmp/quieter");
    machine.launch("POCKETBLIT_REPLAY=/tmp/quieter", "hello", "");
    assert_eq!(machine.finish(), (0, String::new()));
    assert_eq!(machine.run("cat /card/.local/share/pocketblit/volume"), "7\n");
}

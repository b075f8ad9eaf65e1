//! The other handhelds' screens, keys and sound, on a real MIPS kernel. `cargo xtask check handheld`
//! builds `programs/probe.rs` from each description, with only the target changed.

#[path = "../platform/kernel/machine.rs"]
#[allow(dead_code, reason = "the platform's tests use the rest")]
mod machine;

use std::fs;
use std::path::{Path, PathBuf};

use machine::Machine;
use pocketblit::sound::{Frame, Mixer, Music};
use pocketblit::{Rect, Rgb};
use tempfile::{TempDir, tempdir};

use crate::programs::eventually;

const THEME: &[u8] = include_bytes!("../../src/bin/pocketblit-demo/sound/files/theme.music");
const QEMU: &str = "-audiodev wav,id=out,path=heard.wav,out.frequency=22050,timer-period=2000 -device ES1370,audiodev=out";

/// Starts `command` on a frame buffer of that size.
fn start(width: u16, height: u16, command: &str) -> (TempDir, Machine) {
    let guest = std::env::var_os("POCKETBLIT_GUEST").expect("`cargo xtask check handheld` sets it");
    let folder = tempdir().unwrap();
    fs::File::create(folder.path().join("card")).unwrap().set_len(8 << 20).unwrap();
    let display = format!("bochs-display,romfile=,xres={width},yres={height}");
    let (options, more) = (format!("video={width}x{height}"), Vec::from_iter(QEMU.split(' ')));
    let mut machine =
        Machine::boot_with(&PathBuf::from(guest), folder.path(), &display, &options, &more);
    machine.run("modprobe -a bochs snd_ens1370 snd_pcm_oss");
    machine.run(&format!("POCKETBLIT_BACKEND=fbdev {command} </dev/null >/tmp/out 2>&1 & game=$!"));
    eventually("the game", || {
        let said = machine.run("cat /tmp/out; kill -0 $game");
        said.contains("playing").then_some(())
    });
    (folder, machine)
}

/// `picture` is where the probe's frame is, `top` and `left` are its edges, and the rest is black.
fn expect_screen(machine: &mut Machine, [picture, top, left]: [Rect; 3]) {
    let expected = |x: usize, y: usize| {
        let is_in = |area: Rect| area.contains(pocketblit::Point::new(x as i32, y as i32));
        let is_red = is_in(picture) && is_in(top) == is_in(left);
        let [r, g, b] = [is_red, is_in(top), is_in(left)].map(|is_on| 255 * u8::from(is_on));
        Rgb::new(r, g, b)
    };
    eventually("the picture", || {
        let is_right =
            |(y, row): (usize, &Vec<Rgb>)| (0..row.len()).all(|x| row[x] == expected(x, y));
        machine.screen().iter().enumerate().all(is_right).then_some(())
    });
}

/// Presses each key of `keys`, by QEMU's names, and expects the button that follows it, if any does.
fn expect_buttons(machine: &mut Machine, keys: &str) {
    let mut expected = String::new();
    for (key, button) in keys.split(' ').filter_map(|pair| pair.split_once('=')) {
        // A game that has stalled forgets a tap, so the key stays down until it is seen.
        machine.set_key(key, true);
        if !button.is_empty() {
            expected += &format!("pressed {button}\n");
        }
        let mut said = String::new();
        eventually(button, || {
            said = machine.try_run("grep pressed /tmp/out").1;
            (said.lines().count() >= expected.lines().count()).then_some(())
        });
        machine.set_key(key, false);
        assert_eq!(said, expected);
    }
}

/// The card got the song through `wiring`, exactly, for a stretch of several buffers. No more is
/// asked, because a busy host causes underruns, after which OSS repeats its buffer.
fn expect_sound(folder: &Path, wiring: fn(Frame) -> Frame) {
    const STRETCH: usize = 4096;
    let (mut mixer, mut song) = (Mixer::new(), vec![[0; 2]; 16 * STRETCH]);
    mixer.play_music(Music::new(THEME).unwrap());
    mixer.mix(&mut song);
    let song: Vec<_> = song.into_iter().map(wiring).filter(|&frame| frame != [0; 2]).collect();
    eventually("the song", || {
        let file = fs::read(folder.join("heard.wav")).unwrap();
        let frames = file.get(44..)?.as_chunks().0.iter();
        let frames = frames.map(|&[a, b, c, d]| [[a, b], [c, d]].map(i16::from_le_bytes));
        let heard: Vec<_> = frames.filter(|&frame| frame != [0; 2]).collect();
        let is_heard = |part: &[Frame]| heard.windows(STRETCH).any(|window| window == part);
        song.chunks_exact(STRETCH).any(is_heard).then_some(())
    });
}

const UPRIGHT: [Rect; 3] =
    [Rect::new(0, 0, 320, 240), Rect::new(0, 0, 320, 4), Rect::new(0, 0, 8, 240)];
const COMMON_KEYS: &str = "up=Up down=Down left=Left right=Right tab=L backspace=R ret=Start";

#[test]
#[ignore = "needs the kernel that `cargo xtask check handheld` fetches"]
fn retrofw_plays_through_oss_with_the_system_calls_of_linux_2_6_31() {
    let (folder, mut machine) = start(320, 240, "retrofw old retrofw");
    expect_screen(&mut machine, UPRIGHT);
    expect_sound(folder.path(), |frame| frame);
    let card = machine.run("ls -l /proc/$game/fd; cat /proc/asound/card0/pcm0p/sub0/hw_params");
    let is_oss = card.contains("/dev/dsp") && !card.contains("/dev/snd");
    assert!(is_oss && card.contains("buffer_size: 1536"), "{card}");
    expect_buttons(&mut machine, &format!("ctrl=A alt=B spc=X shift=Y esc=Select {COMMON_KEYS}"));
    machine.run("kill -TERM $game; wait $game");
}

#[test]
#[ignore = "needs the kernel that `cargo xtask check handheld` fetches"]
fn a_miyoo_has_its_buttons_the_other_way_round() {
    let (folder, mut machine) = start(320, 240, "miyoo");
    expect_screen(&mut machine, UPRIGHT);
    expect_sound(folder.path(), |frame| frame);
    expect_buttons(&mut machine, &format!("alt=A ctrl=B shift=X spc=Y esc=Select {COMMON_KEYS}"));
}

#[test]
#[ignore = "needs the kernel that `cargo xtask check handheld` fetches"]
fn a_trimui_smart_has_the_top_of_the_picture_on_the_left() {
    let (_folder, mut machine) = start(240, 320, "trimui-smart");
    let turned = [Rect::new(0, 0, 240, 320), Rect::new(0, 0, 4, 320), Rect::new(0, 312, 240, 8)];
    expect_screen(&mut machine, turned);
    let keys = "spc=A ctrl=B shift=X alt=Y ctrl_r=Select esc=L2";
    expect_buttons(&mut machine, &format!("{keys} {COMMON_KEYS}"));
}

#[test]
#[ignore = "needs the kernel that `cargo xtask check handheld` fetches"]
fn a_funkey_s_shrinks_the_picture_and_plays_on_the_right() {
    let (folder, mut machine) = start(240, 240, "funkey-s");
    let shrunk = [Rect::new(0, 30, 240, 180), Rect::new(0, 30, 240, 3), Rect::new(0, 30, 6, 180)];
    expect_screen(&mut machine, shrunk);
    expect_sound(folder.path(), |[left, right]| [0, left.midpoint(right)]);
    // Q is what Menu sends if a game's own key file leaves it alone.
    expect_buttons(
        &mut machine,
        &format!("q= pgup=L2 ctrl=A alt=B spc=X shift=Y esc=Select {COMMON_KEYS}"),
    );
}

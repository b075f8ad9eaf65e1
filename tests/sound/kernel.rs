//! The player on a MIPS kernel with an emulated sound card, whose output QEMU writes to a file.

#[path = "../platform/kernel/machine.rs"]
#[allow(dead_code, reason = "the platform's tests use the rest")]
mod machine;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use machine::Machine;
use pocketblit::sound::{Frame, RATE};

use crate::commands::frames_in;
use crate::files::{THEME, played};

const PCM: &str = "/proc/asound/card0/pcm0p/sub0";
const QEMU: &str = "-audiodev wav,id=out,path=heard.wav,out.frequency=22050,timer-period=2000 -device ES1370,audiodev=out";

/// The guest's own files, with the player and the song.
fn make_guest(guest: &Path, folder: &Path) {
    let script = r#"scripts/mips-cargo build --quiet --features full-player,device --bin pocketblit-player &&
        cp -r "$1"/root/{bin,lib,init} "$2/root" && cp "$1/vmlinuz" "$2" &&
        cp target/mips32-soft-musl/handheld/pocketblit-player "$2/root/bin/player" && cd "$2/root" &&
        find . | cpio --quiet -o -H newc -R 0:0 >../initrd"#;
    fs::create_dir(folder.join("root")).unwrap();
    fs::write(folder.join("root/x.music"), THEME).unwrap();
    fs::File::create(folder.join("card")).unwrap().set_len(8 << 20).unwrap();
    let mut shell = Command::new("bash");
    shell.args(["-c", script, "-"]).arg(guest).arg(folder).current_dir(env!("CARGO_MANIFEST_DIR"));
    assert!(shell.status().unwrap().success());
}

/// Takes `expected` from the start of `heard`, and returns the length of each silence within it.
#[track_caller]
fn silences(heard: &mut &[Frame], expected: &[Frame]) -> Vec<usize> {
    let mut silences = Vec::new();
    for (at, frame) in expected.iter().enumerate().filter(|(_, frame)| **frame != [0; 2]) {
        let length = heard.iter().position(|&frame| frame != [0; 2]).expect("the sound ends early");
        assert_eq!(heard[length], *frame, "frame {at}, after {silences:?}");
        silences.extend((length > 32).then_some(length));
        *heard = &heard[length + 1..];
    }
    silences
}

#[test]
#[ignore = "needs the kernel that `cargo xtask check kernel` fetches"]
fn the_card_gets_what_the_mixer_made() {
    let guest = PathBuf::from(
        std::env::var_os("POCKETBLIT_GUEST").expect("`cargo xtask check kernel` sets it"),
    );
    let folder = tempfile::tempdir().unwrap();
    let at = folder.path();
    make_guest(&guest, at);
    let more: Vec<_> = QEMU.split(' ').collect();
    let mut machine =
        Machine::boot_with(at, at, "bochs-display,romfile=,xres=320,yres=240", "", &more);
    machine.run("modprobe bochs");
    assert!(
        machine
            .run("player x.music --seconds 1")
            .contains("no sound: /dev/snd/pcmC0D0p: there is no")
    );
    machine.run("modprobe snd_ens1370");
    let busy = machine.run("player x.music --seconds 1 5>/dev/snd/pcmC0D0p");
    assert!(busy.contains("another program has the sound card"), "{busy}");

    // Stopped for longer than its buffer lasts, the player must underrun.
    let said = machine.run(&format!(
        "player x.music --seconds 3 & until grep -q RUNNING {PCM}/status; do usleep 9999; done; \
         cat {PCM}/hw_params; for i in $(seq 20); do grep delay {PCM}/status; usleep 3000; done; \
         kill -STOP $!; usleep 200000; grep state {PCM}/status; kill -CONT $!; wait $!"
    ));
    assert!(
        said.contains("rate: 22050") && said.contains("buffer_size: 1280") && said.contains("XRUN"),
        "{said}"
    );
    let delays = said
        .lines()
        .filter_map(|line| line.strip_prefix("delay")?.rsplit(' ').next()?.parse().ok());
    let delay: u32 = delays.max().unwrap();
    assert!((1000..=1280).contains(&delay), "{said}");
    println!("the longest delay: {delay} frames");
    let first = frames_in(&at.join("heard.wav"));
    silences(&mut &first[..], &played(THEME, 5 * RATE as usize / 2));

    machine.run(&format!(
        "player x.music --seconds 9999 & until grep -q RUNNING {PCM}/status; do usleep 9999; done"
    ));
    machine.set_key("esc", true);
    machine.tap("down");
    machine.run("sleep 1");
    machine.set_key("ret", true);
    assert!(machine.run("wait $!; cat /card/.local/share/pocketblit/volume").ends_with("8\n"));
}

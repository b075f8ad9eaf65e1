//! RG99 packages on a real MIPS kernel. `cargo xtask check kernel` fetches it and runs this.

mod demo;
mod handheld;
mod hello;
mod ingenic;
mod machine;
mod tiny;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use pocketblit::Point;

use crate::programs::{Picture, pictures, write_scene};
use crate::wide::even_columns;
use crate::wide::game::{Wide, colors};
use handheld::Look;
use machine::Machine;

const PROBE: &str = "kernel_probe";
const PLAYER: &str = "pocketblit-player";
const DOUBLED: Point = Point::new(1, 2);

/// Packages `programs` with `assets`, and puts them in the guest's initial file system.
fn make_initrd(guest: &Path, assets: &Path, programs: &[(&str, &str)]) {
    let (root, packages) = (Path::new(env!("CARGO_MANIFEST_DIR")), guest.join("root/packages"));
    fs::create_dir_all(&packages).unwrap();
    for &(kind, name) in programs {
        let mut package = Command::new(env!("CARGO_BIN_EXE_pocketblit"));
        package.args(["package", "--device", "rg99", kind, name, "--assets"]).arg(assets);
        assert!(package.current_dir(root).status().unwrap().success());
        let file = format!("{name}.opk");
        fs::copy(root.join("dist/rg99").join(&file), packages.join(&file)).unwrap();
        fs::remove_file(root.join("dist/rg99").join(&file)).unwrap();
    }
    let mut archive = Command::new("sh");
    archive.args(["-c", "find . | cpio --quiet -o -H newc -R 0:0 >../initrd"]);
    assert!(archive.current_dir(guest.join("root")).status().unwrap().success());
}

/// The benchmark scene comes with the files that it names, at the same relative places.
fn add_battle(guest: &Path) {
    let _ = fs::remove_dir_all(guest.join("root/shared"));
    if let Some(scene) = crate::common::corpus("../scenes/battle.scene") {
        let text = fs::read_to_string(&scene).unwrap();
        let names = text.split_whitespace().filter(|word| word.starts_with("../"));
        for name in names.chain(["battle.scene"]) {
            let to = guest.join("root/shared/scenes").join(name);
            fs::create_dir_all(guest.join("root/shared/scenes")).unwrap();
            fs::create_dir_all(to.parent().unwrap()).unwrap();
            fs::copy(scene.with_file_name(name), to).unwrap();
        }
    }
}

/// The player shows a scene through the back end that it logs as `chosen`, until SIGTERM.
#[track_caller]
fn play_scene(machine: &mut Machine, settings: &str, chosen: &str, frames: &[Picture], look: Look) {
    println!("the player, on {chosen}");
    let console = machine.console();
    machine.launch(settings, PLAYER, "assets/noise.scene");
    machine.expect_output(chosen);
    machine.expect_picture(&frames[2], look);
    machine.run("kill -TERM $game");
    assert_eq!(machine.finish().0, 0);
    machine.expect_console(&console);
}

/// However the probe ends, the console works again and the log says why.
fn end_badly(machine: &mut Machine, settings: &str, frame: &Picture, look: Look) {
    let console = machine.console();
    for (key, code, reason) in
        [("alt", 134, "B was pressed"), ("spc", 139, "crashed: SIGSEGV"), ("shift", 3, "held: [Y]")]
    {
        println!("the probe, ending with {code}");
        machine.launch(settings, PROBE, "");
        machine.expect_picture(frame, look);
        machine.tap(key);
        assert_eq!(machine.finish().0, code);
        let log = machine.run("cat /card/.local/share/kernel_probe/log.txt");
        assert!(log.contains(reason), "{log}");
        machine.expect_console(&console);
    }
    println!("the probe, killed");
    machine.launch(settings, PROBE, "");
    machine.expect_picture(frame, look);
    machine.run("kill -KILL $game");
    assert_eq!(machine.finish().0, 137);
    machine.expect_console(&console);
}

/// A node that is missing, or that another program holds, gives one line.
fn lack_a_display(machine: &mut Machine, line: &str) {
    for program in [PROBE, tiny::TINY] {
        let (code, output) =
            machine.try_run(&format!("(cd /opk/{program}; ./{program} 2>&1 >/dev/null)"));
        assert_eq!(
            (code, output),
            (1, format!("[ERROR] no display; drm: /dev/dri/card0: {line}\n"))
        );
    }
}

/// As the FunKey S does it: the game takes the power-down over, saves, and then lets it go on.
fn power_down(machine: &mut Machine) {
    println!("the probe, powering down");
    let (script, save) = ("/usr/local/sbin/powerdown", "/card/.local/share/kernel_probe/quit.sav");
    machine.run(&format!(
        "mkdir -p /var/run /usr/local/sbin; touch /var/run/funkey.pid; rm -f {save}"
    ));
    let body = format!("#!/bin/sh\\n[ $1 = handle ] || cat {save}; echo $1\\n");
    machine.run(&format!("printf '{body}' >{script}; chmod +x {script}"));
    machine.launch("", PROBE, "");
    machine.expect_output("back end");
    machine.run("kill -USR1 $game");
    assert_eq!(machine.finish().0, 0);
    machine.expect_output("savednow");
    machine.expect_output("handle");
}

/// Thirty frames, each with a new palette, allocate no more than one does.
fn count_allocations(machine: &mut Machine, settings: &str) {
    let [one, thirty] = ["01", "30"].map(|frames| {
        machine.launch(&format!("{settings} POCKETBLIT_FRAMES={frames}"), PROBE, "fade");
        machine.finish()
    });
    assert!(one.0 == 0 && one.1.contains("allocations: "), "{one:?}");
    assert_eq!((one.0, one.1.lines().last()), (thirty.0, thirty.1.lines().last()));
}

fn press_buttons(machine: &mut Machine, frames: &[Picture], look: Look) {
    println!("the probe's buttons");
    let console = machine.console();
    machine.set_key("tab", true);
    machine.launch("POCKETBLIT_KEYS=r2=2", PROBE, "");
    machine.expect_picture(&frames[0], look);
    // The key that was down at the start counts only once a stall has the keys read afresh.
    machine.run("kill -STOP $game; sleep 1; kill -CONT $game");
    machine.expect_output("held: [L]");
    machine.set_key("tab", false);
    let keys = ["up", "down", "left", "right", "backspace", "ret", "esc", "1", "ctrl"];
    let buttons = ["Up", "Down", "Left", "Right", "R", "Start", "Select", "R2", "A"];
    for (key, button) in keys.into_iter().zip(buttons) {
        machine.tap(key);
        machine.expect_output(&format!("held: [{button}]"));
    }
    machine.expect_picture(&frames[1], look);
    machine.quit_by_keys();
    machine.expect_console(&console);
}

/// A 640x480 game shows its even columns, and draws its panel only for the pages that lack it.
fn keep_rows(machine: &mut Machine, look: Look, pages: u32) {
    println!("the probe, 640x480 with kept rows");
    let (console, mut game) = (machine.console(), Wide::new());
    machine.launch("", PROBE, "wide");
    for key in ["", "ctrl", "alt", "ctrl", "spc", "ctrl"] {
        match key {
            "ctrl" => game.view += 1,
            "alt" => game.panel += 1,
            "spc" => game.palette = colors(1),
            _ => {}
        }
        if !key.is_empty() {
            machine.tap(key);
        }
        let row = |row: &[u8]| row.iter().map(|&index| game.palette[index]).collect();
        let picture = even_columns(&game).rows().map(row).collect();
        machine.expect_picture(&picture, look);
        // The picture must now hold still, whichever page shows it.
        for _ in 0..8 {
            std::thread::sleep(std::time::Duration::from_millis(35));
            assert!(machine.shows(&picture, look), "a page is out of date after '{key}'");
        }
    }
    machine.quit_by_keys();
    let log = machine.run("grep 'was drawn in' /tmp/out");
    let numbers: Vec<u32> = log.split(' ').flat_map(str::parse).collect();
    // Once for each page: at the start, for a new panel, and for new colours.
    assert!(numbers[0] == 3 * pages && numbers[1] > 3 * pages, "{log}");
    machine.expect_console(&console);
}

/// Music is mapped from a package, and read from anywhere else, where it may then change.
fn open_music(machine: &mut Machine) {
    println!("the player, with music");
    machine.run(&format!("cp /opk/{PLAYER}/assets/theme.music /tmp"));
    for (folder, mappings) in [("assets", "1\n"), ("/tmp", "0\n")] {
        machine.launch("", PLAYER, &format!("{folder}/theme.music --seconds 999"));
        machine.expect_output("no sound");
        assert_eq!(machine.try_run("grep -c theme.music /proc/$game/maps").1, mappings);
        machine.run(&format!("[ {folder} = assets ] || : >/tmp/theme.music; sleep 1; kill $game"));
        assert_eq!(machine.finish().0, 0);
    }
}

fn measure_memory(machine: &mut Machine, guest: &Path) {
    let _ = fs::remove_file(guest.join("battle-rss-kib"));
    if crate::common::corpus("../scenes").is_some() {
        machine.launch("", PLAYER, "/shared/scenes/battle.scene --stats --passes 2");
        let (code, output) = machine.finish();
        assert_eq!(code, 0, "{output}");
        let report: serde_json::Value =
            serde_json::from_str(output.lines().last().unwrap()).unwrap();
        assert!(report["backend"] == "drm" && report["frames"] == 32, "{report}");
        fs::write(guest.join("battle-rss-kib"), report["peak_rss_kib"].to_string()).unwrap();
    }
}

#[test]
#[ignore = "needs the kernel that `cargo xtask check kernel` fetches"]
fn packages_play_on_a_mips_kernel() {
    let guest = PathBuf::from(
        std::env::var_os("POCKETBLIT_GUEST").expect("`cargo xtask check kernel` sets it"),
    );
    let (folder, assets) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let frames = pictures(&write_scene(assets.path(), 3));
    fs::write(assets.path().join("theme.music"), crate::music::THEME).unwrap();
    add_battle(&guest);
    let programs =
        [("--example", PROBE), ("--example", tiny::TINY), ("--bin", PLAYER), ("--bin", demo::DEMO)];
    make_initrd(&guest, assets.path(), &programs);
    fs::File::create(folder.path().join("card")).unwrap().set_len(64 << 20).unwrap();
    let boot =
        |display: &str, options: &str| Machine::boot(&guest, folder.path(), display, options);

    // DRM in XRGB8888 on a panel of the RG99's size, and the frame buffer that DRM emulates.
    let mut machine = boot("bochs-display,romfile=,xres=320,yres=480", "video=320x480");
    let look = Look { scale: DOUBLED, bits: [8; 3] };
    const MISSING: &str = "No such file or directory (os error 2)";
    lack_a_display(&mut machine, &format!("{MISSING}; fbdev: /dev/fb0: {MISSING}"));
    machine.run("modprobe bochs; exec 8<>/dev/dri/card0");
    lack_a_display(&mut machine, "it is busy: another program, such as the menu, holds it");
    machine.run("exec 8<&-");
    let memory = tiny::play(&mut machine, "POCKETBLIT_BACKEND=drm", look);
    fs::write(guest.join("tiny-rss-kib"), memory.to_string()).unwrap();
    tiny::play(&mut machine, "POCKETBLIT_BACKEND=fbdev", look);
    play_scene(&mut machine, "", "drm: 320x480, XRGB8888", &frames, look);
    play_scene(&mut machine, "POCKETBLIT_BACKEND=fbdev", "fbdev: 320x480, 32 bits", &frames, look);
    end_badly(&mut machine, "", &frames[0], look);
    count_allocations(&mut machine, "");
    keep_rows(&mut machine, Look { scale: Point::new(1, 1), ..look }, 3);
    open_music(&mut machine);
    measure_memory(&mut machine, &guest);
    demo::play(&mut machine);
    power_down(&mut machine);
    press_buttons(&mut machine, &frames, look);
    drop(machine);

    // A frame buffer with no DRM, as on vendors' kernels. The probe starts on the frame that it saved.
    for (depth, bits) in [(8, [6; 3]), (16, [5, 6, 5]), (24, [8; 3])] {
        let options = format!("video=cirrusfb:640x480-{depth}@60");
        let mut machine = boot("cirrus-vga,romfile=", &options);
        let look = Look { scale: Point::new(2, 2), bits };
        play_scene(
            &mut machine,
            "",
            &format!("fbdev: 640x480, {depth} bits a pixel, two pages"),
            &frames,
            look,
        );
        if depth < 24 {
            end_badly(&mut machine, "", &frames[1], look);
            count_allocations(&mut machine, "");
        }
        if depth == 16 {
            keep_rows(&mut machine, Look { scale: Point::new(2, 1), bits }, 2);
        }
        if depth == 8 {
            tiny::play(&mut machine, "", look);
        }
    }
}

//! Programs built for the devices, on their emulated CPUs.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::tempdir;

use crate::common::corpus;
use crate::tool::*;

/// Builds this checkout's player, and returns a command that runs it on `cpu`.
fn player(device: &str, cpu: &str, options: &[&str]) -> Command {
    tool(CHECKOUT, &["build", "--device", device]).args(options).succeeds();
    let mut qemu = Command::new(if cpu == "cortex-a7" { "qemu-arm" } else { "qemu-mipsel" });
    qemu.args(["-cpu", cpu]).arg(format!("{CHECKOUT}/dist/{device}/pocketblit-player"));
    qemu
}

/// The battle scene and its checksums; without the corpus, a small scene and the host's.
fn scene_and_checksums(folder: &Path) -> (String, String) {
    let Some(battle) = corpus("../scenes/battle.scene") else {
        let scene = write_scene(folder).display().to_string();
        return (scene.clone(), tool(".", &["render", &scene, "--crc"]).succeeds());
    };
    (battle.display().to_string(), fs::read_to_string(battle.with_extension("crc")).unwrap())
}

#[test]
#[ignore = "needs the MIPS toolchain"]
fn each_device_draws_the_same_pixels_with_its_own_instructions() {
    assert_same_pixels(&[
        ("rg99", "4Kc", &["ISA: MIPS32\n", "Soft float"]),
        ("gcw0", "24Kf", &["ISA: MIPS32r2\n", "Hard float"]),
        ("funkey-s", "cortex-a7", &["hard-float ABI"]),
    ]);
}

#[test]
#[ignore = "needs the MIPS toolchain"]
fn the_rg99s_relatives_do_so_too() {
    // QEMU has no MIPS32r1 with an FPU, so for lepus only the file's tags rule out r2.
    assert_same_pixels(&[
        ("rs90", "4Kc", &["ISA: MIPS32\n", "Soft float"]),
        ("lepus", "24Kf", &["ISA: MIPS32\n", "Hard float"]),
    ]);
}

/// Each device comes with QEMU's name for its CPU, and what `readelf` must say of its program.
fn assert_same_pixels(devices: &[(&str, &str, &[&str])]) {
    let folder = tempdir().unwrap();
    let (scene, checksums) = scene_and_checksums(folder.path());
    for &(device, cpu, tags) in devices {
        assert_eq!(
            player(device, cpu, &[]).args([&scene, "--crc"]).succeeds(),
            checksums,
            "{device}"
        );
        let path = format!("{CHECKOUT}/dist/{device}/pocketblit-player");
        let headers = Command::new("readelf").args(["-hlSA", &path]).succeeds();
        assert!(tags.iter().all(|tag| headers.contains(tag)), "{device}\n{headers}");
        assert!(!headers.contains("INTERP") && !headers.contains(".symtab"), "{device}");
    }
}

#[test]
#[ignore = "needs the MIPS toolchain, and Debian's mipsel packages"]
fn an_sdl2_build_shows_the_right_pixels() {
    let sysroot = shared_target_folder().join("mipsel-sysroot").display().to_string();
    Command::new(format!("{CHECKOUT}/scripts/debian-sysroot")).arg(&sysroot).succeeds();
    let options = ["--backend", "sdl2", "--sysroot", &sysroot];
    tool(CHECKOUT, &["build", "--device=rg99"]).args(options).fails_with("built for MIPS32r2");

    let folder = tempdir().unwrap();
    let build = ["build", "--device=gcw0"];
    let said = tool(CHECKOUT, &build).args(options).warns();
    assert!(!said.contains("2.0.14"), "{said}");
    let newer = folder.path().join("newer");
    write_crate(&newer, "");
    let calls = "#[link(name = \"SDL2\")] unsafe extern \"C\" { safe fn SDL_GetTicks64(); safe fn SDL_Quit(); }";
    write(
        newer.join("src/main.rs"),
        format!("{calls} fn main() {{ SDL_GetTicks64(); SDL_Quit() }}"),
    );
    let said = in_shared_target(&newer, &build).args(options).warns();
    assert!(
        said.contains("SDL_GetTicks64 came with SDL 2.0.18") && !said.contains("SDL_Quit"),
        "{said}"
    );

    let (scene, _) = scene_and_checksums(folder.path());
    tool(&folder, &["render", &scene, "--out", "expected"]).succeeds();
    // This driver saves each frame that it is asked to show.
    let sdl = [("SDL_VIDEODRIVER", "dummy"), ("SDL_VIDEO_DUMMY_SAVE_FRAMES", "1")];
    let mut play = player("gcw0", "24Kf", &options);
    play.envs(sdl).env("QEMU_LD_PREFIX", &sysroot).env("HOME", folder.path()).current_dir(&folder);
    play.args([&scene, "--stats", "--passes", "1"]).succeeds();

    let shown =
        names_in(&folder).into_iter().filter(|name| name.ends_with(".bmp")).collect::<Vec<_>>();
    let mut expected = names_in(folder.path().join("expected"));
    expected.retain(|name| name.ends_with(".png"));
    assert_eq!(shown.len(), expected.len());
    for (shown, expected) in shown.iter().zip(expected) {
        let expected =
            image::open(folder.path().join("expected").join(expected)).unwrap().to_rgb8();
        // The window has twice the scene's size. A BMP ends with its pixels, bottom row first.
        let doubled = image::imageops::resize(&expected, 640, 480, image::imageops::Nearest);
        let bgr: Vec<_> = doubled.rows().rev().flatten().flat_map(|c| [c[2], c[1], c[0]]).collect();
        assert!(fs::read(folder.path().join(shown)).unwrap().ends_with(&bgr), "{shown}");
    }
}

#[test]
#[ignore = "needs the MIPS toolchain and squashfs-tools"]
fn the_game_without_std_is_built_and_packed() {
    let example = ["--device=rg99", "--example=tiny"];
    let report = tool(CHECKOUT, &["size", "--json"]).args(example).json();
    assert!(report["crates"]["pocketblit"].is_u64() && report["crates"]["std"].is_null());
    tool(CHECKOUT, &["build"]).args(example).succeeds();
    tool(CHECKOUT, &["package"]).args(example).succeeds();
    let mut unsquashfs = Command::new("unsquashfs");
    unsquashfs.args(["-cat", "dist/rg99/tiny.opk", "tiny"]).current_dir(CHECKOUT);
    let built = fs::read(format!("{CHECKOUT}/dist/rg99/tiny")).unwrap();
    assert!(unsquashfs.output().unwrap().stdout == built);
}

#[test]
#[ignore = "needs the MIPS toolchain and squashfs-tools"]
fn a_package_is_what_the_menu_expects_and_the_same_wherever_it_is_made() {
    let pack = |folder: &Path| {
        let settings =
            "title = \"Two\\nExec=lines\"\ncomment = ''\nassets = 'data'\nmanual = 'help'";
        write_crate(folder, &format!("{settings}\narguments = ['--level', '$3']"));
        write(folder.join("help"), "\u{feff}Press A.\r\n");
        write(folder.join("data/maps/it's one.map"), "map");
        write(folder.join("data/.DS_Store"), "litter");
        in_shared_target(folder, &["package"]).succeeds();
        folder.join("dist/rg99/tiny.opk")
    };
    let folder = tempdir().unwrap();
    let [package, again] = ["here", "some where/else"].map(|name| pack(&folder.path().join(name)));
    assert!(fs::read(&package).unwrap() == fs::read(again).unwrap());
    assert_eq!(File::open(&package).unwrap().metadata().unwrap().len() % 4096, 0);

    let unsquashfs = |option| Command::new("unsquashfs").arg(option).arg(&package).succeeds();
    assert!(unsquashfs("-s").contains("Compression gzip"));
    let listing = unsquashfs("-lln");
    let entry =
        |line: &str| format!("{} {}", &line[..14], line.split_once("squashfs-root").unwrap().1);
    assert_eq!(
        listing.lines().map(entry).collect::<Vec<_>>(),
        [
            "drwxr-xr-x 0/0 ",
            "drwxr-xr-x 0/0 /assets",
            "drwxr-xr-x 0/0 /assets/maps",
            "-rw-r--r-- 0/0 /assets/maps/it's one.map",
            "-rw-r--r-- 0/0 /default.rs90.desktop",
            "-rw-r--r-- 0/0 /icon.png",
            "-rw-r--r-- 0/0 /manual.txt",
            "-rwxr-xr-x 0/0 /tiny",
        ]
    );
    let read = |name| Command::new("unsquashfs").arg("-cat").arg(&package).arg(name).succeeds();
    assert_eq!(read("manual.txt"), "Press A.\n");
    assert_eq!(
        read("default.rs90.desktop"),
        "[Desktop Entry]\nName=Two Exec=lines\nExec=tiny --level $3\nIcon=icon\nTerminal=false\n\
         Type=Application\nStartupNotify=true\nCategories=games;\nX-OD-Manual=manual.txt\n"
    );
}

#[test]
#[ignore = "needs the MIPS toolchain"]
fn size_adds_up_keeps_a_budget_and_shows_growth() {
    let folder = tempdir().unwrap();
    let run = |arguments: &[&str]| in_shared_target(folder.path(), arguments);
    write_crate(folder.path(), "");
    run(&["build"]).succeeds();
    let bytes = folder.path().join("dist/rg99/tiny").metadata().unwrap().len();
    let report = run(&["size", "--json", &format!("--budget={bytes}")]).json();
    for parts in ["sections", "crates"] {
        let parts = report[parts].as_object().unwrap();
        assert_eq!(parts.values().flat_map(Value::as_u64).sum::<u64>(), bytes);
    }
    assert!(report["crates"]["std"].as_u64() > report["crates"]["tiny"].as_u64());
    run(&["size", &format!("--budget={}", bytes - 1)]).fails_with("1 over its budget");

    write(folder.path().join("before.json"), report.to_string());
    let table =
        "static TABLE: [u8; 9000] = [1; 9000];\nfn main() { std::hint::black_box(&TABLE); }";
    write(folder.path().join("src/main.rs"), table);
    let change = run(&["size", "--against=before.json"]).succeeds();
    let row = change.lines().find_map(|line| line.strip_prefix("crate tiny")).unwrap();
    let numbers: Vec<u64> = row.split_whitespace().flat_map(str::parse).collect();
    let [before, after, growth] = numbers.try_into().unwrap();
    assert_eq!(report["crates"]["tiny"], before);
    assert!((9000..9100).contains(&after) && growth == after - before, "{change}");
}

//! `--program`: programs that another compiler built, in folders with no crate.

use std::fs;
use std::io::BufReader;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Command;

use tempfile::tempdir;

use crate::tool::*;

const RG99: &str = "-target mipsel-linux-musleabi -mcpu=mips32+soft_float";
const LEPUS: &str = "-target mipsel-linux-musleabihf -mcpu=mips32";
const HELLO: &str = "#include <stdio.h>\nconst char table[9000] = {1};\n\
    int main(int count, char **words) { printf(\"%.1f\\n\", table[count - 1] * 2.5); }";
/// With no C library, which takes long to compile for each CPU.
const IDLE: &str = "void __start(void) { for (;;); } void _start(void) { for (;;); }";

fn compile(folder: &Path, name: &str, flags: &str, source: &str) {
    write(folder.join("main.c"), source);
    let mut cc = Command::new(format!("{CHECKOUT}/scripts/zig-cc"));
    cc.args(flags.split(' ')).args(["-Os", "-g", "main.c", "-o", name]).current_dir(folder);
    cc.succeeds();
}

fn unpack(package: &Path, folder: &Path) {
    Command::new("unsquashfs").args(["-q", "-n", "-d"]).args([folder, package]).succeeds();
}

#[test]
fn a_script_and_a_program_for_this_computer_are_refused() {
    let folder = tempdir().unwrap();
    write_script(folder.path().join("game.sh"), "true");
    for command in [&["package"][..], &["size"], &["deploy", "--to=."]] {
        let run = |program| tool(&folder, &[command, &["--program", program]].concat());
        run("game.sh").fails_with("game.sh: it is not a Linux program");
        run("lost").fails_with("lost: No such file");
        run("/bin/sh")
            .fails_with(&format!("rg99 has a JZ4725B (MIPS32r1); build it with `zig cc {RG99}`"));
    }
    assert_eq!(names_in(&folder), ["game.sh"]);
}

#[test]
#[ignore = "needs the MIPS toolchain and squashfs-tools"]
fn a_c_program_is_packed_with_its_data_and_deployed() {
    let folder = tempdir().unwrap();
    let at = |name| folder.path().join(name);
    compile(folder.path(), "my game.elf", RG99, HELLO);
    write(at("levels/one/map"), "map");
    write(at("etc/game.ini"), "ini");
    fs::create_dir(at("card")).unwrap();
    let program = "--program=my game.elf";
    let options = ["--title=A\nGame", "--data=levels/", "--data=etc/game.ini", "--", "-x"];
    tool(&folder, &[&["deploy", "--to=card", program], &options[..]].concat()).succeeds();
    assert!(
        fs::read(at("dist/rg99/my-game.opk")).unwrap()
            == fs::read(at("card/apps/my-game.opk")).unwrap()
    );
    unpack(&at("card/apps/my-game.opk"), &at("opk"));
    assert_eq!(
        names_in(at("opk")),
        ["default.rs90.desktop", "game.ini", "icon.png", "levels", "manual.txt", "my-game"]
    );
    assert_eq!(fs::read(at("opk/levels/one/map")).unwrap(), b"map");
    let launcher = fs::read_to_string(at("opk/default.rs90.desktop")).unwrap();
    assert!(launcher.contains("\nName=A Game\nExec=my-game -x\n"), "{launcher}");
    assert_eq!(on_rg99(at("opk/my-game")).succeeds(), "2.5\n");

    let report = tool(&folder, &["size", program, "--json"]).json();
    assert_eq!(report["bytes"], at("opk/my-game").metadata().unwrap().len());
    assert!(report["bytes"].as_u64() < Some(at("my game.elf").metadata().unwrap().len()));
    assert_eq!(report["symbols"]["table"], 9000);
    assert_eq!(
        tool(&folder, &["size", "--program=opk/my-game", "--json"]).json()["bytes"],
        report["bytes"]
    );

    tool(&folder, &["bench", program]).fails_with("built for MIPS, not for this computer");
    let counted = tool(&folder, &["bench", program, "--emulated"]).succeeds();
    assert!(counted.contains("whole run"), "{counted}");

    compile(folder.path(), "bare", &format!("{RG99} -s"), HELLO);
    let sections = &tool(&folder, &["size", "--program=bare", "--json"]).json()["sections"];
    assert!(sections[".text"].is_u64() && sections[".pdr"].is_null(), "{sections}");

    tool(&folder, &["package", program, "--data=opk/icon.png"]).fails_with("named icon.png");
    tool(&folder, &["package", program, "--data=lost"]).fails_with("lost: No such file");
    let whole = fs::read(at("opk/my-game")).unwrap();
    write(at("half"), &whole[..whole.len() / 2]);
    tool(&folder, &["package", "--program=half"]).fails_with("cut short");
}

#[test]
#[ignore = "needs the MIPS toolchain"]
fn what_the_cpu_cannot_run_is_refused_with_the_reason() {
    let folder = tempdir().unwrap();
    let floats = &format!("{IDLE} float half(float x) {{ return x / 3; }} void *kept = half;");
    let floats =
        &floats.replace("for (;;);", "extern void *kept; for (;;) *(void *volatile *)&kept;");
    // The file's tags say that this one has no floats.
    let hidden = "void __start(void) { __asm__ volatile (\".word 0x460e6000\"); }";
    for (flags, source, reason, suited) in [
        (LEPUS, &**floats, "in `half`. The rg99 has no FPU", Some("lepus")),
        (RG99, hidden, "it has 1 float instruction, from", Some("lepus")),
        ("-target mipsel-linux-musleabi -mcpu=mips32r2", IDLE, "built for MIPS32r2", Some("gcw0")),
        ("-target arm-linux-musleabihf", IDLE, "built for ARM", Some("funkey-s")),
        ("-target mips-linux-musleabi -mcpu=mips32", IDLE, "big-endian", None),
        (&format!("{RG99} -c"), IDLE, "not a linked program", None),
    ] {
        compile(folder.path(), "game", &format!("{flags} -nostdlib -fno-pic"), source);
        tool(&folder, &["package", "--program=game"]).fails_with(reason);
        assert!(!folder.path().join("dist/rg99").exists());
        if let Some(device) = suited {
            tool(&folder, &["package", "--program=game", "--device", device]).succeeds();
        }
    }
}

#[test]
#[ignore = "needs the MIPS toolchain and squashfs-tools"]
fn the_funkey_sends_the_keys_of_the_rg99_and_keeps_its_own() {
    let folder = tempdir().unwrap();
    compile(folder.path(), "game", "-target arm-linux-musleabihf -nostdlib", IDLE);
    let keys = |options: &[&str]| {
        tool(&folder, &["package", "--program=game", "--device=funkey-s"]).args(options).succeeds();
        let mut unsquashfs = Command::new("unsquashfs");
        unsquashfs.args(["-cat", "dist/funkey-s/game.opk", "buttons.key"]);
        unsquashfs.current_dir(&folder).succeeds()
    };
    let usual = keys(&[]);
    // The firmware's own key for Menu is our L, so Menu sends that of L2.
    assert!(usual.contains("MAP MENU TO KEY KEY_PAGEUP\n"));
    assert!(
        usual.lines().all(|line| ["MAP ", "UNMAP FN+", "#"].iter().any(|it| line.starts_with(it)))
    );
    for (button, key) in [("A", "LEFTCTRL"), ("B", "LEFTALT"), ("X", "SPACE"), ("Y", "LEFTSHIFT")] {
        assert!(usual.contains(&format!("MAP {button} TO KEY KEY_{key}\n")), "{button}");
    }
    write(folder.path().join("mine"), "MAP A TO KEY KEY_Z\r\n");
    assert_eq!(keys(&["--keymap=mine"]), "MAP A TO KEY KEY_Z\n");
}

#[test]
fn data_keeps_its_executable_bit_and_stays_within_its_folder() {
    let folder = tempdir().unwrap();
    let game = folder.path().join("game");
    write_script(game.join("helper.sh"), "true");
    write(game.join("dist/lepus/game.opk"), "another device's package");
    write(folder.path().join("private/notes.txt"), "mine");
    fs::copy(format!("{CHECKOUT}/tests/handheld/programs/idle.elf"), game.join("idle.elf"))
        .unwrap();
    symlink("idle.elf", game.join("inner")).unwrap();
    symlink("nowhere", game.join(".#helper.sh")).unwrap();
    let package = || tool(&game, &["package", "--program=idle.elf", "--data=."]);
    for _ in 0..2 {
        package().succeeds();
        let file = BufReader::new(fs::File::open(game.join("dist/rg99/idle.opk")).unwrap());
        let image = backhand::FilesystemReader::from_reader(file).unwrap();
        let data = image.files().filter_map(|node| {
            Some((node.fullpath.to_str()?.strip_prefix("/game/")?, node.header.permissions))
        });
        assert_eq!(
            Vec::from_iter(data),
            [("helper.sh", 0o755), ("idle.elf", 0o644), ("inner", 0o644)]
        );
    }
    symlink("../private", game.join("outer")).unwrap();
    package().fails_with("outer is a link that leads out of");
}

//! The handhelds' descriptions, a user's own, and the package that each gets.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::tempdir;

use crate::tool::{AWKWARD, CHECKOUT, Outcome, names_in, tool, write, write_package};

const PROGRAM: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/handheld/programs/idle.elf");

/// A built-in description for the CPU of [`PROGRAM`], as `mine.toml`.
fn describe_as(device: &str, folder: &Path) -> String {
    let text = tool(".", &["devices", device]).succeeds();
    let target = text.lines().find(|line| line.starts_with("target")).unwrap();
    let text = text.replace(target, "target = 'mips32-soft-musl'").replacen(device, "mine", 1);
    write(folder.join("mine.toml"), &text);
    text
}

fn pack(folder: &Path, command: &str) -> Command {
    tool(folder, &[command, "--device=mine.toml", "--program", PROGRAM])
}

#[test]
fn each_description_is_listed_in_the_tool_the_manual_and_the_cross_image() {
    let listing = tool(".", &["devices"]).succeeds();
    let read = |path: &str| fs::read_to_string(format!("{CHECKOUT}/{path}")).unwrap();
    for file in names_in(format!("{CHECKOUT}/targets/devices")) {
        let (name, text) =
            (file.trim_end_matches(".toml"), read(&format!("targets/devices/{file}")));
        assert_eq!(tool(".", &["devices", &name.to_uppercase()]).succeeds(), text);
        let document: toml_edit::DocumentMut = text.parse().unwrap();
        let [target, tested, unsure] =
            ["target", "tested", "only-read"].map(|key| document[key].as_str().unwrap());
        assert!(
            listing.contains(&format!("\n{name}\n  Tested: {tested}\n  Only read: {unsure}\n"))
        );
        assert!(
            read("docs/handhelds.md").contains(&format!("| `{name}` | {tested} | {unsure} |")),
            "{name}"
        );
        assert!(read(&format!("targets/{target}.json")).contains("zig-cc"));
        assert!(read("Cross.toml").contains(&format!("[target.{target}]")));
    }
}

#[test]
fn a_mistake_in_a_description_names_the_file_the_line_and_the_cause() {
    let folder = tempdir().unwrap();
    let good = describe_as("rs90", folder.path());
    for (old, new, cause) in [
        ("version = 1", "version = 2\nnew = 0", "`version` is 2, and this tool reads up to 1"),
        ("models", "model", "`model` is not a key of the description, which has version, name"),
        ("\"mine\"", "'../up'", "`name` must be a word"),
        ("'mips32-soft-musl'", "'z80'", "`target` must be one of \"mips32-soft-musl\", "),
        ("\"alsa\"", "'pulse'", "`sound` must be one of \"alsa\", \"alsa-right\", \"oss\""),
        ("width = 240", "width = 0", "`width` must be a whole number from 1 to 8192"),
        ("rotation = 0", "rotation = 45", "`rotation` must be 0, 90, 180 or 270"),
        ("b = 56", "b = [56, 29]", "`b` has the key 29, as `a` does"),
        ("b = 56", "b = 'alt'", "`b` must be a Linux key code"),
        ("b = 56", "menu = 56", "`menu` is not a key of [keys]"),
        ("\"apps\"", "'../apps'", "`folder` must be a folder within the card"),
        ("\"/media/data\"", "'data'", "`card` must be a path on the handheld"),
    ] {
        write(folder.path().join("mine.toml"), good.replacen(old, new, 1));
        let line = 1 + good[..good.find(old).unwrap()].matches('\n').count();
        pack(folder.path(), "package").fails_with(&format!("mine.toml: line {line}: {cause}"));
    }
    for (text, cause) in [
        (good.replace("height = 160", ""), "mine.toml: [screen] needs `height`"),
        ("version = 1\nname = mine".into(), "mine.toml: TOML parse error at line 2"),
        (" ".repeat(70_000), "at most 64 KiB"),
    ] {
        write(folder.path().join("mine.toml"), text);
        pack(folder.path(), "package").fails_with(cause);
    }
    tool(&folder, &["build", "--device=lost.toml"]).fails_with("lost.toml: No such file");
    tool(&folder, &["build", "--device=rg98"]).fails_with("nor one of rg99, rs90, ");
    assert_eq!(names_in(&folder), ["mine.toml"]);
}

#[test]
fn a_description_saved_on_windows_gives_the_same_package() {
    let folder = tempdir().unwrap();
    let text = describe_as("retrofw", folder.path());
    let package = || {
        pack(folder.path(), "package").succeeds();
        fs::read(folder.path().join("dist/mine/idle.opk")).unwrap()
    };
    let clean = package();
    write(folder.path().join("mine.toml"), format!("\u{feff}{}", text.replace('\n', "\r\n")));
    assert!(package() == clean);
    tool(&folder, &["deploy", "dist/mine/idle.opk", "--to=."])
        .fails_with("built for retrofw, not for rg99");
}

#[test]
fn an_rg99_takes_a_package_under_its_own_name() {
    let folder = tempdir().unwrap();
    write_package(folder.path().join("game.opk"), "rg99", 10);
    let deploy = |device| tool(&folder, &["deploy", "game.opk", "--to=.", "--device", device]);
    deploy("rs90").fails_with("it was built for rg99, not for rs90");
    deploy("rg99").succeeds();
    assert_eq!(names_in(folder.path().join("apps")), ["game.opk"]);
}

#[test]
fn a_folder_for_gmenu2x_has_a_link_to_its_script() {
    let folder = tempdir().unwrap();
    let at = folder.path();
    describe_as("miyoo", at);
    write(at.join("old.txt"), "old");
    write(at.join("levels/empty"), "");
    write(at.join("card/games/idle/high scores"), "9");
    pack(at, "package").arg("--data=old.txt").succeeds();
    let options = ["--to=card", "--data=levels", "--title=Two\nexec=lines\\n"];
    pack(at, "deploy").args(options).succeeds();
    let files = ["high scores", "icon.png", "idle", "launch.sh", "levels", "manual.txt"];
    assert_eq!(names_in(at.join("card/games/idle")), files);
    assert_eq!(
        fs::read_to_string(at.join("card/gmenu2x/sections/games/idle")).unwrap(),
        "title=Two exec=lines\\ n\nexec=/mnt/games/idle/launch.sh\nicon=/mnt/games/idle/icon.png\n\
         manual=/mnt/games/idle/manual.txt\n"
    );
    write(at.join("Launch.SH"), "");
    pack(at, "package")
        .arg("--data=Launch.SH")
        .fails_with("two things in it would be named launch.sh");
    pack(at, "package").args(["--", "%f"]).fails_with("this menu has no file to pass");
    tool(at, &["deploy", "dist/mine/idle.card", "--to=card", "--device=trimui-smart"])
        .fails_with("a folder NAME.card that holds Tools/trimuismart/");
}

#[test]
fn a_pak_starts_its_program_in_its_folder_with_a_home_and_its_arguments_as_text() {
    let folder = tempdir().unwrap();
    describe_as("trimui-smart", folder.path());
    let word = AWKWARD.replace(' ', "");
    pack(folder.path(), "deploy").args(["--to=.", "--", &word, "$HOME"]).succeeds();
    let pak = folder.path().join("Tools/trimuismart/idle.pak");
    fs::write(pak.join("idle"), "#!/bin/sh\nprintf '%s\\n' \"${PWD##*/}\" \"$HOME\" \"$@\"")
        .unwrap();
    let said = Command::new(pak.join("launch.sh")).current_dir(&folder).succeeds();
    assert_eq!(said, format!("idle.pak\n/mnt/SDCARD/.userdata/trimuismart\n{word}\n$HOME\n"));
}

/// The FunKey's key daemon, `fkgpiod`: what each set of buttons does, after these files.
fn key_daemon(files: &[&str]) -> Vec<(Vec<String>, String)> {
    let mut mappings: Vec<(Vec<String>, String)> = Vec::new();
    for line in files.iter().flat_map(|file| file.lines()).filter(|line| !line.starts_with('#')) {
        let words: Vec<_> = line.split(' ').collect();
        let buttons: Vec<_> = words[1].split('+').map(String::from).collect();
        let old = mappings.iter().position(|(known, _)| *known == buttons);
        assert!(old.is_some() || words[0] == "MAP", "the daemon gives up at `{line}`");
        old.map(|old| mappings.remove(old));
        mappings.extend(words.get(4).map(|action| (buttons, action.to_string())));
    }
    // The largest set that is held takes its buttons from the smaller ones.
    mappings.sort_by_key(|(buttons, _)| std::cmp::Reverse(buttons.len()));
    mappings
}

#[test]
fn on_a_funkey_select_goes_with_the_d_pad_and_menu_is_not_l() {
    let firmware = "MAP MENU TO KEY KEY_Q\nMAP FN+UP TO COMMAND snapshot\nMAP FN+DOWN TO KEY KEY_H\n\
        MAP FN+LEFT TO KEY KEY_J\nMAP FN+L TO KEY KEY_V\nMAP FN+A TO COMMAND volume";
    let ours = fs::read_to_string(format!("{CHECKOUT}/packaging/funkey-s.key")).unwrap();
    let mappings = key_daemon(&[firmware, &ours]);
    let hold = |held: &str| {
        let (mut held, mut actions) = (held.split('+').collect::<Vec<_>>(), Vec::new());
        for (buttons, action) in &mappings {
            if buttons.iter().all(|button| held.contains(&button.as_str())) {
                held.retain(|button| !buttons.contains(&button.to_string()));
                actions.push(action.as_str());
            }
        }
        actions.join(" ")
    };
    assert_eq!(
        ["FN+UP", "FN+DOWN", "FN+LEFT", "FN+L", "MENU", "FN+A"].map(hold),
        [
            "KEY_UP KEY_ESC",
            "KEY_DOWN KEY_ESC",
            "KEY_LEFT KEY_ESC",
            "KEY_TAB KEY_ESC",
            "KEY_PAGEUP",
            "volume"
        ]
    );
}

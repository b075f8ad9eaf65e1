//! `new`, `devices` and `completions`. `cargo xtask check install` builds and plays the new game.

use std::fs;

use cargo_metadata::MetadataCommand;
use tempfile::tempdir;

use crate::tool::{CHECKOUT, Outcome, names_in, tool, write};

#[test]
fn any_title_gives_a_crate_with_the_library_inside() {
    let folder = tempdir().unwrap();
    for (title, name) in [("Bob's \"Quest\" \\ 2", "bobs-quest-2"), ("2048", "game-2048")] {
        tool(&folder, &["new", title]).succeeds();
        let read = |path| MetadataCommand::new().current_dir(path).no_deps().exec().unwrap();
        let game = read(folder.path().join(title)).packages.remove(0);
        assert_eq!(*game.name, name);
        assert_eq!(game.metadata["pocketblit"]["title"], title);
        let library = game.dependencies[0].path.clone().unwrap();
        assert!(library.starts_with(game.manifest_path.parent().unwrap()));
        for name in ["packaging/converter/Cargo.toml", "packaging/converter/lib.rs"] {
            let ours = std::fs::read(std::path::Path::new(CHECKOUT).join(name)).unwrap();
            assert_eq!(std::fs::read(library.join(name)).unwrap(), ours, "{name}");
        }
        let targets = read(library.into()).packages.remove(0).targets;
        assert!(targets.len() == 2 && targets.iter().all(|target| target.src_path.exists()));
    }
}

#[test]
fn an_empty_folder_is_filled_and_a_used_one_is_left_alone() {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("empty")).unwrap();
    tool(folder.path().join("empty"), &["new", "."]).succeeds();
    assert!(folder.path().join("empty/src/main.rs").exists());
    write(folder.path().join("used/notes.txt"), "mine");
    tool(&folder, &["new", "used"]).fails_with("something is there already");
    tool(&folder, &["new", "???"]).fails_with("needs a letter");
    assert_eq!(names_in(folder.path().join("used")), ["notes.txt"]);
    assert_eq!(names_in(&folder), ["empty", "used"]);
}

#[test]
fn completions_know_commands_and_devices() {
    for shell in ["bash", "zsh", "fish"] {
        let script = tool(".", &["completions", shell]).succeeds();
        assert!(script.contains("deploy") && script.contains("lepus"), "{shell}");
    }
}

#[test]
fn titles_in_any_script_give_games_names_of_their_own() {
    let folder = tempdir().unwrap();
    let names = ["Игра 2", "冒険 2", "冒険"].map(|title| {
        tool(&folder, &["new", title]).succeeds();
        let manifest = fs::read_to_string(folder.path().join(title).join("Cargo.toml")).unwrap();
        manifest.lines().find(|line| line.starts_with("name = ")).unwrap().to_string()
    });
    assert!(names[0] != names[1] && names[1] != names[2], "{names:?}");
    assert!(names.iter().all(|name| name.is_ascii() && name.starts_with("name = \"game-")));
}

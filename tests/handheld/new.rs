//! `new`, `devices` and `completions`. `cargo xtask check install` builds and plays the new game.

use std::fs;
use std::path::Path;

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
        let targets = read(library.into()).packages.remove(0).targets;
        assert!(targets.len() == 2 && targets.iter().all(|target| target.src_path.exists()));
    }
}

#[test]
fn a_games_converter_is_the_checkouts_and_asks_for_the_librarys_crates() {
    let folder = tempdir().unwrap();
    tool(&folder, &["new", "game"]).succeeds();
    let library = folder.path().join("game/vendor/pocketblit");
    let manifest = |root: &Path| fs::read(root.join("packaging/converter/Cargo.toml")).unwrap();
    assert_eq!(manifest(&library), manifest(CHECKOUT.as_ref()));

    let read = |path| MetadataCommand::new().current_dir(path).no_deps().exec().unwrap().packages;
    let (converter, library) = (read(library.join("packaging/converter")), read(library));
    assert!(converter[0].targets[0].src_path.exists());
    for wanted in &converter[0].dependencies {
        let usual = library[0].dependencies.iter().find(|it| it.name == wanted.name).unwrap();
        assert_eq!(wanted.req, usual.req, "{}", wanted.name);
        assert_eq!(wanted.uses_default_features, usual.uses_default_features, "{}", wanted.name);
        assert!(usual.features.iter().all(|it| wanted.features.contains(it)), "{}", wanted.name);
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

//! Compares the public interface, under each feature, with the released one and with `tests/api.txt`.
//! `RECORD=1` rewrites only the second. A release is frozen by copying that file.
#![cfg(all(feature = "cli", not(target_arch = "mips")))]

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::process::Command;

const RELEASED: &str = include_str!("api-fb10988.txt");
const MOVED: &str = include_str!("api-moved.txt");

/// The lines that each feature offers when it is the only one.
type Interface = BTreeMap<String, BTreeSet<String>>;

/// In a file, a heading such as `[alloc std]` names the features that offer the lines under it.
fn parse(text: &str) -> Interface {
    let (mut interface, mut features) = (Interface::new(), "");
    for line in text.lines().filter(|line| !line.is_empty()) {
        match line.strip_prefix('[') {
            Some(heading) => features = heading.trim_end_matches(']'),
            None => features.split(' ').for_each(|feature| {
                interface.entry(feature.into()).or_default().insert(line.into());
            }),
        }
    }
    interface
}

fn to_text(interface: &Interface) -> String {
    let mut sections = BTreeMap::<String, String>::new();
    for line in interface.values().flatten().collect::<BTreeSet<_>>() {
        let offering = interface.iter().filter(|(_, lines)| lines.contains(line));
        let heading = offering.map(|(feature, _)| feature.as_str()).collect::<Vec<_>>().join(" ");
        *sections.entry(heading).or_default() += &format!("{line}\n");
    }
    sections
        .iter()
        .map(|(heading, lines)| format!("[{heading}]\n{lines}"))
        .collect::<Vec<_>>()
        .join("\n")
}

fn is_in_path(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == ':'
}

/// Replaces each path that is `old` or lies under it.
fn rename(line: &str, old: &str, new: &str) -> String {
    let renamed = |piece: &str| match piece.strip_prefix(old) {
        Some(rest)
            if rest.starts_with("::") || !rest.starts_with(|c| c != ':' && is_in_path(c)) =>
        {
            format!("{new}{rest}")
        }
        _ => piece.into(),
    };
    line.split_inclusive(|c| !is_in_path(c)).map(renamed).collect()
}

fn declares(line: &str, path: &str) -> bool {
    let name = line.split_once("pub ").and_then(|(_, rest)| rest.split(' ').nth(1));
    name.and_then(|name| name.split(|c| !is_in_path(c)).next())
        .map(|name| name.trim_end_matches(':'))
        == Some(path)
}

/// The released lines that `today` no longer honours, each after its feature.
fn breaks(released: &Interface, today: &Interface, moved: &str) -> Vec<String> {
    let moved: Vec<_> = moved
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.split_once(" => "))
        .collect();
    let mut broken = Vec::new();
    for (feature, promised) in released {
        let lines = today.get(feature).cloned().unwrap_or_default();
        // A move counts only while the old path still leads to the item.
        let moves: Vec<_> =
            moved.iter().filter(|(old, _)| lines.iter().any(|line| declares(line, old))).collect();
        let as_moved = |line: &str| {
            moves.iter().fold(line.into(), |line: String, (old, new)| rename(&line, old, new))
        };
        // A line also stands for those that promise less.
        let offered: BTreeSet<_> = lines
            .iter()
            .flat_map(|line| {
                [
                    line.clone(),
                    line.replace("pub const fn ", "pub fn "),
                    line.replace("#[repr(transparent)] ", ""),
                    format!("#[non_exhaustive] {line}"),
                ]
            })
            .map(|line| as_moved(&line))
            .collect();
        // To lack `Send` was no promise.
        let promised = promised.iter().filter(|line| !line.contains(" !core::marker::"));
        let gone = promised.filter(|line| !offered.contains(&as_moved(line)));
        broken.extend(gone.map(|line| format!("[{feature}] {line}")));
    }
    broken
}

fn judge(today: &Interface, recorded: &Path, record: bool) -> Result<(), String> {
    let broken = breaks(&parse(RELEASED), today, MOVED);
    if !broken.is_empty() {
        return Err(format!(
            "these were released, so losing them breaks users' programs:\n{}",
            broken.join("\n")
        ));
    }
    if record {
        fs::write(recorded, to_text(today)).unwrap();
    }
    let (old, new) = (fs::read_to_string(recorded).unwrap(), to_text(today));
    if parse(&old) == *today {
        return Ok(());
    }
    let [old, new] = [&old, &new].map(|text| text.lines().collect::<BTreeSet<_>>());
    let (gone, added): (Vec<_>, Vec<_>) =
        (old.difference(&new).collect(), new.difference(&old).collect());
    Err(format!(
        "if this change is meant to last, run `RECORD=1 .ci/run api`: gone {gone:#?}, new {added:#?}"
    ))
}

fn library_items(json: &Path) -> BTreeSet<String> {
    let api =
        public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build().unwrap();
    // Users rely on `Copy` or `Send` too. Their `impl` lines say all that there is to say.
    let noise = [
        "::clone(",
        "::eq(",
        "::fmt(",
        "::hash<",
        "cmp(",
        "Freeze",
        "Unpin",
        "UnwindSafe",
        "StructuralPartialEq",
    ];
    let lines = api.items().map(|item| item.to_string().replace("pocketblit::", ""));
    lines.filter(|line| !noise.iter().any(|word| line.contains(word))).collect()
}

/// A line for the command `words` and for each flag that its help names, then the same for its
/// subcommands.
fn flags(program: &str, name: &str, words: &[&str]) -> Vec<String> {
    let help = Command::new(program).args(words).arg("--help").output().unwrap().stdout;
    let help = String::from_utf8(help).unwrap();
    let command = [&[name], words].concat().join(" ");
    let starts = help
        .lines()
        .flat_map(|line| line.split_whitespace().take_while(|word| word.starts_with('-')));
    let mut lines: Vec<_> = starts
        .filter(|&flag| flag != "-")
        .map(|flag| format!("{command} {}", flag.trim_end_matches(',')))
        .collect();
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    for word in
        listed.map_while(|line| line.split_whitespace().next()).filter(|&word| word != "help")
    {
        lines.extend(flags(program, name, &[words, &[word]].concat()));
    }
    lines
}

#[test]
#[ignore = "reads the JSON that .ci/checks/api.sh has rustdoc write"]
fn the_public_interface_keeps_the_released_one_and_is_the_recorded_one() {
    let mut today = Interface::new();
    for entry in fs::read_dir(concat!(env!("CARGO_TARGET_TMPDIR"), "/../api")).unwrap() {
        let json = entry.unwrap().path();
        today.insert(json.file_stem().unwrap().to_string_lossy().into(), library_items(&json));
    }
    let everything = today.get_mut("default").unwrap();
    everything.extend(flags(env!("CARGO_BIN_EXE_pocketblit"), "pocketblit", &[]));
    everything.extend(flags(env!("CARGO_BIN_EXE_pocketblit-player"), "pocketblit-player", &[]));
    let recorded = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/api.txt");
    if let Err(complaint) = judge(&today, &recorded, std::env::var_os("RECORD").is_some()) {
        panic!("{complaint}");
    }
}

#[test]
fn the_released_list_is_frozen() {
    let crc = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
    assert_eq!(crc.checksum(RELEASED.as_bytes()), 0x6ebd_6359);
}

#[test]
fn recording_cannot_hide_a_removal_from_any_feature() {
    let folder = tempfile::tempdir().unwrap();
    let recorded = folder.path().join("api.txt");
    assert_eq!(judge(&parse(RELEASED), &recorded, true), Ok(()));
    for (feature, line) in [
        ("none", "pub struct Canvas<'a>"),
        ("device", "pub struct game::Stats"),
        ("default", "pocketblit-player --in-place"),
    ] {
        let mut today = parse(RELEASED);
        assert!(today.get_mut(feature).unwrap().remove(line), "{line}");
        let complaint = judge(&today, &recorded, true).unwrap_err();
        assert!(complaint.ends_with(&format!(":\n[{feature}] {line}")), "{complaint}");
        assert_eq!(parse(&fs::read_to_string(&recorded).unwrap()), parse(RELEASED));
    }
    let mut more = parse(RELEASED);
    more.get_mut("std").unwrap().insert("pub fn new_thing()".into());
    assert!(judge(&more, &recorded, false).unwrap_err().contains("new_thing"));
}

#[test]
fn a_move_or_a_gain_is_no_break_but_a_lost_path_is() {
    let released = parse(
        "[std]\npub struct a::Fixed\npub fn half(a::Fixed) -> a::FixedPair\nimpl !core::marker::Send for a::Fixed",
    );
    let moved = "pub struct Fixed\npub const fn half(Fixed) -> a::FixedPair\nimpl core::marker::Send for Fixed";
    let count = |today: String, table| breaks(&released, &parse(&today), table).len();
    assert_eq!(count(format!("[std]\npub struct a::Fixed\n{moved}"), "a::Fixed => Fixed"), 0);
    assert_eq!(count(format!("[std]\npub struct a::Fixed\n{moved}"), ""), 1);
    assert_eq!(count(format!("[std]\n{moved}"), "a::Fixed => Fixed"), 2);
    assert_eq!(count(format!("[other]\npub struct a::Fixed\n{moved}"), "a::Fixed => Fixed"), 2);
}

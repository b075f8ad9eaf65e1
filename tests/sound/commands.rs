//! The tool, the player and a game, as users run them.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use crate::converting::recordings::wav;
use crate::files::{THEME, played, sine};
use crate::programs::command;

const TOOL: &str = env!("CARGO_BIN_EXE_pocketblit");
const PLAYER: &str = env!("CARGO_BIN_EXE_pocketblit-player");

fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("art")).unwrap();
    fs::write(folder.path().join("art/a.wav"), wav(8000, 16, &[0.5], sine(440.0, 8000, 800)))
        .unwrap();
    fs::write(folder.path().join("x.music"), THEME).unwrap();
    folder
}

fn line(program: &str, folder: &Path, line: &str) -> Command {
    let mut command = command(program, folder);
    command.args(line.split(' '));
    command
}

#[track_caller]
fn said(command: &mut Command, succeeds: bool) -> String {
    let Output { status, stdout, stderr } = command.output().unwrap();
    let text = String::from_utf8([stdout, stderr].concat()).unwrap();
    assert_eq!(status.code(), Some((!succeeds).into()), "{text}");
    text
}

#[test]
fn a_file_that_stops_its_decoder_gets_one_plain_error() {
    // A mistake in the Vorbis set-up, on a page whose checksum is right.
    let mut ogg = *include_bytes!("converting/files/intro.ogg");
    ogg[3690] = 0;
    let page = &mut ogg[58..3736];
    page[22..26].fill(0);
    let crc = crc::Crc::<u32>::new(&crc::Algorithm { xorout: 0, ..crc::CRC_32_CKSUM });
    let checksum = crc.checksum(page);
    page[22..26].copy_from_slice(&checksum.to_le_bytes());
    let folder = folder();
    fs::write(folder.path().join("b.ogg"), ogg).unwrap();
    let text = said(&mut line(TOOL, folder.path(), "convert b.ogg --out out"), false);
    assert!(
        text.contains("b.ogg: the file is damaged in a way that stopped its decoder"),
        "{text}"
    );
    assert!(!text.contains("panicked"), "{text}");
}

/// The frames of a WAV file that ends with them.
pub fn frames_in(path: &Path) -> Vec<[i16; 2]> {
    let bytes = fs::read(path).unwrap();
    let data = bytes.windows(4).position(|id| id == b"data").unwrap();
    bytes[data + 8..]
        .as_chunks()
        .0
        .iter()
        .map(|&[a, b, c, d]| [[a, b], [c, d]].map(i16::from_le_bytes))
        .collect()
}

#[test]
fn the_tool_converts_describes_and_plays() {
    let folder = folder();
    let tool = |words| line(TOOL, folder.path(), words);
    said(&mut tool("convert art --out out/"), true);
    assert!(
        said(&mut tool("info out/a.sound"), true).starts_with("effect\nlength     0.100 s, 2205")
    );
    said(&mut tool("convert art/a.wav --out a.music"), true);
    assert!(said(&mut tool("info a.music"), true).starts_with("stream\nlength     0.100 s"));
    assert!(said(&mut tool("info x.music"), true).contains("loops to   10.240 s"));
    assert!(said(&mut tool("convert x.music --out x.sound"), false).contains("not a .sound"));
    assert!(said(&mut tool("convert art/a.wav --out a.clx"), false).contains("name a .music"));

    let source = fs::read(folder.path().join("art/a.wav")).unwrap();
    said(&mut tool("render art/a.wav --out art/a.wav"), false);
    assert_eq!(fs::read(folder.path().join("art/a.wav")).unwrap(), source);

    let mut play = tool("play art/a.wav");
    said(play.env("SDL_AUDIODRIVER", "disk").env("SDL_DISKAUDIOFILE", "heard"), true);
    let expected = played(&fs::read(folder.path().join("out/a.sound")).unwrap(), 512);
    let (heard, expected) =
        (fs::read(folder.path().join("heard")).unwrap(), bytemuck::cast_slice::<_, u8>(&expected));
    assert!(heard.windows(expected.len()).any(|part| part == expected));
    assert!(said(play.env("SDL_AUDIODRIVER", "none-such"), false).contains("no sound: SDL"));
}

#[test]
fn the_tool_the_player_and_a_headless_game_mix_the_same_frames() {
    let (folder, expected) = (folder(), played(THEME, 44100));
    let at = folder.path();
    said(&mut line(TOOL, at, "render x.music --out x.wav --seconds 2"), true);
    assert!(frames_in(&at.join("x.wav")) == expected);

    let words = expected
        .iter()
        .map(|&[left, right]| u32::from(left as u16) | u32::from(right as u16) << 16);
    let sum = words.fold(0, u32::wrapping_add);
    assert_eq!(
        said(&mut line(PLAYER, at, "x.music --headless --seconds 2"), true),
        format!("{sum:08x}\n")
    );

    let mut game = line(PLAYER, at, "x.music --seconds 2");
    said(game.env("POCKETBLIT_BACKEND", "headless").env("POCKETBLIT_WAV", "game.wav"), true);
    assert!(fs::read(at.join("game.wav")).unwrap() == fs::read(at.join("x.wav")).unwrap());
    assert!(said(game.env("POCKETBLIT_WAV", "no/game.wav"), false).contains("no/game.wav: "));

    fs::write(at.join("x.music"), &THEME[..999]).unwrap();
    assert!(
        said(&mut line(PLAYER, at, "x.music --headless"), false).contains("x.music: the file ends")
    );
}

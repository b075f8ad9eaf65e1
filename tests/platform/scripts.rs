//! Text scripts, and the commands that make and film them.

use std::path::Path;

use pocketblit::game::{self, Button, Buttons, Config, Replay};
use pocketblit::{Point, Rgb};

use crate::programs::{command, pictures, write_scene};
use crate::rig::{Rig, config, script};

fn buttons_of(text: &str) -> Vec<Buttons> {
    let mut seen = Vec::new();
    game::run_script(text, config(), |_| Ok(script(|tick| seen.push(tick.buttons())))).unwrap();
    seen
}

#[test]
fn a_script_holds_its_buttons_for_its_ticks_however_it_was_saved() {
    let jump = Button::Right | Button::A;
    let expected = [Buttons::NONE, jump, jump, Button::Start | Button::Select];
    for text in [
        "1\n2 right a\n1 start select\n",
        "\u{feff}1\r\n\r\n 2\tRIGHT  A # over the gap\r\n0 b\r\n# ±\r\n1 Start Select",
        "1\r2 a right a\r1 select start\r0 up",
    ] {
        assert_eq!(buttons_of(text), expected, "{text:?}");
    }
}

#[test]
fn a_mistake_names_its_line() {
    for (text, message) in [
        ("5\r\n\r\n3 jump", "line 3: 'jump' is not a button: up down left right a b x y l r start"),
        ("# walk\nright 20", "line 2: 'right' is not a number of ticks"),
        ("-1 a", "line 1: '-1' is not a number of ticks"),
        ("4294967295\n1", "line 2: '1' takes the script past 4294967295 ticks"),
        ("# nothing\n", "line 1: the script has no ticks"),
    ] {
        let found = Replay::script(text).unwrap_err().to_string();
        assert!(found.starts_with(message), "{found}");
    }
}

#[test]
fn a_script_has_the_seed_0_or_the_one_given_and_takes_loads() {
    for (config, seed) in [(config(), 0), (config().seed(9), 9)] {
        let game = script(|tick| {
            assert_eq!(tick.context().seed(), seed);
            assert_eq!(tick.sync(|| Some(4)), Some(4));
        });
        game::run_script("2", config, |_| Ok(game)).unwrap();
    }
}

#[test]
fn a_script_starts_with_no_saves_and_keeps_its_own_in_memory() {
    for _ in 0..2 {
        let game = script(|tick| {
            let (context, number) = (tick.context(), tick.number() as u8);
            let before = number.checked_sub(1).map(|last| vec![last, 0]);
            assert_eq!(context.read_save("best").unwrap(), before);
            assert_eq!(context.read_save("bes").unwrap(), None);
            assert_eq!(context.read_save("given").unwrap(), Some(Vec::new()));
            context.write_save("best", &[number, 0]).unwrap();
        });
        let load = |context: &game::Context| Ok(context.write_save("given", &[]).map(|()| game)?);
        game::run_script("3", Config::new("a script's saves"), load).unwrap();
    }
    let home = std::env::home_dir().unwrap_or_default();
    assert!(!home.join(".local/share/a script's saves").exists());
}

#[test]
fn the_newest_button_repeats_while_it_is_held() {
    let mut moves = Vec::new();
    let game = script(|tick| match tick.repeated_direction() {
        Point::ZERO => {}
        Point { x, y } => moves.push((tick.number(), x, y)),
    });
    let text = "2\n30 down\n22 down left\n30 down\n1\n1 up";
    game::run_script(text, config().rate(60), |_| Ok(game)).unwrap();
    assert_eq!(moves, [(2, 0, 1), (22, 0, 1), (28, 0, 1), (32, -1, 0), (52, -1, 0), (85, 0, -1)]);
}

fn tool(folder: &Path, arguments: &[&str]) -> Result<String, String> {
    let output =
        command(env!("CARGO_BIN_EXE_pocketblit"), folder).args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn a_recording_becomes_a_script_with_the_same_buttons() {
    let (folder, mut rig, mut seen) = (tempfile::tempdir().unwrap(), Rig::default(), Vec::new());
    rig.buttons = Box::new(|poll| {
        Some(if (3..130).contains(&poll) { Button::Up | Button::R2 } else { Buttons::NONE })
    });
    let config: Config = config().seed(12).frames(140).record(folder.path().join("run"));
    let mut load = Some(());
    let update = |tick: &mut game::Tick<'_>| {
        seen.push(tick.buttons());
        tick.sync(|| load.take());
    };
    rig.play(config, update).unwrap();
    let text = tool(folder.path(), &["script", "run"]).unwrap();
    let notes =
        "# Play this with POCKETBLIT_SEED=12\n# Left out: the ticks on which loads finished (1)\n";
    assert_eq!(text, format!("{notes}3\n127 up r2\n10\n"));
    assert_eq!(buttons_of(&text), seen);
    assert!(tool(folder.path(), &["script", "run", "--out", "./run"]).is_err());
}

#[test]
fn film_keeps_every_frame_of_a_script_or_none() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, player) = (folder.path(), env!("CARGO_BIN_EXE_pocketblit-player"));
    let expected = pictures(&write_scene(folder, 3));
    let film = |script: &str, out, scene| {
        std::fs::write(folder.join("a script"), script).unwrap();
        tool(folder, &["film", "a script", "--out", out, "--program", player, "--", scene])
    };
    film("2\n1 a", "frames", "noise.scene").unwrap();
    assert!(!folder.join("frames/0003.png").exists());
    for (number, picture) in expected.iter().enumerate() {
        let saved = image::open(folder.join(format!("frames/000{number}.png"))).unwrap().to_rgb8();
        assert!(saved.pixels().map(|p| Rgb::new(p[0], p[1], p[2])).eq(picture.concat()));
    }
    film("3", "run.gif", "noise.scene").unwrap();
    assert!(std::fs::read(folder.join("run.gif")).unwrap().starts_with(b"GIF89a"));

    assert!(
        film("2 fly", "no.gif", "noise.scene").unwrap_err().contains("a script: line 1: 'fly'")
    );
    assert!(film("2", "no.gif", "absent.scene").unwrap_err().contains("nothing was written"));
    assert!(film("90", "no.mp4", "noise.scene").unwrap_err().contains("cannot write .mp4"));
    assert!(!folder.join("no.gif").exists());
}

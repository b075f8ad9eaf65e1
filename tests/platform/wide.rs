//! A game that is larger than its panel: even columns, kept rows, and the list's capacity.

#[path = "../../examples/kernel_probe/wide.rs"]
pub mod game;

use std::io;
use std::path::Path;

use pocketblit::game::{Buttons, Config, Game, Replay, Tick, run_on, try_run};
use pocketblit::platform::Platform;
use pocketblit::{Bitmap, Canvas, Palette, Size, Surface};

use self::game::{SIZE, Wide};
use crate::programs::command;

const SCRIPT: &str = "3\n1 a\n3\n1 b\n3\n";

/// The even columns of what `game` draws on a whole frame.
pub fn even_columns(game: &Wide) -> Bitmap {
    let (mut whole, mut even) = (Bitmap::new(SIZE), Bitmap::new(Size::new(320, 480)));
    game.draw_plainly(&mut whole.canvas());
    for (row, y) in whole.rows().zip(0..) {
        even.row_mut(y).unwrap().iter_mut().zip(row.chunks(2)).for_each(|(to, pair)| *to = pair[0]);
    }
    even
}

fn frames_of_script() -> impl Iterator<Item = Bitmap> {
    (0..11).map(|tick| {
        let mut game = Wide::new();
        (game.view, game.panel) = ((tick >= 3).into(), (tick >= 7).into());
        even_columns(&game)
    })
}

/// The same game, on a canvas.
struct OnCanvas(Wide);

impl Game for OnCanvas {
    fn update(&mut self, tick: &mut Tick<'_>) {
        self.0.update(tick);
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        self.0.draw_plainly(canvas);
    }

    fn palette(&self) -> &Palette {
        self.0.palette()
    }
}

#[derive(Default)]
struct Onlooker(Vec<u32>);

impl Platform for Onlooker {
    fn name(&self) -> &'static str {
        "onlooker"
    }

    fn present(&mut self, frame: Surface<&[u8]>, _: &Palette) -> io::Result<()> {
        self.0.push(frame.checksum());
        Ok(())
    }

    fn poll(&mut self) -> Option<Buttons> {
        Some(Buttons::NONE)
    }
}

#[test]
fn a_list_a_full_list_and_a_canvas_show_the_same_even_columns() {
    fn seen(config: Config, game: impl Game) -> Vec<u32> {
        let (mut onlooker, script) = (Onlooker::default(), Replay::script(SCRIPT).unwrap());
        run_on(&mut onlooker, config.unpaced().replay(script), |_| Ok(game)).unwrap();
        onlooker.0
    }
    let expected: Vec<_> = frames_of_script().map(|frame| frame.checksum()).collect();
    assert_eq!(seen(game::config(), Wide::new()), expected);
    assert_eq!(seen(game::config().list_capacity(0), Wide::new()), expected);
    assert_eq!(seen(game::config(), OnCanvas(Wide::new())), expected);
}

#[test]
#[ignore = "it is the game that the other tests here start"]
fn child() {
    match std::env::var("PLAN").as_deref() {
        Ok("wide") => try_run(game::config(), |_| Ok(Wide::new())).unwrap(),
        Ok(_) => {
            try_run(game::config().list_capacity(0), |_| Ok(Crowded(Palette::default()))).unwrap()
        }
        Err(_) => {}
    }
}

struct Crowded(Palette);

impl Game for Crowded {
    fn update(&mut self, _: &mut Tick<'_>) {}

    fn record<'a>(&'a mut self, list: &mut pocketblit::DrawList<'a>) {
        (0..640).for_each(|x| list.fill(pocketblit::Rect::new(x, 0, 1, 1), 1));
    }

    fn palette(&self) -> &Palette {
        &self.0
    }
}

/// What the game prints, and what it logs.
fn play(home: &Path, settings: &[(&str, &str)]) -> [String; 2] {
    std::fs::write(home.join("script"), SCRIPT).unwrap();
    let mut game = command(std::env::current_exe().unwrap(), home);
    game.args(["--ignored", "--exact", "wide::child"]).env("POCKETBLIT_REPLAY", "script");
    game.env("PLAN", "wide").env("POCKETBLIT_BACKEND", "headless-c8");
    let output = game.envs(settings.iter().copied()).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap())
}

#[test]
fn checksums_and_films_have_the_kept_rows_too() {
    let home = tempfile::tempdir().unwrap();
    let lines: String = frames_of_script().map(|it| format!("{:08x}\n", it.checksum())).collect();
    for more in [("POCKETBLIT_BACKEND", "headless"), ("PLAN", "wide"), ("POCKETBLIT_FILM", "film")]
    {
        assert!(
            play(home.path(), &[("POCKETBLIT_CRC", "1"), more])[0].contains(&lines),
            "{more:?}"
        );
    }
    let film = std::fs::read(home.path().join("film")).unwrap();
    assert_eq!(film[5..9], [640_u16, 480].map(u16::to_le_bytes).concat());
    assert_eq!(film.len(), 11 + 11 * (768 + SIZE.area()));
    for (filmed, frame) in film[11..].chunks(768 + SIZE.area()).zip(frames_of_script()) {
        assert!(filmed[768..].iter().eq(frame.rows().flatten().flat_map(|index| [index, index])));
    }
}

#[test]
fn the_log_tells_of_skipped_rows_and_once_of_an_overflow() {
    let home = tempfile::tempdir().unwrap();
    let [_, log] = play(home.path(), &[]);
    assert!(log.contains("drawn in 2 of 11 frames") && !log.contains("overflowed"), "{log}");
    let [_, log] = play(home.path(), &[("PLAN", "crowded")]);
    assert_eq!(log.matches("the draw list overflowed on tick 0,").count(), 1, "{log}");
    assert_eq!(log.matches("overflowed").count(), 1, "{log}");
}

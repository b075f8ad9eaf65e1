//! A game that prints what it sees, for `page.test.js`.

use std::process::ExitCode;
use std::time::{Duration, Instant};
use std::{fs, thread};

use pocketblit::game::{self, Button, Buttons, Config, Context, Game, Tick};
use pocketblit::loader::Cache;
use pocketblit::platform::KeyMap;
use pocketblit::sound::Music;
use pocketblit::{DrawList, Palette, Rect, Rgb};

mod art {
    pocketblit::include_art!();
}

const KEY_P: u16 = 25;

struct Probe<'a> {
    /// It lies on the stack of `main`, which a browser's loop has left.
    farewell: &'a str,
    palette: Palette,
    music: Music<'static>,
    texts: Cache<&'static str, Vec<u8>>,
    held: Buttons,
}

fn save(context: &Context, name: &str) -> game::Result<String> {
    let bytes = context.read_save(name)?.unwrap_or_default();
    Ok(format!("save {name}: {bytes:?}"))
}

impl<'a> Probe<'a> {
    fn load(context: &Context, farewell: &'a str) -> game::Result<Self> {
        println!("{}\n{}", save(context, "slot")?, save(context, "quit")?);
        let listed = fs::read_dir(context.asset_path("texts"))?;
        let names: Result<Vec<_>, _> = listed.map(|it| it.map(|it| it.file_name())).collect();
        println!("texts: {:?}", names?);
        println!("by std: {}", fs::read_to_string("assets/texts/one.txt")?);
        let start = Instant::now();
        thread::sleep(Duration::from_millis(3));
        assert!(start.elapsed() >= Duration::from_millis(3));

        let theirs = context.clone();
        let mut texts = Cache::new(4, 1000, move |name| theirs.read_asset(name))?;
        for name in ["texts/one.txt", "texts/missing.txt", "texts/twö #2.txt"] {
            texts.request(name)?;
        }
        let mut colors = [Rgb::new(10, 20, 30); 256];
        colors[1] = Rgb::new(200, 100, 50);
        let (palette, music) = (Palette::new(colors), art::LONG.open(context)?);
        Ok(Self { farewell, palette, music, texts, held: Buttons::NONE })
    }
}

impl Game for Probe<'_> {
    fn update(&mut self, tick: &mut Tick<'_>) {
        if let Some((name, outcome)) = tick.sync(|| self.texts.poll()) {
            let text = self.texts.get(name).map(|bytes| String::from_utf8_lossy(bytes));
            println!("loaded {name}: {}", outcome.map_or("no".into(), |()| text.unwrap()));
        }
        if std::mem::replace(&mut self.held, tick.buttons()) != self.held {
            let held: Vec<_> = Button::ALL.iter().filter(|&&it| tick.held(it)).collect();
            println!("held: {held:?}");
        }
        if tick.pressed(Button::A) {
            tick.sound().play_music(self.music);
        }
        for (button, bytes) in [(Button::X, 1), (Button::Y, 4_000_000)] {
            if tick.pressed(button) {
                let outcome = tick.context().write_save("slot", &[0, 128, 255].repeat(bytes));
                println!("saved: {}", outcome.is_ok());
            }
        }
        assert!(!tick.pressed(Button::L2), "<b>on purpose</b>");
        if tick.pressed(Button::R2) {
            tick.fail("the cave has no exit");
        }
    }

    fn record<'a>(&'a mut self, list: &mut DrawList<'a>) {
        list.fill(Rect::new(1, 0, 1, 1), 1);
    }

    fn palette(&self) -> &Palette {
        &self.palette
    }

    fn on_quit(&mut self, context: &Context) -> game::Result<()> {
        Ok(context.write_save("quit", self.farewell.as_bytes())?)
    }
}

fn main() -> ExitCode {
    let farewell = std::hint::black_box(*b"ok");
    let config = Config::new("probe").with_sound().keys(KeyMap::default().bind(KEY_P, Button::B));
    game::run(config, |context| Probe::load(context, str::from_utf8(&farewell)?))
}

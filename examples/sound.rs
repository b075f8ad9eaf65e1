//! Music, an effect on A, and a hum while B is held, which Left and Right move. Start pauses the music.

use pocketblit::game::{self, Button, Config, Game, Tick};
use pocketblit::sound::{Handle, Music, Sound};
use pocketblit::text::{Font, TextStyle};
use pocketblit::{DrawList, Palette, Point, include_music, include_sound};

const THEME: Music = include_music!("../src/bin/pocketblit-demo/sound/files/theme.music");
const COIN: Sound = include_sound!("../src/bin/pocketblit-demo/sound/files/coin.sound");
const FIRE: Sound = include_sound!("../src/bin/pocketblit-demo/sound/files/fire.sound");

#[derive(Default)]
struct Jukebox {
    hum: Handle,
    pan: i8,
    is_paused: bool,
    palette: Palette,
}

impl Game for Jukebox {
    fn update(&mut self, tick: &mut Tick<'_>) {
        if tick.number() == 0 {
            tick.sound().play_music(THEME);
        }
        if tick.pressed(Button::A) {
            tick.sound().play(COIN);
        }
        if tick.pressed(Button::B) {
            self.hum = tick.sound().play(FIRE.effect().looping().pitch(-700));
        } else if tick.released(Button::B) {
            tick.sound().stop(self.hum);
        }
        self.pan = self.pan.saturating_add(4 * tick.direction().x as i8);
        tick.sound().set_pan(self.hum, self.pan);
        if tick.pressed(Button::Start) {
            self.is_paused = !self.is_paused;
            if self.is_paused { tick.sound().pause_music() } else { tick.sound().resume_music() }
        }
    }

    fn record<'a>(&'a mut self, list: &mut DrawList<'a>) {
        let help = "A: coin\nB: hum\nLeft, Right: pan\nStart: pause\nSelect + Up, Down: volume";
        list.text(help, Point::new(8, 8), &TextStyle::new(Font::builtin()).color(255));
    }

    fn palette(&self) -> &Palette {
        &self.palette
    }
}

fn main() -> std::process::ExitCode {
    game::run(Config::new("sound"), |_| Ok(Jukebox::default()))
}

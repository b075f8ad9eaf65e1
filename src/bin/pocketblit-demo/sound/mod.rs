//! What the dungeon sounds like. `examples/demo-sound` makes the files.

use pocketblit::game::Tick;
use pocketblit::sound::{Effect, Music};
use pocketblit::{include_music, include_sound};

static THEME: Music = include_music!("files/theme.music");
const MUSIC_VOLUME: u8 = 150;

#[derive(Clone, Copy)]
pub enum Cue {
    Swing,
    Hit,
    Hurt,
    Smash,
    Fire,
    Nova,
    Drink,
    Coin,
    Level,
}

/// In the order of [`Cue`].
static EFFECTS: [Effect; 9] = [
    include_sound!("files/swing.sound").effect().priority(60),
    include_sound!("files/hit.sound").effect(),
    include_sound!("files/hurt.sound").effect().priority(200),
    include_sound!("files/smash.sound").effect(),
    include_sound!("files/fire.sound").effect().priority(60),
    include_sound!("files/nova.sound").effect(),
    include_sound!("files/drink.sound").effect(),
    include_sound!("files/coin.sound").effect(),
    include_sound!("files/level.sound").effect().priority(255),
];

/// What has happened in this tick. A nova that hits six monsters makes one noise, not six.
#[derive(Default)]
pub struct Cues([bool; EFFECTS.len()]);

impl Cues {
    pub fn add(&mut self, cue: Cue) {
        self.0[cue as usize] = true;
    }

    pub fn play(&mut self, tick: &mut Tick<'_>) {
        if tick.number() == 0 {
            tick.sound().set_music_volume(MUSIC_VOLUME);
            tick.sound().fade_to_music(THEME, 1000);
        }
        // Blows differ a little in pitch. The dice are the world's, and stay as they are.
        let cents = (tick.number() % 5) as i16 * 50 - 100;
        for (cue, (is_due, effect)) in self.0.iter_mut().zip(&EFFECTS).enumerate() {
            if std::mem::take(is_due) {
                tick.sound().play(effect.pitch(if cue <= Cue::Fire as usize { cents } else { 0 }));
            }
        }
    }
}

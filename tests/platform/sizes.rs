//! A game that takes a range of sizes.

use pocketblit::Size;
use pocketblit::game::{self, Config, Replay};

use crate::rig::{Rig, script};

const SMALLEST: Size = Size::new(240, 160);
const LARGEST: Size = Size::new(320, 240);

fn ranged() -> Config {
    Config::new("sizes").sizes(SMALLEST, LARGEST).frames(1)
}

fn size_of(config: Config) -> Result<Size, String> {
    let mut size = Size::default();
    let outcome = game::run_on(&mut Rig::default(), config, |context| {
        size = context.size();
        Ok(script(|_| {}))
    });
    outcome.map(|_| size).map_err(|error| error.to_string())
}

#[test]
fn a_game_gets_the_size_in_its_range_that_is_nearest_to_the_screen() {
    assert_eq!(size_of(ranged()), Ok(LARGEST));
    for (screen, expected) in [
        (Size::new(240, 240), Size::new(240, 240)),
        (Size::new(320, 480), LARGEST),
        (Size::new(640, 200), Size::new(320, 200)),
        (Size::new(128, 128), SMALLEST),
    ] {
        assert_eq!(size_of(ranged().screen(screen)), Ok(expected));
    }
    assert_eq!(size_of(ranged().size(LARGEST).screen(SMALLEST)), Ok(LARGEST));
    let refusal = size_of(ranged().sizes(LARGEST, SMALLEST)).unwrap_err();
    assert_eq!(refusal, "a game's smallest size must fit in its largest");
}

#[test]
fn a_replay_has_the_size_of_its_recording() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.replay");
    assert_eq!(size_of(ranged().screen(SMALLEST).record(&path)), Ok(SMALLEST));
    let replay = Replay::parse(&std::fs::read(path).unwrap()).unwrap();
    assert_eq!(size_of(ranged().replay(replay)), Ok(SMALLEST));
}

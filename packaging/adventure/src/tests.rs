//! Scripts play the game with no window, and never touch the player's saves.

use super::*;

const WIN: &str = include_str!("../win.txt");

fn up_to_the_king() -> &'static str {
    WIN.split("# The king").next().unwrap_or(WIN)
}

fn play(script: &str) -> game::Result<Adventure> {
    game::run_script(script, config(), Adventure::load)
}

#[test]
fn the_script_brings_the_sunstone_home_on_every_screen() -> game::Result<()> {
    for (width, height) in [(320, 240), (240, 160), (240, 240)] {
        let config = config().screen(Size::new(width, height));
        let game = game::run_script(WIN, config, Adventure::load)?;
        assert!(game.world.quest == Quest::Done && game.ui.screen.size.height == height);
    }
    Ok(())
}

#[test]
fn start_or_a_leaves_the_title() -> game::Result<()> {
    assert!(matches!(play("60")?.screen, Screen::Title(_)));
    assert!(matches!(play("1 start\n60")?.screen, Screen::Playing));
    assert!(matches!(play("1 a\n60")?.screen, Screen::Playing));
    Ok(())
}

#[test]
fn a_hero_who_does_not_fight_back_wakes_in_the_village() -> game::Result<()> {
    let game = play(&[up_to_the_king(), "50 right\n900"].concat())?;
    assert!(game.world.progress() == game.start);
    Ok(())
}

#[test]
fn the_next_run_continues_from_the_save() -> game::Result<()> {
    let saved = play(up_to_the_king())?.saved.ok_or("the script saves in the cave")?;
    let load = |context: &Context| {
        saved.write(context);
        Adventure::load(context)
    };
    let resumed = game::run_script("1 start\n2", config(), load)?.world.progress();
    assert!(resumed == saved && resumed.map == art::maps::CAVE);
    Ok(())
}

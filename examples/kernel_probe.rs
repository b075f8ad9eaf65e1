//! The game that the tests on an emulated kernel play. It shows the asset `noise.scene` in bands, logs its buttons,
//! and goes wrong on demand.
//!
//! A shows the next frame and saves which it is. B panics, X overflows the stack, and Y exits
//! without cleaning up. With the argument `fade`, the palette changes on every tick. With `wide`,
//! it plays another game, which is larger than the panel, and with `count MILLISECONDS` a third, which
//! follows the display unless `sixty` comes next.

#[path = "kernel_probe/counter.rs"]
mod counter;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "kernel_probe/wide.rs"]
mod wide;

use std::process::ExitCode;

use pocketblit::game::{self, Button, Buttons, Config, Context, Game, Tick};
use pocketblit::scene::{Scene, SpriteForm};
use pocketblit::{DrawList, Palette, Rgb};

struct Probe {
    scene: Scene,
    frame: u8,
    buttons: Buttons,
    palette: Palette,
    fades: bool,
}

impl Probe {
    fn load(context: &Context) -> game::Result<Self> {
        let scene = Scene::load(context.asset_path("noise.scene"), SpriteForm::Fast)?;
        let frame = context.read_save("frame")?.and_then(|bytes| bytes.first().copied());
        let (palette, fades) =
            (scene.palette(0).clone(), std::env::args().any(|word| word == "fade"));
        Ok(Self { scene, frame: frame.unwrap_or(0), buttons: Buttons::NONE, palette, fades })
    }
}

impl Game for Probe {
    fn update(&mut self, tick: &mut Tick<'_>) {
        if std::mem::replace(&mut self.buttons, tick.buttons()) != self.buttons {
            let held: Vec<_> = Button::ALL.iter().filter(|&&button| tick.held(button)).collect();
            log::info!("held: {held:?}");
        }
        if tick.pressed(Button::A) {
            self.frame = self.frame.wrapping_add(1);
            tick.context()
                .write_save("frame", &[self.frame])
                .unwrap_or_else(|error| tick.fail(error));
        }
        assert!(!tick.pressed(Button::B), "B was pressed");
        if tick.pressed(Button::X) {
            overflow(0);
        }
        if tick.pressed(Button::Y) {
            std::process::exit(3);
        }
        if self.fades {
            self.palette = Palette::new([Rgb::new(tick.number() as u8, 0, 0); 256]);
        }
    }

    fn record<'a>(&'a mut self, list: &mut DrawList<'a>) {
        (0..=self.frame.into()).for_each(|frame| self.scene.record_frame(frame, list));
        assert!(!list.is_on_canvas(), "the frame is not in bands");
    }

    fn on_quit(&mut self, context: &Context) -> game::Result<()> {
        Ok(context.write_save("quit", b"saved")?)
    }

    fn palette(&self) -> &Palette {
        &self.palette
    }
}

#[allow(unconditional_recursion)]
fn overflow(depth: u32) -> u32 {
    std::hint::black_box(overflow(std::hint::black_box(depth + 1)))
}

fn main() -> ExitCode {
    if std::env::args().any(|word| word == "wide") {
        return game::run(wide::config(), |_| Ok(wide::Wide::new()));
    }
    if let Some(cost) = std::env::args().skip_while(|word| word != "count").nth(1) {
        let config = Config::new("kernel_probe");
        let is_free = std::env::args().any(|word| word == "sixty");
        let config = if is_free { config } else { config.follow_refresh() };
        return game::run(config, |_| Ok(counter::Counter::new(cost.parse()?)));
    }
    let mut code = ExitCode::FAILURE;
    let config = Config::new("kernel_probe").rate(20);
    let used = allocation_counter::measure(|| code = game::run(config, Probe::load));
    println!("allocations: {}", used.count_total);
    code
}

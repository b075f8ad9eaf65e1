//! The test picture, with the buttons, a tone, and what only the owner can tell.

use pocketblit::game::{Button, Context, Game, Result, Tick};
use pocketblit::sound::{Handle, RATE, Sound};
use pocketblit::text::{Align, Font, TextStyle};
use pocketblit::{DrawList, Palette, Point, Rect, Rgb};

use crate::{GREY, WHITE, ramps};

/// The ticks for which each step waits for the owner.
const PATIENCE: u32 = 480;
/// Each question's name in the report, and its words.
const QUESTIONS: [(&str, &str); 2] = [
    ("Picture", "Is the frame whole, the circle round, and the middle pulsing?"),
    ("Tone", "Do you hear a tone?"),
];
/// The index whose colour changes. No ramp misses it, since it is a second black.
const PULSE: u8 = 64;
const GREEN: u8 = 191;

pub struct TestPicture {
    palette: Palette,
    tone: Sound<'static>,
    playing: Handle,
    /// Each button that has been pressed, in order.
    seen: Vec<Button>,
    held: Vec<Button>,
    /// `None` while buttons are tried.
    question: Option<usize>,
    idle_ticks: u32,
}

/// One period of 441 Hz, with the two frames more that a `.sound` file has.
fn tone() -> Result<Sound<'static>> {
    const PERIOD: u32 = RATE / 441;
    let mut file = [*b"PBSN", 1_u32.to_le_bytes(), (PERIOD + 2).to_le_bytes()].concat();
    let phases = (0..PERIOD + 2).map(|frame| f64::from(frame) / f64::from(PERIOD));
    file.extend(
        phases.flat_map(|it| (((it * std::f64::consts::TAU).sin() * 8000.0) as i16).to_le_bytes()),
    );
    Ok(Sound::new(file.leak())?)
}

impl TestPicture {
    pub fn new() -> Result<Self> {
        Ok(Self {
            palette: ramps(),
            tone: tone()?,
            playing: Handle::default(),
            seen: Vec::new(),
            held: Vec::new(),
            question: None,
            idle_ticks: 0,
        })
    }

    /// The left, a rest, the right, a rest.
    fn beep(&mut self, tick: &mut Tick<'_>) {
        let tone = self.tone.effect().looping();
        match tick.number() % 120 {
            0 => self.playing = tick.sound().play(tone.pan(-127)),
            60 => self.playing = tick.sound().play(tone.pan(127)),
            30 | 90 => tick.sound().stop(self.playing),
            _ => {}
        }
    }

    fn try_buttons(&mut self) {
        for &button in &self.held {
            if !self.seen.contains(&button) {
                self.seen.push(button);
                self.idle_ticks = 0;
            }
        }
        if self.idle_ticks > PATIENCE {
            (self.question, self.idle_ticks) = (Some(0), 0);
        }
    }

    fn ask(&mut self, question: usize, tick: &mut Tick<'_>) {
        let answer = match (tick.pressed(Button::A), tick.pressed(Button::B)) {
            (true, _) => "yes",
            (_, true) => "no",
            _ if self.idle_ticks > PATIENCE => "no answer",
            _ => return,
        };
        log::info!("{}: {answer}", QUESTIONS[question].0);
        (self.question, self.idle_ticks) = (Some(question + 1), 0);
        if question + 1 == QUESTIONS.len() {
            tick.quit();
        }
    }
}

impl Game for TestPicture {
    fn update(&mut self, tick: &mut Tick<'_>) {
        self.held.clear();
        self.held.extend(Button::ALL.iter().filter(|&&button| tick.held(button)));
        self.idle_ticks += 1;
        match self.question {
            None => self.try_buttons(),
            Some(question) => self.ask(question, tick),
        }
        self.beep(tick);
        let level = (tick.number() as u8).wrapping_mul(4).cast_signed().unsigned_abs();
        let pulse = Rgb::new(127 + level, 2 * level.min(127), 0);
        let color = |index| if index == PULSE { pulse } else { self.palette[index] };
        self.palette = Palette::new(std::array::from_fn(|index| color(index as u8)));
    }

    fn record<'a>(&'a mut self, list: &mut DrawList<'a>) {
        let style = |color| TextStyle::new(Font::builtin()).color(color).align(Align::Center);
        list.stroke_rect(Rect::new(0, 0, 320, 240), WHITE);
        for index in (0..=255).filter(|&index| index != PULSE) {
            let (ramp, shade) = (i32::from(index / 64), i32::from(index % 64));
            list.fill(Rect::new(8 + 3 * shade, 8 + 18 * ramp, 3, 17), index);
        }
        // Lines one pixel apart show any scaling.
        (8..102).step_by(2).for_each(|x| list.fill(Rect::new(x, 84, 1, 27), WHITE));
        (84..111).step_by(2).for_each(|y| list.fill(Rect::new(106, y, 94, 1), WHITE));
        list.stroke_circle(Point::new(260, 60), 51, WHITE);
        list.fill_circle(Point::new(260, 60), 24, PULSE);

        for (place, button) in (0..).zip(Button::ALL) {
            let area = Rect::new(7 + place % 7 * 44, 124 + place / 7 * 24, 42, 20);
            let color = if self.seen.contains(button) { GREEN } else { GREY };
            list.stroke_rect(area, if self.held.contains(button) { WHITE } else { color });
            let label = Rect::new(area.at.x, area.at.y + 6, 42, 14);
            list.text_box(&format!("{button:?}"), label, &style(color));
        }
        let prompt = match self.question.and_then(|question| QUESTIONS.get(question)) {
            Some((_, words)) => format!("{words}\n\nA: yes    B: no"),
            None => "Press each button that you have, and then wait.".into(),
        };
        list.text_box(&prompt, Rect::new(8, 184, 304, 52), &style(WHITE));
    }

    fn palette(&self) -> &Palette {
        &self.palette
    }

    fn on_quit(&mut self, _: &Context) -> Result<()> {
        log::info!("Buttons: {:?}", self.seen);
        Ok(())
    }
}

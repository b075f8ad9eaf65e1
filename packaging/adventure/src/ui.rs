//! The status bar, the dialogue box and menus. All are placed by the screen's edges.

use pocketblit::game::{Button, Tick};
use pocketblit::text::{Align, Font, TextStyle, Typewriter};
use pocketblit::{DrawList, Ink, Point, Rect, Rgb, Size};

use crate::art::{self, sounds, ui};
use crate::hero::HEARTS;
use crate::progress::{Progress, Quest};

const FONT: Font<'static> = Font::builtin().with_line_height(12);
const ROW: i32 = 14;

pub struct Ui {
    pub screen: Rect,
    pub text: TextStyle<'static>,
    pub heading: TextStyle<'static>,
}

pub struct Dialogue {
    name: &'static str,
    writer: Typewriter<'static>,
}

pub struct Menu {
    pub heading: &'static str,
    pub rows: &'static [&'static str],
    pub cursor: usize,
}

impl Dialogue {
    /// Types on. A hurries it or turns the page, and B leaves. Says if the talk is over.
    pub fn update(&mut self, tick: &mut Tick<'_>) -> bool {
        if !tick.pressed(Button::A) {
            if self.writer.type_letter().is_some() && tick.number().is_multiple_of(4) {
                tick.sound().play(sounds::BLIP);
            }
        } else if self.writer.is_page_done() {
            return !self.writer.turn_page();
        } else {
            self.writer.finish_page();
        }
        tick.pressed(Button::B)
    }
}

impl Menu {
    pub fn new(heading: &'static str, rows: &'static [&'static str]) -> Self {
        Self { heading, rows, cursor: 0 }
    }

    /// Moves the cursor, and gives the row that it is on.
    pub fn update(&mut self, tick: &mut Tick<'_>) -> &'static str {
        let step = tick.repeated_direction().y;
        if step != 0 {
            self.cursor = (self.cursor as i32 + step).rem_euclid(self.rows.len() as i32) as usize;
            tick.sound().play(sounds::BLIP.effect().pitch(500));
        }
        self.rows[self.cursor]
    }
}

impl Ui {
    pub fn new(screen: Size) -> Self {
        let color = |red, green, blue| art::PALETTE.nearest(Rgb::new(red, green, blue));
        let text = TextStyle::new(FONT).color(color(255, 243, 217));
        let heading = text.color(color(247, 185, 62)).align(Align::Center);
        Self { screen: screen.into(), text, heading }
    }

    pub fn dialogue(&self, name: &'static str, words: &'static str) -> Dialogue {
        Dialogue { name, writer: Typewriter::new(words, self.text, self.box_at(0).inset(10).size) }
    }

    /// The dialogue box, which holds three lines.
    fn box_at(&self, top: i32) -> Rect {
        Rect::new(4, top, self.screen.size.width - 8, 55)
    }

    pub fn record_status(&self, progress: Progress, list: &mut DrawList<'_>) {
        let is_carrying = progress.quest == Quest::Carrying;
        let place = |number: u8| Point::new(8 + 12 * i32::from(number), 8);
        panel(Rect::new(2, 2, 11 + 12 * u16::from(HEARTS + u8::from(is_carrying)), 22), list);
        for heart in 0..HEARTS {
            let picture = if heart < progress.hearts { ui::HEART } else { ui::LOST_HEART };
            list.draw(picture.sprite(0), place(heart), Ink::PLAIN);
        }
        if is_carrying {
            list.draw(ui::SUNSTONE.sprite(0), place(HEARTS) - Point::new(0, 1), Ink::PLAIN);
        }
    }

    /// The box goes to the top of the screen if it would hide the `hero`.
    pub fn record_dialogue(&self, dialogue: &Dialogue, hero: Point, list: &mut DrawList<'_>) {
        let low = self.screen.bottom() - 59;
        let area = self.box_at(if hero.y > low { 40 } else { low });
        panel(area, list);
        list.typewriter(&dialogue.writer, area.inset(10).at);
        if !dialogue.name.is_empty() {
            let plate = Rect::new(12, area.top() - 14, FONT.measure(dialogue.name).width + 18, 21);
            panel(plate, list);
            list.text(dialogue.name, Point::new(plate.center().x, plate.top() + 5), &self.heading);
        }
        if dialogue.writer.is_page_done() {
            let corner = Point::new(area.right() - 20, area.bottom() - 8);
            list.draw(ui::MORE.sprite(0), corner, Ink::PLAIN);
        }
    }

    /// The menu's middle is `drop` pixels below the screen's.
    pub fn record_menu(&self, menu: &Menu, drop: i32, list: &mut DrawList<'_>) {
        let headings = usize::from(!menu.heading.is_empty());
        let size = Size::new(116, (ROW * (menu.rows.len() + headings) as i32 + 15) as u16);
        let area = Rect::around(self.screen.center() + Point::new(0, drop), size);
        let row = |number: usize| Point::new(area.center().x, area.top() + 9 + ROW * number as i32);
        panel(area, list);
        list.text(menu.heading, row(0), &self.heading);
        for (number, words) in menu.rows.iter().enumerate() {
            list.text(words, row(headings + number), &self.text.align(Align::Center));
        }
        let cursor = row(headings + menu.cursor) - Point::new(48, -1);
        list.draw(ui::CURSOR.sprite(0), cursor, Ink::PLAIN);
    }

    pub fn record_logo(&self, list: &mut DrawList<'_>) {
        let (logo, Point { x, y }) = (ui::LOGO.sprite(0), self.screen.center());
        list.draw(logo, Rect::around(Point::new(x, y * 2 / 5), logo.size()).at, Ink::PLAIN);
    }
}

fn panel(area: Rect, list: &mut DrawList<'_>) {
    list.nine_slice(ui::PANEL.sprite(0), Rect::new(6, 6, 4, 4), area, Ink::PLAIN);
}

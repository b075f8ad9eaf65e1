//! The `rect`, `ellipse`, `circle`, `polygon`, `pixels` and `panel` lines.

use alloc::vec::Vec;

use super::Parser;
use crate::scene::Assets;
use crate::scene::command::{Command, Drawing, InkTables};
use crate::scene::line::Line;
use crate::{DrawList, Point, Rect, SpriteId};

enum Form {
    Rect(Rect),
    Ellipse(Rect),
    Circle(Point, u16),
    Polygon(Vec<Point>),
    /// The first pixel has the shape's colour, and these follow it.
    Pixels(Point, Vec<u8>),
}

struct Shape {
    form: Form,
    color: u8,
    is_hollow: bool,
}

pub(super) fn shape(verb: &str, line: &mut Line) -> Command {
    let is_hollow = verb != "pixels" && line.flag("hollow");
    let mut form = match verb {
        "rect" => Form::Rect(line.rect()),
        "ellipse" => Form::Ellipse(line.rect()),
        "circle" => Form::Circle(line.point(), line.number("RADIUS")),
        "pixels" => Form::Pixels(line.point(), Vec::new()),
        _ => {
            let mut corners = Vec::new();
            while line.len() > 1 || corners.is_empty() {
                corners.push(line.point());
            }
            Form::Polygon(corners)
        }
    };
    let color = line.number("INDEX");
    while let Form::Pixels(_, more) = &mut form
        && !line.is_empty()
    {
        more.push(line.number("INDEX"));
    }
    Command::other(Shape { form, color, is_hollow })
}

impl Drawing for Shape {
    fn record<'a>(&'a self, _: &'a Assets, list: &mut DrawList<'a>) -> Option<()> {
        let color = self.color;
        match (&self.form, self.is_hollow) {
            (&Form::Rect(area), false) => list.fill(area, color),
            (&Form::Rect(area), true) => list.stroke_rect(area, color),
            (&Form::Ellipse(area), false) => list.fill_ellipse(area, color),
            (&Form::Ellipse(area), true) => list.stroke_ellipse(area, color),
            (&Form::Circle(at, radius), false) => list.fill_circle(at, radius.into(), color),
            (&Form::Circle(at, radius), true) => list.stroke_circle(at, radius.into(), color),
            (Form::Polygon(corners), false) => list.fill_polygon(corners, color),
            (Form::Polygon(corners), true) => list.stroke_polygon(corners, color),
            (Form::Pixels(at, more), _) => {
                list.set_pixel(*at, color);
                list.set_row(*at + Point::new(1, 0), more);
            }
        }
        Some(())
    }
}

struct Panel {
    art: u16,
    id: SpriteId,
    area: Rect,
    middle: Rect,
    ink: InkTables,
}

impl Parser<'_> {
    pub(super) fn panel(&mut self, line: &mut Line) -> Option<Command> {
        let (art, id, at) = self.placed_sprite(line)?;
        let area = Rect { at, size: line.size() };
        let middle = if line.group("middle", 4) { line.rect() } else { Rect::default() };
        Some(Command::other(Panel { art, id, area, middle, ink: self.ink(line) }))
    }
}

impl Drawing for Panel {
    fn record<'a>(&'a self, assets: &'a Assets, list: &mut DrawList<'a>) -> Option<()> {
        let sprite = assets.sprite(self.art, self.id);
        list.nine_slice(sprite, self.middle, self.area, self.ink.of(assets));
        Some(())
    }
}

//! The `draw`, `outline` and `copy` lines.

use super::{Parser, is_linked};
use crate::scene::Assets;
use crate::scene::command::{Command, Drawing, InkTables};
use crate::scene::line::Line;
use crate::sprite::HeldSprite;
use crate::{DrawList, Flip, Outline, Point, Rect, SpriteId};

impl Parser<'_> {
    pub(super) fn draw(&mut self, line: &mut Line) -> Option<Command> {
        let (art, id, at) = self.placed_sprite(line)?;
        let ink @ InkTables { trn, blend } = self.ink(line);
        let flip = Flip::from_axes(line.flag("flip-x"), line.flag("flip-y"));
        let part = line.group("part", 4).then(|| line.rect());
        if let Some(turn) = super::turned::turn(line) {
            return self.turned((art, id), part, at, (turn, flip), ink, line);
        }
        Some(match (part, at.x.try_into(), at.y.try_into()) {
            (None, Ok(x), Ok(y)) => {
                let sprite = HeldSprite::new(self.scene.assets.sprites.get(usize::from(art))?, id);
                Command::Draw { sprite, at: [x, y], trn, blend, flip }
            }
            _ => {
                let part = part.unwrap_or(self.scene.assets.sprite(art, id).size().into());
                Command::other(Part { art, id, part, at, ink, flip })
            }
        })
    }

    pub(super) fn outline(&mut self, line: &mut Line) -> Option<Command> {
        let (art, id, at) = self.placed_sprite(line)?;
        let color = line.number_option("color");
        if color.is_none() {
            line.refuse(format_args!("color=N is missing"));
        }
        let outline = Outline { color: color?, skip_zero: line.flag("skip-zero") };
        let sprite = HeldSprite::new(self.scene.assets.sprites.get(usize::from(art))?, id);
        Some(match (at.x.try_into(), at.y.try_into()) {
            (Ok(x), Ok(y)) => Command::Outline { sprite, at: [x, y], outline },
            _ => Command::other(Outlined { art, id, at, outline }),
        })
    }

    pub(super) fn copy(&mut self, line: &mut Line) -> Command {
        let (bitmap, at) = (self.bitmaps.take(line), line.point());
        match line.number_option("transparent") {
            Some(key) if is_linked("transparent", line) => self.keyed(bitmap, at, key, line),
            _ => Command::other(Copied { bitmap, at }),
        }
    }
}

struct Part {
    art: u16,
    id: SpriteId,
    part: Rect,
    at: Point,
    ink: InkTables,
    flip: Flip,
}

impl Drawing for Part {
    fn record<'a>(&'a self, assets: &'a Assets, list: &mut DrawList<'a>) -> Option<()> {
        let Self { art, id, part, at, ink, flip } = *self;
        let mut window = list.clip(Rect { at, size: part.size });
        window.draw_flipped(assets.sprite(art, id), at - part.at, ink.of(assets), flip);
        Some(())
    }
}

struct Outlined {
    art: u16,
    id: SpriteId,
    at: Point,
    outline: Outline,
}

impl Drawing for Outlined {
    fn record<'a>(&'a self, assets: &'a Assets, list: &mut DrawList<'a>) -> Option<()> {
        list.outline(assets.sprite(self.art, self.id), self.at, self.outline);
        Some(())
    }
}

struct Copied {
    bitmap: u16,
    at: Point,
}

impl Drawing for Copied {
    fn record<'a>(&'a self, assets: &'a Assets, list: &mut DrawList<'a>) -> Option<()> {
        list.copy(assets.bitmaps.get(usize::from(self.bitmap))?.view(), self.at);
        Some(())
    }
}

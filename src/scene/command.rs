//! A scene's commands, and what each adds to a draw list.

use alloc::boxed::Box;
use core::fmt::Debug;
use core::panic::UnwindSafe;

use super::Assets;
use crate::machine::prefetch::prefetch;
use crate::sprite::HeldSprite;
use crate::{BlendTable, DrawList, Flip, Ink, Outline, Point, Rect, Sprite, SpriteId, Trn};

/// Stands for "none" where a command holds a table's number.
pub(super) const NO_TABLE: u16 = u16::MAX;

/// Kept to 20 bytes, because reading a frame's commands takes room in the cache.
#[derive(Debug)]
pub(super) enum Command {
    Clear(u8),
    /// Clips the commands after it, until the next of these two or the end of the frame.
    Clip(Rect),
    Unclip,
    Fill(Rect, u8),
    Draw {
        sprite: HeldSprite,
        at: [i16; 2],
        trn: u16,
        blend: u8,
        flip: Flip,
    },
    Outline {
        sprite: HeldSprite,
        at: [i16; 2],
        outline: Outline,
    },
    Other(Box<dyn Drawing>),
}

/// A command that is too large to stand in [`Command`].
///
/// Its numbers are places in the lists of [`Assets`]. One past the end of a list stands for "none".
pub(super) trait Drawing: Send + UnwindSafe {
    /// `None` if it names something that is not there, which parsing has ruled out.
    fn record<'a>(&'a self, assets: &'a Assets, list: &mut DrawList<'a>) -> Option<()>;
}

impl Debug for dyn Drawing {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str("Drawing")
    }
}

impl Command {
    pub(super) fn other(drawing: impl Drawing + 'static) -> Self {
        Self::Other(Box::new(drawing))
    }
}

pub(super) fn record<'a>(commands: &'a [Command], assets: &'a Assets, screen: &mut DrawList<'a>) {
    let whole = screen.bounds();
    let (mut commands, mut clip) = (commands.iter(), whole);
    loop {
        let next = record_clipped(&mut commands, assets, &mut screen.clip(clip));
        match next {
            Some(&Command::Clear(color)) => screen.clear(color),
            Some(&Command::Clip(area)) => clip = area,
            Some(_) => clip = whole,
            None => return,
        }
    }
}

/// Stops at, and returns, the first command that needs the whole screen.
#[inline(never)]
fn record_clipped<'a>(
    commands: &mut core::slice::Iter<'a, Command>,
    assets: &'a Assets,
    list: &mut DrawList<'a>,
) -> Option<&'a Command> {
    loop {
        record_sprites(commands, &assets.trns, &assets.blends, list);
        match commands.next()? {
            Command::Other(drawing) => _ = drawing.record(assets, list),
            &Command::Outline { ref sprite, at: [x, y], outline } => {
                list.outline(sprite.get(), Point::new(x.into(), y.into()), outline);
            }
            &Command::Fill(area, color) => list.fill(area, color),
            command => return Some(command),
        }
    }
}

/// Stops before the first command that is not a [`Command::Draw`].
#[inline(always)]
fn record_sprites<'a>(
    commands: &mut core::slice::Iter<'a, Command>,
    trns: &'a [Trn],
    blends: &'a [BlendTable],
    list: &mut DrawList<'a>,
) {
    let mut rest = commands.as_slice();
    while let [Command::Draw { sprite, at: [x, y], trn, blend, flip }, after @ ..] = rest {
        prefetch(rest.get(3).unwrap_or(&rest[0]));
        let at = Point::new((*x).into(), (*y).into());
        let ink = InkTables { trn: *trn, blend: *blend }.among(trns, blends);
        match flip {
            Flip::None => list.draw(sprite.get(), at, ink),
            _ => list.draw_flipped(sprite.get(), at, ink, *flip),
        }
        rest = after;
    }
    *commands = rest.iter();
}

#[derive(Clone, Copy, Debug)]
pub(super) struct InkTables {
    pub trn: u16,
    pub blend: u8,
}

impl InkTables {
    #[inline(always)]
    pub(super) fn of(self, assets: &Assets) -> Ink<'_> {
        self.among(&assets.trns, &assets.blends)
    }

    #[inline(always)]
    fn among<'a>(self, trns: &'a [Trn], blends: &'a [BlendTable]) -> Ink<'a> {
        let trn = trns.get(usize::from(self.trn));
        Ink { trn, blend: blends.get(usize::from(self.blend)).map(BlendTable::as_bytes) }
    }
}

impl Assets {
    #[inline(always)]
    pub(super) fn sprite(&self, art: u16, id: SpriteId) -> Sprite<'_> {
        self.sprites.get(usize::from(art)).map(|art| art.sprite(id)).unwrap_or_default()
    }
}

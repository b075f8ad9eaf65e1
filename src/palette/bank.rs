use alloc::boxed::Box;
use alloc::vec::Vec;

use super::{Modifier, Palette, PaletteMut, Trn};

/// Names a palette in a [`PaletteBank`] for as long as the bank lives, whatever is added or replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PaletteId(usize);

impl PaletteId {
    /// The palette that the bank was made with, which the display shows.
    pub const SCREEN: Self = Self(0);
}

/// A game's palettes, by name. Only adding one allocates.
///
/// An 8-bit frame has one palette, the screen's. Art made for another shows through
/// [`PaletteBank::ink`]. A handle from another bank that this one lacks stands for the screen's.
#[derive(Clone, Debug)]
pub struct PaletteBank {
    screen: Entry,
    others: Vec<Entry>,
}

#[derive(Clone, Debug)]
struct Entry {
    name: Box<str>,
    original: Palette,
    /// Only a palette that allows modifiers has a second copy.
    modified: Option<Box<PaletteMut>>,
    to_screen: Trn,
}

impl Entry {
    fn new(name: &str, original: Palette, mutable: bool, to_screen: Trn) -> Self {
        let modified = mutable.then(|| Box::new(PaletteMut::new(&original)));
        Self { name: name.into(), original, modified, to_screen }
    }

    fn reset(&mut self) -> Option<&mut PaletteMut> {
        let modified = self.modified.as_deref_mut()?;
        *modified = PaletteMut::new(&self.original);
        Some(modified)
    }
}

impl PaletteBank {
    /// A bank that holds the screen's palette, which allows modifiers.
    pub fn new(name: &str, screen: Palette) -> Self {
        Self { screen: Entry::new(name, screen, true, Trn::default()), others: Vec::new() }
    }

    /// Adds a palette that modifiers leave alone. If the name is taken, this is
    /// [`PaletteBank::replace`].
    pub fn add(&mut self, name: &str, palette: Palette) -> PaletteId {
        self.insert(name, palette, false)
    }

    /// Adds a palette that allows modifiers. If the name is taken, this is [`PaletteBank::replace`].
    pub fn add_mutable(&mut self, name: &str, palette: Palette) -> PaletteId {
        self.insert(name, palette, true)
    }

    /// The handle of the palette with this name, if there is one.
    pub fn find(&self, name: &str) -> Option<PaletteId> {
        let mut entries = [&self.screen].into_iter().chain(&self.others);
        entries.position(|entry| *entry.name == *name).map(PaletteId)
    }

    /// Gives `id` new colours, which every copy of the handle then shows. Whether it allows
    /// modifiers stays as it was. TRNs are made anew, so this is too slow for every frame.
    pub fn replace(&mut self, id: PaletteId, palette: Palette) {
        let is_screen = !(1..=self.others.len()).contains(&id.0);
        let entry = self.entry_mut(id);
        entry.original = palette;
        entry.reset();
        for (number, entry) in (1..).zip(&mut self.others) {
            if is_screen || number == id.0 {
                entry.to_screen = Trn::between(&entry.original, &self.screen.original);
            }
        }
    }

    /// Sets each palette that allows modifiers to its original colours with `modifiers` applied,
    /// in order. Call it once a frame; an empty list ends all effects.
    pub fn apply(&mut self, modifiers: &[Modifier]) {
        let entries = [&mut self.screen].into_iter().chain(&mut self.others);
        for palette in entries.filter_map(Entry::reset) {
            modifiers.iter().for_each(|&modifier| palette.apply(modifier));
        }
    }

    /// The colours of `id`, with modifiers applied.
    pub fn get(&self, id: PaletteId) -> &Palette {
        let entry = self.entry(id);
        entry.modified.as_deref().map_or(&entry.original, |modified| modified)
    }

    /// The colours of `id` to change until the next [`PaletteBank::apply`], if it allows modifiers.
    pub fn get_mut(&mut self, id: PaletteId) -> Option<&mut PaletteMut> {
        self.entry_mut(id).modified.as_deref_mut()
    }

    /// The colours of `id` as they were added or last replaced.
    pub fn original(&self, id: PaletteId) -> &Palette {
        &self.entry(id).original
    }

    /// What turns the colours of `id` into the screen's, unless it is the screen's own.
    pub(crate) fn to_screen(&self, id: PaletteId) -> Option<&Trn> {
        self.others.get(id.0.wrapping_sub(1)).map(|entry| &entry.to_screen)
    }

    fn insert(&mut self, name: &str, palette: Palette, mutable: bool) -> PaletteId {
        if let Some(id) = self.find(name) {
            self.replace(id, palette);
            return id;
        }
        let to_screen = Trn::between(&palette, &self.screen.original);
        self.others.push(Entry::new(name, palette, mutable, to_screen));
        PaletteId(self.others.len())
    }

    fn entry(&self, id: PaletteId) -> &Entry {
        self.others.get(id.0.wrapping_sub(1)).unwrap_or(&self.screen)
    }

    fn entry_mut(&mut self, id: PaletteId) -> &mut Entry {
        self.others.get_mut(id.0.wrapping_sub(1)).unwrap_or(&mut self.screen)
    }
}

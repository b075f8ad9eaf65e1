use super::Grid;
use crate::{Flip, Point, Size, SpriteId};

pub(super) const FLIPS: [Flip; 4] = [Flip::None, Flip::Horizontal, Flip::Vertical, Flip::Both];

/// What a [`MapLayer`](super::MapLayer) is in the editor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LayerKind {
    /// A grid of tiles.
    Tiles,
    /// Objects. Those that are tiles are drawn.
    Objects,
    /// One picture, which may repeat.
    Image,
    /// It draws nothing. The layers in it come next, and have taken on its settings.
    Group,
}

/// What one cell of a [`TileLayer`] shows. A frame number converts to that tile in full light.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tile {
    /// The frame of the layer's art, up to 65,534.
    pub frame: u16,
    /// The level in a [`LightRamp`](crate::palette::LightRamp): 0 is full light.
    pub light: u8,
    /// How the frame is mirrored.
    pub flip: Flip,
    /// Takes the frame from list 1 of the art, where an imported map keeps its tiles with rows and
    /// columns exchanged. With `flip`, that makes quarter turns.
    pub transposed: bool,
}

impl Tile {
    /// Frame `frame`, as stored and in full light.
    pub const fn new(frame: u16) -> Self {
        Self { frame, light: 0, flip: Flip::None, transposed: false }
    }

    /// Another frame, with this tile's light and flips.
    pub const fn with_frame(self, frame: u16) -> Self {
        Self { frame, ..self }
    }

    /// This tile at a light level.
    pub const fn with_light(self, light: u8) -> Self {
        Self { light, ..self }
    }

    /// This tile, mirrored.
    pub const fn with_flip(self, flip: Flip) -> Self {
        Self { flip, ..self }
    }

    /// The sprite that it shows.
    pub const fn sprite(self) -> SpriteId {
        SpriteId::new(self.transposed as u16, self.frame)
    }

    /// Whether it is neither mirrored nor turned.
    #[inline(always)]
    pub(super) fn is_upright(self) -> bool {
        self.flip == Flip::None && !self.transposed
    }

    /// Whether it shows its frame as stored.
    #[inline(always)]
    pub(super) fn is_plain(self) -> bool {
        self == Self::new(self.frame)
    }

    #[inline(always)]
    pub(super) fn decode([low, high, light, flags]: Cell) -> Option<Self> {
        let frame = u16::from_le_bytes([low, high]).checked_sub(1)?;
        let flip = FLIPS[usize::from(flags & 3)];
        Some(Self { frame, light, flip, transposed: flags & 4 != 0 })
    }

    pub(crate) fn encode(self) -> Cell {
        let [low, high] = self.frame.wrapping_add(1).to_le_bytes();
        let flip = u8::from(self.flip.is_horizontal()) | u8::from(self.flip.is_vertical()) << 1;
        [low, high, self.light, flip | u8::from(self.transposed) << 2]
    }
}

#[cfg(feature = "alloc")]
impl Flip {
    pub(crate) fn from_axes(horizontal: bool, vertical: bool) -> Self {
        FLIPS[usize::from(horizontal) + 2 * usize::from(vertical)]
    }
}

impl From<u16> for Tile {
    fn from(frame: u16) -> Self {
        Self::new(frame)
    }
}

/// The frame plus 1, or 0 for no tile; the light level; the flags.
pub(super) type Cell = [u8; 4];

/// A rectangle of tiles on a [`Grid`], stored in `Bytes`: a slice, an array or a box.
///
/// Each tile takes 4 bytes, and zeros are an empty cell.
#[derive(Clone, Copy, Debug)]
pub struct TileLayer<Bytes> {
    bytes: Bytes,
    grid: Grid,
    size: Size,
}

/// A layer that owns its tiles.
#[cfg(feature = "alloc")]
pub type TileLayerBuf = TileLayer<alloc::boxed::Box<[u8]>>;

#[cfg(feature = "alloc")]
impl TileLayerBuf {
    /// A layer of `size` empty cells.
    pub fn new(grid: Grid, size: Size) -> Self {
        Self {
            bytes: bytemuck::cast_vec(alloc::vec![Cell::default(); size.area()]).into(),
            grid,
            size,
        }
    }
}

impl<Bytes: AsRef<[u8]>> TileLayer<Bytes> {
    /// Wraps memory, unless it is too short for `size` tiles.
    pub fn wrap(bytes: Bytes, grid: Grid, size: Size) -> Option<Self> {
        (bytes.as_ref().len() / size_of::<Cell>() >= size.area()).then_some(Self {
            bytes,
            grid,
            size,
        })
    }

    /// How the tiles are laid out.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The number of columns and rows.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The bytes that [`TileLayer::wrap`] reads.
    pub fn as_bytes(&self) -> &[u8] {
        self.bytes.as_ref()
    }

    /// The same tiles, borrowed.
    pub fn view(&self) -> TileLayer<&[u8]> {
        TileLayer { bytes: self.as_bytes(), grid: self.grid, size: self.size }
    }

    /// A copy of the tiles that can be changed.
    #[cfg(feature = "alloc")]
    pub fn to_buf(&self) -> TileLayerBuf {
        TileLayer { bytes: self.as_bytes().into(), grid: self.grid, size: self.size }
    }

    /// What `tile` shows, unless it is empty or outside the layer.
    #[inline]
    pub fn get(&self, tile: Point) -> Option<Tile> {
        Tile::decode(*self.as_bytes().as_chunks().0.get(self.index(tile)?)?)
    }

    #[inline(always)]
    pub(super) fn index(&self, Point { x, y }: Point) -> Option<usize> {
        let inside = (x as u32) < self.size.width.into() && (y as u32) < self.size.height.into();
        inside.then(|| y as usize * usize::from(self.size.width) + x as usize)
    }
}

impl<'a> TileLayer<&'a [u8]> {
    /// Row after row.
    #[inline(always)]
    pub(super) fn cells(&self) -> &'a [Cell] {
        self.bytes.as_chunks().0
    }

    /// The index of `first`, and `count` cells from there to the right.
    #[inline(always)]
    pub(super) fn row_cells(&self, first: Point, count: usize) -> (usize, &'a [Cell]) {
        let row = |start| Some((start, self.cells().get(start..start + count)?));
        self.index(first).and_then(row).unwrap_or_default()
    }
}

impl<Bytes: AsRef<[u8]> + AsMut<[u8]>> TileLayer<Bytes> {
    /// Sets what `tile` shows. Outside the layer it does nothing.
    #[inline]
    pub fn set(&mut self, tile: Point, to: impl Into<Tile>) {
        if let Some(cell) = self.cell_mut(tile) {
            *cell = to.into().encode();
        }
    }

    /// Empties `tile`.
    pub fn remove(&mut self, tile: Point) {
        self.set(tile, u16::MAX);
    }

    /// Sets the light level of `tile`, and keeps its picture.
    #[inline]
    pub fn set_light(&mut self, tile: Point, level: u8) {
        if let Some([_, _, light, _]) = self.cell_mut(tile) {
            *light = level;
        }
    }

    #[inline(always)]
    fn cell_mut(&mut self, tile: Point) -> Option<&mut Cell> {
        let index = self.index(tile)?;
        self.bytes.as_mut().as_chunks_mut().0.get_mut(index)
    }
}

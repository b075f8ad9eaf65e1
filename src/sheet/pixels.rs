use alloc::vec::Vec;

use super::SheetError;
use super::shelves::Shelves;
use crate::format::Image;
use crate::{Bitmap, Point, Rect, Size};

/// What a sheet's four bytes a pixel hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SheetFormat {
    /// Each channel holds its own pictures of palette indices.
    Indexed {
        /// The index that stands for transparent pixels, and fills the space between pictures.
        transparent: u8,
    },
    /// The channels together hold pictures in true colour.
    Rgba,
}

/// One of a sheet's four bytes a pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Channel {
    /// The first byte.
    #[default]
    Red,
    /// The second.
    Green,
    /// The third.
    Blue,
    /// The fourth.
    Alpha,
}

impl Channel {
    /// Every channel, in the order of their bytes.
    pub const ALL: [Self; 4] = [Self::Red, Self::Green, Self::Blue, Self::Alpha];
}

/// Where a picture lies in a sheet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Region {
    /// The channel that holds it. An RGBA picture starts in [`Channel::Red`] and takes all four.
    pub channel: Channel,
    /// Its pixels.
    pub area: Rect,
}

/// Many pictures in one. A channel takes memory only once a picture has gone into it.
#[derive(Clone, Debug)]
pub struct Sheet {
    format: SheetFormat,
    size: Size,
    /// Apart, not interleaved, so that drawing from one channel does not drag the rest through the
    /// cache.
    pub(super) channels: [Option<Bitmap>; 4],
    shelves: [Shelves; 4],
}

impl Sheet {
    /// A sheet with no pictures, which holds no memory yet.
    pub fn new(format: SheetFormat, size: Size) -> Self {
        Self { format, size, channels: Default::default(), shelves: Default::default() }
    }

    /// What the channels hold.
    pub fn format(&self) -> SheetFormat {
        self.format
    }

    /// The width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The bytes of pixels that it holds in memory.
    pub fn heap_size(&self) -> usize {
        self.channels.iter().flatten().count() * self.size.area()
    }

    /// Copies a picture into the first channel of an indexed sheet that has room.
    pub fn add(&mut self, image: &Image) -> Result<Region, SheetError> {
        let SheetFormat::Indexed { transparent } = self.format else {
            return Err(SheetError::WrongFormat);
        };
        if let Some(position) = image.pixels().iter().position(|&p| p == Some(transparent)) {
            let width = usize::from(image.size().width);
            let at = Point::new((position % width) as i32, (position / width) as i32);
            return Err(SheetError::SolidTransparent { at, index: transparent });
        }
        let region = self.take(image.size(), &Channel::ALL)?;
        self.write(region, image.pixels().iter().map(|pixel| pixel.unwrap_or(transparent)));
        Ok(region)
    }

    /// Copies a picture of four bytes a pixel, top row first, into an RGBA sheet.
    pub fn add_rgba(&mut self, size: Size, bytes: &[u8]) -> Result<Region, SheetError> {
        if self.format != SheetFormat::Rgba {
            return Err(SheetError::WrongFormat);
        }
        if size.area().checked_mul(4) != Some(bytes.len()) {
            return Err(SheetError::WrongLength { picture: size, length: bytes.len() });
        }
        let region = self.take(size, &[Channel::Red])?;
        self.write_rgba(region.area, bytes, Channel::ALL);
        Ok(region)
    }

    /// A copy of one whole channel. In an indexed sheet, the transparent index is transparent.
    pub fn image(&self, channel: Channel) -> Image {
        let pixels = self.channels[channel as usize].as_ref();
        Image::from_fn(self.size, |at| {
            let index = pixels.and_then(|pixels| pixels.get(at)).unwrap_or(self.padding());
            Some(index).filter(|&index| Some(index) != self.transparent())
        })
    }

    /// The channels interleaved, top row first, as a texture takes them.
    pub fn to_rgba(&self) -> Vec<u8> {
        let mut bytes = alloc::vec![self.padding(); 4 * self.size.area()];
        for (offset, channel) in self.channels.iter().enumerate() {
            let pixels = channel.iter().flat_map(Bitmap::rows).flatten();
            bytes.iter_mut().skip(offset).step_by(4).zip(pixels).for_each(|(to, &from)| *to = from);
        }
        bytes
    }

    pub(crate) fn transparent(&self) -> Option<u8> {
        match self.format {
            SheetFormat::Indexed { transparent } => Some(transparent),
            SheetFormat::Rgba => None,
        }
    }

    /// Fills `area` of each of `channels` from interleaved bytes.
    pub(super) fn write_rgba(
        &mut self,
        area: Rect,
        bytes: &[u8],
        channels: impl IntoIterator<Item = Channel>,
    ) {
        for channel in channels {
            let values = bytes.iter().copied().skip(channel as usize).step_by(4);
            self.write(Region { channel, area }, values);
        }
    }

    fn padding(&self) -> u8 {
        self.transparent().unwrap_or(0)
    }

    fn take(&mut self, picture: Size, channels: &[Channel]) -> Result<Region, SheetError> {
        let sheet = self.size;
        if picture.is_empty() {
            return Ok(Region { area: picture.into(), ..Region::default() });
        }
        if picture.width > sheet.width || picture.height > sheet.height {
            return Err(SheetError::TooLarge { picture, sheet });
        }
        let place = |&channel: &Channel| {
            let at = self.shelves[channel as usize].take(picture, sheet)?;
            Some(Region { channel, area: Rect { at, size: picture } })
        };
        channels.iter().find_map(place).ok_or(SheetError::Full)
    }

    fn write(&mut self, Region { channel, area }: Region, mut values: impl Iterator<Item = u8>) {
        if area.size.is_empty() {
            return;
        }
        let (size, padding) = (self.size, self.padding());
        let pixels = self.channels[channel as usize].get_or_insert_with(|| {
            let mut pixels = Bitmap::new(size);
            pixels.canvas().clear(padding);
            pixels
        });
        let mut target = pixels.region_mut(area);
        for y in 0..area.size.height {
            let row = target.row_mut(y.into()).unwrap_or_default();
            row.iter_mut().zip(&mut values).for_each(|(to, from)| *to = from);
        }
    }
}

//! The `.music` file: a short header, and then a [`Song`] or a [`Stream`].

use super::file::{LOOP_VERSION, MUSIC_SIGNATURE, Reader, SoundError, checked};
use super::song::{self, Song};
use super::stream::Stream;

/// A checked `.music` file, which plays in place: a tracker's song, or a recording.
#[derive(Clone, Copy)]
pub struct Music<'a> {
    pub(super) content: Content<'a>,
    frames: u32,
    loop_start: u32,
    pub(super) looping: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Content<'a> {
    Song(Song<'a>),
    Stream(Stream<'a>),
}

impl<'a> Music<'a> {
    /// Checks a file. Its bytes may lie at any address. Of a recording it reads only the header, so
    /// one that is embedded or mapped stays on the card until it plays.
    pub const fn new(bytes: &'a [u8]) -> Result<Self, SoundError> {
        let (mut reader, version) =
            checked!(Reader::open(bytes, MUSIC_SIGNATURE, LOOP_VERSION, SoundError::NotMusic));
        let kind = checked!(reader.word());
        let (frames, loop_start) = (checked!(reader.word()), checked!(reader.word()));
        let content = match kind {
            song::KIND => Content::Song(checked!(Song::read(&mut reader))),
            // A recording's kind is its number of channels.
            1 | 2 => {
                let mut stream = Stream::whole(kind == 2, frames);
                if version == LOOP_VERSION {
                    checked!(stream.read_loop(&mut reader, loop_start));
                }
                checked!(stream.read_blocks(&mut reader));
                Content::Stream(stream)
            }
            _ => return Err(SoundError::Header),
        };
        if loop_start >= frames || !reader.is_at_end() {
            return Err(SoundError::Header);
        }
        Ok(Self { content, frames, loop_start, looping: true })
    }

    /// The same music, but it plays to its end and stops.
    #[must_use]
    pub const fn once(self) -> Self {
        Self { looping: false, ..self }
    }

    /// The length when played once, in frames at [`RATE`](super::RATE).
    pub const fn frames(&self) -> u32 {
        self.frames
    }

    /// The frame that later passes start from.
    pub const fn loop_start(&self) -> u32 {
        self.loop_start
    }

    /// The frame before which each pass ends. Only a recording can have more after it.
    pub const fn loop_end(&self) -> u32 {
        match &self.content {
            Content::Song(_) => self.frames,
            Content::Stream(stream) => stream.loop_end,
        }
    }

    /// The bytes that playing from `frame` may soon read.
    pub(super) fn ahead_of(&self, frame: u32) -> &'a [u8] {
        match &self.content {
            Content::Song(song) => song.frames,
            Content::Stream(stream) => stream.ahead_of(frame),
        }
    }

    /// Whether it came from a recording, and not from a tracker.
    pub const fn is_recording(&self) -> bool {
        matches!(self.content, Content::Stream(_))
    }
}

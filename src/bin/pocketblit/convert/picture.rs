//! The flags that say how to cut a picture up.

use pocketblit::convert::{Animations, FileOptions};
use pocketblit::{Point, Rgb, Size};

#[derive(clap::Args)]
#[group(id = "pictures")]
pub struct Options {
    /// Cut pictures into frames of this size
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    frame_size: Option<Size>,
    /// Leave out so many pixels at each edge of a picture
    #[arg(long, value_name = "PX")]
    margin: Option<u16>,
    /// Leave out so many pixels between frames
    #[arg(long, value_name = "PX")]
    spacing: Option<u16>,
    /// The colour that is transparent
    #[arg(long, value_name = "RRGGBB", value_parser = parse_color)]
    key: Option<Rgb>,
    /// The point of each frame that an animation is drawn by, such as the feet
    #[arg(long, value_name = "X,Y", value_parser = parse_point, allow_hyphen_values = true)]
    pivot: Option<Point>,
    /// An animation for each row or column of frames (may be repeated): rows=NAME,... or
    /// columns=NAME,..., then any of name=NAME, frames=FIRST-LAST, ms=N, once and ping-pong
    #[arg(long, value_name = "WORDS", value_parser = parse_animations)]
    animate: Vec<Animations>,
}

impl Options {
    pub fn to_file_options(&self) -> FileOptions {
        let options = self.frame_size.into_iter().fold(FileOptions::new(), FileOptions::frame_size);
        let options = self.margin.into_iter().fold(options, FileOptions::margin);
        let options = self.spacing.into_iter().fold(options, FileOptions::spacing);
        let options = self.key.into_iter().fold(options, FileOptions::key);
        let options = self.pivot.into_iter().fold(options, FileOptions::pivot);
        self.animate.iter().cloned().fold(options, FileOptions::animations)
    }
}

fn parse_size(text: &str) -> Result<Size, &'static str> {
    let side = |text: &str| text.parse().ok().filter(|&side| side > 0);
    let size = text.split_once(['x', 'X']).and_then(|(w, h)| Some(Size::new(side(w)?, side(h)?)));
    size.ok_or("a size is a width and a height from 1 to 65535, as in 32x48")
}

fn parse_point(text: &str) -> Result<Point, &'static str> {
    let part = |text: &str| text.trim().parse::<i16>().ok().map(i32::from);
    let point = text.split_once(',').and_then(|(x, y)| Some(Point::new(part(x)?, part(y)?)));
    point.ok_or("a point is two numbers from -32768 to 32767, as in 8,15")
}

fn parse_color(text: &str) -> Result<Rgb, &'static str> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let is_whole = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    let number = u32::from_str_radix(digits, 16).ok().filter(|_| is_whole);
    let [_, r, g, b] =
        number.ok_or("a colour is six hexadecimal digits, as in ff00ff")?.to_be_bytes();
    Ok(Rgb::new(r, g, b))
}

fn parse_animations(text: &str) -> Result<Animations, String> {
    let mut words = text.split_whitespace();
    let first = match words.next().and_then(|word| word.split_once('=')) {
        Some(("rows", names)) => Animations::by_row(names.split(',')),
        Some(("columns", names)) => Animations::by_column(names.split(',')),
        _ => return Err("it starts with rows= or columns=, as in `rows=idle,run ms=80`".into()),
    };
    words.try_fold(first, |animations, word| {
        with_word(animations, word).ok_or_else(|| {
            format!("`{word}` is none of name=NAME, frames=FIRST-LAST, ms=N, once and ping-pong")
        })
    })
}

fn with_word(animations: Animations, word: &str) -> Option<Animations> {
    Some(match word.split_once('=').unwrap_or((word, "")) {
        ("name", name) => animations.named(name),
        ("frames", range) => {
            let (first, last) = range.split_once('-').unwrap_or((range, range));
            animations.frames(first.parse().ok()?..last.parse::<u16>().ok()?.checked_add(1)?)
        }
        ("ms", number) => animations.frame_ms(number.parse().ok()?),
        ("once", "") => animations.once(),
        ("ping-pong", "") => animations.ping_pong(),
        _ => return None,
    })
}

//! An artist's tags as constants, so that a game which names a wrong one does not compile.

use std::collections::HashSet;
use std::format;
use std::string::String;
use std::vec::Vec;

use super::animation::TagSet;
use super::{Animation, FrameInfo, Tag};
use crate::{Clx, Point};

/// The source of the module `tags`: a constant for each tag, and `ALL` for every frame in order.
pub(super) fn to_rust(animation: &Animation, clx: Clx<'_>) -> String {
    let lists = clx.lists().enumerate();
    let ids = lists.flat_map(|(list, frames)| (0..frames.len()).map(move |frame| (list, frame)));
    let frames: Vec<_> = ids.zip(&animation.frames).map(|(id, info)| frame(id, info)).collect();

    let (mut taken, mut constants) = (HashSet::new(), String::new());
    let mut constant = |name: &str, about: &str, kind: &str, value: String| {
        let (name, about) = (unique(&identifier(name), &mut taken), doc_line(about));
        constants += &format!("    {about}\n    pub const {name}: {kind} = {value};\n");
        name
    };
    let tag = |tag: &Tag| {
        constant(
            &tag.name,
            &format!("The tag {}.", tag.name),
            "Animation",
            tagged(tag, frames.len()),
        )
    };
    let tags: Vec<_> = animation.tags.iter().map(tag).collect();
    for TagSet { name, tags: members } in &animation.sets {
        let (kind, list) =
            (format!("[Animation; {}]", members.len()), tags[members.clone()].join(", "));
        constant(name, &format!("{list}."), &kind, format!("[{list}]"));
    }
    let all = format!("frames(0, {})", frames.len());
    constant("all", "Every frame in order, for ever.", "Animation", all);
    format!(
        "/// The art's tags, to play with a `pocketblit::animation::Animator`.\n\
         #[allow(dead_code, non_upper_case_globals)]\n\
         pub mod tags {{\n    \
             use ::pocketblit::animation::{{Animation, Frame}};\n    \
             const fn frames(first: usize, end: usize) -> Animation {{\n        \
                 const FRAMES: &[Frame] = &[\n{}        ];\n        \
                 Animation::new(FRAMES.split_at(end).0.split_at(first).1)\n    \
             }}\n\
         {constants}}}\n",
        frames.concat()
    )
}

fn frame((list, frame): (usize, u16), info: &FrameInfo) -> String {
    let point = |method, Point { x, y }| format!(".{method}(::pocketblit::Point::new({x}, {y}))");
    let mut source = format!("            Frame::new({frame}, {})", info.duration_ms);
    source.extend((list > 0).then(|| format!(".list({list})")));
    source.extend((info.origin != Point::ZERO).then(|| point("origin", info.origin)));
    source.extend(info.pivot.map(|pivot| point("pivot", pivot)));
    source + ",\n"
}

fn tagged(tag: &Tag, frame_count: usize) -> String {
    let end = tag.frames.end().saturating_add(1).min(frame_count);
    let mut source = format!("frames({}, {end})", end.min(*tag.frames.start()));
    source.extend(tag.reverse.then_some(".reversed()"));
    source.extend(tag.ping_pong.then_some(".ping_pong()"));
    source.extend((tag.repeat > 0).then(|| format!(".repeat({})", tag.repeat)));
    source
}

/// A doc attribute that shows a user's `text` as one line of code, so that it is never Markdown.
pub(super) fn doc_line(text: &str) -> String {
    let line = text.replace(|letter: char| letter.is_control() || letter == '`', "\u{FFFD}");
    format!("#[doc = {:?}]", format!("`{line}`"))
}

/// `walk left`, `walk-left` and `walkLeft` all become `WALK_LEFT`. It may be empty, or start with a digit.
pub(super) fn constant_words(name: &str) -> String {
    let words = heck::ToShoutySnakeCase::to_shouty_snake_case(name);
    words.chars().filter(|&c| unicode_ident::is_xid_continue(c)).collect()
}

fn identifier(name: &str) -> String {
    let words = constant_words(name);
    match words.chars().next() {
        Some(first) if unicode_ident::is_xid_start(first) => words,
        Some(_) => format!("TAG_{words}"),
        None => "TAG".into(),
    }
}

/// The second `WALK` is `WALK_2`.
fn unique(name: &str, taken: &mut HashSet<String>) -> String {
    let numbered = (2..).map(|number| format!("{name}_{number}"));
    let mut names = [name.into()].into_iter().chain(numbered);
    names.find(|name| taken.insert(name.clone())).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_becomes_a_constant_of_its_own() {
        let mut taken = HashSet::new();
        let names = ["walk left", "walkLeft", "2nd hit!", "", "*", "бег", "x²"];
        assert_eq!(
            names.map(|name| unique(&identifier(name), &mut taken)),
            ["WALK_LEFT", "WALK_LEFT_2", "TAG_2ND_HIT", "TAG", "TAG_2", "БЕГ", "X"]
        );
    }
}

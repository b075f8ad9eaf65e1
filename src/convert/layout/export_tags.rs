//! Finds the frames of each tag in an exported sheet.
//!
//! Aseprite numbers a tag's frames as they are in the sprite, whatever the sheet leaves out or
//! repeats. Only the frames' names say which those are: by default, `TITLE (LAYER) #TAG FRAME.EXT`.

use core::ops::Range;
use std::format;
use std::string::String;
use std::vec::Vec;

use crate::convert::animation::Tag;
use crate::format::FormatError;
use crate::format::error::refuse;

pub(super) struct Placed {
    /// With the sheet's numbers for their frames.
    pub tags: Vec<Tag>,
    /// For each frame of the sheet, its number in the sprite.
    pub numbers: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Name<'a> {
    title: &'a str,
    layer: &'a str,
    /// The tag that it was exported for. Its number then counts from that tag's start.
    tag: Option<usize>,
    number: usize,
}

pub(super) fn place(tags: &[Tag], names: &[String]) -> Result<Placed, FormatError> {
    let usual = names.iter().map(|name| usual_name(name, tags)).collect::<Option<Vec<_>>>();
    // `hero_1.ase` looks like a sprite of one frame, but no tag of such a sprite is longer.
    let is_lone_frame = |name: &Name<'_>| name.tag.is_none() && name.number == 0;
    let has_lone_frames = |names: &Vec<Name<'_>>| {
        names.iter().all(is_lone_frame) && names.iter().any(|name| name.title != names[0].title)
    };
    let has_long_tag = tags.iter().any(|tag| *tag.frames.end() > 0);
    let mut names = match usual.filter(|names| !(has_long_tag && has_lone_frames(names))) {
        Some(usual) => usual,
        None => custom_names(names, tags)?,
    };
    if let [only] = &mut names[..]
        && !tags.iter().any(|tag| tag.frames.contains(&only.number))
    {
        // A sprite of one frame has no number, but its title may end in one.
        only.number = 0;
    }
    let runs = runs(&names);
    let owners = owners(tags, &names, &runs)?;
    check_whole(tags, &names, &runs)?;
    let mut placed = Placed { tags: Vec::new(), numbers: Vec::new() };
    for (index, tag) in tags.iter().enumerate() {
        let before = placed.tags.len();
        for run in &runs {
            let Name { title, layer, tag: exported, .. } = names[run.start];
            let count_to = |end| names[run.clone()].partition_point(|name| name.number < end);
            let (first, last) = (*tag.frames.start(), *tag.frames.end());
            let frames = match exported {
                Some(exported) if exported == index => run.clone(),
                None if title == owners[index] => {
                    run.start + count_to(first)..run.start + count_to(last.saturating_add(1))
                }
                _ => continue,
            };
            if !frames.is_empty() {
                let is_first = placed.tags.len() == before;
                let name = if is_first { tag.name.clone() } else { format!("{}{layer}", tag.name) };
                placed.tags.push(Tag {
                    name,
                    frames: frames.start..=frames.end - 1,
                    ..tag.clone()
                });
            }
        }
    }
    let start = |tag: usize| *tags[tag].frames.start();
    placed.numbers =
        names.iter().map(|n| n.number.saturating_add(n.tag.map_or(0, start))).collect();
    Ok(placed)
}

fn usual_name<'a>(name: &'a str, tags: &[Tag]) -> Option<Name<'a>> {
    let (name, extension) = name.rsplit_once('.')?;
    if !["ase", "aseprite"].iter().any(|known| extension.eq_ignore_ascii_case(known)) {
        return None;
    }
    let tagged = |name: &'a str| {
        let before = |tag: &Tag| name.strip_suffix(&*tag.name)?.strip_suffix(" #");
        tags.iter().enumerate().find_map(|(index, tag)| Some((before(tag)?, Some(index))))
    };
    let numbered = name.rsplit_once(' ').and_then(|(name, text)| Some((name, text.parse().ok()?)));
    let (name, number) = numbered.filter(|_| tagged(name).is_none()).unwrap_or((name, 0));
    let (name, tag) = tagged(name).unwrap_or((name, None));
    let layer_start = name.find(" (").filter(|_| name.ends_with(')')).unwrap_or(name.len());
    let (title, layer) = name.split_at(layer_start);
    Some(Name { title, layer, tag, number })
}

/// Names in a format of the user's own, which may hold a tag or a number.
fn custom_names(names: &[String], tags: &[Tag]) -> Result<Vec<Name<'static>>, FormatError> {
    let plain = |number| Name { title: "", layer: "", tag: None, number };
    let label = |name: &String| {
        let held = (0..tags.len()).filter(|&tag| holds_word(name, &tags[tag].name));
        held.max_by_key(|&tag| tags[tag].name.len())
    };
    let labels: Vec<_> = names.iter().map(label).collect();
    let past_the_end = tags.iter().find(|tag| *tag.frames.end() >= names.len());
    let is_misplaced = |(frame, label): (usize, &Option<usize>)| {
        let has_it = |own: &Tag, tag: &Tag| tag.name == own.name && tag.frames.contains(&frame);
        label.is_some_and(|own| !tags.iter().any(|tag| has_it(&tags[own], tag)))
    };
    let fits = |run: &[Option<usize>]| {
        run[0].is_none_or(|tag| run.len() - 1 <= tags[tag].frames.end() - tags[tag].frames.start())
    };
    if labels.iter().any(Option::is_some)
        && labels.chunk_by(PartialEq::eq).all(fits)
        && (past_the_end.is_some() || labels.iter().enumerate().any(is_misplaced))
    {
        let run = |run: &[Option<usize>]| {
            // A frame with no tag gets a number that no tag reaches.
            let tag = run[0];
            (0..run.len()).map(move |n| Name { tag, ..plain(tag.map_or(usize::MAX, |_| n)) })
        };
        return Ok(labels.chunk_by(PartialEq::eq).flat_map(run).collect());
    }

    let numbers: Option<Vec<_>> = names.iter().map(|name| last_number(name)).collect();
    let is_series = |numbers: &Vec<usize>| {
        let has_gap = numbers.windows(2).any(|pair| pair[0].abs_diff(pair[1]) > 1);
        let is_needed = has_gap || (past_the_end.is_some() && numbers[0] > 0);
        let last = tags.iter().map(|tag| *tag.frames.end()).max();
        numbers.is_sorted_by(|a, b| a < b) && is_needed && Some(numbers[numbers.len() - 1]) <= last
    };
    match (numbers.filter(is_series), past_the_end) {
        (Some(numbers), _) => Ok(numbers.into_iter().map(plain).collect()),
        (None, None) => Ok((0..names.len()).map(plain).collect()),
        (None, Some(Tag { name, frames, .. })) => refuse!(
            "the tag `{name}` covers frames {} to {}, and the last is {}",
            frames.start(),
            frames.end(),
            names.len() - 1
        ),
    }
}

fn holds_word(text: &str, word: &str) -> bool {
    !word.is_empty()
        && text.match_indices(word).any(|(at, _)| {
            !text[..at].ends_with(char::is_alphabetic)
                && !text[at + word.len()..].starts_with(char::is_alphabetic)
        })
}

fn last_number(name: &str) -> Option<usize> {
    name.rsplit(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty())?.parse().ok()
}

/// Stretches of the sheet that each come from one pass through a sprite.
fn runs(names: &[Name<'_>]) -> Vec<Range<usize>> {
    let goes_on = |a: &Name<'_>, b: &Name<'_>| {
        (a.title, a.layer, a.tag) == (b.title, b.layer, b.tag) && a.number < b.number
    };
    let mut end = 0;
    let range = |run: &[Name<'_>]| {
        end += run.len();
        end - run.len()..end
    };
    names.chunk_by(goes_on).map(range).collect()
}

/// An export of a range of frames numbers them from 0, and leaves the tags as they were. That shows
/// when a tag starts past the end of an unbroken series.
fn check_whole(tags: &[Tag], names: &[Name<'_>], runs: &[Range<usize>]) -> Result<(), FormatError> {
    let is_series = |run: &Range<usize>| {
        names[run.clone()].iter().enumerate().all(|(at, it)| it.tag.is_none() && it.number == at)
    };
    let count = runs.iter().map(Range::len).max().unwrap_or(0);
    let is_first_tag = |tag: &Tag| tag.frames == (0..=count - 1);
    let Some(late) = tags.iter().find(|tag| *tag.frames.start() >= count) else { return Ok(()) };
    if runs.iter().all(is_series) && !tags.iter().any(is_first_tag) {
        refuse!(
            "the tag `{}` starts at frame {}, and the last is {}, so the sheet holds a range of \
             frames that its tags do not fit; export all the frames, or convert the .aseprite file",
            late.name,
            late.frames.start(),
            count - 1
        );
    }
    Ok(())
}

/// The title of each tag's sprite. The JSON does not say, but it lists the tags sprite by sprite,
/// and within each by their first frames, longest first. That must leave only one answer.
fn owners<'a>(
    tags: &[Tag],
    names: &[Name<'a>],
    runs: &[Range<usize>],
) -> Result<Vec<&'a str>, FormatError> {
    let mut sprites: Vec<_> = runs.iter().map(|run| names[run.end - 1]).collect();
    sprites.dedup_by_key(|last| last.title);
    let order = |tag: &Tag| (*tag.frames.start(), core::cmp::Reverse(*tag.frames.end()));
    // Each tag goes to the first sprite that could have it, counting from one end or the other.
    let share_out = |from_end: bool| {
        let nth = |index: usize, count: usize| if from_end { count - 1 - index } else { index };
        let (mut owners, mut passed) = (std::vec![""; tags.len()], 0);
        for step in 0..tags.len() {
            let index = nth(step, tags.len());
            if step > 0 {
                let earlier = index.min(nth(step - 1, tags.len()));
                passed += usize::from(order(&tags[earlier]) >= order(&tags[earlier + 1]));
            }
            let sprite = |passed: usize| sprites[nth(passed.min(sprites.len() - 1), sprites.len())];
            while passed < sprites.len() && sprite(passed).number < order(&tags[index]).0 {
                passed += 1;
            }
            owners[index] = sprite(passed).title;
        }
        owners
    };
    let (earliest, latest) = (share_out(false), share_out(true));
    let doubt = (0..tags.len()).find(|&index| earliest[index] != latest[index]);
    match doubt.filter(|_| names.iter().any(|name| name.tag.is_none())) {
        Some(index) => refuse!(
            "the sheet holds several sprites, and does not say whether the tag `{}` is of `{}` or \
             of `{}`; export it with tags split, or export each sprite alone",
            tags[index].name,
            earliest[index],
            latest[index]
        ),
        None => Ok(earliest),
    }
}

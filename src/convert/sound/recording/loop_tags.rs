//! Loop points in a file's tags, as game engines and editors write them.

use std::ops::Range;
use std::string::{String, ToString};
use std::{format, iter};

use symphonia::core::meta::{Metadata, RawTag};

use super::{Recording, Result};

#[derive(Default)]
pub struct LoopTags {
    start: Option<String>,
    length: Option<String>,
    end: Option<String>,
}

impl LoopTags {
    pub fn find(mut metadata: Metadata<'_>) -> Self {
        let mut found = Self::default();
        while let Some(revision) = metadata.current() {
            let tracks = revision.per_track.iter().map(|track| &track.metadata);
            let tags = iter::once(&revision.media).chain(tracks).flat_map(|set| &set.tags);
            tags.for_each(|tag| found.add(&tag.raw));
            if metadata.pop().is_none() {
                break;
            }
        }
        found
    }

    fn add(&mut self, tag: &RawTag) {
        // ID3 has one key for all such tags, and their names in a field.
        let name = match tag.sub_fields.as_deref() {
            Some([name]) if tag.key == "TXXX" => name.value.to_string(),
            _ => tag.key.clone(),
        };
        let slot = match &*name.to_ascii_uppercase().replace(['_', '-', ' '], "") {
            "LOOPSTART" => &mut self.start,
            "LOOPLENGTH" => &mut self.length,
            "LOOPEND" => &mut self.end,
            _ => return,
        };
        *slot = Some(tag.value.to_string()).filter(|value| !value.trim().is_empty());
    }

    pub fn points(&self, recording: &Recording) -> Result<Option<Range<usize>>> {
        let [start, length, end] = [&self.start, &self.length, &self.end].map(|tag| {
            let text = tag.as_deref()?.trim();
            let frame = frame(text, recording.rate);
            Some(frame.ok_or_else(|| format!("its loop tag {text:?} is neither frames nor a time")))
        });
        // Editors write 0 for a length or an end that is not set.
        let [length, end] = [length.transpose()?, end.transpose()?].map(|it| it.filter(|&n| n > 0));
        let start = start.transpose()?.unwrap_or(0);
        let end = length.map(|length| start.saturating_add(length)).or(end);
        Ok((start > 0 || end.is_some()).then(|| start..end.unwrap_or(recording.frames())))
    }
}

/// A count of frames, or a time such as `1:02.5` or `62.5`.
fn frame(text: &str, rate: u32) -> Option<usize> {
    if !text.contains([':', '.']) {
        return text.parse().ok();
    }
    let part = |part: &str| part.parse::<f64>().ok().filter(|&part| part >= 0.0);
    let seconds = text.split(':').try_fold(0.0, |sum, text| Some(60.0 * sum + part(text)?))?;
    Some((seconds * f64::from(rate)).round() as usize)
}

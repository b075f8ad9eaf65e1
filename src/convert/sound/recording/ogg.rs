//! Ogg. Its pages are checked here, because the decoder passes over a damaged one in silence.

use std::collections::HashMap;
use std::format;
use std::vec::Vec;

use crc::{Algorithm, CRC_32_CKSUM, Crc};

use super::decode::Container;
use super::{Recording, Result, number};

const CHECKSUM: Crc<u32> = Crc::<u32>::new(&Algorithm { xorout: 0, ..CRC_32_CKSUM });
const LAST_PAGE: u8 = 4;

pub fn read(bytes: &[u8]) -> Result<Recording> {
    let (mut recording, mut first_tags) = (Recording::default(), None);
    for link in links(bytes)? {
        let mut container = Container::open(link)?;
        first_tags.get_or_insert_with(|| container.loop_tags());
        container.decode(&mut recording, |_| Ok(()))?;
    }
    recording.loop_points = first_tags.unwrap_or_default().points(&recording)?;
    Ok(recording)
}

/// The files that were joined to make this one. Most are a single link.
fn links(bytes: &[u8]) -> Result<Vec<&[u8]>> {
    let (mut links, mut link_start, mut offset) = (Vec::new(), 0, 0);
    // The number of the next page, for each stream that has begun and not ended.
    let mut open_streams = HashMap::new();
    // A tag may follow the last page.
    while !open_streams.is_empty() || bytes[offset..].windows(4).any(|id| id == b"OggS") {
        let damaged = || format!("it is cut short or damaged: no good page is at byte {offset}");
        let page = page(&bytes[offset..]).ok_or_else(damaged)?;
        let (stream, sequence) = (number(page, 14, 4), number(page, 18, 4));
        if open_streams.insert(stream, sequence + 1).is_some_and(|due| due != sequence) {
            return Err(format!("it is damaged: a page is missing before byte {offset}").into());
        }
        offset += page.len();
        if page[5] & LAST_PAGE != 0 {
            open_streams.remove(&stream);
        }
        if open_streams.is_empty() {
            links.push(&bytes[link_start..offset]);
            link_start = offset;
        }
    }
    Ok(links)
}

fn page(bytes: &[u8]) -> Option<&[u8]> {
    let sizes = bytes.get(27..27 + usize::from(*bytes.get(26)?))?;
    let body: usize = sizes.iter().map(|&size| usize::from(size)).sum();
    let page = bytes.get(..27 + sizes.len() + body)?;
    let sum = CHECKSUM.checksum(&[&page[..22], &[0; 4], &page[26..]].concat());
    (page.starts_with(b"OggS") && sum as usize == number(page, 22, 4)).then_some(page)
}

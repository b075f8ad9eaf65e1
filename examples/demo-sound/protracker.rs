//! Writes a four-channel MOD.

/// 1 is the first sample, and 0 is none. Key 12 plays a sample at [`RATE`], and the last key is 35.
#[derive(Clone, Copy, Default)]
pub struct Cell {
    pub key: Option<u8>,
    pub sample: u8,
    /// The effect and its parameter, as trackers show them: `0xC20`.
    pub effect: u16,
}

pub type Pattern = [[Cell; 4]; 64];

pub const RATE: f64 = 3_546_895.0 / 428.0;

pub struct Sample {
    /// From -1 to 1, and an even number of them.
    pub frames: Vec<f64>,
    pub volume: u8,
    pub loops: bool,
}

pub fn write(samples: &[Sample], orders: &[u8], patterns: &[Pattern]) -> Vec<u8> {
    let mut file = vec![0; 1080];
    for (sample, header) in samples.iter().zip(file[20..].chunks_mut(30)) {
        let words = (sample.frames.len() / 2) as u16;
        header[22..24].copy_from_slice(&words.to_be_bytes());
        header[25] = sample.volume;
        header[28..].copy_from_slice(&if sample.loops { words } else { 1 }.to_be_bytes());
    }
    file[950] = orders.len() as u8;
    file[952..][..orders.len()].copy_from_slice(orders);
    file.extend(b"M.K.");
    for cell in patterns.as_flattened().as_flattened() {
        let period = cell.key.map_or(0.0, |key| 856.0 / (f64::from(key) / 12.0).exp2());
        let sample = u16::from(cell.sample);
        file.extend((period.round() as u16 | (sample & 16) << 8).to_be_bytes());
        file.extend((cell.effect | (sample & 15) << 12).to_be_bytes());
    }
    let frames = samples.iter().flat_map(|sample| &sample.frames);
    file.extend(frames.map(|frame| (frame * 127.0).round() as i8 as u8));
    file
}

//! Writes an 8-bit WAV file.

/// The mixer's.
pub const RATE: u32 = 22050;

pub fn write(data: &[f64]) -> Vec<u8> {
    let length = data.len() as u32;
    let words =
        |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let format = words(&[16, 0x0001_0001, RATE, RATE, 0x0008_0001]);
    let data: Vec<_> = data.iter().map(|sample| (128.0 + sample * 127.0) as u8).collect();
    [b"RIFF", &words(&[36 + length])[..], b"WAVEfmt ", &format, b"data", &words(&[length]), &data]
        .concat()
}

//! Checking text from C.
#![allow(unsafe_code)]

/// As `str::from_utf8`, in a fifth of the code.
pub fn text_of(bytes: &[u8]) -> Option<&str> {
    let mut rest = bytes.iter();
    while let Some(&first) = rest.next() {
        if first.is_ascii() {
            continue;
        }
        let length = first.leading_ones();
        let least = *[0x80, 0x800, 0x1_0000].get(length.wrapping_sub(2) as usize)?;
        let mut code = u32::from(first) & (0x7F >> length);
        for _ in 1..length {
            code = code << 6 | u32::from(rest.next().filter(|&&byte| byte >> 6 == 0b10)? & 0x3F);
        }
        char::from_u32(code).filter(|_| code >= least)?;
    }
    // SAFETY: every character is whole, valid and in its shortest form.
    Some(unsafe { core::str::from_utf8_unchecked(bytes) })
}

#[test]
fn it_agrees_with_core() {
    let edges = [0, 0x7F, 0x80, 0xBF, 0xC0, 0xFF];
    for [first, second] in
        (0..=u16::MAX).step_by(if cfg!(miri) { 997 } else { 1 }).map(u16::to_be_bytes)
    {
        for (third, fourth) in edges.into_iter().flat_map(|it| [(it, 0x80), (0x80, it)]) {
            let bytes = [first, second, third, fourth];
            for bytes in (0..=4).map(|length| &bytes[..length]) {
                assert_eq!(text_of(bytes), core::str::from_utf8(bytes).ok());
            }
        }
    }
}

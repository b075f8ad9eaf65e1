//! The character sets in which bitmap fonts number their glyphs.

use std::format;
use std::vec::Vec;

use encoding_rs::{BIG5, EUC_JP, EUC_KR, Encoding, GBK, MACINTOSH, SHIFT_JIS, WINDOWS_874};

/// Codes 128 to 255 of the two DOS code pages that `encoding_rs` lacks.
const CP437: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐\
    └┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{A0}";
const CP850: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒáíóúñÑªº¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐\
    └┴┬├─┼ãÃ╚╔╩╦╠═╬¤ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀ÓßÔÒõÕµþÞÚÛÙýÝ¯´\u{AD}±‗¾¶§÷¸°¨·¹³²■\u{A0}";

#[derive(Clone, Copy)]
pub(super) enum Charset {
    /// Or a set that is the start of Unicode, or symbols, which text reaches by their codes.
    Unicode,
    /// A code is the bytes of this encoding.
    Bytes(&'static Encoding),
    /// A code is a row and a cell, which this encoding writes after a prefix, with their top bits set.
    Rows(&'static Encoding, &'static [u8]),
    /// ASCII, and then these characters.
    Dos(&'static str),
    /// Only ASCII is certain.
    Unknown,
}

impl Charset {
    /// By the last two fields of an X11 font name, such as `JISX0208.1983` and `0`.
    pub(super) fn of_x11(registry: &str, encoding: &str) -> Self {
        let (registry, encoding) = (registry.to_lowercase(), encoding.to_lowercase());
        let standard = registry.split('.').next().unwrap_or_default();
        match (standard, &*encoding) {
            ("" | "iso10646" | "unicode", _) | ("iso8859", "1") => Self::Unicode,
            (_, "fontspecific" | "symbol") => Self::Unicode,
            ("iso8859", part) => Self::labelled(&[&format!("iso-8859-{part}")]),
            ("jisx0208" | "jisc6226", _) => Self::Rows(EUC_JP, &[]),
            ("jisx0212", _) => Self::Rows(EUC_JP, &[0x8F]),
            ("jisx0201", _) => Self::Bytes(SHIFT_JIS),
            ("gb2312", _) => Self::Rows(GBK, &[]),
            ("ksc5601" | "ksx1001", "0" | "1") => Self::Rows(EUC_KR, &[]),
            ("gbk", _) | ("gb18030", "0") => Self::Bytes(GBK),
            ("big5" | "big5hkscs", _) => Self::Bytes(BIG5),
            ("tis620", _) => Self::Bytes(WINDOWS_874),
            ("apple", "roman") => Self::Bytes(MACINTOSH),
            ("cp437" | "ibm437", _) | (_, "cp437" | "437") => Self::Dos(CP437),
            ("cp850" | "ibm850", _) | (_, "cp850" | "850") => Self::Dos(CP850),
            _ => Self::labelled(&[&format!("{registry}-{encoding}"), &encoding, &registry]),
        }
    }

    /// By Windows' name or number for it, as a BMFont has.
    pub(super) fn of_windows(name: &str) -> Self {
        Self::labelled(&[match &*name.to_uppercase() {
            "ANSI" | "0" => "cp1252",
            "MAC" | "77" => "macintosh",
            "SHIFTJIS" | "128" => "shift_jis",
            "HANGUL" | "HANGEUL" | "129" => "euc-kr",
            "GB2312" | "134" => "gbk",
            "CHINESEBIG5" | "136" => "big5",
            "GREEK" | "161" => "cp1253",
            "TURKISH" | "162" => "cp1254",
            "VIETNAMESE" | "163" => "cp1258",
            "HEBREW" | "177" => "cp1255",
            "ARABIC" | "178" => "cp1256",
            "BALTIC" | "186" => "cp1257",
            "RUSSIAN" | "204" => "cp1251",
            "THAI" | "222" => "windows-874",
            "EASTEUROPE" | "238" => "cp1250",
            // The first two depend on the computer that made the font.
            "DEFAULT" | "1" | "OEM" | "255" | "JOHAB" | "130" => return Self::Unknown,
            // Other programs use the setting for a list of characters, or leave it empty.
            _ => return Self::Unicode,
        }])
    }

    fn labelled(labels: &[&str]) -> Self {
        match labels.iter().find_map(|label| Encoding::for_label(label.as_bytes())) {
            Some(encoding) if encoding.output_encoding() == encoding_rs::UTF_8 => Self::Unicode,
            known => known.map_or(Self::Unknown, Self::Bytes),
        }
    }

    /// Whether we cannot tell what this code stands for.
    pub(super) fn is_unsure_of(self, code: i32) -> bool {
        matches!(self, Self::Unknown) && code > 127
    }

    /// `None` if the set has no character at this code.
    pub(super) fn character(self, code: i32) -> Option<char> {
        let bytes = || Some(u16::try_from(code).ok()?.to_be_bytes());
        let (encoding, bytes) = match self {
            Self::Dos(upper) if code > 127 => return upper.chars().nth(code as usize - 128),
            Self::Rows(encoding, prefix) if code > 255 => {
                (encoding, [prefix, &bytes()?.map(|byte| byte | 0x80)].concat())
            }
            Self::Bytes(encoding) | Self::Rows(encoding, _) => {
                (encoding, Vec::from(&bytes()?[usize::from(code < 256)..]))
            }
            _ => return char::from_u32(code.try_into().ok()?),
        };
        let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes)?;
        text.parse().ok()
    }
}

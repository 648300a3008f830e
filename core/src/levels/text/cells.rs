//! Cells, and the numbers and names in them.

use crate::project::Thread;

/// What stands between cells. Where two read equally well, the earlier counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Separator {
    Tab,
    Semicolon,
    Bar,
    Comma,
    Spaces,
}

pub(super) const MARKS: [char; 5] = ['\t', ';', '|', ',', '，'];

impl Separator {
    pub const ALL: [Self; 5] = [Self::Tab, Self::Semicolon, Self::Bar, Self::Comma, Self::Spaces];

    fn is_mark(self, character: char) -> bool {
        match self {
            Self::Tab => character == '\t',
            Self::Semicolon => character == ';',
            Self::Bar => character == '|',
            Self::Comma => matches!(character, ',' | '，'),
            Self::Spaces => character.is_whitespace(),
        }
    }

    /// The cells, without padding and quotes. A mark inside double quotes separates nothing.
    pub fn split(self, text: &str) -> impl Iterator<Item = &str> + Clone {
        let mut is_quoted = false;
        let cells = text.split(move |character: char| {
            is_quoted ^= character == '"';
            !is_quoted && self.is_mark(character)
        });
        cells.filter(move |cell| self != Self::Spaces || !cell.is_empty()).map(bare)
    }

    /// The separator by which the starts of these texts give the most numbers and the least else.
    pub fn of<'a>(texts: impl Iterator<Item = &'a str> + Clone) -> Self {
        let worth = |cell: &str| match number(cell) {
            _ if cell.is_empty() => 0,
            Some(_) => 2,
            None => -1,
        };
        let score = |separator: Self| -> i32 {
            texts.clone().flat_map(|text| separator.split(text).take(200)).map(worth).sum()
        };
        Self::ALL.into_iter().min_by_key(|&separator| -score(separator)).unwrap_or(Self::Comma)
    }
}

/// Without the spaces and quotes around it, or a spreadsheet's marks for "keep this as text".
pub(super) fn bare(cell: &str) -> &str {
    let cell = cell.trim();
    let cell = if cell.starts_with("=\"") { &cell[1..] } else { cell };
    cell.trim_matches(|character: char| is_quote(character) || character.is_whitespace())
}

pub(super) fn is_quote(character: char) -> bool {
    matches!(character, '"' | '\'' | '“' | '”' | '‘' | '’' | '\u{feff}' | '\u{200b}')
}

/// An empty cell is 0. Zeros after a decimal point or comma, and an exponent, are a spreadsheet's formatting.
pub(super) fn number(cell: &str) -> Option<u32> {
    if cell.is_empty() {
        return Some(0);
    }
    if cell.contains("E+") {
        return cell.parse::<f64>().ok().filter(|&value| value == f64::from(value as u32)).map(|value| value as u32);
    }
    let digits = match cell.split_once(['.', ',']) {
        Some((whole, "0" | "00")) => whole,
        _ => cell,
    };
    digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| digits.parse().ok()).flatten()
}

pub(super) fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

/// The thread that a word names, in any case, singular or plural.
pub(super) fn thread_named(word: &str) -> Option<Thread> {
    let word: String = word.chars().take(20).filter(|character| !"-_*: ".contains(*character)).collect();
    match word.to_lowercase().as_str() {
        "terrain" | "terrains" => Some(Thread::Terrain),
        "background" | "backgrounds" => Some(Thread::Background),
        "pickups" | "pickup" => Some(Thread::Pickups),
        "obstacles" | "obstacle" => Some(Thread::Obstacles),
        "enemies" | "enemy" => Some(Thread::Enemies),
        _ => None,
    }
}

/// Whether a word heads a table's own numbering or remarks, which hold no codes.
pub(super) fn is_aside(word: &str) -> bool {
    let words =
        ["#", "col", "column", "columns", "index", "no", "no.", "thread", "note", "notes", "comment", "comments"];
    words.iter().any(|known| word.eq_ignore_ascii_case(known))
}

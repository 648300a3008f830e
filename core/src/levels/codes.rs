//! Whether a level's codes are in the palette.

use crate::problem::Code;
use crate::project::{Level, Palette, Thread};

/// Such as `column 2 (the 3rd)`: columns count from 0, and a spreadsheet's do not.
pub(crate) fn column_name(column: usize) -> String {
    let number = column + 1;
    let suffix = match (number % 100, number % 10) {
        (11..=13, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        _ => "rd",
    };
    format!("column {column} (the {number}{suffix})")
}

/// The first cell of a thread that cannot be played: its column, and a message that names it.
pub(crate) fn first_bad_code(level: &Level, thread: Thread, palette: &Palette) -> Option<(usize, Code, String)> {
    let (known, columns) = (palette.codes(thread), level.columns());
    let is_bad = |&(column, &code): &(usize, &u32)| match code {
        0 => thread == Thread::Terrain,
        _ => column >= columns || known.binary_search(&code).is_err(),
    };
    let (column, &code) = level.thread(thread).iter().enumerate().find(is_bad)?;
    let (kind, cause) = if code == 0 {
        (
            Code::BadNumber,
            "the cell is empty or 0, but every column needs a chunk. Give it a code, or remove the column".into(),
        )
    } else if column >= columns {
        let cause = format!(
            "code {code} lies beyond the terrain, which has {columns} columns. Add terrain, or remove the code"
        );
        (Code::BadNumber, cause)
    } else if known.is_empty() {
        (Code::UnknownReference, format!("code {code} is not in the palette, which has no {thread}. Add it there"))
    } else {
        let listed: Vec<String> = known.iter().take(20).map(u32::to_string).collect();
        let cause = format!("code {code} is not in the palette. Add it there, or use one of {}", listed.join(", "));
        (Code::UnknownReference, cause)
    };
    Some((column, kind, format!("{thread}, {}: {cause}.", column_name(column))))
}

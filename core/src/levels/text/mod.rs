//! A level as five lines of text: written one way, read as people and spreadsheets write it.

mod cells;
mod columns;
mod lines;
mod rows;

use self::cells::Separator;
use super::{column_name, first_bad_code};
use crate::limits::PROJECT_BYTES;
use crate::problem::{Code, Item, Problem};
use crate::project::{Level, Palette, Thread};

/// The five threads, a line each and all as long as the terrain. Text has no room for
/// [`Level::details`], the head start or notes.
pub fn to_text(level: &Level) -> String {
    let mut text = String::new();
    for thread in Thread::ALL {
        let codes =
            (0..level.columns().max(level.thread(thread).len())).map(|column| level.code(thread, column).to_string());
        text += &codes.collect::<Vec<_>>().join(",");
        text.push('\n');
    }
    text
}

/// Reads a level, and checks its codes against the palette.
///
/// The threads may stand in rows or, under their names, in columns. Text that could mean two
/// levels is refused.
pub fn from_text(bytes: &[u8], palette: &Palette) -> Result<Level, Problem> {
    if bytes.len() as u64 > PROJECT_BYTES {
        let message = "the level is larger than 64 MiB, which is the limit. Split it into several.";
        return Err(Problem::new(Code::OverLimit, Item::File, message));
    }
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(syntax("this is a spreadsheet's own file. Save it as CSV, or copy and paste its cells.".into()));
    }
    let text = crate::file::decode(bytes);
    let lines = lines::lines(&text);
    let mut level = match columns::find_header(lines.clone()) {
        Some(header) => columns::read(&header, lines)?,
        None => rows::read(lines)?,
    };
    level.trim();
    if level.columns() == 0 {
        return Err(syntax(
            "there is no terrain. Give the first line, or one named terrain, a code for each column.".into(),
        ));
    }
    match Thread::ALL.into_iter().find_map(|thread| first_bad_code(&level, thread, palette)) {
        Some((_, code, message)) => Err(Problem::new(code, Item::File, message)),
        None => Ok(level),
    }
}

fn syntax(message: String) -> Problem {
    Problem::new(Code::Syntax, Item::File, message)
}

/// The start of a text, for a message.
fn excerpt(text: &str) -> String {
    let short: String = text.chars().take(24).collect();
    format!("\"{}{}\"", short.escape_debug(), if short.len() < text.len() { "…" } else { "" })
}

/// The code in a cell, or else why it is none.
fn code(cell: &str, line: usize, thread: Thread, column: usize) -> Result<u32, Problem> {
    cells::number(cell).ok_or_else(|| {
        let way_out = match cell {
            _ if cell.bytes().all(|byte| byte.is_ascii_digit()) => "It is too large",
            _ if cell.bytes().all(|byte| byte.is_ascii_digit() || b"Oo".contains(&byte)) => {
                "It has the letter O: write the digit 0"
            }
            _ if Separator::ALL.iter().any(|separator| separator.split(cell).nth(1).is_some()) => {
                "Use one separator throughout, such as a comma"
            }
            _ => "Write a whole number from 0 up",
        };
        syntax(format!("line {line}, {thread}, {}: {} is not a code. {way_out}.", column_name(column), excerpt(cell)))
    })
}

//! Reads threads that stand in rows: five in order, or any of them after their names.

use super::cells::{Separator, has_digit, is_aside, number};
use super::lines::{Line, unwrapped};
use super::{code, excerpt, syntax};
use crate::levels::column_name;
use crate::problem::{Problem, nearest_name};
use crate::project::{Level, Thread};

/// More lines with something on them are not five threads and a title.
const MOST_LINES: usize = 1_000;
const NAME_THEM: &str = "Give all five lines, or lead each with its name, such as `obstacles: 0,0,1`.";

struct Row<'a> {
    thread: Thread,
    line: Line<'a>,
    codes: &'a str,
}

pub(super) fn read<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> Result<Level, Problem> {
    let filled: Vec<Line<'_>> = lines.clone().filter(|line| !line.is_empty()).take(MOST_LINES).collect();
    let rows =
        if filled.iter().any(|line| line.named().is_some()) { named(&filled)? } else { in_order(&filled, lines)? };
    let separator = Separator::of(rows.iter().map(|row| row.codes));
    // A table may be indented by empty cells, and its names may stand in a cell of their own.
    let terrain = rows.iter().find(|row| row.thread == Thread::Terrain);
    let is_indented = |row: &&Row<'_>| !row.codes.starts_with(' ') || separator == Separator::Bar;
    let indent = terrain
        .filter(is_indented)
        .map_or(0, |row| separator.split(row.codes).take_while(|cell| cell.is_empty()).count());
    let mut level = Level::default();
    for row @ &Row { thread, line, codes } in &rows {
        if separator.split(codes).take(indent).any(|cell| !cell.is_empty()) {
            return Err(syntax(format!(
                "terrain, {}: the cell is empty, though line {} has a code for {thread} there. Give every column a \
                 chunk, and start all lines alike.",
                column_name(0),
                line.number
            )));
        }
        if separator == Separator::Spaces {
            terrain.iter().try_for_each(|terrain| check_alignment(row, terrain))?;
        }
        let cells = separator.split(codes).skip(indent).enumerate();
        *level.thread_mut(thread) =
            cells.map(|(column, cell)| code(cell, line.number, thread, column)).collect::<Result<_, _>>()?;
        let used = separator.split(codes).skip(indent).enumerate().filter(|(_, cell)| !cell.is_empty()).last();
        level.thread_mut(thread).truncate(used.map_or(0, |(column, _)| column + 1));
    }
    Ok(level)
}

fn named<'a>(lines: &[Line<'a>]) -> Result<Vec<Row<'a>>, Problem> {
    let mut rows: Vec<Row<'_>> = Vec::new();
    let mut is_waiting = false;
    for &line in lines {
        let was_waiting = std::mem::take(&mut is_waiting);
        if let Some((thread, rest)) = line.named() {
            if let Some(earlier) = rows.iter().find(|row| row.thread == thread) {
                let (first, second) = (earlier.line.number, line.number);
                return Err(syntax(format!("{thread} is given twice, on lines {first} and {second}. Keep one.")));
            }
            is_waiting = rest.trim().is_empty();
            rows.push(Row { thread, line, codes: unwrapped(rest) });
        } else if let Some(row) = rows.last_mut().filter(|_| was_waiting && line.first_word().0.is_empty()) {
            (row.line, row.codes) = (line, unwrapped(line.text));
        } else if !(is_title(line) || (rows.is_empty() && is_numbering(line))) {
            let cause = match line.first_word().0 {
                "" => "it has codes but no name, and other lines have names. Name every line, or none".to_owned(),
                word => {
                    let nearest = nearest_name(word, Thread::ALL.map(Thread::name)).unwrap_or_default();
                    format!("{} names no thread. Did you mean {nearest}? Else remove the line", excerpt(word))
                }
            };
            return Err(syntax(format!("line {}: {cause}.", line.number)));
        }
    }
    Ok(rows)
}

fn in_order<'a>(filled: &[Line<'a>], all: impl Iterator<Item = Line<'a>>) -> Result<Vec<Row<'a>>, Problem> {
    let titles = filled
        .iter()
        .take_while(|&&line| is_title(line) || (is_numbering(line) && is_aside(line.first_word().0)))
        .count();
    let mut lines = filled[titles..].to_vec();
    while lines.len() > 5 && lines.pop_if(|line| !has_digit(line.text)).is_some() {}
    let (Some(first), Some(last)) = (lines.first(), lines.last()) else {
        return Err(syntax(format!("there are no codes. {NAME_THEM}")));
    };
    if lines.len() < 5 {
        // An empty line is then an empty thread, provided that exactly five lines were meant.
        let from_first: Vec<Line<'_>> = all.skip_while(|line| line.number < first.number).take(6).collect();
        let is_deliberate = |fifth: &Line<'_>| from_first.len() == 5 || !fifth.text.trim().is_empty();
        if from_first.get(4).is_some_and(|fifth| last.number <= fifth.number && is_deliberate(fifth)) {
            lines = from_first[..5].to_vec();
        }
    }
    if lines.len() != 5 {
        let count = match lines.len() {
            1 => "is one line".to_owned(),
            _ if filled.len() == MOST_LINES => "are very many lines".to_owned(),
            count => format!("are {count} lines"),
        };
        return Err(syntax(format!(
            "there {count} of codes without names, so it is ambiguous which thread is which. {NAME_THEM} Threads in \
             columns need their names in the first row."
        )));
    }
    Ok(Thread::ALL
        .into_iter()
        .zip(lines)
        .map(|(thread, line)| Row { thread, line, codes: unwrapped(line.text) })
        .collect())
}

/// Whether a line is words for people, which cannot be a thread under a misspelt name.
fn is_title(line: Line<'_>) -> bool {
    let (word, rest) = line.first_word();
    let word = word.to_lowercase();
    let is_heading = ["level", "name", "title", "stage", "world", "author", "version", "date"].contains(&word.as_str());
    let resembles = |thread: &Thread| strsim::jaro_winkler(&word, thread.name()) > 0.8;
    let is_list = rest.trim_start().starts_with([':', '='])
        || Separator::ALL[..4]
            .iter()
            .any(|separator| separator.split(rest).skip(1).any(|cell| !cell.is_empty() && number(cell).is_some()));
    let is_only_numbers = rest.split_whitespace().count() > 1 && !rest.contains(char::is_alphabetic);
    let could_be_codes =
        has_digit(rest) && (is_list || is_only_numbers || (word.len() < 20 && Thread::ALL.iter().any(resembles)));
    is_heading || (word.chars().count() > 1 && !could_be_codes)
}

/// Whether a line only numbers the columns, from 0 or 1.
fn is_numbering(line: Line<'_>) -> bool {
    let (word, rest) = line.first_word();
    let numbers =
        rest.split(|character: char| !character.is_ascii_digit()).filter(|digits| !digits.is_empty()).map(number);
    let counts_from = |first: u32| numbers.clone().zip(first..).all(|(found, expected)| found == Some(expected));
    let is_labelled =
        is_aside(word) || (word.is_empty() && !line.text.starts_with(|first: char| first.is_ascii_digit()));
    is_labelled && (counts_from(0) || counts_from(1))
}

/// Spaces cannot mark an empty cell, so a code that stands under a later column has two readings.
fn check_alignment(row: &Row<'_>, terrain: &Row<'_>) -> Result<(), Problem> {
    let ends = |row: &Row<'_>| -> Vec<usize> {
        let end = |cell: &str| cell.as_ptr().addr() - row.line.text.as_ptr().addr() + cell.len();
        row.codes.split_whitespace().take(10_000).map(end).collect()
    };
    let (own, above) = (ends(row), ends(terrain));
    let is_padded = row.codes.contains("  ") || row.codes.contains('\t');
    let under: Option<Vec<usize>> = own.iter().map(|end| above.binary_search(end).ok()).collect();
    let shifted = under
        .filter(|_| is_padded)
        .and_then(|under| under.into_iter().enumerate().find(|(counted, under)| under > counted));
    shifted.map_or(Ok(()), |(counted, under)| {
        Err(syntax(format!(
            "line {}, {}: it is ambiguous whether a code is in column {counted} or, as it is lined up, in column \
             {under}. Write 0 in empty cells, or separate them with commas.",
            row.line.number, row.thread
        )))
    })
}

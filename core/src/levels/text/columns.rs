//! Reads threads that stand in columns, under their names.

use super::cells::{Separator, has_digit, is_aside, number, thread_named};
use super::lines::Line;
use super::{code, excerpt, syntax};
use crate::levels::column_name;
use crate::problem::Problem;
use crate::project::{Level, Thread};

/// A header is looked for among so many lines, and may have so many cells.
const NEAR: usize = 100;

pub(super) struct Header<'a> {
    line: usize,
    separator: Separator,
    cells: Vec<&'a str>,
}

pub(super) fn find_header<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> Option<Header<'a>> {
    let filled = lines.filter(|line| !line.is_empty()).take(NEAR);
    let names = |cells: &[&str]| cells.iter().filter_map(|cell| thread_named(cell)).count();
    let header = |line: Line<'a>| {
        let split = |separator: Separator| Header {
            line: line.number,
            separator,
            cells: separator.split(line.text).take(NEAR).collect(),
        };
        let headers =
            Separator::ALL.into_iter().map(split).filter(|header| !header.cells.iter().any(|cell| has_digit(cell)));
        headers.min_by_key(|header| std::cmp::Reverse(names(&header.cells)))
    };
    // With one name only, it is a column if single codes follow it and no other name does.
    let is_lone_column = |header: &Header<'_>| {
        let mut below = filled.clone().filter(|line| line.number > header.line);
        let is_single =
            |line: Line<'_>| line.named().is_none() && header.separator.split(line.text).count() <= header.cells.len();
        let has_terrain = header.cells.iter().any(|cell| thread_named(cell) == Some(Thread::Terrain));
        let is_only_name = filled.clone().all(|line| line.number >= header.line || line.named().is_none());
        has_terrain && is_only_name && below.clone().count() > 1 && below.all(is_single)
    };
    // A title may mention threads, but in a header every word that spaces set apart is a heading.
    let is_heading = |cell: &&str| thread_named(cell).is_some() || is_aside(cell);
    let mut headers = filled.clone().filter_map(header);
    headers.find(|header| {
        (header.separator != Separator::Spaces || header.cells.iter().all(is_heading))
            && (names(&header.cells) > 1 || is_lone_column(header))
    })
}

pub(super) fn read<'a>(header: &Header<'_>, lines: impl Iterator<Item = Line<'a>>) -> Result<Level, Problem> {
    let threads: Vec<Option<Thread>> = header.cells.iter().map(|cell| thread_named(cell)).collect();
    if let Some(twice) =
        Thread::ALL.into_iter().find(|&thread| threads.iter().filter(|&&own| own == Some(thread)).count() > 1)
    {
        return Err(syntax(format!("line {}: {twice} heads two columns. Keep one.", header.line)));
    }
    let mut codes: [Vec<u32>; 5] = Default::default();
    let rows = lines.filter(|line| line.number > header.line && !line.text.trim_matches(' ').is_empty());
    for (column, line) in rows.enumerate() {
        let cells = header.separator.split(line.text);
        if header.separator == Separator::Spaces && cells.clone().count() != header.cells.len() {
            return Err(syntax(format!(
                "line {}, {}: with spaces between the cells it is ambiguous which are empty. Write 0 in those.",
                line.number,
                column_name(column)
            )));
        }
        for (position, cell) in cells.enumerate().filter(|(_, cell)| !cell.is_empty()) {
            let heading = header.cells.get(position).copied().unwrap_or_default();
            let is_row_number = position == 0
                && heading.is_empty()
                && number(cell).is_some_and(|n| (n as usize).wrapping_sub(column) < 2);
            if let Some(&Some(thread)) = threads.get(position) {
                codes[thread as usize].resize(column, 0);
                codes[thread as usize].push(code(cell, line.number, thread, column)?);
            } else if !is_aside(heading) && !is_row_number && number(cell).is_some() {
                let under = if heading.is_empty() {
                    "no name".to_owned()
                } else {
                    format!("{}, which names no thread", excerpt(heading))
                };
                return Err(syntax(format!(
                    "line {}, {}: the code {cell} stands under {under}. Use the names terrain, background, pickups, \
                     obstacles and enemies.",
                    line.number,
                    column_name(column)
                )));
            }
        }
    }
    let mut level = Level::default();
    Thread::ALL.into_iter().zip(codes).for_each(|(thread, codes)| *level.thread_mut(thread) = codes);
    Ok(level)
}

//! Changing many weights at once: scaling them, and pasting a spreadsheet's column.

use std::collections::HashMap;

use chunkwright_core::limits::WEIGHT;
use chunkwright_core::math::tidy;
use chunkwright_core::project::{EntryId, Project};

use crate::words::{counted, read_number};

pub fn scale(weight: &mut f64, factor: f64) {
    *weight = tidy((*weight * factor).min(WEIGHT));
}

/// Scales the entries' weights in that band or, with none, their own and all that bands give them.
pub fn scale_entries(project: &mut Project, entries: &[EntryId], band: Option<usize>, factor: f64) {
    for id in entries {
        let Some(entry) = project.registry.get_mut(id) else { continue };
        match band.and_then(|band| project.bands.get_mut(band)) {
            Some(band) => {
                let mut weight = *band.weights.get(id).unwrap_or(&entry.weight);
                scale(&mut weight, factor);
                band.weights.insert(id.clone(), weight);
            }
            None => {
                let in_bands = project.bands.iter_mut().filter_map(|band| band.weights.get_mut(id));
                in_bands.chain([&mut entry.weight]).for_each(|weight| scale(weight, factor));
            }
        }
    }
}

/// A number from the clipboard, and where it goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pasted {
    /// A position among the names.
    pub row: usize,
    /// How many columns to the right of the first.
    pub column: usize,
    pub value: f64,
}

/// Reads cells as a spreadsheet copies them. A line that begins with one of the names goes to that row. Without
/// names the lines go to the rows from `first` on. A heading is skipped, and an empty cell changes nothing.
pub fn read_cells(text: &str, names: &[&str], first: usize) -> Result<Vec<Pasted>, String> {
    let text = text.trim_start_matches('\u{feff}');
    let mut lines: Vec<(usize, Vec<&str>)> =
        (1..).zip(text.trim_end().lines().map(|line| line.split('\t').map(unquoted).collect())).collect();
    let is_word = |cell: &&str| {
        !cell.is_empty() && !cell.starts_with(|first: char| first.is_ascii_digit() || "+-−.,".contains(first))
    };
    if lines.len() > 1
        && lines[0].1.iter().any(is_word)
        && !names.contains(&lines[0].1[0])
        && lines[0].1.last().is_some_and(is_word)
    {
        lines.remove(0);
    }
    let rows: HashMap<&str, usize> = names.iter().copied().zip(0..).collect();
    let has_names = lines.iter().any(|(_, cells)| cells.len() > 1 && is_word(&cells[0]));
    if !has_names && first + lines.len() > names.len() {
        let (lines, rows) = (counted(lines.len(), "line"), counted(names.len().saturating_sub(first), "row"));
        return Err(format!(
            "The clipboard has {lines}, for {rows} from the selected one on. Select a row higher up, or copy fewer."
        ));
    }
    let mut pasted = Vec::new();
    for (row, (line, cells)) in (first..).zip(lines).filter(|(_, (_, cells))| cells.iter().any(|cell| !cell.is_empty()))
    {
        let unknown =
            || format!("Line {line}: no row is called “{}”. Mend the name, or leave the names out.", cells[0]);
        let row = if has_names { *rows.get(cells[0]).ok_or_else(unknown)? } else { row };
        for (column, cell) in cells[usize::from(has_names)..].iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
            let value = read_number(cell, cell)
                .map_err(|fault| format!("Line {line}: {fault} Copy cells that hold plain numbers."))?;
            if !(0.0..=WEIGHT).contains(&value) {
                return Err(format!("Line {line}: {cell} is out of range. Use a number from 0 to {WEIGHT}."));
            }
            pasted.push(Pasted { row, column, value });
        }
    }
    if pasted.is_empty() {
        Err("The clipboard holds no numbers. Copy a column in a spreadsheet first.".to_owned())
    } else {
        Ok(pasted)
    }
}

fn unquoted(cell: &str) -> &str {
    cell.trim().trim_matches('"')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str, first: usize) -> Result<Vec<(usize, usize, f64)>, String> {
        let cells = read_cells(text, &["road", "bridge", "tunnel"], first)?;
        Ok(cells.into_iter().map(|cell| (cell.row, cell.column, cell.value)).collect())
    }

    #[test]
    fn a_column_reads_alike_however_a_spreadsheet_copies_it() {
        for text in
            ["2\n0.5", "2\r\n0,5\r\n", "\u{feff}Weight\n2\n\"0,5\"\n\n", "Entry\tWeight\nbridge\t2\n\ntunnel\t 0.5\n"]
        {
            assert_eq!(read(text, 1), Ok(vec![(1, 0, 2.0), (2, 0, 0.5)]), "{text:?}");
        }
        assert_eq!(read("1\t2\n\n\t3", 0), Ok(vec![(0, 0, 1.0), (0, 1, 2.0), (2, 1, 3.0)]));
    }

    #[test]
    fn what_cannot_be_pasted_is_refused_whole_with_its_line() {
        for (text, words) in [
            ("1\n2\n3", "3 lines, for 2 rows"),
            ("1\nmany", "Line 2: “many” is not a number"),
            ("1\n-2", "Line 2: -2 is out of range"),
            ("1,125", "1125 or 1.125"),
            ("road\t1\nbrige\t2", "Line 2: no row is called “brige”"),
            ("\n", "no numbers"),
        ] {
            assert!(read(text, 1).is_err_and(|error| error.contains(words)), "{text:?}: {:?}", read(text, 1));
        }
    }
}

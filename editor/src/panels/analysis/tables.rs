//! What the workspace shows, as CSV.

use chunkwright_core::analysis::Verdict;

use super::compare::frequencies;
use super::pairs::{Pairs, span_name};
use super::survey::Survey;

/// A line for each seed and column.
pub fn seeds(survey: &Survey) -> Vec<u8> {
    let header = "seed,seed_verdict,from_m,to_m,verdict,verdict_at_m,obstacles_per_100_m,coins_per_100_m,inputs_per_s";
    let lines = survey.rows.iter().flat_map(|row| {
        row.cells.iter().enumerate().map(move |(column, cell)| {
            let [from, to] = [column, column + 1].map(|edge| (edge as f64 * survey.scope.column_width()).to_string());
            let at = if cell.verdict == Verdict::Fair { String::new() } else { format!("{:.1}", cell.distance) };
            let place = [row.seed.to_string(), row.verdict.to_string(), from, to, cell.verdict.to_string(), at];
            place.into_iter().chain(cell.measures.map(|value| format!("{value:.2}"))).collect()
        })
    });
    table(header, lines)
}

/// A line for each band and pair.
pub fn pairs(pairs: &Pairs) -> Vec<u8> {
    let lines = pairs.matrices.iter().flat_map(|matrix| {
        matrix.pairs().map(|(pair, cell)| {
            let names = pair.map(|entry| text(pairs.registry.entry_id(entry).as_str()));
            let band = [text(&span_name(&pairs.registry, matrix.span))];
            band.into_iter().chain(names).chain(cell.verdicts.map(|count| count.to_string())).collect()
        })
    });
    table("band,first,second,fair,tight,impossible", lines)
}

/// A line for each entry.
pub fn changes(before: &Survey, now: &Survey) -> Vec<u8> {
    let lines = frequencies(before, now).into_iter();
    table(
        "entry,share_before,share_now",
        lines.map(|(id, [was, is])| vec![text(id.as_str()), format!("{was:.5}"), format!("{is:.5}")]),
    )
}

/// A designer's words, which a spreadsheet must not take for a formula.
fn text(words: &str) -> String {
    let is_formula = words.starts_with(['\t', '\r']) || words.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{words}") } else { words.to_owned() }
}

fn table(header: &str, lines: impl Iterator<Item = Vec<String>>) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for line in std::iter::once(header.split(',').map(String::from).collect()).chain(lines) {
        writer.write_record(line).expect("every line has the header's columns, and memory takes any write");
    }
    writer.into_inner().expect("memory takes any write")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_text_in_a_spreadsheet() {
        let line = ["=1+1", "a,\"b\"", " @x"].map(text).to_vec();
        assert_eq!(table("a,b,c", [line].into_iter()), b"a,b,c\n'=1+1,\"a,\"\"b\"\"\",' @x\n");
    }
}

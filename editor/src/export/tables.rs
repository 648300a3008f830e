//! What the Analysis workspace shows, as CSV.

use std::sync::Arc;

use chunkwright_core::analysis::Verdict;

use super::csv::{self, text};
use crate::analysis::difficulty::Measured;
use crate::analysis::{Pairs, Rates, SeedMap, shares, span_name};

/// A line for each seed and column.
pub fn seeds(map: &SeedMap) -> Vec<u8> {
    let header = "seed,seed_verdict,from_m,to_m,verdict,verdict_at_m,obstacles_per_100_m,coins_per_100_m,inputs_per_s";
    let lines = map.rows.iter().flat_map(|row| {
        row.cells.iter().enumerate().map(move |(column, cell)| {
            let [from, to] = [column, column + 1].map(|edge| (edge as f64 * map.scope.column_width()).to_string());
            let at = if cell.verdict == Verdict::Fair { String::new() } else { format!("{:.1}", cell.distance) };
            let place =
                [row.judged.seed.to_string(), row.judged.verdict.to_string(), from, to, cell.verdict.to_string(), at];
            place.into_iter().chain(cell.measures.map(|value| format!("{value:.2}"))).collect()
        })
    });
    table(header, lines)
}

/// A line for each band and pair.
pub fn pairs(pairs: &Pairs) -> Vec<u8> {
    const COLUMNS: [Verdict; 4] = [Verdict::Fair, Verdict::Tight, Verdict::Impossible, Verdict::Undecided];
    let lines = pairs.matrices.iter().flat_map(|matrix| {
        matrix.pairs().map(|(pair, cell)| {
            let names = pair.map(|entry| text(pairs.registry.entry_id(entry).as_str()));
            let band = [text(&span_name(&pairs.registry, matrix.span))];
            band.into_iter()
                .chain(names)
                .chain(COLUMNS.map(|verdict| cell.verdicts[verdict as usize].to_string()))
                .collect()
        })
    });
    table("band,first,second,fair,tight,impossible,undecided", lines)
}

/// A line for each entry.
pub fn changes(before: &SeedMap, now: &SeedMap) -> Vec<u8> {
    let lines = shares(before, now).into_iter();
    table(
        "entry,share_before,share_now",
        lines.map(|(id, [was, is])| vec![text(id.as_str()), format!("{was:.5}"), format!("{is:.5}")]),
    )
}

/// A line for each prop and column.
pub fn rates(rates: &Rates) -> Vec<u8> {
    let lines = (0..).map_while(|position| rates.of(position)).flat_map(|(id, _, counts)| {
        counts.iter().enumerate().map(move |(column, count)| {
            let [from, to] = [column, column + 1].map(|edge| rates.column_start(edge).to_string());
            vec![text(id.as_str()), from, to, format!("{count:.2}")]
        })
    });
    table("prop,from_m,to_m,per_km", lines)
}

/// A line for each player and column.
pub fn survival(players: &[(String, Arc<Measured>)]) -> Vec<u8> {
    let lines = players.iter().flat_map(|(name, measured)| {
        let line = |(metres, error): (f64, f64)| {
            vec![
                text(name),
                metres.to_string(),
                format!("{:.4}", measured.survival.share(metres)),
                format!("{error:.4}"),
            ]
        };
        measured.survival.uncertainty().map(line)
    });
    table("player,metres,share_alive,standard_error", lines)
}

fn table(header: &str, lines: impl Iterator<Item = Vec<String>>) -> Vec<u8> {
    csv::table(std::iter::once(header.split(',').map(String::from).collect()).chain(lines))
}

//! Where a level's chunks do not fit together.

use super::column_name;
use crate::project::{Level, Socket};
use crate::registry::Registry;
use crate::track::trial::level_overlaps;

/// Something that plays, but will not look right.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Fault {
    /// A column's entry does not have the socket of the exit before it.
    #[non_exhaustive]
    Sockets {
        /// The later column.
        column: usize,
        /// The socket of the exit before it.
        exit: Socket,
        /// The socket of its entry.
        entry: Socket,
    },
    /// A column overlaps an earlier one while both are alive.
    #[non_exhaustive]
    Overlap {
        /// The later column.
        column: usize,
        /// The earlier one.
        earlier: usize,
    },
}

impl Fault {
    /// The column at which it shows.
    pub fn column(&self) -> usize {
        match *self {
            Self::Sockets { column, .. } | Self::Overlap { column, .. } => column,
        }
    }
}

impl std::fmt::Display for Fault {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{} ", column_name(self.column()))?;
        match self {
            Self::Sockets { exit, entry, .. } => write!(
                formatter,
                "starts with socket \"{entry}\", but the one before ends with \"{exit}\". Put a chunk between that joins them."
            ),
            Self::Overlap { earlier, .. } => {
                write!(formatter, "overlaps column {earlier} while both are alive. Change a turn between them.")
            }
        }
    }
}

/// The faults of a level, by column, up to the first column that the registry does not know.
pub fn faults(registry: &Registry, level: &Level) -> Vec<Fault> {
    let resolve = |(column, &code): (usize, &u32)| {
        let chunk = registry.code_book.chunk(code)?;
        (level.exit(column) < registry.geometry(chunk).exits.len()).then(|| (chunk, level.exit(column)))
    };
    let ways = || level.terrain.iter().enumerate().map_while(resolve);
    let mismatches = ways().zip(ways().skip(1)).zip(1..).filter_map(|(((previous, exit), (next, _)), column)| {
        let (exit, entry) = (&registry.chunk(previous).exits[exit].socket, &registry.chunk(next).entry.socket);
        (exit != entry).then(|| Fault::Sockets { column, exit: exit.clone(), entry: entry.clone() })
    });
    let mut faults: Vec<Fault> = mismatches.collect();
    faults.extend(level_overlaps(registry, ways()).map(|(column, earlier)| Fault::Overlap { column, earlier }));
    faults.sort_by_key(Fault::column);
    faults
}

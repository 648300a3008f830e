//! The selected cells of the grid.

use std::ops::Range;

use chunkwright_core::project::Thread;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub thread: Thread,
    pub column: usize,
}

/// The rectangle between two cells. It may reach one column past the level, where new ones go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Selection {
    pub anchor: Cell,
    pub cursor: Cell,
}

impl Default for Selection {
    fn default() -> Self {
        Self::at(Cell { thread: Thread::Terrain, column: 0 })
    }
}

impl Selection {
    pub fn at(cell: Cell) -> Self {
        Self { anchor: cell, cursor: cell }
    }

    /// Every thread of the columns from one to another, where the cursor is.
    pub fn between(anchor: usize, cursor: usize) -> Self {
        Self {
            anchor: Cell { thread: Thread::Enemies, column: anchor },
            cursor: Cell { thread: Thread::Terrain, column: cursor },
        }
    }

    /// Every thread of so many columns, with the cursor on the first.
    pub fn whole(first: usize, count: usize) -> Self {
        Self::between(first + count.saturating_sub(1), first)
    }

    pub fn columns(&self) -> Range<usize> {
        self.anchor.column.min(self.cursor.column)..self.anchor.column.max(self.cursor.column) + 1
    }

    pub fn threads(&self) -> &'static [Thread] {
        let (anchor, cursor) = (self.anchor.thread as usize, self.cursor.thread as usize);
        &Thread::ALL[anchor.min(cursor)..=anchor.max(cursor)]
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.columns().contains(&cell.column) && self.threads().contains(&cell.thread)
    }

    pub fn keep_to(&mut self, last_column: usize) {
        for cell in [&mut self.anchor, &mut self.cursor] {
            cell.column = cell.column.min(last_column);
        }
    }
}

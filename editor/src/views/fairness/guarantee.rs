//! The guarantee's setting, and how often it stepped in.

use chunkwright_core::project::Guarantee;
use chunkwright_core::track::LiveChunk;
use egui::Ui;

use crate::widgets;
use crate::workbench::Workbench;

/// Counts of chunks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mends {
    pub chunks: u64,
    /// Those with any of the three below.
    pub mended: u64,
    redrawn: u64,
    thinned: u64,
    replaced: u64,
}

impl Mends {
    pub fn count(&mut self, chunk: LiveChunk<'_>) {
        let mending = chunk.mending();
        self.add(Self {
            chunks: 1,
            mended: (mending != Default::default()).into(),
            redrawn: mending.redrawn.into(),
            thinned: mending.thinned.into(),
            replaced: mending.replaced.into(),
        });
    }

    pub fn add(&mut self, more: Self) {
        self.chunks += more.chunks;
        self.mended += more.mended;
        self.redrawn += more.redrawn;
        self.thinned += more.thinned;
        self.replaced += more.replaced;
    }

    fn text(self) -> String {
        let share = |count: u64| widgets::percent_text(count as f64 / self.chunks.max(1) as f64);
        if self.mended == 0 {
            return format!("It never had to step in, over {}.", widgets::counted(self.chunks as usize, "chunk"));
        }
        format!(
            "It stepped in at {} of {} chunks ({}): {} redrawn, {} thinned, {} replaced.",
            self.mended,
            self.chunks,
            share(self.mended),
            self.redrawn,
            self.thinned,
            self.replaced
        )
    }
}

pub fn guarantee_rows(ui: &mut Ui, workbench: &mut Workbench, mends: Option<Mends>) {
    let before = workbench.project().run.guarantee;
    let mut guarantee = before;
    let options = [
        (Guarantee::Off, "Off", "The generator places whatever it draws"),
        (Guarantee::Possible, "Possible", "The generator never makes an impossible stretch"),
        (Guarantee::Fair, "Fair", "The generator never makes a tight or impossible stretch"),
    ];
    widgets::segments(ui, &mut guarantee, &options);
    if guarantee != before {
        workbench.document.edit("Change the guarantee", |project| project.run.guarantee = guarantee);
    }
    match mends.filter(|_| before != Guarantee::Off) {
        Some(mends) => widgets::hint(ui, mends.text()),
        None => widgets::hint(ui, "With a guarantee, obstacles that would close the way are redrawn or thinned."),
    }
}

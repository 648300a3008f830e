//! The crates `wfc` and `ghx_proc_gen`, given our variants, weights and pairs.

use std::num::NonZeroU32;
use std::sync::Arc;

use chunkwright_core::project::Side;
use chunkwright_core::tiles::Rules;
use direction::CardinalDirectionTable;
use ghx_proc_gen::generator::RngMode;
use ghx_proc_gen::generator::builder::GeneratorBuilder;
use ghx_proc_gen::generator::model::ModelCollection;
use ghx_proc_gen::generator::rules::RulesBuilder;
use ghx_proc_gen::generator::socket::{SocketCollection, SocketsCartesian2D};
use ghx_proc_gen::ghx_grid::cartesian::coordinates::Cartesian2D;
use ghx_proc_gen::ghx_grid::cartesian::grid::CartesianGrid;
use rand::SeedableRng;
use rand::rngs::SmallRng;
use wfc::wrap::WrapNone;
use wfc::{GlobalStats, PatternDescription, RunOwn, Size};

pub struct Solved {
    /// Variants, row by row from the north.
    pub cells: Vec<usize>,
    /// How often the solver started from an empty grid.
    pub attempts: u32,
}

pub struct Wfc(GlobalStats, Rules);

impl Wfc {
    pub fn new(rules: &Rules) -> Self {
        let patterns = rules.variants().iter().enumerate().map(|(index, variant)| {
            let beside = Side::ALL.map(|side| rules.neighbours(index, side).map(|other| other as u32).collect());
            let weight = NonZeroU32::new((variant.weight * 100.0).round() as u32);
            PatternDescription::new(weight, CardinalDirectionTable::new_array(beside))
        });
        Self(GlobalStats::new(patterns.collect()), rules.clone())
    }

    pub fn solve(&self, side: u32, seed: u64) -> Solved {
        let mut random = SmallRng::seed_from_u64(seed);
        let mut attempts = 0;
        loop {
            let mut run = RunOwn::new_wrap(Size::new(side, side), &self.0, WrapNone, &mut random);
            attempts += 1;
            while run.collapse(&mut random).is_err() {
                attempts += 1;
            }
            let chosen = |cell: &wfc::WaveCell| cell.chosen_pattern_id().ok().map(|pattern| pattern as usize);
            if let Some(cells) = self.complete(run.into_wave().grid().iter().map(chosen).collect(), side as usize) {
                return Solved { cells, attempts };
            }
        }
    }

    /// The crate may call a grid complete while a few cells are open. Filling those for it is
    /// kinder to its time than starting again.
    fn complete(&self, mut cells: Vec<Option<usize>>, side: usize) -> Option<Vec<usize>> {
        for cell in 0..cells.len() {
            if cells[cell].is_none() {
                let west = (!cell.is_multiple_of(side)).then(|| cell - 1);
                let east = Some(cell + 1).filter(|next| !next.is_multiple_of(side));
                let around = [cell.checked_sub(side), east, Some(cell + side), west].map(|next| *cells.get(next?)?);
                let fits = |variant: &usize| {
                    let mut sides = Side::ALL.into_iter().zip(around);
                    sides.all(|(side, other)| other.is_none_or(|other| self.1.fits(*variant, side, other)))
                };
                cells[cell] = Some((0..self.1.variants().len()).find(fits)?);
            }
        }
        cells.into_iter().collect()
    }
}

pub struct Ghx(Arc<ghx_proc_gen::generator::rules::Rules<Cartesian2D>>);

impl Ghx {
    /// Each side of each variant is a socket of its own. Y runs south.
    pub fn new(rules: &Rules) -> Self {
        let (mut sockets, mut models) = (SocketCollection::new(), ModelCollection::<Cartesian2D>::new());
        let sides: Vec<_> = rules.variants().iter().map(|_| Side::ALL.map(|_| sockets.create())).collect();
        for (index, variant) in rules.variants().iter().enumerate() {
            let [y_neg, x_pos, y_pos, x_neg] = sides[index];
            models.create(SocketsCartesian2D::Simple { x_pos, x_neg, y_pos, y_neg }).with_weight(variant.weight as f32);
            for side in [Side::East, Side::South] {
                let facing = rules.neighbours(index, side).map(|other| sides[other][side.opposite() as usize]);
                sockets.add_connection(sides[index][side as usize], facing);
            }
        }
        Self(Arc::new(RulesBuilder::new_cartesian_2d(models, sockets).build().expect("the rules are sound")))
    }

    pub fn solve(&self, side: u32, seed: u64) -> Solved {
        let builder = GeneratorBuilder::new().with_shared_rules(self.0.clone());
        let builder = builder.with_grid(CartesianGrid::new_cartesian_2d(side, side, false, false));
        let mut generator =
            builder.with_rng(RngMode::Seeded(seed)).with_max_retry_count(10_000).build().expect("the grid is sound");
        let (info, grid) = generator.generate_grid().expect("an attempt succeeds");
        Solved { cells: grid.iter().map(|model| model.model_index).collect(), attempts: info.try_count }
    }
}

//! Moves band weights until given shares of players survive to given distances.
//!
//! Each round measures the registry as it stands, fits a cheap forecast to that, and solves the forecast.

mod forecast;
mod tilt;

use std::collections::BTreeMap;
use std::sync::Arc;

use self::forecast::Forecast;
use super::{Attempt, Count, SeedTrack, Survival};
use crate::limits::BANDS;
use crate::project::{Band, Project};
use crate::registry::{Distance, EntryIndex, Registry, Schedule};

/// Into how many equal slices the distance is cut, apart from the bands and the target's points.
const SLICES: u32 = 24;
/// A forecast that is off by more than this share calls for another band.
const NEAR: f64 = 0.012;

/// A slice's position, an entry, and whether it was drawn there.
type Draw = (usize, EntryIndex, bool);

/// Which entries came where, and how they were survived.
#[derive(Clone, Debug, Default)]
pub struct Draws {
    /// Their `meetings` are the chunks placed, whether or not a player got there.
    placed: BTreeMap<Draw, Count>,
    met: BTreeMap<Draw, Count>,
}

impl Draws {
    /// Those of both.
    pub fn merge(mut self, other: Self) -> Self {
        other.placed.into_iter().for_each(|(draw, count)| self.placed.entry(draw).or_default().add(count));
        other.met.into_iter().for_each(|(draw, count)| self.met.entry(draw).or_default().add(count));
        self
    }
}

/// A search for weights.
pub struct Tuning {
    original: Arc<Registry>,
    registry: Arc<Registry>,
    target: Vec<(f64, f64)>,
    /// Where the slices start, and where the last ends.
    cuts: Vec<f64>,
    /// Of all rounds.
    met: BTreeMap<Draw, Count>,
}

impl Tuning {
    /// `target` has distances in rising order, each with the share that is to get there.
    pub fn new(registry: Arc<Registry>, target: Vec<(f64, f64)>) -> Self {
        let end = target.last().map_or(0.0, |point| point.0);
        let even = (0..SLICES).map(|slice| end * f64::from(slice) / f64::from(SLICES));
        let bands = registry.project().bands.iter().map(|band| band.from).filter(|&from| from < end);
        let mut cuts: Vec<f64> = even.chain(bands).chain(target.iter().map(|point| point.0)).collect();
        cuts.sort_by(f64::total_cmp);
        cuts.dedup();
        Self { original: registry.clone(), registry, target, cuts, met: BTreeMap::new() }
    }

    /// With the weights that have been reached so far.
    pub fn registry(&self) -> &Arc<Registry> {
        &self.registry
    }

    /// Counts one seed of that registry.
    pub fn count(&self, draws: &mut Draws, track: &SeedTrack, attempts: &[Attempt]) {
        for ([count, _], site) in Count::by_site(track, attempts).into_iter().zip(&track.sites) {
            let Some(entry) = site.entry else { continue };
            let slice = self.cuts.partition_point(|&cut| cut <= site.from).clamp(1, self.cuts.len() - 1) - 1;
            let mut placed = Count::default();
            (placed.meetings, placed.millimetres) = (1, site.millimetres());
            draws.placed.entry((slice, entry, site.is_drawn)).or_default().add(placed);
            draws.met.entry((slice, entry, site.is_drawn)).or_default().add(count);
        }
    }

    /// Takes the next weights, given how the present ones did. False where it has no others to offer.
    pub fn adjust(&mut self, survival: &Survival, draws: Draws) -> bool {
        draws.met.into_iter().for_each(|(draw, count)| self.met.entry(draw).or_default().add(count));
        let forecast = Forecast::new(self, survival, &draws.placed);
        let mut layout = Project::clone(self.original.project());
        if self.original.band_at(0.0).is_none() {
            layout.bands.insert(0, Band::new(0.0, 0.0));
        }
        let (mut bands, mut misses) = tilt::solve(&forecast, &layout);
        for point in 0..self.target.len() {
            let ends = self.target[point.saturating_sub(1)..(point + 1).min(self.target.len() - 1)].iter();
            let split = ends.fold(layout.clone(), |layout, &(metres, _)| with_band_at(layout, metres));
            if misses[point] > NEAR && split.bands.len() > layout.bands.len() {
                let (other, less) = tilt::solve(&forecast, &split);
                if less.iter().sum::<f64>() < misses.iter().sum::<f64>() - NEAR / 2.0 {
                    (layout, bands, misses) = (split, other, less);
                }
            }
        }
        // A band from 0 m that changes nothing was not needed.
        if self.original.band_at(0.0).is_none() && bands[0] == Band::new(0.0, 0.0) {
            bands.remove(0);
        }
        let is_new = bands != self.registry.project().bands;
        self.registry = Arc::new(self.original.with_bands(bands));
        is_new
    }
}

/// With a band from that distance on that changes no run, unless one starts there or it cannot be had.
fn with_band_at(mut project: Project, metres: f64) -> Project {
    let schedule = Schedule::new(&project);
    let conditions = schedule.at(Distance::from_metres(metres), None);
    let is_looped = project.pacing.band_loop.as_ref().is_some_and(|repeat| metres >= repeat.to);
    let Some(position) =
        conditions.band.filter(|&band| project.bands[band].from != metres && !is_looped && project.bands.len() < BANDS)
    else {
        return project;
    };
    let before = &project.bands[position];
    let name = if before.name.is_empty() { String::new() } else { format!("{} 2", before.name) };
    let mut band = Band { name, from: metres, notes: String::new(), ..before.clone() };
    for (position, (id, entry)) in project.registry.iter().enumerate() {
        if conditions.weight(position) != *band.weights.get(id).unwrap_or(&entry.weight) {
            band.weights.insert(id.clone(), tilt::rounded(conditions.weight(position)));
        }
    }
    project.bands.insert(position + 1, band);
    project
}

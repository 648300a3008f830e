//! The difficulty and the weights at each distance.

use std::sync::Arc;

use super::{Distance, ThemeIndex};
use crate::project::{Band, Project};

/// The bands in order of distance, from 0 on.
#[derive(Debug)]
pub(crate) struct Schedule {
    pub periods: Vec<BandPeriod>,
    /// The stretch that repeats.
    pub repeat: Option<(Distance, Distance)>,
}

/// The stretch over which one band holds.
#[derive(Debug)]
pub(crate) struct BandPeriod {
    /// Its position in the project. None: the stretch before the first band.
    pub band: Option<usize>,
    pub from: Distance,
    pub until: Distance,
    pub difficulty: f64,
    weights: Arc<[f64]>,
    /// The weights that it blends into.
    target: Option<Arc<[f64]>>,
}

/// The difficulty and the weights for a chunk that starts at some distance.
#[derive(Clone, Copy)]
pub(crate) struct Conditions<'a> {
    pub difficulty: f64,
    pub band: Option<usize>,
    pub theme: Option<ThemeIndex>,
    weights: &'a [f64],
    blend: Option<(&'a [f64], f64)>,
}

impl Schedule {
    pub fn new(project: &Project) -> Self {
        let own: Arc<[f64]> = project.registry.values().map(|entry| entry.weight).collect();
        let weights = |band: &Band| {
            let mut weights = own.clone();
            for (id, &weight) in band.weights.iter() {
                if let Some(position) = project.registry.position(id) {
                    Arc::make_mut(&mut weights)[position] = weight;
                }
            }
            weights
        };
        let period = |band, from, difficulty, weights| BandPeriod {
            band,
            from: Distance::from_metres(from),
            until: Distance::NEVER,
            difficulty,
            weights,
            target: None,
        };
        let mut periods = vec![period(None, 0.0, 0.0, own.clone())];
        let bands = project.bands.iter().enumerate();
        periods.extend(bands.map(|(index, band)| period(Some(index), band.from, band.difficulty, weights(band))));
        periods.sort_by_key(|period| period.from);
        let repeat = project.pacing.band_loop.as_ref();
        let repeat = repeat.map(|repeat| (Distance::from_metres(repeat.from), Distance::from_metres(repeat.to)));
        let mut until = repeat.map_or(Distance::NEVER, |(_, to)| to);
        for period in periods.iter_mut().rev() {
            period.until = until;
            until = until.min(period.from);
        }
        periods.retain(|period| period.from < period.until);
        let mut schedule = Self { periods, repeat };
        for index in 0..schedule.periods.len() {
            let BandPeriod { band, until, .. } = schedule.periods[index];
            if until != Distance::NEVER && band.is_some_and(|band| project.bands[band].blend) {
                let next = schedule.position(schedule.wrapped(until));
                schedule.periods[index].target = Some(schedule.periods[next].weights.clone());
            }
        }
        schedule
    }

    /// The distance within the first pass through the bands that stands for this one.
    #[inline]
    pub fn wrapped(&self, distance: Distance) -> Distance {
        match self.repeat {
            Some((from, to)) if distance >= to => from + Distance((distance - from).0 % (to - from).0),
            _ => distance,
        }
    }

    /// The position of the period that holds a wrapped distance.
    #[inline]
    pub fn position(&self, wrapped: Distance) -> usize {
        self.periods.partition_point(|period| period.from <= wrapped).saturating_sub(1)
    }

    /// The distance before which the difficulty is that of `start`, and the same entries have weight.
    pub fn alike_until(&self, start: Distance) -> Distance {
        let wrapped = self.wrapped(start);
        match &self.periods[self.position(wrapped)] {
            BandPeriod { from, target: Some(_), .. } if *from == wrapped => start,
            BandPeriod { until: Distance::NEVER, .. } => Distance::NEVER,
            period => start + (period.until - wrapped),
        }
    }

    #[inline]
    pub fn at(&self, start: Distance, difficulty_override: Option<f64>) -> Conditions<'_> {
        let start = self.wrapped(start);
        let period = &self.periods[self.position(start)];
        let share = || (start - period.from).0 as f64 / (period.until - period.from).0 as f64;
        Conditions {
            difficulty: difficulty_override.unwrap_or(period.difficulty),
            band: period.band,
            theme: None,
            weights: &period.weights,
            blend: period.target.as_deref().map(|target| (target, share())),
        }
    }
}

impl BandPeriod {
    /// Whether the entry has weight anywhere in the period.
    pub fn may_draw(&self, entry: usize) -> bool {
        self.always_draws(entry) || self.target.as_ref().is_some_and(|target| target[entry] > 0.0)
    }

    /// Whether the entry has weight all through the period.
    pub fn always_draws(&self, entry: usize) -> bool {
        self.weights[entry] > 0.0
    }
}

impl Conditions<'_> {
    #[inline]
    pub fn in_theme(self, theme: Option<ThemeIndex>) -> Self {
        Self { theme, ..self }
    }

    #[inline]
    pub fn weight(&self, entry: usize) -> f64 {
        let own = self.weights[entry];
        self.blend.map_or(own, |(target, share)| own * (1.0 - share) + target[entry] * share)
    }
}

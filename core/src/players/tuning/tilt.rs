//! The least change of a band's weights that makes it easier or harder: each is multiplied by a power of its entry's danger.

use std::collections::BTreeMap;

use super::forecast::Forecast;
use crate::limits::WEIGHT;
use crate::project::{Band, Project};
use crate::registry::{EntryIndex, Schedule};

/// A forecast this near to its target is left alone, and no weight is changed for less.
const CLOSE_ENOUGH: f64 = 0.006;

/// An entry that a band draws.
struct Member {
    entry: EntryIndex,
    weight: f64,
    /// How much deadlier it is than the band, in standard deviations.
    excess: f64,
    is_locked: bool,
}

struct Tiltable {
    band: usize,
    /// The point of the target that ends the stretch in which most of it lies.
    point: usize,
    members: Vec<Member>,
}

/// The layout's bands with the weights that come nearest to the target, and how far each point is still missed.
pub(super) fn solve(forecast: &Forecast<'_>, layout: &Project) -> (Vec<Band>, Vec<f64>) {
    let (tiltables, mut project) = (tiltables(forecast, layout), layout.clone());
    let mut share_at = |point: usize, tilt: f64| {
        for own in tiltables.iter().filter(|own| own.point == point) {
            project.bands[own.band] = own.tilted(layout, tilt);
        }
        forecast.share(&Schedule::new(&project), point)
    };
    // A band may reach into its neighbours' stretches, so they take turns.
    for (point, &(_, wanted)) in (0..3).flat_map(|_| forecast.target.iter().enumerate()) {
        let unchanged = share_at(point, 0.0);
        let sign = if unchanged > wanted { 1.0 } else { -1.0 };
        let tilt = |step: f64| sign * libm::sinh(6.0 * step) / 4.0;
        // The strongest tilt need not do most: it leaves a theme without its deadliest entry to chance.
        let gains = (1..=12)
            .map(|step| f64::from(step) / 12.0)
            .map(|step| (step, (unchanged - share_at(point, tilt(step))) * sign));
        let (best, most) = gains.fold((0.0, 0.0), |best, next| if next.1 > best.1 { next } else { best });
        let (gain, mut step) = ((most - CLOSE_ENOUGH).min((unchanged - wanted).abs()), 0.0);
        for half in (1..=12).map(|halvings| best / f64::from(1 << halvings)).filter(|_| gain > CLOSE_ENOUGH) {
            step += if (unchanged - share_at(point, tilt(step + half))) * sign <= gain { half } else { 0.0 };
        }
        share_at(point, tilt(step));
    }
    let schedule = Schedule::new(&project);
    let misses = forecast
        .target
        .iter()
        .enumerate()
        .map(|(point, (_, wanted))| (forecast.share(&schedule, point) - wanted).abs());
    (project.bands.clone(), misses.collect())
}

fn tiltables(forecast: &Forecast<'_>, layout: &Project) -> Vec<Tiltable> {
    let (schedule, mut by_band) = (Schedule::new(layout), BTreeMap::<usize, Vec<_>>::new());
    for slice in &forecast.slices {
        schedule
            .at(slice.middle(), None)
            .band
            .into_iter()
            .for_each(|band| by_band.entry(band).or_default().push(slice));
    }
    let tiltable = |(band, slices): (usize, Vec<&super::forecast::Slice>)| {
        // For each entry: its chunks, their metres and their danger.
        let (mut sums, mut metres) = (BTreeMap::<EntryIndex, glam::DVec3>::new(), vec![0.0; forecast.target.len()]);
        for slice in slices {
            metres[forecast.target.partition_point(|point| point.0 <= slice.from)] += slice.to - slice.from;
            for row in slice.rows.iter().filter(|row| row.weight.is_some()) {
                *sums.entry(row.entry).or_default() += glam::dvec3(row.placed, row.metres, row.placed * row.danger);
            }
        }
        let all: glam::DVec3 = sums.values().sum();
        let member = |(&entry, sum): (&EntryIndex, &glam::DVec3)| {
            let (id, own) = layout.registry.at(entry.get())?;
            let weight = *layout.bands[band].weights.get(id).unwrap_or(&own.weight);
            (weight > 0.0).then(|| Member {
                entry,
                weight,
                excess: (sum.z - sum.y * all.z / all.y) / sum.x,
                is_locked: own.locked,
            })
        };
        let mut members: Vec<Member> = sums.iter().filter_map(member).collect();
        let spread = (members.iter().map(|member| member.excess.powi(2)).sum::<f64>() / members.len() as f64).sqrt();
        members.iter_mut().for_each(|member| member.excess /= spread.max(1e-9));
        let point = (0..metres.len()).max_by(|&one, &other| metres[one].total_cmp(&metres[other])).unwrap_or(0);
        Tiltable { band, point, members }
    };
    by_band.into_iter().map(tiltable).collect()
}

impl Tiltable {
    /// Harder for a tilt above 0, and easier below.
    fn tilted(&self, layout: &Project, tilt: f64) -> Band {
        let mut band = layout.bands[self.band].clone();
        if tilt == 0.0 || self.members.len() < 2 {
            return band;
        }
        // The locked entries move as one, and all are then scaled so that they have not moved.
        let (locked, free): (Vec<&Member>, Vec<&Member>) = self.members.iter().partition(|member| member.is_locked);
        let mut groups: Vec<Vec<&Member>> = free.iter().map(|&member| vec![member]).collect();
        groups.extend((!locked.is_empty()).then(|| locked.clone()));
        let total: f64 = self.members.iter().map(|member| member.weight).sum();
        let own: Vec<f64> = groups.iter().map(|group| group.iter().map(|member| member.weight / total).sum()).collect();
        let power = |(group, own): (&Vec<&Member>, &f64)| {
            tilt * group.iter().map(|member| member.excess * member.weight / total / own).sum::<f64>()
        };
        let powers: Vec<f64> = groups.iter().zip(&own).map(power).collect();
        let highest = powers.iter().copied().fold(f64::MIN, f64::max);
        let raw: Vec<f64> = powers.iter().zip(&own).map(|(power, own)| own * libm::exp(power - highest)).collect();
        let floors: Vec<f64> = own.iter().map(|&own| least_share(own)).collect();
        let (spare, sum) = (
            1.0 - floors.iter().sum::<f64>(),
            raw.iter().zip(&own).zip(&floors).map(|((raw, own), floor)| raw * (1.0 - floor / own)).sum::<f64>(),
        );
        let factor =
            |group: usize| (floors[group] + spare * raw[group] * (1.0 - floors[group] / own[group]) / sum) / own[group];
        let scale = if locked.is_empty() { 1.0 } else { factor(groups.len() - 1) };
        for (group, member) in free.into_iter().enumerate() {
            let weight = rounded((member.weight * factor(group) / scale).min(WEIGHT));
            if let Some((id, _)) = layout.registry.at(member.entry.get()).filter(|_| weight != rounded(member.weight)) {
                band.weights.insert(id.clone(), weight);
            }
        }
        band
    }
}

/// What an entry with that share of a band keeps, however the band is tuned.
fn least_share(own: f64) -> f64 {
    (own / 20.0).max((own / 3.0).min(0.02))
}

/// To three digits.
pub(super) fn rounded(weight: f64) -> f64 {
    format!("{weight:.2e}").parse().unwrap_or(weight)
}

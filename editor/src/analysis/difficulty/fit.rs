//! The timing with which a simulated player dies where real ones did.

use std::sync::Arc;

use chunkwright_core::players::Survival;
use chunkwright_core::project::Skill;
use chunkwright_core::registry::Registry;
use rayon::prelude::*;

use super::{DeathLog, Simulation};
use crate::analysis::IsCancelled;

/// The least and the most timing that is tried, in seconds.
const TIMINGS: (f64, f64) = (0.005, 0.5);
const STEPS: u32 = 9;
const RUNS: u64 = 4_000;
const FEWEST_DEATHS: u64 = 20;

/// The player with its timing changed so that its deaths lie as far along the run as the log's, on the log's seeds.
/// A log says nothing of those who survived, so only deaths count on both sides.
pub fn fit_timing(
    registry: &Arc<Registry>,
    log: &DeathLog,
    skill: Skill,
    progress: &dyn Fn(f64),
    is_cancelled: IsCancelled,
) -> Result<Skill, String> {
    let real = &log.survival;
    if real.runs < FEWEST_DEATHS {
        return Err(format!(
            "A fit needs {FEWEST_DEATHS} deaths in the endless run of this registry, and the log has {}. Collect more.",
            real.runs
        ));
    }
    // A few very long runs would take most of the time, and tell little.
    let mut metres = real.deaths.keys().map(|&metre| f64::from(metre) + 1.0);
    let metres = metres.find(|&metres| real.alive(metres) * 50 <= real.runs).unwrap_or(real.length).min(20_000.0);
    let mean = |survival: &Survival| {
        let deaths = || survival.deaths.range(..metres as u32).map(|(&metre, &count)| (f64::from(metre), count as f64));
        let count: f64 = deaths().map(|(_, count)| count).sum();
        (count >= FEWEST_DEATHS as f64 / 2.0).then(|| deaths().map(|(metre, count)| metre * count).sum::<f64>() / count)
    };
    let (wanted, (mut least, mut most), mut fitted) = (mean(real), TIMINGS, skill);
    for step in 0..STEPS {
        fitted.timing = (least * most).sqrt();
        let simulation = Simulation::new(registry.clone(), fitted, metres, RUNS.div_ceil(log.seeds.len() as u64));
        let seeds = Vec::from_iter(log.seeds.iter().copied()).into_par_iter();
        let is_too_good = mean(&simulation.run(seeds, &Survival::default(), || {}, is_cancelled))
            .zip(wanted)
            .is_none_or(|(own, wanted)| own > wanted);
        *(if is_too_good { &mut least } else { &mut most }) = fitted.timing;
        progress(f64::from(step + 1) / f64::from(STEPS));
    }
    fitted.timing = ((least * most).sqrt() * 1e4).round() / 1e4;
    match (least == TIMINGS.0, most == TIMINGS.1) {
        (true, _) => Err("The real players get farther than this one does with any timing. Give it fewer lapses or a quicker reaction.".to_owned()),
        (_, true) => Err("The real players die sooner than this one does with any timing. Give it more lapses or a slower reaction.".to_owned()),
        _ => Ok(fitted),
    }
}

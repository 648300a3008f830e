//! Ready-made survival curves.

use chunkwright_core::players::Survival;

use super::Target;

/// How the danger of a metre changes along the run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Steady,
    Ramp,
    SawTooth,
}

impl Shape {
    /// A target that ends where the run as it is has a tenth of its players left, or else where it was measured to.
    pub fn target(self, now: &Survival) -> Target {
        let dangers: &[f64] = match self {
            Self::Steady => &[1.0; 3],
            Self::Ramp => &[1.0, 2.0, 3.0, 4.0],
            Self::SawTooth => &[1.0, 2.5, 1.5, 3.5, 2.0, 4.5],
        };
        let steps = (1..).map(|steps| f64::from(steps) * 50.0);
        let fits =
            |step: &f64| step * dangers.len() as f64 <= now.length && now.share(step * dangers.len() as f64) >= 0.1;
        let step = steps.take_while(fits).last().unwrap_or((now.length / dangers.len() as f64).min(50.0).floor());
        let (left, total) = (now.share(step * dangers.len() as f64).clamp(0.05, 0.9), dangers.iter().sum::<f64>());
        let point = |count: usize| {
            (step * count as f64, (100.0 * left.powf(dangers[..count].iter().sum::<f64>() / total)).round() / 100.0)
        };
        Target((1..=dangers.len()).map(point).collect())
    }
}

//! How far simulated and real players get, and the weights that change that.

mod codes;
mod fit;
mod log;
mod shapes;
mod simulation;
mod tuning;

pub use fit::fit_timing;
pub use log::{DeathLog, holds_codes};
pub use shapes::Shape;
pub use simulation::{MOST_RUNS, Measured, Simulation, Simulator, place_name};
pub use tuning::{MOST_POINTS, Proposal, TOLERANCE, Target, WeightChange, tune};

/// Says wherever simulated players are shown.
pub const ASSUMPTIONS: &str = "The players' numbers are assumptions, not measurements of people.";

//! Rows of coins: lines, zigzags, and arcs that a jump collects.

use chunkwright_core::math::tidy_vector;
use chunkwright_core::project::{Kind, Runner, SpawnPoint};
use glam::DVec3;

/// The most coins in one row.
pub const MOST_COINS: u32 = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowShape {
    Line,
    /// Goes from lane to lane, turning at the edges of the track.
    Zigzag,
    /// Follows the runner's feet through one jump.
    Arc,
}

/// Where and how to lay a row of coins along a chunk's centre line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CoinRow {
    pub shape: RowShape,
    /// The lane of the first coin.
    pub lane: u32,
    /// The metres along the centre line of the first coin.
    pub from: f64,
    pub count: u32,
    /// The metres from coin to coin. An arc is as long as the jump instead.
    pub spacing: f64,
    /// How far the coins float above the runner's feet.
    pub height: f64,
    /// The speed of the jump that an arc matches, from 0 at the start speed to 1 at the top speed.
    pub pace: f64,
}

impl CoinRow {
    /// Seven coins, 1.5 m apart or in a jump at the start speed.
    pub fn new(shape: RowShape, lane: u32, from: f64) -> Self {
        Self { shape, lane, from, count: 7, spacing: 1.5, height: 0.5, pace: 0.0 }
    }

    /// The metres from the first coin to the last.
    pub fn length(&self, runner: &Runner) -> f64 {
        match self.shape {
            RowShape::Arc => runner.jump_length.0 + (runner.jump_length.1 - runner.jump_length.0) * self.pace,
            RowShape::Line | RowShape::Zigzag => f64::from(self.count.saturating_sub(1)) * self.spacing,
        }
    }

    /// The coins that fall within a centre line of that length.
    ///
    /// They belong to their lanes, and are filled every time, since holes would spoil the row.
    pub fn points(&self, runner: &Runner, line_length: f64) -> Vec<SpawnPoint> {
        let count = self.count.min(MOST_COINS);
        let coin = |index: u32| {
            let share = if count > 1 { f64::from(index) / f64::from(count - 1) } else { 0.5 };
            let (lane, lift) = match self.shape {
                RowShape::Line => (self.lane, 0.0),
                RowShape::Zigzag => (zigzag(runner, self.lane, index), 0.0),
                RowShape::Arc => (self.lane, 4.0 * runner.jump_height * share * (1.0 - share)),
            };
            let at = DVec3::new(0.0, self.height + lift, self.from + share * self.length(runner));
            let mut point = SpawnPoint::new(Kind::Collectible, tidy_vector(at));
            (point.lane, point.always) = (Some(lane), true);
            point
        };
        (0..count).map(coin).filter(|point| (0.0..=line_length).contains(&point.at.z)).collect()
    }
}

/// Two coins in each lane, which leaves time for the change to the next.
fn zigzag(runner: &Runner, first_lane: u32, index: u32) -> u32 {
    let last = runner.lanes.saturating_sub(1).min(u32::from(u16::MAX));
    let phase = (first_lane.min(last) + index / 2) % (2 * last).max(1);
    if phase > last { 2 * last - phase } else { phase }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn laid(row: CoinRow, length: f64) -> Vec<DVec3> {
        row.points(&Runner::default(), length).iter().map(|point| point.off_centre(&Runner::default())).collect()
    }

    #[test]
    fn an_arc_is_the_jump_at_the_chosen_speed() {
        let coins = laid(CoinRow { pace: 1.0, count: 5, ..CoinRow::new(RowShape::Arc, 0, 2.0) }, 20.0);
        let expected = [(0.5, 2.0), (1.4, 5.0), (1.7, 8.0), (1.4, 11.0), (0.5, 14.0)];
        assert_eq!(coins, expected.map(|(up, along)| DVec3::new(1.5, up, along)));
    }

    #[test]
    fn a_zigzag_turns_at_the_edge_of_the_track() {
        let coins = laid(CoinRow { count: 8, ..CoinRow::new(RowShape::Zigzag, 1, 0.0) }, 20.0);
        assert_eq!(coins.iter().map(|at| at.x).collect::<Vec<_>>(), [0.0, 0.0, -1.5, -1.5, 0.0, 0.0, 1.5, 1.5]);
    }

    #[test]
    fn coins_past_the_exit_are_left_out() {
        assert_eq!(laid(CoinRow::new(RowShape::Line, 1, 7.0), 10.0).len(), 3);
    }
}

//! The few lines that fix what a seed means. Changing any of them changes every run.

/// The step of SplitMix64's counter: 2⁶⁴ divided by the golden ratio.
const GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// What a draw is for. Each feature has its own, so that editing one never reshuffles another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stream {
    Picks = 1,
    Forks = 2,
    Obstacles = 3,
    Collectibles = 4,
    Enemies = 5,
    Scenery = 6,
    Variants = 7,
    Phases = 8,
    Patterns = 9,
    Mirrors = 10,
    Jitter = 11,
    Themes = 12,
    Drops = 13,
    Pairs = 40,
    Players = 41,
    TerrainHeights = 20,
    TerrainMoisture = 21,
    TerrainScatter = 22,
    Tiles = 30,
    TileSearch = 31,
    TileRules = 32,
    TileSpawns = 33,
}

/// SplitMix64's output function.
#[inline]
pub(crate) const fn mix(mut value: u64) -> u64 {
    value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}

/// Folds one more key into a state.
#[inline]
pub(crate) const fn keyed(state: u64, key: u64) -> u64 {
    mix(state.wrapping_add(GAMMA)) ^ key
}

/// Folds bytes into a state.
pub(crate) fn digest(state: u64, bytes: impl IntoIterator<Item = u8>) -> u64 {
    keyed(bytes.into_iter().fold(state, |state, byte| keyed(state, byte.into())), 0)
}

/// A SplitMix64 generator that starts from a seed, a stream and any number of keys.
#[derive(Clone, Debug)]
pub(crate) struct Random(u64);

impl Random {
    #[inline]
    pub fn new(seed: u64, stream: Stream, keys: &[u64]) -> Self {
        let state = keys.iter().fold(seed, |state, &key| keyed(state, key));
        Self(mix(keyed(state, stream as u64)))
    }

    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GAMMA);
        mix(self.0)
    }

    /// A whole number from 0 to `bound` − 1; 0 if `bound` is 0.
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.next_u64()) * u128::from(bound)) >> 64) as u64
    }

    /// A number from 0 up to, but not including, 1.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.next_u64() >> 11) as i64 as f64 / (1_u64 << 53) as f64
    }

    /// A number from the first up to the second.
    #[inline]
    pub fn between(&mut self, (least, most): (f64, f64)) -> f64 {
        least + (most - least) * self.unit()
    }

    /// A number from the standard normal distribution.
    pub fn normal(&mut self) -> f64 {
        (-2.0 * libm::log(1.0 - self.unit())).sqrt() * libm::cos(std::f64::consts::TAU * self.unit())
    }

    /// The position of one of the weights, in proportion to them, given their sum. Never one of 0.
    #[inline]
    pub fn weighted(&mut self, weights: impl IntoIterator<Item = f64>, total: f64) -> Option<usize> {
        let target = self.unit() * total;
        let (mut sum, mut last) = (0.0, None);
        for (position, weight) in weights.into_iter().enumerate() {
            if weight > 0.0 {
                sum += weight;
                last = Some(position);
                if target < sum {
                    break;
                }
            }
        }
        last
    }

    /// One step of a Fisher–Yates shuffle: swaps a random item from `position` on into `position`.
    #[inline]
    pub fn shuffle_step<T>(&mut self, items: &mut [T], position: usize) {
        items.swap(position, position + self.below((items.len() - position) as u64) as usize);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_generator_is_splitmix64() {
        let mut random = Random(1_234_567);
        let expected = [6_457_827_717_110_365_317, 3_203_168_211_198_807_973, 9_817_491_932_198_370_423];
        assert_eq!(expected.map(|_: u64| random.next_u64()), expected);
    }

    #[test]
    fn the_vectors_for_ports_hold() {
        let first = |seed, stream, index| Random::new(seed, stream, &[0, index]).next_u64();
        assert_eq!(first(0, Stream::Picks, 0), 0x9edd_3bfe_06b2_89b1);
        assert_eq!(first(42, Stream::Obstacles, 1), 0x1cbf_41c3_1c31_c26e);
        assert_eq!(first(u64::MAX, Stream::Collectibles, 1000), 0x14ba_6822_475e_9dfe);
    }

    #[test]
    fn neighbouring_seeds_keys_and_streams_share_no_draws() {
        let mut seen = std::collections::HashSet::new();
        for seed in 0..20 {
            for key in 0..20 {
                for stream in [Stream::Picks, Stream::Forks, Stream::Obstacles] {
                    let mut random = Random::new(seed, stream, &[0, key]);
                    assert!((0..4).all(|_| seen.insert(random.next_u64())));
                }
            }
        }
    }

    #[test]
    fn a_weight_of_zero_is_never_drawn() {
        let mut random = Random::new(1, Stream::Picks, &[]);
        assert!((0..100).all(|_| random.weighted([0.0, 5e-324, 0.0], 5e-324) == Some(1)));
        assert_eq!(random.weighted([0.0, 0.0], 0.0), None);
    }
}

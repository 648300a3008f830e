//! Which variants fit beside which, as bit sets, with the tables that make a set quick to sum up.

use std::collections::{BTreeMap, HashMap};

/// How many steps of entropy the solver tells apart.
pub const LEVELS: usize = 64;

/// The lightest weight as a share of the heaviest, which a weight of 0 gets too.
const LIGHTEST: f64 = 1e-12;

/// The variants in a bit set, in order.
pub fn members(set: &[u64]) -> impl Iterator<Item = usize> + Clone {
    set.iter().enumerate().flat_map(|(word, &bits)| {
        let rests = std::iter::successors(Some(bits), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(move |rest| word * 64 + rest.trailing_zeros() as usize)
    })
}

/// How many variants a bit set has.
#[inline]
pub fn size(set: &[u64]) -> usize {
    set.iter().map(|word| word.count_ones() as usize).sum()
}

pub fn contains(set: &[u64], variant: usize) -> bool {
    set[variant / 64] >> (variant % 64) & 1 == 1
}

pub fn insert(set: &mut [u64], variant: usize) {
    set[variant / 64] |= 1 << (variant % 64);
}

/// The rules of a tile set. A set of variants is `words` numbers of 64 bits.
#[derive(Clone, Debug)]
pub struct Adjacency {
    pub words: usize,
    /// Every variant.
    pub full: Vec<u64>,
    /// The variants that can have, on every side, a neighbour of which the same is true.
    pub inland: Vec<u64>,
    /// For each variant, a bit for each side that can be walked through.
    pub open: Vec<u8>,
    /// The distinct sets of neighbours, one after another.
    masks: Vec<u64>,
    /// For each variant and side, which of `masks` fits there.
    mask_of: Vec<[u16; 4]>,
    /// For each side, each of `masks` that fits there, with the variants that it fits.
    groups: [Vec<(u16, Vec<u64>)>; 4],
    /// For each variant, its weight w and w × log2 w.
    weights: Vec<[f64; 2]>,
    /// For sets of one word: the neighbours of each value of each of its bytes.
    neighbours_by_byte: Vec<[[u64; 4]; 256]>,
    /// For sets of any length: the sum of `weights` for each value of each byte.
    weights_by_byte: Vec<[[f64; 2]; 256]>,
    levels_per_bit: f64,
}

impl Adjacency {
    /// `neighbours[side]` holds, for one variant after another, the set that fits on that side.
    pub fn new(neighbours: &[Vec<u64>; 4], weights: &[f64], open: Vec<u8>) -> Self {
        let count = weights.len();
        let words = count.div_ceil(64);
        let mut full = vec![0; words];
        (0..count).for_each(|variant| insert(&mut full, variant));

        let mask = |variant: usize, side: usize| &neighbours[side][variant * words..][..words];
        let (mut masks, mut known) = (Vec::new(), HashMap::new());
        let mut intern = |set| {
            let next = known.len() as u16;
            *known.entry(set).or_insert_with(|| {
                masks.extend_from_slice(set);
                next
            })
        };
        let mask_of: Vec<[u16; 4]> =
            (0..count).map(|variant| std::array::from_fn(|side| intern(mask(variant, side)))).collect();

        let groups = std::array::from_fn(|side| {
            let mut sharing = BTreeMap::<u16, Vec<u64>>::new();
            for (variant, masks) in mask_of.iter().enumerate() {
                insert(sharing.entry(masks[side]).or_insert_with(|| vec![0; words]), variant);
            }
            sharing.into_iter().collect()
        });

        let (weights, weights_by_byte) = weight_tables(weights);
        let neighbours_by_byte = by_byte(if words == 1 { count } else { 0 }, [0; 4], |fits, variant| {
            std::array::from_fn(|side| fits[side] | mask(variant, side)[0])
        });
        let levels_per_bit = (LEVELS - 1) as f64 / libm::log2(count.max(2) as f64);
        let mut inland = full.clone();
        let is_stranded = |variant: usize, among: &[u64]| {
            (0..4).any(|side| mask(variant, side).iter().zip(among).all(|(fits, there)| fits & there == 0))
        };
        let mut suspects: Vec<usize> = (0..count).collect();
        while let Some(variant) = suspects.pop() {
            if contains(&inland, variant) && is_stranded(variant, &inland) {
                inland[variant / 64] &= !(1 << (variant % 64));
                let touching = |word: usize| (0..4).fold(0, |any, side| any | mask(variant, side)[word]) & inland[word];
                suspects.extend(members(&(0..words).map(touching).collect::<Vec<u64>>()));
            }
        }
        Self {
            words,
            full,
            inland,
            open,
            masks,
            mask_of,
            groups,
            weights,
            neighbours_by_byte,
            weights_by_byte,
            levels_per_bit,
        }
    }

    /// It with other weights.
    pub fn weighted(&self, weights: &[f64]) -> Self {
        let (weights, weights_by_byte) = weight_tables(weights);
        Self { weights, weights_by_byte, ..self.clone() }
    }

    /// The variants that fit on that side of one.
    pub fn beside(&self, variant: usize, side: usize) -> &[u64] {
        &self.masks[usize::from(self.mask_of[variant][side]) * self.words..][..self.words]
    }

    /// What fits on each side of any variant in a set of one word.
    #[inline]
    pub fn beside_word(&self, set: u64) -> [u64; 4] {
        let mut fits = [0; 4];
        for (table, byte) in self.neighbours_by_byte.iter().zip(set.to_le_bytes()) {
            fits = std::array::from_fn(|side| fits[side] | table[usize::from(byte)][side]);
        }
        fits
    }

    /// Writes what fits on each side of any variant in a set to `fits`, one side after another.
    pub fn beside_set(&self, set: &[u64], fits: &mut Vec<u64>) {
        let words = self.words;
        fits.clear();
        fits.resize(4 * words, 0);
        let count = size(set);
        for (side, groups) in self.groups.iter().enumerate() {
            let fits = &mut fits[side * words..][..words];
            let mut include = |mask: u16| {
                let mask = &self.masks[usize::from(mask) * words..][..words];
                (0..words).for_each(|word| fits[word] |= mask[word]);
            };
            if 2 * count < groups.len() {
                members(set).for_each(|variant| include(self.mask_of[variant][side]));
                continue;
            }
            for (mask, sharing) in groups {
                if (0..words).any(|word| sharing[word] & set[word] != 0) {
                    include(*mask);
                }
            }
        }
    }

    #[inline]
    fn sums(&self, set: &[u64]) -> [f64; 2] {
        let mut sum = [0.0; 2];
        for (word, &bits) in set.iter().enumerate().filter(|(_, bits)| **bits != 0) {
            for (table, byte) in self.weights_by_byte[8 * word..].iter().zip(bits.to_le_bytes()) {
                sum = add(sum, table[usize::from(byte)]);
            }
        }
        sum
    }

    /// The Shannon entropy of a draw from the set, in bits.
    #[inline]
    pub fn entropy(&self, set: &[u64]) -> f64 {
        let [weight, weighted_log] = self.sums(set);
        rough_log2(weight) - weighted_log / weight
    }

    /// The entropy as a step below [`LEVELS`].
    #[inline]
    pub fn level(&self, set: &[u64]) -> u8 {
        (self.entropy(set) * self.levels_per_bit) as u8 % LEVELS as u8
    }

    /// The variant at `share`, from 0 to 1, of the way through the weights of a set that is not empty.
    #[inline]
    pub fn draw(&self, set: &[u64], share: f64) -> usize {
        let mut left = share * self.sums(set)[0];
        let mut drawn = 0;
        for (word, &(mut bits)) in set.iter().enumerate() {
            while bits != 0 {
                drawn = word * 64 + bits.trailing_zeros() as usize;
                left -= self.weights[drawn][0];
                if left < 0.0 {
                    return drawn;
                }
                bits &= bits - 1;
            }
        }
        drawn
    }
}

#[inline]
fn add(sum: [f64; 2], term: [f64; 2]) -> [f64; 2] {
    [sum[0] + term[0], sum[1] + term[1]]
}

fn weight_tables(weights: &[f64]) -> (Vec<[f64; 2]>, Vec<[[f64; 2]; 256]>) {
    let heaviest = weights.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    let shares = weights.iter().map(|weight| (weight / heaviest).max(LIGHTEST));
    let weights: Vec<[f64; 2]> = shares.map(|share| [share, share * libm::log2(share)]).collect();
    let by_byte = by_byte(weights.len(), [0.0; 2], |sum, variant| add(sum, weights[variant]));
    (weights, by_byte)
}

/// For each byte of a set of `count` variants and each of its values, its variants folded by `with`.
fn by_byte<T: Copy>(count: usize, nothing: T, with: impl Fn(T, usize) -> T) -> Vec<[T; 256]> {
    let mut tables = vec![[nothing; 256]; count.div_ceil(8)];
    for (byte, table) in tables.iter_mut().enumerate() {
        for value in 1..1_usize << (count - 8 * byte).min(8) {
            table[value] = with(table[value & (value - 1)], 8 * byte + value.trailing_zeros() as usize);
        }
    }
    tables
}

/// Within 0.008 of log2, from exact operations only, and so equal on every platform.
#[inline]
fn rough_log2(value: f64) -> f64 {
    let bits = value.to_bits();
    let fraction = f64::from_bits(bits & ((1 << 52) - 1) | 1023 << 52) - 1.0;
    f64::from((bits >> 52) as i32 - 1023) + fraction + 0.3466 * fraction * (1.0 - fraction)
}

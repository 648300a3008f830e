//! Mutations that keep a text readable. Most changes of single bytes only ever reach the syntax errors.

use std::ops::Range;

use fastrand::Rng;

const ODD_NUMBERS: &str =
    "0 1 2 3 -1 0.5 0.01 1e-9 1e-300 7 31 64 90 180 -360 999 65536 1e6 -1e6 1e9 4294967295 1e38 1e300";

/// A mutator for `fuzz_mutator!`: it changes a number or a line, or leaves the work to libFuzzer.
pub fn mutate(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let room = max_size.min(data.len());
    match changed(&data[..size], &mut Rng::with_seed(seed.into())).filter(|text| text.len() <= room) {
        Some(text) => {
            data[..text.len()].copy_from_slice(&text);
            text.len()
        }
        None => libfuzzer_sys::fuzzer_mutate(data, size, max_size),
    }
}

fn changed(text: &[u8], random: &mut Rng) -> Option<Vec<u8>> {
    let numbers = || runs(text, |byte| byte.is_ascii_digit() || b".-".contains(&byte));
    let lines = || runs(text, |byte| byte != b'\n');
    let (place, new) = match random.u8(..10) {
        0..3 => (random.choice(numbers())?, random.choice(ODD_NUMBERS.split(' ').collect::<Vec<_>>())?.into()),
        3 => (random.choice(numbers())?, text[random.choice(numbers())?].to_vec()),
        4 => (random.choice(lines())?, Vec::new()),
        5 => {
            let line = random.choice(lines())?;
            (line.start..line.start, [&text[line], b"\n"].concat())
        }
        _ => return None,
    };
    Some([&text[..place.start], &new, &text[place.end..]].concat())
}

/// The longest stretches of such bytes.
fn runs(text: &[u8], belongs: impl Fn(u8) -> bool) -> Vec<Range<usize>> {
    let mut end = 0;
    let stretches = text.chunk_by(|&one, &next| belongs(one) == belongs(next)).map(|stretch| {
        end += stretch.len();
        end - stretch.len()..end
    });
    stretches.filter(|stretch| belongs(text[stretch.start])).collect()
}

/// Defines a fuzz target that uses [`mutate`].
#[macro_export]
macro_rules! fuzz {
    ($target:path) => {
        libfuzzer_sys::fuzz_target!(|bytes: &[u8]| $target(bytes));
        libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
            $crate::mutate(data, size, max_size, seed)
        });
    };
}

//! A list whose copies share all the pages that neither has changed.

use std::sync::Arc;

const PAGE: usize = 32;

/// Every page but the last is full.
#[derive(Clone)]
pub(super) struct Pages<T>(Vec<Arc<Vec<T>>>);

impl<T> Pages<T> {
    pub fn len(&self) -> usize {
        self.0.last().map_or(0, |last| (self.0.len() - 1) * PAGE + last.len())
    }

    #[inline]
    pub fn get(&self, position: usize) -> Option<&T> {
        self.0.get(position / PAGE)?.get(position % PAGE)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &T> + DoubleEndedIterator + Clone {
        (0..self.len()).map(|position| &self.0[position / PAGE][position % PAGE])
    }

    /// The items, with their positions, that may differ from those of `other`.
    pub fn unshared<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (usize, &'a T)> {
        let is_shared = |number: usize| other.0.get(number).is_some_and(|page| Arc::ptr_eq(page, &self.0[number]));
        let pages = self.0.iter().enumerate().filter(move |&(number, _)| !is_shared(number));
        pages.flat_map(|(number, page)| (number * PAGE..).zip(page.iter()))
    }
}

impl<T: Clone> Pages<T> {
    pub fn get_mut(&mut self, position: usize) -> Option<&mut T> {
        Arc::make_mut(self.0.get_mut(position / PAGE)?).get_mut(position % PAGE)
    }

    /// Afterwards no page is shared.
    pub fn iter_mut(&mut self) -> impl ExactSizeIterator<Item = &mut T> {
        self.0.iter_mut().flat_map(|page| Arc::make_mut(page).iter_mut()).collect::<Vec<_>>().into_iter()
    }

    pub fn push(&mut self, item: T) {
        match self.0.last_mut().filter(|last| last.len() < PAGE) {
            Some(last) => Arc::make_mut(last).push(item),
            None => self.0.push(Arc::new(vec![item])),
        }
    }

    /// Keeps the items for whose position and value `keep` is true. The pages before the first that goes stay shared.
    pub fn retain(&mut self, mut keep: impl FnMut(usize, &T) -> bool) {
        let kept: Vec<bool> = self.iter().enumerate().map(|(position, item)| keep(position, item)).collect();
        let Some(page) = kept.iter().position(|&is_kept| !is_kept).map(|first| first / PAGE) else { return };
        let rest = self.0.split_off(page).into_iter().flat_map(Arc::unwrap_or_clone).zip(&kept[page * PAGE..]);
        self.0.extend(Self::from_iter(rest.filter_map(|(item, &is_kept)| is_kept.then_some(item))).0);
    }
}

impl<T> FromIterator<T> for Pages<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut items = items.into_iter().fuse();
        let page = || Some(items.by_ref().take(PAGE).collect::<Vec<T>>()).filter(|page| !page.is_empty());
        Self(std::iter::from_fn(page).map(Arc::new).collect())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn it_changes_like_a_vec_and_names_every_item_that_differs_from_a_copy(
            length in 0..4 * PAGE,
            changes in prop::collection::vec((0..3, 0..4 * PAGE), 1..12),
        ) {
            let (mut plain, mut pages) = (Vec::from_iter(0..length), Pages::from_iter(0..length));
            for (change, at) in changes {
                let (plain_before, before) = (plain.clone(), pages.clone());
                match change {
                    0 => _ = (plain.push(at), pages.push(at)),
                    1 => _ = (plain.retain(|item| item % 50 != at), pages.retain(|_, item| item % 50 != at)),
                    _ => [plain.get_mut(at), pages.get_mut(at)].into_iter().flatten().for_each(|item| *item += 1),
                }
                prop_assert!(pages.iter().eq(&plain) && before.iter().eq(&plain_before));
                let named: Vec<usize> = pages.unshared(&before).map(|(position, _)| position).collect();
                prop_assert!((0..plain.len()).all(|at| named.contains(&at) || plain_before.get(at) == Some(&plain[at])));
                prop_assert!(change == 1 || named.len() <= PAGE);
            }
        }
    }
}

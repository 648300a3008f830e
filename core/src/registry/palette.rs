//! The palette of the levels, with names turned into indices.

use super::{ChunkIndex, PropIndex};
use crate::project::{Codes, Project, Table, Thread};

/// Each list is sorted by code.
#[derive(Debug)]
pub(crate) struct CodeBook {
    chunks: Vec<(u32, ChunkIndex)>,
    /// By thread. The terrain's is empty.
    props: [Vec<(u32, PropIndex)>; 5],
}

fn sorted<K, V, I>(codes: &Codes<K>, items: &Table<K, V>, index: fn(usize) -> I) -> Vec<(u32, I)>
where
    K: Clone + Eq + std::hash::Hash + std::borrow::Borrow<str>,
{
    let mut list: Vec<_> = codes.iter().filter_map(|(&code, id)| Some((code, index(items.position(id)?)))).collect();
    list.sort_by_key(|&(code, _)| code);
    list
}

#[inline]
fn find<I: Copy>(list: &[(u32, I)], code: u32) -> Option<I> {
    list.binary_search_by_key(&code, |&(code, _)| code).ok().map(|position| list[position].1)
}

impl CodeBook {
    pub fn new(project: &Project) -> Self {
        let props = |thread| project.palette.props(thread).map(|codes| sorted(codes, &project.props, PropIndex::at));
        Self {
            chunks: sorted(&project.palette.terrain, &project.chunks, ChunkIndex::at),
            props: Thread::ALL.map(|thread| props(thread).unwrap_or_default()),
        }
    }

    #[inline]
    pub fn chunk(&self, code: u32) -> Option<ChunkIndex> {
        find(&self.chunks, code)
    }

    #[inline]
    pub fn prop(&self, thread: Thread, code: u32) -> Option<PropIndex> {
        find(&self.props[thread as usize], code)
    }

    pub fn chunks(&self) -> impl Iterator<Item = ChunkIndex> + Clone {
        self.chunks.iter().map(|&(_, chunk)| chunk)
    }
}

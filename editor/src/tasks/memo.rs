//! A value that is quick enough to work out within a frame, but not in every frame.

pub struct Memo<K, T>(Option<(K, T)>);

impl<K: PartialEq, T> Memo<K, T> {
    /// Calls `work` unless the key is that of the call before.
    pub fn get(&mut self, key: K, work: impl FnOnce() -> T) -> &T {
        self.0.take_if(|(known, _)| *known != key);
        &self.0.get_or_insert_with(|| (key, work())).1
    }
}

impl<K, T> Memo<K, T> {
    pub fn latest(&self) -> Option<&T> {
        self.0.as_ref().map(|(_, value)| value)
    }
}

impl<K, T> Default for Memo<K, T> {
    fn default() -> Self {
        Self(None)
    }
}

//! Themes, their turns and their swaps.

use chunkwright_core::project::{Entry, Project, PropId, Theme, ThemeId, ThemeTurn};
use indexmap::IndexMap;

/// The metres of a new turn, where none before it gives a length.
const LENGTH: f64 = 600.0;

/// Adds a theme with a turn of its own.
pub fn add(project: &mut Project) -> ThemeId {
    let id: ThemeId = project.themes.free_name("theme");
    project.themes.insert(id.clone(), Theme::default());
    project.pacing.themes.push(next_turn(&project.pacing.themes, id.clone()));
    id
}

pub fn next_turn(turns: &[ThemeTurn], theme: ThemeId) -> ThemeTurn {
    ThemeTurn::new(theme, turns.last().map_or((LENGTH, LENGTH), |last| last.length))
}

/// For each prop that the theme spawns in the place of others, those others.
pub fn swaps_by_target(theme: &Theme) -> IndexMap<PropId, Vec<PropId>> {
    let mut targets: IndexMap<PropId, Vec<PropId>> = IndexMap::new();
    theme.swaps.iter().for_each(|(from, to)| targets.entry(to.clone()).or_default().push(from.clone()));
    targets
}

pub fn is_in(entry: &Entry, theme: &ThemeId) -> bool {
    entry.themes.is_empty() || entry.themes.contains(theme)
}

/// Lets an entry be drawn in a theme or keeps it out, but not out of its last.
pub fn set_in(project: &Project, entry: &mut Entry, theme: &ThemeId, is_drawn: bool) {
    let kept = project.themes.keys().filter(|id| if *id == theme { is_drawn } else { is_in(entry, id) });
    match Vec::from_iter(kept.cloned()) {
        all if all.len() == project.themes.len() => entry.themes.clear(),
        some if !some.is_empty() => entry.themes = some,
        _ => {}
    }
}

/// Has the theme spawn `target` in the place of `source`, or no longer. A target that stands in for nothing is kept as
/// a swap for itself.
pub fn set_swap(theme: &mut Theme, source: PropId, target: &PropId, is_swapped: bool) {
    theme.swaps.retain(|from, to| !(to == target && (from == target || *from == source)));
    if is_swapped {
        theme.swaps.insert(source, target.clone());
    } else if theme.swaps.values().all(|own| own != target) && !theme.swaps.contains(target) {
        theme.swaps.insert(target.clone(), target.clone());
    }
}

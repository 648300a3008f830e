//! What the palette and the levels hold of chunks and props.

use std::sync::Arc;

use chunkwright_core::project::{Detail, FrozenProp, Level, Project, PropId, ThemeId, Thread};

use super::{Use, replace};
use crate::edit::levels::palette;

/// Each code, followed by the levels that have it.
pub(super) fn code_uses(project: &Project, codes: Vec<(Thread, u32)>) -> Vec<Use> {
    let mut found = Vec::new();
    for (thread, code) in codes {
        found.push(Use::Coded { thread, code });
        for (id, level) in project.levels.iter() {
            let cells = palette::cells(level, thread, code);
            found.extend((cells > 0).then(|| Use::Sewn { level: id.clone(), thread, cells }));
        }
    }
    found
}

pub(super) fn prop_uses(project: &Project, id: &PropId) -> Vec<Use> {
    let mut found = code_uses(project, palette::prop_codes(&project.palette, id));
    for (name, level) in project.levels.iter() {
        let times = times_frozen(level, id);
        found.extend((times > 0).then(|| Use::Frozen { level: name.clone(), times }));
    }
    found
}

pub(super) fn rename_prop(project: &mut Project, old: &PropId, new: &PropId) {
    for thread in Thread::PROPS {
        replace(project.palette.props_mut(thread).into_iter().flat_map(|codes| codes.values_mut()), old, new);
    }
    replace(frozen_with(project, old).flatten().map(|frozen| &mut frozen.prop), old, new);
}

pub(super) fn delete_prop(project: &mut Project, id: &PropId) {
    for (thread, code) in palette::prop_codes(&project.palette, id) {
        palette::remove(project, thread, code);
    }
    frozen_with(project, id).for_each(|frozen| frozen.retain(|frozen| frozen.prop != *id));
}

pub(super) fn replace_theme(project: &mut Project, old: &ThemeId, new: Option<&ThemeId>) {
    let has = |detail: &Arc<Detail>| detail.theme.as_ref() == Some(old);
    for level in project.levels.values_mut().filter(|level| level.details.values().any(has)) {
        let details = Arc::make_mut(&mut Arc::make_mut(level).details).values_mut();
        details.filter(|detail| has(detail)).for_each(|detail| Arc::make_mut(detail).theme = new.cloned());
    }
}

fn times_frozen(level: &Level, id: &PropId) -> usize {
    level.details.values().flat_map(|detail| detail.frozen.iter().flatten()).filter(|frozen| frozen.prop == *id).count()
}

/// The frozen props of each column that has this one among them.
fn frozen_with<'a>(project: &'a mut Project, id: &'a PropId) -> impl Iterator<Item = &'a mut Vec<FrozenProp>> {
    let levels = project.levels.values_mut().filter(|level| times_frozen(level, id) > 0);
    let details = levels.flat_map(|level| Arc::make_mut(&mut Arc::make_mut(level).details).values_mut());
    let details = details.filter(|detail| detail.frozen.iter().flatten().any(|frozen| frozen.prop == *id));
    details.filter_map(|detail| Arc::make_mut(detail).frozen.as_mut())
}

//! Which props the spawn points draw.

use chunkwright_core::project::{Kind, Project, PropId, SpawnPoint};

/// Whether a new prop of that kind would join the others at points that name none.
pub fn would_leak(project: &Project, kind: Kind) -> bool {
    let mut points = project.chunks.values().flat_map(|chunk| &chunk.spawn_points);
    project.props.values().any(|prop| prop.is_drawn_by_any(kind))
        && points.any(|point| point.kind == kind && point.props.is_empty())
}

/// Has the points of the prop's kind name it or, if they all do, no longer. The other points stay as they are.
pub fn toggle(project: &Project, points: &mut [SpawnPoint], id: &PropId) {
    let kind = project.props.get(id).map(|prop| prop.kind);
    let fits = |point: &SpawnPoint| Some(point.kind) == kind || point.props.contains(id);
    let is_named = points.iter().filter(|point| fits(point)).all(|point| point.props.contains(id));
    for point in points.iter_mut().filter(|point| fits(point)) {
        point.props.retain(|other| other != id);
        point.props.extend((!is_named).then(|| id.clone()));
    }
}

/// Changes a point's kind. It forgets the props that no longer fit it.
pub fn set_point_kind(project: &Project, point: &mut SpawnPoint, kind: Kind) {
    point.kind = kind;
    point.props.retain(|id| project.props.get(id).is_none_or(|prop| prop.kind == kind));
}

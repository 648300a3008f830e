//! The open chunk or prop as it is in one snapshot of the project.

use std::sync::Arc;

use chunkwright_core::check::Element;
use chunkwright_core::math::{Bounds, Pose};
use chunkwright_core::mesh::PlacedPoint;
use chunkwright_core::project::{Chunk, DifficultyRange, Project, Prop, PropId, Volume};
use chunkwright_core::track::sample_filling;
use glam::{DAffine3, DVec3};

use crate::camera::Ray;
use crate::edit::chunks::{Paths, Prefab, elements};
use crate::scene::{Figure, Subject};
use crate::views::form::Form;
use crate::workbench::Workbench;

/// A surface this far above a thing's underside still counts as the one that it stands on.
const STEP: f64 = 1.0;
/// The most surfaces that a ray passes on its way to a floor.
const MOST_LAYERS: usize = 8;
/// The most props that are shown on spawn points.
const MOST_PROPS: usize = 2_000;

#[derive(Clone)]
pub struct OpenPrefab {
    pub project: Arc<Project>,
    pub prefab: Prefab,
    pub chunk: Arc<Chunk>,
    pub paths: Paths,
    pub figure: Arc<Figure>,
}

/// One way in which a run could fill a chunk.
pub struct Filling {
    /// Each with its place and its phase.
    pub props: Vec<(PropId, Pose, Option<f64>)>,
    pub caption: String,
}

pub fn subject(prefab: &Prefab) -> Subject {
    match prefab {
        Prefab::Chunk(id) => Subject::Chunk(id.clone()),
        Prefab::Prop(id) => Subject::Prop(id.clone()),
    }
}

impl OpenPrefab {
    pub fn new(workbench: &Workbench, prefab: &Prefab) -> Option<Self> {
        let project = workbench.project();
        let chunk = prefab.contents(&project)?;
        let figure = workbench.figures.get(&project, &workbench.assets, subject(prefab));
        Some(Self { paths: Paths::new(&chunk, &project.runner), prefab: prefab.clone(), project, chunk, figure })
    }

    pub fn prop(&self) -> Option<&Prop> {
        if let Prefab::Prop(id) = &self.prefab { self.project.props.get(id).map(Arc::as_ref) } else { None }
    }

    pub fn is_chunk(&self) -> bool {
        self.prefab.chunk_id().is_some()
    }

    /// Everything that can be selected. A prop has no entry.
    pub fn elements(&self) -> impl Iterator<Item = Element> + use<> {
        elements::all(&self.chunk).skip(usize::from(!self.is_chunk()))
    }

    pub fn pose(&self, element: Element) -> Option<Pose> {
        self.paths.pose(&self.chunk, element).filter(|pose| pose.position.is_finite() && pose.rotation.is_finite())
    }

    /// The box around a part or volume; for the rest, the place alone.
    pub fn bounds(&self, element: Element) -> Option<Bounds> {
        let extent = match element {
            Element::Part(index) => self.figure.part_bounds(index).or_else(|| {
                let nested = self.figure.expanded.points.iter().filter(|placed| placed.nested_in == Some(index));
                Bounds::around(nested.map(|placed| placed.chunk_from_prop.position))
            }),
            Element::Volume(index) => self.chunk.footprint.get(index).and_then(|volume| {
                let corners = volume.outline.iter();
                Bounds::around(corners.flat_map(|at| [volume.bottom, volume.top].map(|y| DVec3::new(at.x, y, at.y))))
            }),
            _ => None,
        };
        extent.or_else(|| Bounds::around([self.pose(element)?.position]))
    }

    pub fn bounds_of(&self, elements: impl IntoIterator<Item = Element>) -> Option<Bounds> {
        elements.into_iter().filter_map(|element| self.bounds(element)).reduce(Bounds::union)
    }

    /// How far a point is above the surface below it, among the parts that `counts` accepts.
    pub fn clearance(&self, point: DVec3, counts: impl Fn(Element) -> bool) -> Option<f64> {
        let down = Ray { origin: point + DVec3::Y * STEP, direction: DVec3::NEG_Y };
        self.figure.pick(down, DAffine3::IDENTITY, |part| counts(Element::Part(part))).map(|hit| hit.distance - STEP)
    }

    /// How far a point is above the path beside it.
    pub fn height_above_path(&self, point: DVec3) -> f64 {
        let frame = self.paths.nearest(point).1;
        (point - frame.position).dot(frame.up())
    }

    /// Where a ray first meets a floor at most `highest` metres above the path. It passes through
    /// walls and roofs on its way, so that the inside of a tunnel or room can be reached.
    pub fn floor_along(&self, mut ray: Ray, highest: f64, counts: impl Fn(Element) -> bool) -> Option<DVec3> {
        for _ in 0..MOST_LAYERS {
            let hit = self.figure.pick(ray, DAffine3::IDENTITY, |part| counts(Element::Part(part)))?;
            if hit.normal.y > 0.3 && self.height_above_path(hit.point) <= highest {
                return Some(hit.point);
            }
            ray.origin = ray.at(hit.distance + 1e-3);
        }
        None
    }

    /// The first prop of each spawn point, with the element that it belongs to: the point, or its group.
    pub fn stand_ins(&self) -> impl Iterator<Item = (Element, &PropId, &PlacedPoint)> {
        self.figure.expanded.points.iter().take(MOST_PROPS).enumerate().filter_map(|(index, placed)| {
            let of_kind =
                || self.project.props.iter().find(|(_, prop)| prop.kind == placed.point.kind).map(|(id, _)| id);
            let owner = placed.nested_in.map_or(Element::SpawnPoint(index), Element::Part);
            Some((owner, placed.point.props.first().or_else(of_kind)?, placed))
        })
    }

    /// Whether it is shown and picked by an icon: all but the parts that can be seen.
    pub fn has_marker(&self, element: Element) -> bool {
        let Element::Part(index) = element else { return true };
        self.figure.pieces.binary_search_by_key(&index, |piece| piece.part).is_err()
            && self.figure.expanded.points.binary_search_by_key(&Some(index), |placed| placed.nested_in).is_err()
    }

    /// The footprint that the latest check gave the chunk.
    pub fn checked_footprint(&self, workbench: &Workbench) -> Vec<Volume> {
        workbench
            .report()
            .zip(self.prefab.chunk_id())
            .map(|(report, id)| report.footprint(id).to_vec())
            .unwrap_or_default()
    }

    /// The chunk as the generator fills it, with each roll by the next of its entries that allow obstacles.
    ///
    /// `None` while the project has an error.
    pub fn filling(&self, workbench: &Workbench, roll: u64) -> Option<Filling> {
        let (registry, id) = workbench.registry().filter(|_| !workbench.is_stale()).zip(self.prefab.chunk_id())?;
        let entries: Vec<_> =
            registry.project().registry.iter().filter(|(_, entry)| entry.chunk == *id && !entry.safe).collect();
        let entry = entries.get(roll as usize % entries.len().max(1));
        let DifficultyRange(lowest, highest) = entry.map_or(DifficultyRange::ALL, |(_, entry)| entry.difficulty);
        let difficulty = lowest + ((highest - lowest) * (roll * 3 % 5) as f64 / 4.0).floor();
        let index = entry.and_then(|(name, _)| registry.find_entry(name.as_str()));
        let spawns = sample_filling(registry, registry.find_chunk(id.as_str())?, index, difficulty, roll).into_iter();
        let counts = entry.map_or("default counts".to_owned(), |(name, _)| format!("“{name}”"));
        Some(Filling {
            props: spawns
                .take(MOST_PROPS)
                .map(|spawn| (registry.prop_id(spawn.prop).clone(), spawn.chunk_from_prop, spawn.phase))
                .collect(),
            caption: format!("Roll {}: {counts} at difficulty {difficulty}", roll + 1),
        })
    }

    /// Makes one undo step of a change to the contents.
    pub fn edit<R>(&self, workbench: &mut Workbench, label: &str, change: impl FnOnce(&mut Chunk) -> R) -> Option<R> {
        workbench.document.edit(label, |project| self.prefab.edit(project, change))
    }

    /// Has `store` put what a form has edited into the contents.
    pub fn commit(&self, workbench: &mut Workbench, form: Form, store: impl FnOnce(&mut Chunk)) {
        form.commit(&mut workbench.document, |project| self.prefab.edit(project, store));
    }
}

//! The open chunk or prop as it is in one snapshot of the project.

use std::collections::HashMap;
use std::sync::Arc;

use chunkwright_core::check::Element;
use chunkwright_core::math::{Bounds, Pose};
use chunkwright_core::mesh::PlacedPoint;
use chunkwright_core::project::{Chunk, ChunkId, DifficultyRange, Gap, Kind, Project, Prop, PropId, Volume};
use chunkwright_core::track::{Sample, Sampler};
use glam::{DAffine3, DVec3};

use crate::analysis::Laying;
use crate::camera::Ray;
use crate::edit::chunks::{Paths, Prefab, elements, patterns};
use crate::scene::Figure;
use crate::views::form::Form;
use crate::views::picker::subject;
use crate::workbench::Workbench;

/// A surface this far above a thing's underside still counts as the one that it stands on.
const STEP: f64 = 1.0;
/// The most surfaces that a ray passes on its way to a floor.
const MOST_LAYERS: usize = 8;
/// The most props that are shown on spawn points.
const MOST_PROPS: usize = 2_000;
/// The metres of lanes under a pattern that has no chunk to lie on.
const BARE_PATTERN: f64 = 30.0;

#[derive(Clone)]
pub struct OpenPrefab {
    pub project: Arc<Project>,
    pub prefab: Prefab,
    pub chunk: Arc<Chunk>,
    pub paths: Paths,
    pub figure: Arc<Figure>,
    /// What a pattern is seen on.
    pub host: Option<Host>,
}

/// What the designer wants to see patterns on.
#[derive(Default)]
pub struct SeenOn {
    /// `None`: the usual chunk.
    pub chunk: Option<ChunkId>,
    pub is_mirrored: bool,
}

#[derive(Clone)]
pub struct Host {
    pub laying: Laying,
    pub paths: Paths,
    /// The metres that a pattern may reach on it.
    pub room: f64,
}

impl Host {
    fn new(project: &Project, pattern: &ChunkId, seen_on: &SeenOn) -> Option<Self> {
        let chosen = seen_on.chunk.as_ref().filter(|id| patterns::room(project, id).is_some());
        let host = chosen.or_else(|| patterns::usual_host(project, pattern))?;
        Some(Self {
            laying: Laying { pattern: pattern.clone(), host: host.clone(), is_mirrored: seen_on.is_mirrored },
            paths: Paths::new(project.chunks.get(host)?, project),
            room: patterns::room(project, host)?,
        })
    }

    /// Whether the pattern lies on it otherwise than it is edited.
    pub fn bends_it(&self) -> bool {
        self.laying.is_mirrored || !self.paths.first().is_straight()
    }

    /// Its place in the view: under the pattern as that is edited, if it can be.
    pub fn pose(&self) -> Pose {
        if self.bends_it() { Pose::IDENTITY } else { self.paths.first().pose_at(0.0).inverse() }
    }
}

/// A prop as it is shown on a spawn point.
pub struct Shown {
    pub prop: PropId,
    pub pose: Pose,
    pub scale: f64,
    pub phase: Option<f64>,
}

/// One way in which a run could fill a chunk.
pub struct Filling {
    /// By the positions of their points.
    pub props: Vec<(usize, Shown)>,
    pub gaps: Vec<Gap>,
    pub caption: String,
}

impl OpenPrefab {
    pub fn new(workbench: &Workbench, prefab: &Prefab, seen_on: &SeenOn) -> Option<Self> {
        let project = workbench.project();
        let chunk = prefab.contents(&project)?;
        let figure = workbench.figures.get(&project, &workbench.assets, subject(prefab));
        let pattern = prefab.chunk_id().filter(|_| patterns::is_pattern(&chunk));
        let host = pattern.and_then(|id| Host::new(&project, id, seen_on));
        Some(Self { paths: Paths::new(&chunk, &project), prefab: prefab.clone(), project, chunk, figure, host })
    }

    pub fn is_pattern(&self) -> bool {
        self.is_chunk() && patterns::is_pattern(&self.chunk)
    }

    /// The metres of lanes that it has to fill. `None` for a prop or a group.
    pub fn length(&self) -> Option<f64> {
        match self.is_pattern() {
            true => Some(self.host.as_ref().map_or(BARE_PATTERN, |host| host.room).max(self.chunk.pattern_length())),
            false => (!self.chunk.exits.is_empty()).then(|| self.paths.first().length()),
        }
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

    /// Whether, seen from above, it reaches from the entry to an exit.
    pub fn spans_path(&self, element: Element) -> bool {
        let Some(Bounds { min, max }) = self.bounds(element) else { return false };
        let reaches = |at: DVec3| (at - at.clamp(min, max)).with_y(0.0).length() < STEP;
        reaches(self.chunk.entry.at) && self.chunk.exits.iter().any(|exit| reaches(exit.at))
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
            let owner = placed.nested_in.map_or(Element::SpawnPoint(index), Element::Part);
            Some((owner, self.project.props_at(&placed.point).next()?.0, placed))
        })
    }

    /// The [stand-ins](Self::stand_ins), but with scenery as a run could draw and jitter it.
    pub fn shown(&self, workbench: &Workbench) -> impl Iterator<Item = (Element, &PlacedPoint, Shown)> {
        let points = &self.figure.expanded.points;
        let has_scenery = !self.is_pattern() && points.iter().any(|placed| placed.point.kind == Kind::Scenery);
        // The registry may be an edit behind, which does for a point that has only moved.
        let known = self.prefab.chunk_id().zip(workbench.registry()).and_then(|(id, it)| it.project().chunks.get(id));
        let sizes = |chunk: &Chunk| (chunk.spawn_points.len(), chunk.parts.len());
        let is_current = known.is_some_and(|known| sizes(known) == sizes(&self.chunk));
        let filling = (has_scenery && is_current).then(|| self.filling(workbench, 0)).flatten();
        let mut drawn: HashMap<usize, Shown> = filling.into_iter().flat_map(|filling| filling.props).collect();
        points.iter().take(MOST_PROPS).enumerate().filter_map(move |(index, placed)| {
            let PlacedPoint { point, chunk_from_prop: pose, .. } = placed;
            let first = || {
                let prop = self.project.props_at(point).next()?.0.clone();
                Some(Shown { prop, pose: *pose, scale: point.scale, phase: point.phase })
            };
            let shown = drawn.remove(&index).filter(|_| point.kind == Kind::Scenery).or_else(first)?;
            Some((placed.nested_in.map_or(Element::SpawnPoint(index), Element::Part), placed, shown))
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

    /// The chunk as the generator fills it, with each roll by the next of its entries that allow obstacles; or the
    /// pattern on its host.
    ///
    /// `None` while the project has an error.
    pub fn filling(&self, workbench: &Workbench, roll: u64) -> Option<Filling> {
        let (registry, id) = workbench.registry().filter(|_| !workbench.is_stale()).zip(self.prefab.chunk_id())?;
        let entries: Vec<_> =
            registry.project().registry.iter().filter(|(_, entry)| entry.chunk == *id && !entry.safe).collect();
        let entry = entries.get(roll as usize % entries.len().max(1));
        let (mut sampler, counts) = match &self.host {
            Some(Host { laying, .. }) => (laying.sampler(registry)?, format!("on “{}”", laying.host)),
            None => {
                let index = entry.and_then(|(name, _)| registry.find_entry(name.as_str()));
                let counts = entry.map_or("default counts".to_owned(), |(name, _)| format!("“{name}”"));
                (Sampler::new(registry, registry.find_chunk(id.as_str())?, index), counts)
            }
        };
        let DifficultyRange(lowest, highest) = entry.map_or(DifficultyRange::ALL, |(_, entry)| entry.difficulty);
        sampler.difficulty = lowest + ((highest - lowest) * (roll * 3 % 5) as f64 / 4.0).floor();
        let Sample { spawns, gaps, pattern, .. } = sampler.sample(roll);
        let frame = self.host.as_ref().map_or(Pose::IDENTITY, Host::pose);
        let props = spawns.into_iter().take(MOST_PROPS).map(|spawn| {
            let (prop, pose) = (registry.prop_id(spawn.prop).clone(), frame * spawn.chunk_from_prop);
            (spawn.point, Shown { prop, pose, scale: spawn.scale, phase: spawn.phase })
        });
        let pattern = pattern.filter(|_| self.host.is_none()).map(|it| format!(" with “{}”", registry.chunk_id(it)));
        let caption =
            format!("Roll {}: {counts}{} at difficulty {}", roll + 1, pattern.unwrap_or_default(), sampler.difficulty);
        Some(Filling { props: props.collect(), gaps, caption })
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

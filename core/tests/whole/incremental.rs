//! A checker that has seen earlier versions of a project says the same as a new one.

use std::collections::HashMap;
use std::sync::Arc;

use chunkwright_core::check::{Assets, Checker, Report};
use chunkwright_core::glam::DVec3;
use chunkwright_core::mesh::{Mesh, Primitive};
use chunkwright_core::project::{
    AssetPath, Chunk, ChunkId, Entry, Gap, Guarantee, Kind, Level, Part, Project, Prop, Shape, ThemeTurn, Thread,
};
use chunkwright_core::track::Walk;
use proptest::prelude::*;

use crate::support::*;

#[derive(Clone, Default)]
struct Models(HashMap<AssetPath, Arc<Mesh>>);

impl Assets for Models {
    fn model(&self, path: &AssetPath) -> Result<Arc<Mesh>, String> {
        self.0.get(path).cloned().ok_or_else(|| "there is no such file".into())
    }

    fn texture(&self, path: &AssetPath) -> Result<(), String> {
        self.model(path).map(drop)
    }
}

/// The town with a group, a model, levels, and enough chunks and entries for two pages of a table.
fn city() -> Project {
    let mut project = case("town");
    project.run.guarantee = Guarantee::Off;
    let mut kerb = Chunk::default();
    kerb.parts = vec![slab([0.4, 0.4, 2.0], [4.0, 0.2, 5.0]), Part::new(Shape::Model { path: "rock.glb".into() })];
    kerb.parts[1].at = DVec3::new(-4.0, 0.5, 5.0);
    project.chunks.insert("kerb".into(), kerb.into());
    project.chunk_mut(&"left".into()).unwrap().parts.push(Part::new(Shape::Chunk { id: "kerb".into() }));
    for number in 0..30 {
        let name = format!("copy-{number}");
        project.chunks.insert(name.as_str().into(), project.chunks.at(number % 2).unwrap().1.clone());
        project.registry.insert(name.as_str().into(), Entry::new(name.as_str().into()));
    }
    let codes = ["street", "left", "copy-29"].map(|id| project.palette.terrain.code_for(&id.into()));
    for (name, columns) in [("bend", [0, 0, 1, 0, 0]), ("circle", [2, 1, 2, 1, 0])] {
        let mut level = Level::default();
        level.thread_mut(Thread::Terrain).extend(columns.map(|column| codes[column]));
        project.levels.insert(name.into(), level.into());
    }
    project
}

/// The first five and the last come up most, so that edits meet.
fn position(count: usize, pick: usize) -> usize {
    [0, 1, 2, 3, 4, count - 1, pick / 7][pick % 7] % count
}

fn chunk_id(project: &Project, pick: usize) -> ChunkId {
    project.chunks.at(position(project.chunks.len(), pick)).unwrap().0.clone()
}

fn chunk(project: &mut Project, pick: usize) -> &mut Chunk {
    project.chunk_mut(&chunk_id(project, pick)).unwrap()
}

fn entry(project: &mut Project, pick: usize) -> &mut Entry {
    let id = project.registry.at(position(project.registry.len(), pick)).unwrap().0.clone();
    project.registry.get_mut(&id).unwrap()
}

fn prop(project: &mut Project, pick: usize) -> &mut Prop {
    let id = project.props.at(pick % project.props.len()).unwrap().0.clone();
    project.prop_mut(&id).unwrap()
}

/// Each takes a number that picks an item, and an amount from -1 to 8.
const EDITS: &[fn(&mut Project, usize, f64)] = &[
    |project, pick, amount| chunk(project, pick).parts[0].at.x += amount,
    |project, pick, amount| chunk(project, pick).parts.push(slab([10.0 * amount, 3.0, 30.0], [0.0, 1.5, 5.0])),
    |project, pick, amount| chunk(project, pick).exits.iter_mut().for_each(|exit| exit.at.z += amount),
    |project, pick, amount| chunk(project, pick).exits.iter_mut().for_each(|exit| exit.yaw += 10.0 * amount),
    |project, pick, _| chunk(project, pick).exits.iter_mut().for_each(|exit| exit.socket = "wide".into()),
    |project, pick, _| chunk(project, pick).entry.socket = "wide".into(),
    |project, pick, _| _ = chunk(project, pick).exits.pop(),
    |project, pick, amount| chunk(project, pick).gaps.push(Gap::new(1.0, 1.0 + amount)),
    |project, pick, _| chunk(project, pick).spawn_points.iter_mut().for_each(|point| point.always = true),
    |project, pick, _| chunk(project, pick).parts[0].texture = Some("rock.glb".into()),
    |project, pick, amount| {
        let id = chunk_id(project, amount as usize);
        chunk(project, pick).parts.push(Part::new(Shape::Chunk { id }));
    },
    |project, pick, _| _ = project.chunks.remove(&chunk_id(project, pick)),
    |project, pick, _| project.chunks.rename(&chunk_id(project, pick), ["kerb", "other"][pick % 2].into()),
    |project, pick, _| project.chunks.insert("new".into(), chunk(&mut project.clone(), pick).clone().into()),
    |project, pick, amount| entry(project, pick).weight = 10.0 * amount,
    |project, pick, amount| entry(project, pick).cooldown = amount as u32,
    |project, pick, amount| entry(project, pick).difficulty.0 = amount,
    |project, pick, _| entry(project, pick).safe ^= true,
    |project, pick, amount| entry(project, pick).mirror = amount / 4.0,
    |project, pick, amount| {
        let id = chunk_id(project, amount as usize);
        entry(project, pick).patterns.insert(id, amount);
    },
    |project, pick, amount| {
        project.themes.insert("park".into(), Default::default());
        project.pacing.themes = vec![ThemeTurn::new("park".into(), (amount, 90.0))];
        entry(project, pick).themes = vec!["park".into()];
    },
    |project, _, _| _ = project.themes.remove("park"),
    |project, pick, amount| chunk(project, pick).spawn_points.iter_mut().for_each(|it| it.lane = Some(amount as u32)),
    |project, pick, _| chunk(project, pick).follows_parts ^= true,
    |project, pick, _| prop(project, pick).named_only ^= true,
    |project, _, amount| project.run.heights = Some((amount - 1.0, 5.0)),
    |project, pick, amount| entry(project, pick).chunk = chunk_id(project, amount as usize),
    |project, pick, _| project.registry.retain(|id, _| !id.as_str().ends_with(&(pick % 10).to_string())),
    |project, pick, amount| prop(project, pick).weight = amount,
    |project, pick, amount| prop(project, pick).size *= amount,
    |project, pick, amount| prop(project, pick).difficulty.0 = amount,
    |project, pick, amount| prop(project, pick).kind = Kind::ALL[amount as usize % 4],
    |project, pick, _| prop(project, pick).parts.push(Part::new(Shape::Chunk { id: "kerb".into() })),
    |project, _, _| _ = project.props.remove("wall"),
    |project, pick, amount| {
        project.level_mut(&"circle".into()).unwrap().thread_mut(Thread::Terrain)[pick % 5] = amount as u32 % 5
    },
    |project, pick, _| {
        let id = chunk_id(project, pick);
        *project.palette.terrain.values_mut().last().unwrap() = id;
    },
    |project, _, amount| project.bands[1].weights.insert("climb".into(), amount),
    |project, _, amount| project.bands[0].difficulty = amount,
    |project, _, _| project.pacing.opening.push("left".into()),
    |project, _, amount| project.run.spawn_distance = 20.0 * amount,
    |project, _, _| project.run.guarantee = Guarantee::Possible,
    |project, _, amount| project.runner.lane_width = amount,
    |project, _, amount| project.runner.start_speed = 3.0 * amount,
];

/// The first chunks of a run with their hazards, up to its error.
fn run_of(report: &Report, seed: u64) -> Option<Vec<String>> {
    let registry = report.registry.as_ref()?;
    let mut walk = Walk::new(registry.clone(), seed);
    let describe = |_| {
        let chunk = walk.next_chunk().ok()?;
        Some(format!("{:?} {:?}", Placed::new(registry, chunk), chunk.hazards(0).collect::<Vec<_>>()))
    };
    Some((0..25).map_while(describe).collect())
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn checking_after_any_edits_gives_the_problems_and_the_run_of_a_fresh_check(
        steps in prop::collection::vec((0..EDITS.len() + 4, 0..1_000_usize, -1..9), 12),
        seed: u64,
    ) {
        let (mut project, mut models, mut checker) = (Arc::new(city()), Models::default(), Checker::default());
        let mut sound = vec![project.clone()];
        run_of(&checker.check(&project, &models), seed);
        for (edit, pick, amount) in steps.into_iter().map(|(edit, pick, amount)| (edit, pick, f64::from(amount))) {
            match edit.checked_sub(EDITS.len()) {
                None => EDITS[edit](Arc::make_mut(&mut project), pick, amount),
                Some(0) => project = sound[pick % sound.len()].clone(),
                Some(1) => models.0.clear(),
                Some(_) => {
                    let mut mesh = Primitive::Box.mesh(DVec3::ONE);
                    mesh.positions.iter_mut().for_each(|position| *position *= 3.0 * amount as f32);
                    models.0.insert("rock.glb".into(), mesh.into());
                }
            }
            let (kept, fresh) = (checker.check(&project, &models), Checker::default().check(&project, &models));
            prop_assert_eq!(&kept.problems, &fresh.problems);
            prop_assert_eq!(run_of(&kept, seed), run_of(&fresh, seed));
            for id in project.chunks.keys() {
                prop_assert_eq!((kept.footprint(id), kept.suggested_gaps(id)), (fresh.footprint(id), fresh.suggested_gaps(id)));
            }
            // Most errors are taken back, or the edits after them would find no registry to compare.
            match fresh.registry {
                Some(_) => sound.push(project.clone()),
                None if pick % 4 > 0 => project = sound[sound.len() - 1].clone(),
                None => {}
            }
        }
    }
}

#[test]
fn an_edit_measures_only_the_chunks_that_hold_what_it_touched() {
    let (mut project, mut checker) = (Arc::new(city()), Checker::default());
    let before = checker.check(&project, &Models::default());
    let edited = Arc::make_mut(&mut project);
    edited.chunk_mut(&"kerb".into()).unwrap().parts[0].at.y += 0.1;
    edited.chunks.remove("climb");
    edited.registry.remove("climb");
    prop(edited, 0).weight = 5.0;
    let after = checker.check(&project, &Models::default());
    let is_kept = |id: &str| std::ptr::eq(before.footprint(&id.into()), after.footprint(&id.into()));
    assert!(after.registry.is_some());
    assert_eq!(["street", "left", "tee", "copy-28", "copy-29"].map(is_kept), [true, false, true, true, false]);
}

//! One edit and its undo, each through the check and the preview. It should cost at most twice as
//! much in the large project.

use std::path::Path;
use std::sync::Arc;

use chunkwright::scene::{DrawList, RunFigures, Style};
use chunkwright::storage;
use chunkwright::workbench::{DialogStyle, Workbench};
use chunkwright_core::project::{Chunk, Guarantee, Project, Prop, Thread};

use super::project::chunk_id;
use super::{Projects, compare};
use crate::contest::quickest;

/// The chunks that are edited in turn: straight ones and turns, some in levels and some with a group.
const CHUNKS: [usize; 8] = [21, 32, 43, 54, 65, 76, 87, 99];
const ROUNDS: u32 = 7;
/// Where the preview stands, in metres.
const PLAYHEAD: f64 = 300.0;

/// Changes the item with that number, or one near it.
type Edit = (&'static str, fn(&mut Project, usize));

const MOVE_PART: Edit = ("move-part", |project, number| chunk(project, number).parts[9].at.x += 0.75);
const WEIGHT: Edit = ("weight", |project, number| project.registry.get_mut(&chunk_id(number)).unwrap().weight += 1.0);
const PROP_SIZE: Edit = ("prop-size", |project, number| prop(project, number).size.x += 0.1);
const EDITS: [Edit; 8] = [
    MOVE_PART,
    ("move-anchor", |project, number| chunk(project, number).exits[0].at.z += 1.0),
    WEIGHT,
    ("cooldown", |project, number| project.registry.get_mut(&chunk_id(number)).unwrap().cooldown += 1),
    ("prop-weight", |project, number| prop(project, number).weight += 1.0),
    PROP_SIZE,
    ("level-cell", |project, number| {
        let cells = project.level_mut(&"level-0".into()).unwrap().thread_mut(Thread::Terrain);
        cells[number] = cells[number] % 10 + 1;
    }),
    ("add-chunk", |project, number| {
        let copy = Chunk::clone(project.chunks.get(&chunk_id(number)).unwrap());
        project.chunks.insert("copy".into(), Arc::new(copy));
    }),
];

fn chunk(project: &mut Project, number: usize) -> &mut Chunk {
    project.chunk_mut(&chunk_id(number)).unwrap()
}

fn prop(project: &mut Project, number: usize) -> &mut Prop {
    project.prop_mut(&format!("prop-{}", number % 10).as_str().into()).unwrap()
}

pub fn run(projects: &Projects) {
    let mut workbenches = projects.each_ref().map(|path| open(path));
    for (name, edit) in EDITS {
        compare(name, measure(&mut workbenches, edit), 2.0);
    }
    for workbench in &mut workbenches {
        workbench.document.edit("Guarantee", |project| project.run.guarantee = Guarantee::Fair);
        catch_up(workbench);
    }
    for (name, edit) in [MOVE_PART, WEIGHT, PROP_SIZE] {
        compare(&format!("{name}-guaranteed"), measure(&mut workbenches, edit), 2.0);
    }
}

fn open(path: &Path) -> Workbench {
    let mut workbench =
        Workbench::new(&egui::Context::default(), storage::open_file(path).unwrap(), DialogStyle::InWindow);
    workbench.preview.distance = PLAYHEAD;
    catch_up(&mut workbench);
    workbench
}

/// The mean seconds of an edit and of its undo, in each project.
fn measure([small, large]: &mut [Workbench; 2], edit: fn(&mut Project, usize)) -> [f64; 2] {
    let mut means = [0.0; 2];
    for number in CHUNKS {
        let there_and_back = |workbench: &mut Workbench| {
            workbench.document.edit("Edit", |project| edit(project, number));
            catch_up(workbench);
            assert!(workbench.document.undo());
            catch_up(workbench);
        };
        let seconds = quickest(ROUNDS, [&mut || there_and_back(small), &mut || there_and_back(large)]);
        means.iter_mut().zip(seconds).for_each(|(mean, seconds)| *mean += seconds / (2 * CHUNKS.len()) as f64);
    }
    means
}

/// Waits until the problems, the previewed run and its picture are those of the project as it is now.
fn catch_up(workbench: &mut Workbench) {
    workbench.update();
    workbench.finish_check();
    workbench.update_preview(|_| {});
    while workbench.preview.is_seeking() {
        std::thread::yield_now();
        workbench.update_preview(|_| {});
    }
    let track = workbench.preview.track().unwrap();
    assert!(Arc::ptr_eq(track.registry().project(), workbench.document.project()) && track.distance() == PLAYHEAD);
    let (mut figures, mut list) =
        (RunFigures::new(&workbench.figures, &workbench.assets, track.registry()), DrawList::default());
    track
        .chunks()
        .for_each(|chunk| figures.draw(&mut list, chunk, Style::PLAIN, |it| Some((it.chunk_from_prop, Style::PLAIN))));
    assert!(!list.instances.is_empty());
}

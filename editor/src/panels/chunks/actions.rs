//! When each command of the workspace can be given, and what it does.

use std::collections::HashSet;

use chunkwright_core::check::Element;
use chunkwright_core::project::{Chunk, Kind, Project, Shape};
use glam::DVec3;

use super::questions::Question;
use super::view::SceneView;
use super::{Chunks, OpenPrefab};
use crate::camera::Viewpoint;
use crate::edit::chunks::clip::{self, Clip};
use crate::edit::chunks::coins::{CoinRow, RowShape};
use crate::edit::chunks::create::{self, Stamp, Template};
use crate::edit::chunks::flip::Flip;
use crate::edit::chunks::{Prefab, arrange, elements, groups, patterns};
use crate::views::gizmo::Handles;

use crate::workbench::{Command, CommandState, Workbench};

/// What a command puts in the designer's hand, to place with a click.
pub fn stamp_of(command: Command) -> Option<Stamp> {
    let coins = |shape| Stamp::Coins(CoinRow::new(shape, 0, 0.0));
    Some(match command {
        Command::AddBox => Stamp::Part(Shape::Box { size: DVec3::ONE }),
        Command::AddRamp => Stamp::Part(Shape::Ramp { size: DVec3::new(1.5, 1.0, 4.0) }),
        Command::AddCylinder => Stamp::Part(Shape::Cylinder { radius: 0.5, height: 1.0 }),
        Command::AddSphere => Stamp::Part(Shape::Sphere { radius: 0.5 }),
        Command::AddObstacle => Stamp::Point(Kind::Obstacle, None),
        Command::AddCollectible => Stamp::Point(Kind::Collectible, None),
        Command::AddEnemy => Stamp::Point(Kind::Enemy, None),
        Command::AddScenery => Stamp::Point(Kind::Scenery, None),
        Command::AddCoinLine => coins(RowShape::Line),
        Command::AddCoinZigzag => coins(RowShape::Zigzag),
        Command::AddCoinArc => coins(RowShape::Arc),
        Command::AddGap => Stamp::Gap,
        Command::AddVolume => Stamp::Volume,
        _ => return None,
    })
}

fn handles_of(command: Command) -> Option<Handles> {
    Some(match command {
        Command::ResizeTool => Handles::Resize,
        Command::MoveTool => Handles::Move,
        Command::RotateTool => Handles::Rotate,
        Command::ScaleTool => Handles::Scale,
        _ => return None,
    })
}

/// The setting that a command turns on and off.
fn switch_of(command: Command, settings: &mut super::view::Settings) -> Option<&mut bool> {
    Some(match command {
        Command::LocalAxes => &mut settings.local_axes,
        Command::SnapToGrid => &mut settings.snapping.grid,
        Command::SnapToLanes => &mut settings.snapping.lanes,
        Command::SnapAngles => &mut settings.snapping.angles,
        Command::SnapToSurface => &mut settings.snapping.surface,
        Command::SnapToAnchors => &mut settings.snapping.anchors,
        Command::FlyCamera => &mut settings.flies,
        Command::ShowGhosts => &mut settings.shows_ghosts,
        Command::SeeThrough => &mut settings.sees_through,
        Command::ShowLanes => &mut settings.shows_lanes,
        Command::ShowMoves => &mut settings.shows_moves,
        Command::ShowProps => &mut settings.shows_props,
        Command::ShowFootprint => &mut settings.shows_footprint,
        _ => return None,
    })
}

fn is_in_hand(view: &SceneView, stamp: &Stamp) -> bool {
    match (&view.stamp, stamp) {
        (Some(Stamp::Coins(held)), Stamp::Coins(row)) => held.shape == row.shape,
        (Some(Stamp::Point(held, _)), Stamp::Point(kind, _)) => held == kind,
        (held, _) => held.as_ref() == Some(stamp),
    }
}

impl Chunks {
    pub(super) fn command_state(&self, command: Command, project: &Project) -> CommandState {
        let Some(open) = &self.open else { return CommandState::enabled_if(command == Command::NewChunk) };
        let chunk = open.chunk_id().and_then(|id| project.chunks.get(id));
        if let Some(stamp) = stamp_of(command) {
            let fits = chunk.is_some() || matches!(stamp, Stamp::Part(_));
            return if fits { CommandState::Toggle(is_in_hand(&self.view, &stamp)) } else { CommandState::Disabled };
        }
        if let Some(handles) = handles_of(command) {
            return CommandState::Toggle(self.view.settings.handles == handles && self.view.stamp.is_none());
        }
        if let Some(on) = switch_of(command, &mut { self.view.settings }) {
            return CommandState::Toggle(*on);
        }
        let has_path = chunk.is_some_and(|chunk| !chunk.exits.is_empty());
        let has_lanes = has_path || chunk.is_some_and(|chunk| patterns::is_pattern(chunk));
        let any = |wanted: fn(Element) -> bool| self.selection.iter().any(wanted);
        let is_copyable = |element| element != Element::Entry;
        CommandState::enabled_if(match command {
            Command::PaintGrid if has_lanes => return CommandState::Toggle(self.paint_grid.is_some()),
            Command::Cut | Command::Copy => any(is_copyable),
            Command::Duplicate | Command::Delete => any(is_copyable) || self.library_has_focus(),
            Command::AddSweep | Command::RegisterChunk | Command::ReverseChunk => has_path,
            Command::AddExit | Command::MirrorChunk | Command::Reroll => chunk.is_some(),
            Command::Group => any(|element| matches!(element, Element::Part(_) | Element::SpawnPoint(_))),
            Command::Unpack => open.contents(project).is_some_and(|contents| {
                let mut parts = self.selection.iter().filter_map(|element| elements::part(&contents, element));
                parts.any(|part| matches!(part.shape, Shape::Chunk { .. }))
            }),
            Command::PickOne => any(|element| matches!(element, Element::SpawnPoint(_))),
            Command::MakePattern => {
                has_path && any(|element| matches!(element, Element::SpawnPoint(_) | Element::Gap(_)))
            }
            Command::CoinsOnRoute => has_lanes,
            Command::RepeatAlongPath => has_path && any(|element| !elements::is_anchor(element)),
            Command::DropToSurface | Command::Hide | Command::Lock => !self.selection.is_empty(),
            Command::ShowAll => !self.selection.hidden.is_empty(),
            Command::UnlockAll => !self.selection.locked.is_empty(),
            Command::PaintGrid => false,
            _ => true,
        })
    }

    /// Whether Duplicate, Delete and Select all mean whole chunks or props.
    fn library_has_focus(&self) -> bool {
        (self.library.was_clicked_last || self.chosen.count() > 1) && self.selection.is_empty()
    }

    pub(super) fn carry_out(&mut self, command: Command, workbench: &mut Workbench) {
        if let Some(stamp) = stamp_of(command) {
            self.view.stamp = (!is_in_hand(&self.view, &stamp)).then_some(stamp);
        } else if let Some(handles) = handles_of(command) {
            // S also flies backwards.
            if !(handles == Handles::Scale && self.view.flies_by_keys) {
                (self.view.settings.handles, self.view.stamp) = (handles, None);
            }
        } else if let Some(on) = switch_of(command, &mut self.view.settings) {
            *on = !*on;
        } else if command == Command::NewChunk {
            self.new_chunk(workbench, Template::Straight);
        } else if let Some(open) = self.catch_up(workbench) {
            self.carry_out_on(command, workbench, &open);
        }
    }

    pub(super) fn new_chunk(&mut self, workbench: &mut Workbench, template: Template) {
        let like = self.open.as_ref().and_then(|open| open.contents(workbench.document.project()));
        self.open(Prefab::Chunk(
            workbench.document.edit("New chunk", |project| template.add_to(project, like.as_deref())),
        ));
    }

    pub(super) fn new_prop(&mut self, workbench: &mut Workbench, kind: Kind) {
        let id = workbench.document.edit("New prop", |project| create::add_prop(project, kind));
        if workbench.document.project().props.get(&id).is_some_and(|prop| prop.named_only) {
            workbench.notices.info(format!("“{id}” spawns only where it is named, so the chunks stay as they are."));
        }
        self.open(Prefab::Prop(id));
    }

    /// Selects what an edit has just added.
    pub(super) fn select_new(&mut self, workbench: &Workbench, added: impl IntoIterator<Item = Element>) {
        self.catch_up(workbench);
        self.selection.set(added);
    }

    fn add(
        &mut self,
        workbench: &mut Workbench,
        open: &OpenPrefab,
        label: &str,
        add: impl FnOnce(&mut Chunk) -> Vec<Element>,
    ) {
        let added = open.edit(workbench, label, add);
        let contents = open.prefab.contents(workbench.document.project()).unwrap_or_default();
        self.select_new(workbench, added.into_iter().flatten().filter(|element| elements::exists(&contents, *element)));
    }

    fn carry_out_on(&mut self, command: Command, workbench: &mut Workbench, open: &OpenPrefab) {
        let (selected, runner, label) = (self.selection.to_vec(), &open.project.runner, command.label());
        match command {
            Command::NewProp => self.new_prop(workbench, Kind::Obstacle),
            Command::NewPattern => self.new_pattern(workbench),
            Command::MakePattern => self.make_pattern(workbench, open),
            Command::CoinsOnRoute => self.lay_coins_on_route(workbench, open),
            Command::Duplicate if self.library_has_focus() => self.duplicate_prefabs(workbench),
            Command::SelectAll if self.library_has_focus() => self.choose_all(workbench, open),
            Command::Paste if self.chosen.count() > 1 && !open.is_chunk() => self.paste_weights(workbench),
            Command::Delete if self.library_has_focus() => self.ask_to_delete(workbench),
            Command::Rename => self.question = Some(Question::rename(open, self.selection.active())),
            Command::RegisterChunk => self.register(workbench),
            Command::MirrorChunk => self.add_flipped(workbench, open, Flip::Mirror),
            Command::ReverseChunk => self.add_flipped(workbench, open, Flip::Reverse),

            Command::Copy | Command::Cut => {
                let clip = Clip::copy(&open.chunk, &selected);
                workbench.ctx.copy_text(clip.to_text());
                self.clip = Some(clip);
                if command == Command::Cut {
                    self.selection.set(clip::copyable(&selected));
                    self.delete(workbench, open, label);
                }
            }
            Command::Paste => {
                let pasted = workbench.commands.take_pasted().and_then(|text| Clip::from_text(&text));
                match pasted.or(self.clip.clone()) {
                    Some(clip) => self.add(workbench, open, label, |chunk| clip.paste(chunk, &open.project)),
                    None => workbench.notices.info("There is nothing to paste. Select something and copy it first."),
                }
            }
            Command::Duplicate => self.add(workbench, open, label, |chunk| clip::duplicate(chunk, &selected)),
            Command::Delete => self.delete(workbench, open, label),
            Command::AddExit => self.add(workbench, open, label, |chunk| vec![create::add_exit(chunk)]),
            Command::AddSweep => self.add(workbench, open, label, |chunk| {
                vec![elements::push(&mut chunk.parts, create::swept(create::road(runner)), Element::Part)]
            }),
            Command::RepeatAlongPath => {
                let repeat = self.repeat;
                if repeat.poses(&open.chunk, &open.paths, &selected).is_empty() {
                    return workbench.notices.info("No copy fits before the exit. Shorten the spacing under Arrange.");
                }
                self.add(workbench, open, label, |chunk| {
                    [repeat.apply(chunk, &open.project, &selected), selected].concat()
                });
            }
            Command::Group => {
                let made = workbench.document.edit(label, |project| groups::group(project, &open.prefab, &selected));
                if let Some((id, placed)) = made {
                    workbench
                        .notices
                        .info(format!("Made the chunk “{id}”. Drag it from the library to place it again."));
                    self.select_new(workbench, [placed]);
                }
            }
            Command::Unpack => {
                match workbench.document.edit(label, |project| groups::unpack(project, &open.prefab, &selected)) {
                    Ok(added) => self.select_new(workbench, added),
                    Err(error) => workbench.notices.warn(error),
                }
            }
            Command::PickOne => self.pick_one(workbench, open),
            Command::DropToSurface => drop_to_surface(workbench, open, &selected),

            Command::SelectAll => {
                let all: Vec<Element> = open
                    .elements()
                    .filter(|element| {
                        !self.selection.hidden.contains(element) && !self.selection.locked.contains(element)
                    })
                    .collect();
                self.selection.set(all);
            }
            Command::Hide | Command::Lock => {
                let marked =
                    if command == Command::Hide { &mut self.selection.hidden } else { &mut self.selection.locked };
                marked.extend(selected);
                self.selection.clear();
            }
            Command::ShowAll => self.selection.hidden.clear(),
            Command::UnlockAll => self.selection.locked.clear(),
            Command::PaintGrid => self.paint_grid = self.paint_grid.is_none().then(Default::default),
            Command::Reroll => self.view.roll = Some(self.view.roll.map_or(0, |roll| roll + 1)),
            Command::Frame => self.view.frame(selected),
            Command::AngledView => self.view.look_from(Viewpoint::Angled),
            Command::TopView => self.view.look_from(Viewpoint::Top),
            Command::SideView => self.view.look_from(Viewpoint::Side),
            Command::FrontView => self.view.look_from(Viewpoint::Front),
            _ => {}
        }
    }

    fn delete(&mut self, workbench: &mut Workbench, open: &OpenPrefab, label: &str) {
        open.edit(workbench, label, |chunk| elements::delete(chunk, &self.selection.to_vec()));
        self.selection.clear();
    }

    fn add_flipped(&mut self, workbench: &mut Workbench, open: &OpenPrefab, flip: Flip) {
        let label = format!("Add a {} chunk", flip.adjective());
        let Some(id) = workbench.document.edit(label, |project| flip.add(project, open.prefab.chunk_id()?)) else {
            return;
        };
        if let twins @ 1.. = workbench.document.project().chunks.len() - open.project.chunks.len() - 1 {
            let twins = crate::widgets::counted(twins, "group");
            workbench.notices.info(format!("Also copied {twins} inside it, to turn the spawn points there."));
        }
        self.open(Prefab::Chunk(id));
    }
}

fn drop_to_surface(workbench: &mut Workbench, open: &OpenPrefab, selected: &[Element]) {
    let held: HashSet<&Element> = selected.iter().collect();
    let fall = |element: Element| {
        let bounds = open.bounds(element)?;
        open.clearance(bounds.centre().with_y(bounds.min.y), |other| !held.contains(&other))
    };
    if selected.iter().all(|&element| fall(element).is_none()) {
        return workbench.notices.info("There is no surface below the selection.");
    }
    open.edit(workbench, Command::DropToSurface.label(), |chunk| {
        let dropped = |element, position| position - DVec3::Y * fall(element).unwrap_or(0.0);
        arrange::move_each(chunk, &open.project, selected, dropped);
    });
}

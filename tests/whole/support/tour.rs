//! A walk through everything that the editor can show of a project, without editing it.

use std::collections::HashSet;
use std::mem::discriminant;

use chunkwright::edit::chunks::{elements, patterns};
use chunkwright::workbench::{Command, Destination, WorkspaceId};
use chunkwright_core::check::{Element, Item};
use chunkwright_core::project::Project;
use egui::accesskit::Role;

use super::{Editor, NodeT};

/// So tall that no panel needs scrolling.
const SIZE: egui::Vec2 = egui::vec2(1500.0, 2400.0);

/// The commands that show something else in a workspace.
const VIEWS: [Command; 10] = [
    Command::WeightsByBand,
    Command::FreeCamera,
    Command::RunMap,
    Command::SeedWall,
    Command::PaintGrid,
    Command::GridFromAbove,
    Command::PinTile,
    Command::EndlessTiles,
    Command::RaiseGround,
    Command::LookAround,
];

impl Editor {
    /// Stops at the start page, at every page of every workspace with its sections unfolded, and at the
    /// inspector of each sort of thing that the project has. `look` is told where it is.
    pub fn tour(&mut self, mut look: impl FnMut(&mut Self, &str)) {
        self.set_size(SIZE);
        [Command::PlayPause, Command::Problems, Command::StartPage].into_iter().for_each(|it| self.command(it));
        look(self, "the start page");
        for &workspace in WorkspaceId::ALL {
            self.go_to(Destination::Workspace(workspace));
            self.look_at_pages(workspace.label(), &mut look);
            for view in VIEWS {
                if self.workbench().commands.is_enabled(view) {
                    self.command(view);
                    look(self, view.label());
                }
            }
        }
        for (item, element) in one_of_each_sort(&self.project()) {
            self.go_to(Destination::Item(item.clone(), element));
            self.unfold();
            look(self, &format!("{item} {element:?}"));
        }
    }

    fn go_to(&mut self, destination: Destination) {
        self.workbench().go_to(destination);
        self.settle();
    }

    fn look_at_pages(&mut self, place: &str, look: &mut impl FnMut(&mut Self, &str)) {
        self.unfold();
        look(self, place);
        let mut seen = HashSet::new();
        loop {
            let tabs = self.root().children_recursive().filter(|node| node.accesskit_node().role() == Role::Tab);
            let mut tabs = tabs.map(|node| (node.accesskit_node().label().unwrap_or_default(), node.rect()));
            let Some((tab, rect)) = tabs.find(|(tab, _)| !seen.contains(tab)) else { return };
            drop(tabs);
            self.click_at(rect.center());
            self.unfold();
            look(self, &format!("{place} > {tab}"));
            seen.insert(tab);
        }
    }

    fn unfold(&mut self) {
        let is_folded = |node: &egui_kittest::Node| {
            let node = node.accesskit_node();
            node.role() == Role::Button && node.data().is_expanded() == Some(false)
        };
        for _ in 0..2 {
            self.root().children_recursive().filter(is_folded).for_each(|header| header.click_accesskit());
            self.run_steps(2);
        }
    }
}

fn one_of_each_sort(project: &Project) -> Vec<(Item, Option<Element>)> {
    let (mut sorts, mut places) = (HashSet::new(), Vec::new());
    for (id, chunk) in project.chunks.iter() {
        for element in elements::all(chunk) {
            let shape = elements::part(chunk, element).map(|part| discriminant(&part.shape));
            let is_picked = elements::point(chunk, element).map(|point| point.variant.is_some());
            if sorts.insert((discriminant(&element), shape, is_picked)) {
                places.push((Item::Chunk(id.clone()), Some(element)));
            }
        }
    }
    let firsts = [
        project.chunks.iter().find(|(_, chunk)| patterns::is_pattern(chunk)).map(|(id, _)| Item::Chunk(id.clone())),
        project.themes.keys().last().cloned().map(Item::Theme),
        project.props.keys().next().cloned().map(Item::Prop),
        project.registry.keys().next().cloned().map(Item::Entry),
        project.playlists.keys().next().cloned().map(Item::Playlist),
        project.bands.first().map(|_| Item::Band(0)),
    ];
    places.extend(firsts.into_iter().flatten().map(|item| (item, None)));
    places
}

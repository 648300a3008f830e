//! Offers the anchors that a chunk's models suggest, each way through as one button.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use chunkwright_core::project::{AssetPath, Chunk, ChunkId, Part, Project, Shape};
use egui::{Button, Ui};
use glam::DAffine3;

use crate::kit::{RoadShape, Route, open_ends, routes};
use crate::models::{AssetStore, Basis, Model, Up};
use crate::tasks::{Derived, Memo, Same};
use crate::theme::icons;
use crate::widgets;
use crate::workbench::Workbench;

/// A chunk of more models than this is a scene, whose anchors cannot be guessed.
const MOST_MODELS: usize = 64;
const MOST_ROUTES: usize = 6;

type Placed = Vec<(AssetPath, DAffine3)>;
type Shapes = HashMap<(AssetPath, Up), Memo<Same<Model>, RoadShape>>;

#[derive(Default)]
pub struct SuggestedAnchors {
    /// By the placed models and the revision of the store.
    routes: Derived<(Placed, u64), Vec<Route>>,
    shapes: Arc<Mutex<Shapes>>,
    hovered: Option<Chunk>,
}

impl SuggestedAnchors {
    /// The anchors of the route whose button the pointer was over when the buttons were last shown.
    pub fn take_hovered(&mut self) -> Option<Chunk> {
        self.hovered.take()
    }

    /// Shows nothing for a chunk without a road or floor among its models.
    pub fn ui(&mut self, ui: &mut Ui, id: &ChunkId, workbench: &mut Workbench) {
        let project = workbench.project();
        let Some(chunk) = project.chunks.get(id) else { return };
        self.refresh(&chunk.parts, workbench);
        let Some(routes) = self.routes.latest().filter(|routes| !routes.is_empty()) else { return };
        let is_current = !self.routes.is_working();
        ui.weak("Suggested by the model");
        ui.horizontal_wrapped(|ui| {
            for (index, route) in routes.iter().enumerate() {
                let mut label = format!("Go {}", route.directions().join(" or "));
                let namesakes = routes[..index].iter().filter(|other| other.directions() == route.directions()).count();
                label.extend((namesakes > 0).then(|| format!(" ({})", namesakes + 1)));
                let is_applied = route.is_applied_to(chunk);
                let icon = if is_applied { icons::ICON_CHECK } else { icons::ICON_AUTO_AWESOME };
                let response = ui.add(Button::new((icon.rich_text(), label.as_str())).selected(is_applied));
                let response = widgets::named(response, &label).on_hover_text("Put the anchors where the road ends");
                if response.hovered() {
                    route.apply(self.hovered.insert(Chunk::default()));
                }
                if response.clicked() && is_current {
                    let accept = |project: &mut Project| project.chunk_mut(id).map(|chunk| route.apply(chunk));
                    workbench.document.edit("Accept suggested anchors", accept);
                }
            }
        });
    }

    fn refresh(&mut self, parts: &[Part], workbench: &Workbench) {
        let model = |part: &Part| match &part.shape {
            Shape::Model { path } if part.solid => Some((path.clone(), part.transform())),
            _ => None,
        };
        let placed: Placed =
            parts.iter().filter_map(model).filter(|(_, at)| at.is_finite()).take(MOST_MODELS + 1).collect();
        if placed.is_empty() || placed.len() > MOST_MODELS {
            self.routes = Derived::default();
            return;
        }
        let (assets, shapes) = (workbench.assets.clone(), self.shapes.clone());
        self.routes.get(&workbench.waker, (placed, assets.revision()), move |(placed, _), _| {
            suggest(&placed, &assets, &mut shapes.lock().unwrap_or_else(PoisonError::into_inner))
        });
    }
}

fn suggest(placed: &Placed, assets: &AssetStore, shapes: &mut Shapes) -> Vec<Route> {
    let mut readable = Vec::new();
    for (path, at) in placed {
        let Ok(model) = assets.model(path) else { continue };
        let up = if at.matrix3.z_axis.normalize_or_zero().y > 0.9 { Up::Z } else { Up::Y };
        let basis = Basis { up, ..Basis::default() };
        shapes.entry((path.clone(), up)).or_default().get(Same(model.clone()), || RoadShape::of(&model.upright(basis)));
        readable.push(((path.clone(), up), *at * basis.transform().inverse()));
    }
    let measured: Vec<_> = readable.iter().filter_map(|(key, at)| Some((shapes.get(key)?.latest()?, *at))).collect();
    let (layout, ends) = open_ends(&measured);
    routes(layout, &ends).into_iter().take(MOST_ROUTES).collect()
}

//! What is drawn flat over the picture: icons, labels and grips.

use chunkwright_core::check::Element;
use chunkwright_core::project::Chunk;
use egui::{Align2, Color32, FontId, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2};

use super::pick::{GRIP, MARKER, Preview};
use super::picture::{FOOTPRINT, GAP, Picture, SELECTED};
use crate::edit::chunks::elements;
use crate::edit::chunks::grips::{Grip, Role};
use crate::panels::chunks::outliner;
use crate::scene::Viewport;
use crate::theme;

impl Picture<'_> {
    pub fn markers(&self, ui: &Ui, viewport: &Viewport, preview: Option<&Preview>) {
        let (open, view) = (self.open, viewport.view);
        let shown = open.elements().filter(|element| open.has_marker(*element) && self.selection.is_shown(*element));
        let mut placed: Vec<_> = shown.filter_map(|element| Some((element, open.pose(element)?.position))).collect();
        let order = |(element, position): &(Element, _)| {
            ((self.selection.contains(*element), elements::is_anchor(*element)), -view.depth(*position))
        };
        placed.sort_by(|a, b| order(a).0.cmp(&order(b).0).then(order(a).1.total_cmp(&order(b).1)));
        for (element, position) in placed {
            if let Some(at) = view.project(position).filter(|at| view.rect.expand(MARKER).contains(*at)) {
                // Far or crowded markers shrink, so that they do not hide what they stand for.
                let is_prominent =
                    elements::is_anchor(element) || self.selection.contains(element) || self.hovered == Some(element);
                let fitting =
                    if self.view.roll.is_some() { 0.0 } else { (0.3 / view.metres_per_point(position)) as f32 };
                self.marker(
                    ui,
                    viewport,
                    &open.chunk,
                    element,
                    at,
                    if is_prominent { MARKER } else { fitting.clamp(4.0, MARKER) },
                );
            }
        }
        for (preview, &element) in
            preview.iter().flat_map(|preview| preview.added.iter().map(move |added| (preview, added)))
        {
            let pose = open.paths.pose(&preview.chunk, element).filter(|_| !matches!(element, Element::Part(_)));
            if let Some(at) = pose.and_then(|pose| view.project(pose.position)) {
                self.marker(ui, viewport, &preview.chunk, element, at, MARKER - 2.0);
            }
        }
        self.seam_labels(viewport);
    }

    fn marker(&self, ui: &Ui, viewport: &Viewport, chunk: &Chunk, element: Element, at: Pos2, radius: f32) {
        let (painter, (icon, color)) = (viewport.painter(), outliner::look(chunk, element));
        let color = color.unwrap_or(match element {
            Element::Gap(_) => GAP,
            Element::Volume(_) => FOOTPRINT,
            _ => Color32::LIGHT_GRAY,
        });
        let color = if self.selection.locked.contains(&element) { color.gamma_multiply(0.5) } else { color };
        painter.circle(at, radius, color, Stroke::new(1.0, theme::ON_SWATCH));
        if radius >= 6.0 {
            let font = FontId::new((radius * 1.45).round(), icon.font_family());
            painter.text(at, Align2::CENTER_CENTER, icon.codepoint, font, theme::ON_SWATCH);
        }
        if self.selection.contains(element) {
            painter.circle_stroke(at, radius + 2.0, Stroke::new(2.0, Color32::WHITE));
        }
        if elements::is_anchor(element) {
            let square = Rect::from_center_size(at, Vec2::splat(2.0 * radius));
            let name = || WidgetInfo::labeled(egui::accesskit::Role::Image, true, format!("Marker of {element}"));
            ui.interact(square, viewport.response.id.with(element), Sense::hover()).widget_info(name);
        }
        let text = match (elements::anchor(chunk, element), elements::point(chunk, element)) {
            (Some(anchor), _) if anchor.socket == Default::default() => elements::label(chunk, element),
            (Some(anchor), _) => format!("{} · {}", elements::label(chunk, element), anchor.socket),
            (_, Some(point)) if self.selection.contains(element) || self.hovered == Some(element) => {
                let chance = (point.chance < 1.0).then(|| format!("{:.0} %", point.chance * 100.0));
                let variant = point.variant.as_ref().map(|(_, variant)| variant.to_string());
                variant.into_iter().chain(chance).collect::<Vec<_>>().join(" · ")
            }
            _ => String::new(),
        };
        if !text.is_empty() {
            tag(ui, viewport, at + vec2(0.0, radius + 4.0), Align2::CENTER_TOP, &text, theme::palette(ui).text);
        }
    }
}

/// A few words on a plate, which can be read against any picture.
fn tag(ui: &Ui, viewport: &Viewport, at: Pos2, align: Align2, text: &str, color: Color32) {
    let painter = viewport.painter();
    let galley = painter.layout_no_wrap(text.to_owned(), FontId::proportional(12.0), color);
    let plate = align.anchor_size(at, galley.size() + vec2(10.0, 4.0));
    painter.rect_filled(plate, theme::RADIUS, theme::palette(ui).panel.gamma_multiply(0.85));
    painter.galley(plate.min + vec2(5.0, 2.0), galley, color);
}

pub fn grips(viewport: &Viewport, grips: &[Grip], pointer: Option<Pos2>) {
    for (grip, at) in grips.iter().filter_map(|grip| Some((grip, viewport.view.project(grip.position)?))) {
        let is_near = pointer.is_some_and(|pointer| pointer.distance(at) <= GRIP + 3.0);
        let half = if matches!(grip.role, Role::Edge(_)) && !is_near { GRIP - 2.0 } else { GRIP };
        let (square, fill) =
            (Rect::from_center_size(at, Vec2::splat(2.0 * half)), if is_near { SELECTED } else { Color32::WHITE });
        viewport.painter().rect(
            square,
            if matches!(grip.role, Role::Motion | Role::Jitter(_)) { GRIP } else { 2.0 },
            fill,
            Stroke::new(1.0, theme::ON_SWATCH),
            StrokeKind::Outside,
        );
    }
}

pub fn band(ui: &Ui, viewport: &Viewport, from: Pos2) {
    let (rect, accent) =
        (Rect::from_two_pos(from, ui.ctx().pointer_latest_pos().unwrap_or(from)), theme::palette(ui).accent);
    viewport.painter().rect(rect, 0, accent.gamma_multiply(0.12), Stroke::new(1.0, accent), StrokeKind::Inside);
}

//! What is drawn in depth: the chunk or prop, its lanes, anchors, gaps, props and footprint.

use chunkwright_core::check::Element;
use chunkwright_core::math::{Bounds, Pose};
use chunkwright_core::path::CentreLine;
use chunkwright_core::project::{Chunk, Gap, Jitter, Kind, Movement, Prop, Volume};
use egui::{Color32, Stroke, Ui};
use glam::{DAffine3, DQuat, DVec2, DVec3};

use super::SceneView;
use super::pick::Preview;
use crate::edit::chunks::grips::{JITTER_RING, jitter_frame};
use crate::edit::chunks::{Paths, elements};
use crate::panels::chunks::open::Shown;
use crate::panels::chunks::{OpenPrefab, Selection};
use crate::scene::{Depth, DrawList, Environment, Figure, Stance, Style, hit_corners, scaled};
use crate::theme;
use crate::workbench::Workbench;

/// The colour of what is selected. The viewport's own, since it must stand out on any model.
pub const SELECTED: Color32 = Color32::from_rgb(0xff, 0xa4, 0x2e);
pub const GAP: Color32 = Color32::from_rgb(0xff, 0x6b, 0x7a);
pub const FOOTPRINT: Color32 = Color32::from_rgb(0x52, 0xcb, 0xe0);

pub struct Picture<'a> {
    pub open: &'a OpenPrefab,
    pub workbench: &'a Workbench,
    pub selection: &'a Selection,
    pub view: &'a SceneView,
    pub hovered: Option<Element>,
}

impl Picture<'_> {
    pub fn draw_list(&self, ui: &Ui, preview: Option<&Preview>) -> DrawList {
        let (open, settings) = (self.open, &self.view.settings);
        let mut list = DrawList::new(Environment::studio(ui.visuals().dark_mode));
        list.seconds = self.view.clock.seconds();
        self.ground_grid(&mut list, theme::palette(ui).weak);
        let tint = if settings.sees_through { Style::ghost(0.3) } else { Style::PLAIN }.tint;
        list.parts(&open.figure, DAffine3::IDENTITY, |part| Some(Style { tint, ..self.style(Element::Part(part))? }));
        self.host(&mut list);
        if settings.shows_lanes {
            self.lanes(&mut list, theme::palette(ui).text);
        }
        if let Some(prop) = open.prop() {
            hit_box(&mut list, prop, DAffine3::IDENTITY);
            travel(&mut list, &open.paths, prop, Pose::IDENTITY);
            // The prop itself stays where it is edited.
            let moved = self.view.clock.pose(open, Pose::IDENTITY, prop.motion, None);
            if let Some(pose) = moved.filter(|_| prop.motion.is_some() && self.view.clock.runner(open).is_some()) {
                list.figure(&open.figure, pose.to_affine(), Style::flash(SELECTED, 0.3));
            }
        }
        if settings.shows_props || self.view.shown_roll(open).is_some() {
            self.props(&mut list);
        }
        if settings.shows_footprint && open.chunk.footprint.is_empty() {
            open.checked_footprint(self.workbench).iter().for_each(|derived| volume(&mut list, derived, FOOTPRINT));
        }
        for element in open.elements().filter(|&element| self.selection.is_shown(element)) {
            self.element(&mut list, &open.chunk, element, self.selection.contains(element));
        }
        if let Some(preview) = preview {
            let mut added = Chunk::default();
            added.parts =
                preview.added.iter().filter_map(|&element| elements::part(&preview.chunk, element)).cloned().collect();
            list.parts(&Figure::of_chunk(&open.project, &self.workbench.assets, &added), DAffine3::IDENTITY, |_| {
                Some(Style::ghost(0.6))
            });
            preview.added.iter().for_each(|&element| self.element(&mut list, &preview.chunk, element, false));
        }
        self.seams(&mut list);
        self.view.clock.has_clips.set(list.has_clips);

        list
    }

    fn style(&self, element: Element) -> Option<Style> {
        let is_stand_in = self.open.chunk.parts.is_empty();
        match element {
            _ if self.selection.hidden.contains(&element) && !is_stand_in => None,
            _ if self.selection.contains(element) => Some(Style::flash(SELECTED, 0.22)),
            _ if self.hovered == Some(element) => Some(Style::flash(Color32::WHITE, 0.08)),
            _ => Some(Style::PLAIN),
        }
    }

    /// Lines a metre apart, or ten times that as the camera backs away, that fade with distance.
    fn ground_grid(&self, list: &mut DrawList, color: Color32) {
        const LINES: i32 = 30;
        let camera = &self.view.camera;
        let step = 10_f64.powf((camera.distance / 4.0).log10().floor().max(-1.0));
        let height = self.open.figure.bounds.map_or(0.0, |bounds| bounds.min.y).min(self.open.chunk.entry.at.y) - 0.01;
        let middle = ((camera.target / step / 5.0).round() * 5.0 * step).with_y(height);
        for (across, along) in [(DVec3::X, DVec3::Z), (DVec3::Z, DVec3::X)] {
            for (line, piece) in
                (-LINES..=LINES).flat_map(|line| (-LINES..LINES).step_by(5).map(move |piece| (line, piece)))
            {
                let fade = 1.0 - (line as f32).hypot(piece as f32 + 2.5) / LINES as f32;
                if fade > 0.0 {
                    let from = middle + (across * f64::from(line) + along * f64::from(piece)) * step;
                    let strength = fade * if line % 5 == 0 { 0.45 } else { 0.18 };
                    list.line(
                        from,
                        from + along * 5.0 * step,
                        Stroke::new(1.0, color.gamma_multiply(strength)),
                        Depth::Tested,
                    );
                }
            }
        }
    }

    /// The chunk that a pattern is seen on.
    fn host(&self, list: &mut DrawList) {
        let open = self.open;
        if let Some(host) = open.host.as_ref().filter(|host| !host.bends_it() || self.view.shows_it_bent(open)) {
            let figure = self.workbench.figures.chunk(&open.project, &self.workbench.assets, &host.laying.host);
            list.figure(
                &figure,
                host.pose().to_affine(),
                if self.view.settings.sees_through { Style::ghost(0.3) } else { Style::PLAIN },
            );
        }
    }

    /// The edges of the lanes, and a runner for scale.
    fn lanes(&self, list: &mut DrawList, ink: Color32) {
        let (open, runner) = (self.open, &self.open.paths.runner);
        let host = open.host.as_ref().filter(|_| self.view.shows_it_bent(open));
        let paths = host.map_or(&open.paths, |host| &host.paths);
        for line in paths.all() {
            let (from, to) = match open.length() {
                Some(length) if open.is_pattern() => (0.0, length),
                Some(_) => (0.0, line.length()),
                None => (-2.0, 2.0),
            };
            for edge in 0..=runner.lanes {
                let left = runner.track_width() / 2.0 - f64::from(edge) * runner.lane_width;
                let points = || beside(line, left, from, to);
                list.polyline(points(), Stroke::new(1.5, Color32::from_white_alpha(150)), Depth::Tested);
                list.polyline(points(), Stroke::new(1.0, ink.gamma_multiply(0.18)), Depth::OnTop);
            }
        }
        let start = match open.prop() {
            Some(prop) => DVec3::X * (prop.size.x.abs() / 2.0 + 0.6).max(runner.lane_width),
            None => DVec3::new(runner.lane_offset(0), 0.0, 0.6),
        };
        let running = self.view.clock.runner(open);
        let frame = paths.first().pose_at(running.unwrap_or(start.z));
        list.runner(
            &open.project,
            (&self.workbench.figures, &self.workbench.assets),
            Pose::new(frame.transform_point(start.with_z(0.0)), frame.rotation),
            (running.map_or(Stance::Standing, Stance::Running), Style::PLAIN),
        );
    }

    fn props(&self, list: &mut DrawList) {
        let (open, workbench) = (self.open, self.workbench);
        let mut draw = |&Shown { prop: ref id, pose: place, scale, phase }: &Shown, style: Style, is_selected: bool| {
            let prop = open.project.props.get(id);
            let pose = self.view.clock.pose(open, place, prop.and_then(|prop| prop.motion), phase);
            if let Some(pose) = pose {
                list.figure(&workbench.figures.prop(&open.project, &workbench.assets, id), scaled(pose, scale), style);
            }
            if let Some(prop) = prop.filter(|_| is_selected) {
                hit_box(list, prop, scaled(pose.unwrap_or(place), scale));
                travel(list, &open.paths, prop, place);
            }
        };
        if let Some(filling) = self.view.shown_roll(open).and_then(|roll| open.filling(workbench, roll)) {
            filling.props.iter().for_each(|(_, shown)| draw(shown, Style::PLAIN, false));
            let paths = open.host.as_ref().filter(|host| host.bends_it()).map_or(&open.paths, |host| &host.paths);
            return filling.gaps.iter().for_each(|own| gap(list, paths, own, GAP));
        }
        for (owner, placed, shown) in open.shown(workbench).filter(|(owner, ..)| !self.selection.hidden.contains(owner))
        {
            let (point, is_selected) = (&placed.point, self.selection.contains(owner));
            let is_sure =
                (point.always || point.kind == Kind::Scenery) && point.chance >= 1.0 && point.variant.is_none();
            // What is faint cannot be seen through something else that is.
            let is_solid = is_sure || self.view.settings.sees_through;
            let style =
                self.style(owner).filter(|style| is_solid || *style != Style::PLAIN).unwrap_or(Style::ghost(0.6));
            draw(&shown, style, is_selected && placed.nested_in.is_none());
        }
    }

    fn element(&self, list: &mut DrawList, chunk: &Chunk, element: Element, is_selected: bool) {
        let paths = &self.open.paths;
        let marked = |color: Color32| if is_selected { SELECTED } else { color };
        match element {
            Element::Part(index) if is_selected => self.part_outline(list, index),
            Element::Gap(index) => gap(list, paths, &chunk.gaps[index], marked(GAP)),
            Element::Volume(index) => volume(list, &chunk.footprint[index], marked(FOOTPRINT)),
            Element::SpawnPoint(index) => {
                let point = &chunk.spawn_points[index];
                if is_selected && !point.jitter.is_none() {
                    jitter(list, jitter_frame(paths, point), point.jitter);
                }
                let (position, stroke) = (paths.position(point), Stroke::new(1.0, theme::kind_color(point.kind)));
                let frame = paths.nearest(position).1;
                let below = position - frame.up() * (position - frame.position).dot(frame.up());
                list.line(position, below, stroke, Depth::Tested);
                let around =
                    (0..12).map(|step| DVec2::from_angle(f64::from(step) * std::f64::consts::TAU / 12.0) * 0.15);
                let ring: Vec<DVec3> = around.map(|at| below + frame.rotation * DVec3::new(at.x, 0.01, at.y)).collect();
                list.outline(&ring, stroke, Depth::Tested);
            }
            _ => {
                if let Some(own) = elements::anchor(chunk, element) {
                    anchor(list, own.pose(), paths.runner.track_width(), theme::socket_color(&own.socket));
                }
            }
        }
    }

    /// The box around a part, along its own axes, and the anchors of a placed chunk.
    fn part_outline(&self, list: &mut DrawList, index: usize) {
        let (open, element) = (self.open, Element::Part(index));
        let Some(pose) = open.pose(element).filter(|_| !elements::is_swept(&open.chunk.parts[index])) else { return };
        let own_from_figure = pose.inverse().to_affine();
        let pieces = open.figure.pieces.iter().filter(|piece| piece.part == index).take(64);
        let boxes = pieces.filter_map(|piece| {
            let is_small = piece.surface.mesh.positions.len() < 20_000;
            let (bounds, transform) = if is_small {
                (piece.surface.mesh.bounds()?, piece.figure_from_surface)
            } else {
                (piece.bounds, DAffine3::IDENTITY)
            };
            Some(bounds.transformed(own_from_figure * transform))
        });
        if let Some(bounds) = boxes.reduce(Bounds::union) {
            list.wire_box(bounds, pose.to_affine(), Stroke::new(1.0, SELECTED.gamma_multiply(0.3)), Depth::OnTop);
            list.wire_box(bounds, pose.to_affine(), Stroke::new(1.5, SELECTED), Depth::Tested);
        }
    }
}

/// Points so many metres left of a centre line, just above the floor.
fn beside(line: &CentreLine, left: f64, from: f64, to: f64) -> impl Iterator<Item = DVec3> {
    line.divide(from, to, 3.0).into_iter().map(move |along| line.place(DVec3::new(left, 0.02, along)))
}

/// A bar across the track, with an arrow in the direction of travel and a tick that points up.
pub fn anchor(list: &mut DrawList, pose: Pose, width: f64, color: Color32) {
    let at = |left: f64, up: f64, ahead: f64| pose.transform_point(DVec3::new(left, up, ahead) * width);
    list.line(at(0.5, 0.0, 0.0), at(-0.5, 0.0, 0.0), Stroke::new(3.0, color), Depth::OnTop);
    for side in [0.5, -0.5] {
        list.line(at(side, 0.0, 0.0), at(side, 0.12, 0.0), Stroke::new(2.0, color), Depth::OnTop);
    }
    let fill = color.gamma_multiply(0.8);
    list.polygon(
        &[at(0.03, 0.0, 0.0), at(0.03, 0.0, 0.22), at(-0.03, 0.0, 0.22), at(-0.03, 0.0, 0.0)],
        fill,
        Depth::OnTop,
    );
    list.polygon(&[at(0.11, 0.0, 0.22), at(0.0, 0.0, 0.4), at(-0.11, 0.0, 0.22)], fill, Depth::OnTop);
    list.line(at(0.0, 0.0, 0.0), at(0.0, 0.0, 0.38), Stroke::new(1.5, color), Depth::OnTop);
}

/// The room in which a point wanders, the arc through which it turns, and a bar from its least scale to its most.
fn jitter(list: &mut DrawList, frame: Pose, Jitter { at, yaw, scale, .. }: Jitter) {
    let stroke = Stroke::new(1.5, SELECTED);
    list.wire_box(Bounds::centred(DVec3::ZERO, 2.0 * at), frame.to_affine(), stroke, Depth::OnTop);
    let on_ring = |step: i8| {
        DQuat::from_rotation_y((yaw.min(180.0) * f64::from(step) / 16.0).to_radians()) * DVec3::Z * JITTER_RING
    };
    list.polyline((-16..=16).map(|step| frame.transform_point(on_ring(step))), stroke, Depth::OnTop);
    let [least, most] = [scale.0, scale.1].map(|factor| frame.transform_point(DVec3::Y * 2.0 * JITTER_RING * factor));
    list.line(least, most, Stroke::new(3.0, SELECTED), Depth::OnTop);
}

fn hit_box(list: &mut DrawList, prop: &Prop, world_from_point: DAffine3) {
    let color = theme::kind_color(prop.kind);
    list.edges(hit_corners(prop, world_from_point), Stroke::new(1.0, color.gamma_multiply(0.4)), Depth::OnTop);
    list.edges(hit_corners(prop, world_from_point), Stroke::new(2.0, color), Depth::Tested);
}

/// The way that a prop drives or swings, and its hit box at both ends.
fn travel(list: &mut DrawList, paths: &Paths, prop: &Prop, place: Pose) {
    let end = match prop.motion {
        Some(Movement::Drive { travel, .. }) => DVec3::Z * travel,
        Some(Movement::Swing { left, up, .. }) => DVec3::new(left, up, 0.0),
        _ => return,
    };
    let (line, stroke) = (paths.nearest(place.position).0, Stroke::new(1.0, theme::kind_color(prop.kind)));
    let at = |step: i8| line.moved(place, end * f64::from(step) / 12.0);
    list.polyline((-12..=12).map(|step| at(step).transform_point(prop.hit_box().centre())), stroke, Depth::OnTop);
    [-12, 12].into_iter().for_each(|step| list.edges(hit_corners(prop, at(step).to_affine()), stroke, Depth::Tested));
}

/// Each lane without floor is dark, outlined and crossed out.
fn gap(list: &mut DrawList, paths: &Paths, gap: &Gap, color: Color32) {
    for lane in paths.lanes_of(gap) {
        let edge = |side: f64| paths.runner.lane_offset(lane) + side * paths.runner.lane_width / 2.0;
        let [left, right] =
            [1.0, -1.0].map(|side| beside(paths.first(), edge(side), gap.from, gap.to).collect::<Vec<_>>());
        for (left, right) in left.windows(2).zip(right.windows(2)) {
            list.polygon(&[left[0], left[1], right[1], right[0]], Color32::from_black_alpha(150), Depth::Tested);
        }
        let last = left.len() - 1;
        for (from, to) in [(left[0], right[last]), (right[0], left[last])] {
            list.line(from, to, Stroke::new(1.0, color.gamma_multiply(0.6)), Depth::OnTop);
        }
        list.outline(
            &left.into_iter().chain(right.into_iter().rev()).collect::<Vec<_>>(),
            Stroke::new(1.5, color),
            Depth::OnTop,
        );
    }
}

fn volume(list: &mut DrawList, volume: &Volume, color: Color32) {
    let hull = volume.corners();
    let [bottom, top] =
        [volume.bottom, volume.top].map(|y| hull.iter().map(|at| DVec3::new(at.x, y, at.y)).collect::<Vec<_>>());
    for (depth, stroke) in
        [(Depth::Tested, Stroke::new(1.5, color)), (Depth::OnTop, Stroke::new(1.0, color.gamma_multiply(0.3)))]
    {
        list.outline(&bottom, stroke, depth);
        list.outline(&top, stroke, depth);
        bottom.iter().zip(&top).for_each(|(low, high)| list.line(*low, *high, stroke, depth));
    }
    for (corner, next) in (0..hull.len()).map(|corner| (corner, (corner + 1) % hull.len())) {
        list.polygon(
            &[bottom[corner], bottom[next], top[next], top[corner]],
            color.gamma_multiply(0.06),
            Depth::Tested,
        );
    }
}

//! What is drawn as the runner.

use chunkwright_core::project::{Animation, Shape};
use egui::Ui;

use crate::edit::art;
use crate::models::{ART_EXTENSIONS, Up};
use crate::theme::icons;
use crate::views::assets;
use crate::views::form::Form;
use crate::widgets::{self, Number};
use crate::workbench::{FileAnswer, FileKind, FileRequest, Workbench};

#[derive(Default)]
pub struct CharacterRows(FileAnswer);

impl CharacterRows {
    pub fn ui(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        let (mut character, mut form) = (workbench.project().character.clone(), Form::default());
        if let Some(path) = self.0.take_one().map(|file| workbench.assets.path_for(&file)) {
            let part = workbench.assets.part_for(&path, Up::Y);
            let clips = workbench.assets.clip_names(&part);
            character = Some(art::character(part, &clips));
            form.act("Choose a character", true);
        }
        form.row(
            ui,
            "Character",
            "Your own model or picture in place of the figure. It is made as tall as the runner.",
            |ui| {
                let file = character.as_ref().and_then(|it| it.part.asset_paths().next());
                let button = widgets::beside(ui, file.is_some().into(), |ui| assets::file_button(ui, file));
                if button.clicked() {
                    self.0 = workbench
                        .dialogs
                        .ask(FileRequest::new("Choose a character", FileKind::Open).extensions(ART_EXTENSIONS));
                }
                let removed = character
                    .take_if(|_| widgets::icon_button(ui, icons::ICON_CLOSE, "Use the editor's figure").clicked());
                widgets::changed_if(button, removed.is_some())
            },
        );
        if let Some(character) = character.as_mut().filter(|it| matches!(it.part.shape, Shape::Model { .. })) {
            form.number(
                ui,
                "Turned by",
                "Turn it until it faces along the track",
                Number::degrees(&mut character.part.yaw),
            );
            let clips = workbench.assets.clip_names(&character.part);
            if !clips.is_empty() {
                form.row(ui, "Runs with", "The clip that plays over and over", |ui| {
                    clip_field(ui, &mut character.part.animation, &clips)
                });
                let options = Vec::from_iter(
                    [(None, "None")].into_iter().chain(clips.iter().map(|it| (Some(it.clone()), it.as_str()))),
                );
                for (label, clip) in [("Jumps with", &mut character.jump), ("Slides with", &mut character.slide)] {
                    form.row(ui, label, "The clip that plays once, from the start of the move", |ui| {
                        widgets::choice_of(ui, clip, &options)
                    });
                }
            }
        }
        form.commit(&mut workbench.document, |project| project.character = character);
    }
}

/// A list of a model's clips.
pub fn clip_field(ui: &mut Ui, animation: &mut Animation, clips: &[String]) -> egui::Response {
    let name = |position: usize| {
        if position == 0 && *animation == Animation::First {
            Animation::First
        } else {
            Animation::Clip(clips[position].clone())
        }
    };
    let named = clips.iter().enumerate().map(|(position, clip)| (name(position), clip.as_str()));
    let options = Vec::from_iter([(Animation::Still, "None")].into_iter().chain(named));
    widgets::choice_of(ui, animation, &options)
}

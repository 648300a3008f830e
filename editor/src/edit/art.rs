//! The designer's own character.

use chunkwright_core::project::{Animation, Character, Part};

/// With those of its clips whose names say that they run, jump and slide.
pub fn character(mut part: Part, clips: &[String]) -> Character {
    let named = |words: &[&str]| {
        words
            .iter()
            .find_map(|word| {
                clips.iter().filter(|clip| clip.to_lowercase().contains(word)).min_by_key(|clip| clip.len())
            })
            .cloned()
    };
    part.animation = named(&["run", "sprint", "jog", "walk", "fly"]).map_or(Animation::First, Animation::Clip);
    let mut character = Character::new(part);
    (character.jump, character.slide) = (named(&["jump", "fall"]), named(&["slid", "roll", "crouch", "duck"]));
    character
}

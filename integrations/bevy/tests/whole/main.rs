//! The plugin without a window, held to what the command line says. `CHUNKWRIGHT` names the program, if it is not on
//! the `PATH`.

mod game;
mod lifetime;
#[cfg(feature = "render")]
mod looks;
mod steering;
mod track;
mod worlds;

#[test]
fn the_manual_shows_the_example_that_compiles() {
    assert!(include_str!("../../../../docs/bevy.md").contains(include_str!("../../examples/first.rs")));
}

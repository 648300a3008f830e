//! Tiles through the command line and the workspace.

mod command_line;
mod workspace;

/// Lines that never end, as the original WaveFunctionCollapse program would have them.
const PIPES: &str = r#"<set>
  <tiles>
    <tile name="blank"/>
    <tile name="pipe" symmetry="I"/>
    <tile name="bend" symmetry="L" weight="0.5"/>
  </tiles>
  <neighbors>
    <neighbor left="blank" right="blank"/>
    <neighbor left="blank" right="pipe 1"/>
    <neighbor left="blank" right="bend"/>
    <neighbor left="pipe" right="pipe"/>
    <neighbor left="bend" right="pipe"/>
  </neighbors>
  <subsets><subset name="Straight pipes"><tile name="blank"/><tile name="pipe"/></subset></subsets>
</set>"#;

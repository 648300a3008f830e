<set>
  <tiles>
    <tile name="meadow" symmetry="X" weight="2"/>
    <tile name="ledge" symmetry="T" weight="1"/>
    <tile name="spur" symmetry="L" weight="1"/>
    <tile name="nook" symmetry="L" weight="1"/>
    <tile name="path" symmetry="I" weight="0.5"/>
    <tile name="bend" symmetry="L" weight="0.2"/>
    <tile name="bends" symmetry="\" weight="0.1"/>
    <tile name="gate" symmetry="F" weight="0.1"/>
  </tiles>
  <neighbors>
    <neighbor left="meadow" right="meadow"/>
    <neighbor left="meadow" right="ledge 1"/>
    <neighbor left="meadow" right="ledge 3"/>
    <neighbor left="meadow" right="spur"/>
    <neighbor left="meadow" right="nook"/>
    <neighbor left="meadow" right="path"/>
    <neighbor left="meadow" right="bend"/>
    <neighbor left="ledge" right="ledge"/>
    <neighbor left="ledge" right="spur 1"/>
    <neighbor left="ledge" right="nook 2"/>
    <neighbor left="ledge" right="gate"/>
    <neighbor left="ledge" right="gate 4"/>
    <neighbor left="spur" right="nook 2"/>
    <neighbor left="spur" right="gate"/>
    <neighbor left="spur" right="gate 4"/>
    <neighbor left="nook" right="gate 2"/>
    <neighbor left="nook" right="gate 6"/>
    <neighbor left="path 1" right="path 1"/>
    <neighbor left="path 1" right="bend 1"/>
    <neighbor left="path 1" right="bends"/>
    <neighbor left="path 1" right="gate 1"/>
    <neighbor left="path 1" right="gate 3"/>
  </neighbors>
  <subsets>
    <subset name="Ledges">
      <tile name="meadow"/>
      <tile name="ledge"/>
      <tile name="spur"/>
      <tile name="nook"/>
    </subset>
    <subset name="Open paths">
      <tile name="meadow"/>
      <tile name="path"/>
      <tile name="bend"/>
    </subset>
  </subsets>
</set>

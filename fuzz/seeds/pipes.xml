<?xml version="1.0"?>
<!-- Two pipes and the ground. -->
<set unique="True">
  <tiles>
    <tile name="ground" weight="2,5"/>
    <tile name="pipe" symmetry="I"/>
    <tile name="knee &amp; tap" symmetry="L" weight="0.5"/>
  </tiles>
  <neighbors>
    <neighbor left="ground" right="ground"/>
    <neighbor left="ground" right="pipe"/>
    <neighbor left="pipe 1" right="pipe 1"/>
    <neighbor left="knee &amp; tap" right="pipe 1"/>
  </neighbors>
  <subsets>
    <subset name="bare">
      <tile name="ground"/>
    </subset>
  </subsets>
</set>

<doxygenlayout version="1.0">
  <navindex>
    <tab type="mainpage" visible="yes" title="Start"/>
    <tab type="pages" visible="yes" title="Conventions" intro="What holds for every call."/>
    <tab type="modules" visible="yes" title="Headers" intro="Every public header, by its folder."/>
    <tab type="classindex" visible="yes" title="Types, A to Z"/>
  </navindex>
  <class>
    <includes visible="yes"/>
    <detaileddescription title="About"/>
    <inheritancegraph visible="yes"/>
    <memberdecl>
      <nestedclasses visible="yes" title="Structs"/>
      <publictypes title="Types"/>
      <publicattributes title="Fields"/>
      <publicstaticattributes title="Constants"/>
      <publicstaticmethods title="Static functions"/>
      <publicmethods title="Functions"/>
      <membergroups visible="yes"/>
    </memberdecl>
    <memberdef>
      <enums title="Values"/>
      <functions title="Overrides"/>
    </memberdef>
  </class>
  <group>
    <detaileddescription title="About"/>
    <memberdecl>
      <nestedgroups visible="yes" title="Contents"/>
      <classes visible="yes" title="Classes and structs"/>
      <typedefs title="Aliases"/>
      <enums title="Enumerations"/>
      <variables title="Constants"/>
      <functions title="Functions"/>
      <membergroups visible="yes"/>
      <defines title="Macros"/>
    </memberdecl>
    <memberdef>
      <enums title="Values"/>
    </memberdef>
  </group>
</doxygenlayout>

<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="props" tilewidth="94" tileheight="104" tilecount="48" columns="0">
 <tile id="0">
  <image source="props/oak.png" width="44" height="50"/>
  <objectgroup draworder="index">
   <object id="1" x="14" y="39" width="16" height="10">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="1">
  <image source="props/dark-oak.png" width="44" height="50"/>
  <objectgroup draworder="index">
   <object id="1" x="14" y="39" width="16" height="10">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="2">
  <image source="props/cherry.png" width="44" height="50"/>
  <objectgroup draworder="index">
   <object id="1" x="14" y="39" width="16" height="10">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="3">
  <image source="props/apple.png" width="44" height="50"/>
  <objectgroup draworder="index">
   <object id="1" x="14" y="39" width="16" height="10">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="4">
  <image source="props/pine.png" width="32" height="52"/>
  <objectgroup draworder="index">
   <object id="1" x="8" y="41" width="16" height="10">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="5">
  <image source="props/red-house.png" width="84" height="72"/>
  <objectgroup draworder="index">
   <object id="1" x="4" y="31" width="76" height="40"/>
  </objectgroup>
 </tile>
 <tile id="6">
  <image source="props/blue-house.png" width="76" height="72"/>
  <objectgroup draworder="index">
   <object id="1" x="4" y="31" width="68" height="40"/>
  </objectgroup>
 </tile>
 <tile id="7">
  <image source="props/straw-house.png" width="76" height="72"/>
  <objectgroup draworder="index">
   <object id="1" x="4" y="31" width="68" height="40"/>
  </objectgroup>
 </tile>
 <tile id="8">
  <image source="props/bush.png" width="22" height="18"/>
  <objectgroup draworder="index">
   <object id="1" x="2" y="8" width="18" height="9">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="9">
  <image source="props/roses.png" width="22" height="18"/>
  <objectgroup draworder="index">
   <object id="1" x="2" y="8" width="18" height="9">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="10">
  <image source="props/stump.png" width="14" height="10"/>
  <objectgroup draworder="index">
   <object id="1" x="1" y="3" width="12" height="6">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="11">
  <image source="props/reeds.png" width="12" height="12"/>
 </tile>
 <tile id="12">
  <image source="props/lamp.png" width="9" height="26"/>
  <objectgroup draworder="index">
   <object id="1" x="1" y="21" width="6" height="4">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="13">
  <image source="props/smoke.png" width="20" height="28"/>
  <animation>
   <frame tileid="13" duration="220"/>
   <frame tileid="14" duration="220"/>
   <frame tileid="15" duration="220"/>
   <frame tileid="16" duration="220"/>
  </animation>
 </tile>
 <tile id="14">
  <image source="props/smoke-2.png" width="20" height="28"/>
 </tile>
 <tile id="15">
  <image source="props/smoke-3.png" width="20" height="28"/>
 </tile>
 <tile id="16">
  <image source="props/smoke-4.png" width="20" height="28"/>
 </tile>
 <tile id="17">
  <image source="props/rock.png" width="18" height="13"/>
  <objectgroup draworder="index">
   <object id="1" x="1" y="4" width="16" height="8">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="18">
  <image source="props/tall-grass.png" width="14" height="9"/>
 </tile>
 <tile id="19">
  <image source="props/well.png" width="28" height="38"/>
  <objectgroup draworder="index">
   <object id="1" x="3" y="23" width="22" height="14">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="20">
  <image source="props/fence.png" width="16" height="12"/>
  <objectgroup draworder="index">
   <object id="1" x="0" y="6" width="16" height="5"/>
  </objectgroup>
 </tile>
 <tile id="21">
  <image source="props/barrel.png" width="12" height="15"/>
  <objectgroup draworder="index">
   <object id="1" x="0" y="6" width="12" height="8">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="22">
  <image source="props/sign.png" width="16" height="11"/>
  <objectgroup draworder="index">
   <object id="1" x="3" y="6" width="10" height="4"/>
  </objectgroup>
 </tile>
 <tile id="23">
  <image source="props/cave-mouth.png" width="44" height="38"/>
 </tile>
 <tile id="24">
  <image source="props/stalagmites.png" width="22" height="27"/>
  <objectgroup draworder="index">
   <object id="1" x="2" y="18" width="18" height="8">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="25">
  <image source="props/mushrooms.png" width="14" height="10"/>
 </tile>
 <tile id="26">
  <properties>
   <property name="light" type="int" value="30"/>
  </properties>
  <image source="props/green-crystals.png" width="26" height="27"/>
  <objectgroup draworder="index">
   <object id="1" x="4" y="18" width="18" height="8">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="27">
  <properties>
   <property name="light" type="int" value="30"/>
  </properties>
  <image source="props/purple-crystals.png" width="26" height="27"/>
  <objectgroup draworder="index">
   <object id="1" x="4" y="18" width="18" height="8">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="28">
  <properties>
   <property name="light" type="int" value="40"/>
  </properties>
  <image source="props/brazier.png" width="12" height="19"/>
  <objectgroup draworder="index">
   <object id="1" x="1" y="12" width="10" height="6">
    <ellipse/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="28" duration="120"/>
   <frame tileid="29" duration="120"/>
   <frame tileid="30" duration="120"/>
  </animation>
 </tile>
 <tile id="29">
  <image source="props/brazier-2.png" width="12" height="19"/>
 </tile>
 <tile id="30">
  <image source="props/brazier-3.png" width="12" height="19"/>
 </tile>
 <tile id="31">
  <image source="props/waterfall.png" width="52" height="104"/>
  <animation>
   <frame tileid="31" duration="110"/>
   <frame tileid="32" duration="110"/>
   <frame tileid="33" duration="110"/>
   <frame tileid="34" duration="110"/>
  </animation>
 </tile>
 <tile id="32">
  <image source="props/waterfall-2.png" width="52" height="104"/>
 </tile>
 <tile id="33">
  <image source="props/waterfall-3.png" width="52" height="104"/>
 </tile>
 <tile id="34">
  <image source="props/waterfall-4.png" width="52" height="104"/>
 </tile>
 <tile id="35">
  <image source="props/daisies.png" width="16" height="14"/>
  <animation>
   <frame tileid="35" duration="600"/>
   <frame tileid="36" duration="600"/>
  </animation>
 </tile>
 <tile id="36">
  <image source="props/daisies-2.png" width="16" height="14"/>
 </tile>
 <tile id="37">
  <image source="props/poppies.png" width="16" height="14"/>
  <animation>
   <frame tileid="37" duration="700"/>
   <frame tileid="38" duration="700"/>
  </animation>
 </tile>
 <tile id="38">
  <image source="props/poppies-2.png" width="16" height="14"/>
 </tile>
 <tile id="39">
  <image source="props/lily.png" width="13" height="9"/>
 </tile>
 <tile id="40">
  <image source="props/bones.png" width="15" height="8"/>
 </tile>
 <tile id="41">
  <properties>
   <property name="light" type="int" value="40"/>
  </properties>
  <image source="props/daylight.png" width="48" height="56"/>
 </tile>
 <tile id="42">
  <image source="props/bridge.png" width="94" height="40"/>
 </tile>
 <tile id="43">
  <image source="props/garden.png" width="64" height="38"/>
 </tile>
 <tile id="44">
  <image source="props/paving.png" width="72" height="50"/>
 </tile>
 <tile id="45">
  <image source="props/small-shadow.png" width="26" height="10"/>
 </tile>
 <tile id="46">
  <image source="props/tree-shadow.png" width="38" height="16"/>
 </tile>
 <tile id="47">
  <image source="props/house-shadow.png" width="80" height="12"/>
 </tile>
</tileset>

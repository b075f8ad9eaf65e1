<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="ground" tilewidth="16" tileheight="16" tilecount="240" columns="16">
 <image source="ground.png" width="256" height="240"/>
 <tile id="70">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="71">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="72">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,8 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="73">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="74">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 8,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="75">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,8 8,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="76">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,8 8,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="77">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,8 16,16 8,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="78">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 16,8 16,16 8,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="79">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,16 8,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="80">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 8,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="81">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,8 16,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="82">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 16,8 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="83">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="84">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="85">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="86">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="87">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="106">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="107">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="108">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,8 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="109">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="110">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 8,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="111">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,8 8,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="112">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,8 8,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="113">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,8 16,16 8,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="114">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 16,8 16,16 8,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="115">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,16 8,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="116">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 8,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="117">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,8 16,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="118">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 16,8 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="119">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="120">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="121">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="122">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="123">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="142">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 0,8"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="142" duration="320"/>
   <frame tileid="143" duration="320"/>
   <frame tileid="144" duration="320"/>
  </animation>
 </tile>
 <tile id="145">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,8"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="145" duration="320"/>
   <frame tileid="146" duration="320"/>
   <frame tileid="147" duration="320"/>
  </animation>
 </tile>
 <tile id="148">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,8 0,8"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="148" duration="320"/>
   <frame tileid="149" duration="320"/>
   <frame tileid="150" duration="320"/>
  </animation>
 </tile>
 <tile id="151">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,16 0,16 0,8"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="151" duration="320"/>
   <frame tileid="152" duration="320"/>
   <frame tileid="153" duration="320"/>
  </animation>
 </tile>
 <tile id="154">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 8,16 0,16"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="154" duration="320"/>
   <frame tileid="155" duration="320"/>
   <frame tileid="156" duration="320"/>
  </animation>
 </tile>
 <tile id="157">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,8 8,16 0,16 0,8"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="157" duration="320"/>
   <frame tileid="158" duration="320"/>
   <frame tileid="159" duration="320"/>
  </animation>
 </tile>
 <tile id="160">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,8 8,16 0,16"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="160" duration="320"/>
   <frame tileid="161" duration="320"/>
   <frame tileid="162" duration="320"/>
  </animation>
 </tile>
 <tile id="163">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,8 16,16 8,16"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="163" duration="320"/>
   <frame tileid="164" duration="320"/>
   <frame tileid="165" duration="320"/>
  </animation>
 </tile>
 <tile id="166">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 16,8 16,16 8,16 0,8"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="166" duration="320"/>
   <frame tileid="167" duration="320"/>
   <frame tileid="168" duration="320"/>
  </animation>
 </tile>
 <tile id="169">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,16 8,16"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="169" duration="320"/>
   <frame tileid="170" duration="320"/>
   <frame tileid="171" duration="320"/>
  </animation>
 </tile>
 <tile id="172">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 8,16 0,8"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="172" duration="320"/>
   <frame tileid="173" duration="320"/>
   <frame tileid="174" duration="320"/>
  </animation>
 </tile>
 <tile id="175">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,8 16,16 0,16 0,8"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="175" duration="320"/>
   <frame tileid="176" duration="320"/>
   <frame tileid="177" duration="320"/>
  </animation>
 </tile>
 <tile id="178">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 16,8 16,16 0,16"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="178" duration="320"/>
   <frame tileid="179" duration="320"/>
   <frame tileid="180" duration="320"/>
  </animation>
 </tile>
 <tile id="181">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,16 0,16 0,8"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="181" duration="320"/>
   <frame tileid="182" duration="320"/>
   <frame tileid="183" duration="320"/>
  </animation>
 </tile>
 <tile id="184">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="184" duration="320"/>
   <frame tileid="185" duration="320"/>
   <frame tileid="186" duration="320"/>
  </animation>
 </tile>
 <tile id="187">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="187" duration="320"/>
   <frame tileid="188" duration="320"/>
   <frame tileid="189" duration="320"/>
  </animation>
 </tile>
 <tile id="190">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 0,8"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="190" duration="320"/>
   <frame tileid="191" duration="320"/>
   <frame tileid="192" duration="320"/>
  </animation>
 </tile>
 <tile id="193">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,8"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="193" duration="320"/>
   <frame tileid="194" duration="320"/>
   <frame tileid="195" duration="320"/>
  </animation>
 </tile>
 <tile id="196">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,8 0,8"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="196" duration="320"/>
   <frame tileid="197" duration="320"/>
   <frame tileid="198" duration="320"/>
  </animation>
 </tile>
 <tile id="199">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,16 0,16 0,8"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="199" duration="320"/>
   <frame tileid="200" duration="320"/>
   <frame tileid="201" duration="320"/>
  </animation>
 </tile>
 <tile id="202">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 8,16 0,16"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="202" duration="320"/>
   <frame tileid="203" duration="320"/>
   <frame tileid="204" duration="320"/>
  </animation>
 </tile>
 <tile id="205">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,8 8,16 0,16 0,8"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="205" duration="320"/>
   <frame tileid="206" duration="320"/>
   <frame tileid="207" duration="320"/>
  </animation>
 </tile>
 <tile id="208">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,8 8,16 0,16"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="208" duration="320"/>
   <frame tileid="209" duration="320"/>
   <frame tileid="210" duration="320"/>
  </animation>
 </tile>
 <tile id="211">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,8 16,16 8,16"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="211" duration="320"/>
   <frame tileid="212" duration="320"/>
   <frame tileid="213" duration="320"/>
  </animation>
 </tile>
 <tile id="214">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 16,8 16,16 8,16 0,8"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="214" duration="320"/>
   <frame tileid="215" duration="320"/>
   <frame tileid="216" duration="320"/>
  </animation>
 </tile>
 <tile id="217">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,16 8,16"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="217" duration="320"/>
   <frame tileid="218" duration="320"/>
   <frame tileid="219" duration="320"/>
  </animation>
 </tile>
 <tile id="220">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 8,16 0,8"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="220" duration="320"/>
   <frame tileid="221" duration="320"/>
   <frame tileid="222" duration="320"/>
  </animation>
 </tile>
 <tile id="223">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,8 16,16 0,16 0,8"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="223" duration="320"/>
   <frame tileid="224" duration="320"/>
   <frame tileid="225" duration="320"/>
  </animation>
 </tile>
 <tile id="226">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 16,8 16,16 0,16"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="226" duration="320"/>
   <frame tileid="227" duration="320"/>
   <frame tileid="228" duration="320"/>
  </animation>
 </tile>
 <tile id="229">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,16 0,16 0,8"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="229" duration="320"/>
   <frame tileid="230" duration="320"/>
   <frame tileid="231" duration="320"/>
  </animation>
 </tile>
 <tile id="232">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="232" duration="320"/>
   <frame tileid="233" duration="320"/>
   <frame tileid="234" duration="320"/>
  </animation>
 </tile>
 <tile id="235">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="235" duration="320"/>
   <frame tileid="236" duration="320"/>
   <frame tileid="237" duration="320"/>
  </animation>
 </tile>
 <wangsets>
  <wangset name="Grass" type="corner" tile="-1">
   <wangcolor name="Grass" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="1" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="2" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="3" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="4" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="5" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="6" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="7" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Floor" type="corner" tile="-1">
   <wangcolor name="Floor" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="8" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="9" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="10" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="11" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="12" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="13" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="14" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="15" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Undergrowth" type="corner" tile="-1">
   <wangcolor name="Undergrowth" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="16" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="17" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="18" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="19" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="20" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="21" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="22" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="23" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="24" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="25" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="26" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="27" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="28" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="29" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="30" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="31" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="32" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="33" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Gravel" type="corner" tile="-1">
   <wangcolor name="Gravel" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="34" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="35" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="36" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="37" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="38" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="39" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="40" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="41" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="42" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="43" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="44" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="45" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="46" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="47" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="48" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="49" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="50" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="51" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Path" type="corner" tile="-1">
   <wangcolor name="Path" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="52" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="53" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="54" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="55" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="56" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="57" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="58" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="59" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="60" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="61" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="62" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="63" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="64" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="65" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="66" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="67" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="68" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="69" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Cliff" type="corner" tile="-1">
   <wangcolor name="Cliff" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="70" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="71" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="72" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="73" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="74" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="75" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="76" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="77" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="78" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="79" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="80" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="81" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="82" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="83" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="84" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="85" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="86" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="87" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Hilltop" type="corner" tile="-1">
   <wangcolor name="Hilltop" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="88" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="89" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="90" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="91" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="92" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="93" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="94" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="95" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="96" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="97" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="98" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="99" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="100" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="101" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="102" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="103" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="104" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="105" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Wall" type="corner" tile="-1">
   <wangcolor name="Wall" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="106" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="107" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="108" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="109" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="110" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="111" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="112" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="113" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="114" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="115" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="116" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="117" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="118" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="119" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="120" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="121" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="122" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="123" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Roof" type="corner" tile="-1">
   <wangcolor name="Roof" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="124" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="125" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="126" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="127" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="128" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="129" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="130" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="131" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="132" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="133" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="134" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="135" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="136" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="137" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="138" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="139" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="140" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="141" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Water" type="corner" tile="-1">
   <wangcolor name="Water" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="142" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="145" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="148" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="151" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="154" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="157" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="160" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="163" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="166" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="169" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="172" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="175" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="178" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="181" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="184" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="187" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Pool" type="corner" tile="-1">
   <wangcolor name="Pool" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="190" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="193" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="196" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="199" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="202" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="205" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="208" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="211" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="214" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="217" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="220" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="223" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="226" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="229" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="232" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="235" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
 </wangsets>
</tileset>

{% from "shapes" import faint, fill, namespaces, placed, root %}
{% macro font(role) %}<a:latin typeface="+{{ role }}-lt"/><a:ea typeface="+{{ role }}-ea"/><a:cs typeface="+{{ role }}-cs"/>{% endmacro %}
<p:sldMaster {{ namespaces() }}>
  <p:cSld>
    <p:bg><p:bgRef idx="1001"><a:schemeClr val="bg1"/></p:bgRef></p:bg>
    <p:spTree>
      {{ root() }}
      {% call placed(title, "ctr") %}{% endcall %}
      {% call placed(content, "t", "body") %}{% endcall %}
      {% call placed(number, "b") %}
      <a:lvl1pPr algn="r"><a:defRPr sz="{{ 100 * number.size }}">{{ faint() }}</a:defRPr></a:lvl1pPr>
      {% endcall %}
    </p:spTree>
  </p:cSld>
  <p:clrMap bg1="lt1" tx1="dk1" bg2="lt2" tx2="dk2" accent1="accent1" accent2="accent2" accent3="accent3" accent4="accent4" accent5="accent5" accent6="accent6" hlink="hlink" folHlink="folHlink"/>
  <p:sldLayoutIdLst>
    {% for layout in layouts %}
    <p:sldLayoutId id="{{ 2147483648 + layout.number }}" r:id="rId{{ layout.number }}"/>
    {% endfor %}
  </p:sldLayoutIdLst>
  <p:txStyles>
    <p:titleStyle>
      <a:lvl1pPr algn="l"><a:buNone/><a:defRPr sz="{{ 100 * title.size }}" b="1">{{ fill("tx2") }}{{ font("mj") }}</a:defRPr></a:lvl1pPr>
    </p:titleStyle>
    <p:bodyStyle>
      {% for level in range(1, 6) %}
      <a:lvl{{ level }}pPr marL="{{ 228600 * level }}" indent="-228600" algn="l">
        <a:spcBef><a:spcPct val="50000"/></a:spcBef>
        <a:buClr><a:schemeClr val="accent1"/></a:buClr>
        <a:buFont typeface="Arial"/>
        <a:buChar char="•"/>
        <a:defRPr sz="{{ 100 * content.size }}">{{ fill("tx1") }}{{ font("mn") }}</a:defRPr>
      </a:lvl{{ level }}pPr>
      {% endfor %}
    </p:bodyStyle>
    <p:otherStyle>
      <a:lvl1pPr><a:defRPr sz="{{ 100 * content.size }}">{{ fill("tx1") }}{{ font("mn") }}</a:defRPr></a:lvl1pPr>
    </p:otherStyle>
  </p:txStyles>
</p:sldMaster>

{% from "shapes" import namespaces %}
<p:presentation {{ namespaces() }}>
  <p:sldMasterIdLst><p:sldMasterId id="2147483648" r:id="rId1"/></p:sldMasterIdLst>
  <p:sldIdLst>
    {% for _ in range(slides) %}
    <p:sldId id="{{ 255 + loop.index }}" r:id="rId{{ 1 + loop.index }}"/>
    {% endfor %}
  </p:sldIdLst>
  <p:sldSz cx="12192000" cy="6858000"/>
  <p:notesSz cx="6858000" cy="9144000"/>
</p:presentation>

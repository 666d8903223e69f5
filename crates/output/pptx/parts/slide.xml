{% from "shapes" import fill, identity, namespaces, page_number, place, reference, root %}

{% macro text_shape(placeholder, text) %}
<p:sp>
  {{ identity(placeholder) }}
  <p:spPr/>
  <p:txBody>
    <a:bodyPr><a:normAutofit{% if text.scale < 100 %} fontScale="{{ 1000 * text.scale }}"{% endif %}/></a:bodyPr>
    <a:lstStyle/>
    {% for paragraph in text.paragraphs %}
    <a:p>
      {% if paragraph.style == "heading" %}
      <a:pPr marL="0" indent="0"><a:buNone/></a:pPr>
      <a:r><a:rPr b="1">{{ fill("tx2") }}</a:rPr><a:t>{{ paragraph.text }}</a:t></a:r>
      {% else %}
      {% if paragraph.is_right_to_left %}
      <a:pPr algn="r" rtl="1"/>
      {% endif %}
      {% if paragraph.lead %}
      <a:r><a:rPr b="1"/><a:t>{{ paragraph.lead }} </a:t></a:r>
      {% endif %}
      <a:r><a:t>{{ paragraph.text }}</a:t></a:r>
      {% endif %}
    </a:p>
    {% else %}
    <a:p/>
    {% endfor %}
  </p:txBody>
</p:sp>
{% endmacro %}

{% macro chart_frame(placeholder, link, description) %}
<p:graphicFrame>
  <p:nvGraphicFramePr>
    <p:cNvPr id="{{ placeholder.index + 2 }}" name="{{ placeholder.name }}" descr="Chart: {{ description }}"/>
    <p:cNvGraphicFramePr><a:graphicFrameLocks noGrp="1"/></p:cNvGraphicFramePr>
    {{ reference(placeholder, placeholder.kind) }}
  </p:nvGraphicFramePr>
  <p:xfrm>{{ place(placeholder) }}</p:xfrm>
  <a:graphic>
    <a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/chart">
      <c:chart xmlns:c="http://schemas.openxmlformats.org/drawingml/2006/chart" r:id="rId{{ link }}"/>
    </a:graphicData>
  </a:graphic>
</p:graphicFrame>
{% endmacro %}

<p:sld {{ namespaces() }}>
  <p:cSld>
    <p:spTree>
      {{ root() }}
      {% for shape in shapes %}
      {{ chart_frame(shape.placeholder, shape.link, shape.description) if shape.link else text_shape(shape.placeholder, shape.text) }}
      {% endfor %}
      {% if page > 1 %}
      {{ page_number(number, page) }}
      {% endif %}
    </p:spTree>
  </p:cSld>
  <p:clrMapOvr><a:masterClrMapping/></p:clrMapOvr>
</p:sld>

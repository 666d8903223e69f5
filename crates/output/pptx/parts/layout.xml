{% from "shapes" import faint, namespaces, page_number, placed, root %}
{% macro sized(placeholder) %}<a:lvl1pPr><a:defRPr sz="{{ 100 * placeholder.size }}"/></a:lvl1pPr>{% endmacro %}
{% macro remark(placeholder) %}
<a:lvl1pPr marL="0" indent="0"><a:buNone/><a:defRPr sz="{{ 100 * placeholder.size }}">{{ faint() }}</a:defRPr></a:lvl1pPr>
{% endmacro %}
{% set is_cover = layout.kind == "title" %}
<p:sldLayout {{ namespaces() }} type="{{ layout.kind }}" preserve="1">
  <p:cSld name="{{ layout.name }}">
    <p:spTree>
      {{ root() }}
      {% call placed(layout.title, "b" if is_cover else "ctr") %}{{ sized(layout.title) }}{% endcall %}
      {% for content in layout.contents %}
      {% call placed(content, "t") %}{{ remark(content) if is_cover else sized(content) }}{% endcall %}
      {% endfor %}
      {% call placed(footnote, "b") %}{{ remark(footnote) }}{% endcall %}
      {{ page_number(number, "‹#›") }}
    </p:spTree>
  </p:cSld>
  <p:clrMapOvr><a:masterClrMapping/></p:clrMapOvr>
</p:sldLayout>

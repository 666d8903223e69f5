{# What slides, layouts and the master share. #}

{% macro namespaces() -%}
xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"
{%- endmacro %}

{% macro root() %}
<p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr>
<p:grpSpPr/>
{% endmacro %}

{% macro fill(colour) %}<a:solidFill><a:schemeClr val="{{ colour }}"/></a:solidFill>{% endmacro %}

{% macro faint() %}<a:solidFill><a:schemeClr val="tx1"><a:lumMod val="75000"/><a:lumOff val="25000"/></a:schemeClr></a:solidFill>{% endmacro %}

{% macro reference(placeholder, kind) %}
<p:nvPr><p:ph{% if kind %} type="{{ kind }}"{% endif %}{% if placeholder.index %} idx="{{ placeholder.index }}"{% endif %}/></p:nvPr>
{% endmacro %}

{% macro identity(placeholder, kind=none) %}
<p:nvSpPr>
  <p:cNvPr id="{{ placeholder.index + 2 }}" name="{{ placeholder.name }}"/>
  <p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr>
  {{ reference(placeholder, kind or placeholder.kind) }}
</p:nvSpPr>
{% endmacro %}

{% macro place(placeholder) %}
<a:off x="{{ placeholder.x }}" y="{{ placeholder.y }}"/><a:ext cx="{{ placeholder.width }}" cy="{{ placeholder.height }}"/>
{% endmacro %}

{% macro page_field(page) %}
<a:p><a:fld id="{5C1D7A42-83B6-4E0F-9A27-6D40B1F3C8E5}" type="slidenum"><a:rPr lang="en-GB"/><a:t>{{ page }}</a:t></a:fld></a:p>
{% endmacro %}

{# A slide number that stands where the master has it. #}
{% macro page_number(placeholder, page) %}
<p:sp>
  {{ identity(placeholder) }}
  <p:spPr/>
  <p:txBody><a:bodyPr/><a:lstStyle/>{{ page_field(page) }}</p:txBody>
</p:sp>
{% endmacro %}

{# A placeholder with a place of its own. The caller gives the style of its text. #}
{% macro placed(placeholder, anchor, kind=none) %}
<p:sp>
  {{ identity(placeholder, kind) }}
  <p:spPr><a:xfrm>{{ place(placeholder) }}</a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom></p:spPr>
  <p:txBody>
    <a:bodyPr wrap="square" anchor="{{ anchor }}"><a:normAutofit/></a:bodyPr>
    <a:lstStyle>{{ caller() }}</a:lstStyle>
    {% if placeholder.kind == "sldNum" %}
    {{ page_field("‹#›") }}
    {% else %}
    <a:p><a:r><a:rPr lang="en-GB"/><a:t>{{ placeholder.name }}</a:t></a:r></a:p>
    {% endif %}
  </p:txBody>
</p:sp>
{% endmacro %}

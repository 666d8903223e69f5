{% from "shapes" import faint, fill %}
{% set lies = kind in ["bars", "parts"] %}

{# Bars are pale, so that a label and an interval can be read on them. #}
{% macro bar_style(colour) %}
<c:spPr><a:solidFill><a:schemeClr val="{{ colour }}"><a:lumMod val="60000"/><a:lumOff val="40000"/></a:schemeClr></a:solidFill></c:spPr>
{% endmacro %}

{# A part that is too narrow for its label has none. #}
{% macro label_style(has_ground) %}
<c:numFmt formatCode="{{ '[<0.095]"";0%' if kind == "parts" else format }}" sourceLinked="0"/>
{% if has_ground %}
<c:spPr><a:solidFill><a:schemeClr val="bg1"><a:alpha val="85000"/></a:schemeClr></a:solidFill></c:spPr>
{% endif %}
<c:dLblPos val="{{ "ctr" if kind == "parts" else "inBase" }}"/>
<c:showLegendKey val="0"/><c:showVal val="1"/><c:showCatName val="0"/><c:showSerName val="0"/><c:showPercent val="0"/><c:showBubbleSize val="0"/>
{% endmacro %}

{% macro numbers(column) %}
<c:numRef>
  <c:f>{{ column.cells }}</c:f>
  <c:numCache>
    <c:formatCode>{{ format }}</c:formatCode>
    <c:ptCount val="{{ categories|length }}"/>
    {% for value in column["values"] %}
    {% if value is not none %}
    <c:pt idx="{{ loop.index0 }}"><c:v>{{ value }}</c:v></c:pt>
    {% endif %}
    {% endfor %}
  </c:numCache>
</c:numRef>
{% endmacro %}

{% macro strings(cells, values) %}
<c:strRef>
  <c:f>{{ cells }}</c:f>
  <c:strCache>
    <c:ptCount val="{{ values|length }}"/>
    {% for value in values %}
    <c:pt idx="{{ loop.index0 }}"><c:v>{{ value }}</c:v></c:pt>
    {% endfor %}
  </c:strCache>
</c:strRef>
{% endmacro %}

{% macro all_series() %}
{% for one in series %}
<c:ser>
  <c:idx val="{{ loop.index0 }}"/>
  <c:order val="{{ loop.index0 }}"/>
  <c:tx>{{ strings(one["values"].name_cell, [one["values"].name]) }}</c:tx>
  {% if kind == "line" %}
  <c:spPr><a:ln w="28575">{{ fill(one.colour) }}</a:ln></c:spPr>
  <c:marker><c:symbol val="circle"/><c:size val="6"/><c:spPr>{{ fill(one.colour) }}</c:spPr></c:marker>
  {% else %}
  {{ bar_style(one.colour) }}
  <c:invertIfNegative val="0"/>
  {% for colour in one.point_colours %}
  {% if colour %}
  <c:dPt><c:idx val="{{ loop.index0 }}"/><c:invertIfNegative val="0"/><c:bubble3D val="0"/>{{ bar_style(colour) }}</c:dPt>
  {% endif %}
  {% endfor %}
  <c:dLbls>
    {% for is_crossed in one.is_crossed %}
    {% if is_crossed %}
    <c:dLbl><c:idx val="{{ loop.index0 }}"/>{{ label_style(true) }}</c:dLbl>
    {% endif %}
    {% endfor %}
    {{ label_style(false) }}
  </c:dLbls>
  {% endif %}
  {% if one.reach %}
  <c:errBars>
    {% if kind == "line" %}
    <c:errDir val="y"/>
    {% endif %}
    <c:errBarType val="both"/>
    <c:errValType val="cust"/>
    <c:noEndCap val="0"/>
    <c:plus>{{ numbers(one.reach[1]) }}</c:plus>
    <c:minus>{{ numbers(one.reach[0]) }}</c:minus>
    <c:spPr><a:ln w="9525">{{ fill("accent4") if kind == "line" else faint() }}</a:ln></c:spPr>
  </c:errBars>
  {% endif %}
  <c:cat>{{ strings(category_cells, categories) }}</c:cat>
  <c:val>{{ numbers(one["values"]) }}</c:val>
  {% if kind == "line" %}
  <c:smooth val="0"/>
  {% endif %}
</c:ser>
{% endfor %}
{% endmacro %}

<c:chartSpace xmlns:c="http://schemas.openxmlformats.org/drawingml/2006/chart" xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">
  <c:roundedCorners val="0"/>
  <c:chart>
    <c:title>
      <c:tx><c:rich><a:bodyPr/><a:p><a:r><a:rPr sz="1400" b="1">{{ fill("tx2") }}</a:rPr><a:t>{{ title }}</a:t></a:r></a:p></c:rich></c:tx>
      <c:overlay val="0"/>
    </c:title>
    <c:autoTitleDeleted val="0"/>
    <c:plotArea>
      {% if lies %}
      {# Two charts side by side have their bars at the same heights. #}
      {% set left = 0.02 if kind == "parts" else 0.36 %}
      <c:layout>
        <c:manualLayout>
          <c:layoutTarget val="inner"/>
          <c:xMode val="edge"/><c:yMode val="edge"/>
          <c:x val="{{ left }}"/><c:y val="0.1"/><c:w val="{{ 0.96 - left }}"/><c:h val="0.77"/>
        </c:manualLayout>
      </c:layout>
      {% endif %}
      {% if kind == "line" %}
      <c:lineChart>
        <c:grouping val="standard"/>
        <c:varyColors val="0"/>
        {{ all_series() }}
        <c:marker val="1"/>
        <c:axId val="1"/><c:axId val="2"/>
      </c:lineChart>
      {% else %}
      <c:barChart>
        <c:barDir val="{{ "bar" if lies else "col" }}"/>
        <c:grouping val="{{ "percentStacked" if kind == "parts" else "clustered" }}"/>
        <c:varyColors val="0"/>
        {{ all_series() }}
        {# A few bars stay slim. #}
        {% set bars = categories|length * (1 if kind == "parts" else series|length) %}
        <c:gapWidth val="{{ [35, 400 // bars - 60]|max }}"/>
        <c:overlap val="{{ 100 if kind == "parts" else 0 }}"/>
        <c:axId val="1"/><c:axId val="2"/>
      </c:barChart>
      {% endif %}
      <c:catAx>
        <c:axId val="1"/>
        <c:scaling><c:orientation val="{{ "maxMin" if lies else "minMax" }}"/></c:scaling>
        <c:delete val="{{ 1 if kind == "parts" else 0 }}"/>
        <c:axPos val="{{ "l" if lies else "b" }}"/>
        <c:majorTickMark val="none"/><c:minorTickMark val="none"/>
        <c:tickLblPos val="low"/>
        <c:spPr><a:ln>{{ fill("accent4") }}</a:ln></c:spPr>
        <c:crossAx val="2"/>
        <c:crosses val="autoZero"/>
        {% if kind != "line" %}
        <c:tickLblSkip val="1"/>
        {% endif %}
      </c:catAx>
      <c:valAx>
        <c:axId val="2"/>
        <c:scaling><c:orientation val="minMax"/><c:max val="{{ axis.most|round(9) }}"/><c:min val="{{ axis.least|round(9) }}"/></c:scaling>
        <c:delete val="{{ 1 if kind == "parts" else 0 }}"/>
        <c:axPos val="{{ "b" if lies else "l" }}"/>
        {% if kind != "parts" %}
        <c:majorGridlines><c:spPr><a:ln>{{ fill("bg2") }}</a:ln></c:spPr></c:majorGridlines>
        {% endif %}
        <c:numFmt formatCode="{{ format }}" sourceLinked="0"/>
        <c:majorTickMark val="none"/><c:minorTickMark val="none"/>
        <c:tickLblPos val="nextTo"/>
        <c:spPr><a:ln><a:noFill/></a:ln></c:spPr>
        <c:crossAx val="1"/>
        <c:crosses val="{{ "max" if lies else "autoZero" }}"/>
        <c:crossBetween val="between"/>
        <c:majorUnit val="{{ axis.step|round(9) }}"/>
      </c:valAx>
    </c:plotArea>
    {% if series|length > 1 %}
    <c:legend><c:legendPos val="b"/><c:overlay val="0"/></c:legend>
    {% endif %}
    <c:plotVisOnly val="1"/>
    <c:dispBlanksAs val="gap"/>
  </c:chart>
  <c:spPr><a:noFill/><a:ln><a:noFill/></a:ln></c:spPr>
  <c:txPr><a:bodyPr/><a:lstStyle/><a:p><a:pPr><a:defRPr sz="1200">{{ fill("tx1") }}</a:defRPr></a:pPr><a:endParaRPr lang="en-GB"/></a:p></c:txPr>
  <c:externalData r:id="rId1"><c:autoUpdate val="0"/></c:externalData>
</c:chartSpace>

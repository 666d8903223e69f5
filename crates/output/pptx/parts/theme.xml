{% set colours = [
  ["dk1", "1F2328"], ["lt1", "FFFFFF"], ["dk2", "1D3A5C"], ["lt2", "E4E7EB"],
  ["accent1", "4477AA"], ["accent2", "E0652B"], ["accent3", "2A9D85"], ["accent4", "A9B0B9"], ["accent5", "CCAA33"], ["accent6", "AA4499"],
  ["hlink", "2A62A8"], ["folHlink", "7A4A99"]
] %}
{% macro fonts() %}
<a:latin typeface="Arial"/><a:ea typeface=""/><a:cs typeface=""/>
<a:font script="Jpan" typeface="Yu Gothic"/><a:font script="Hans" typeface="DengXian"/><a:font script="Hang" typeface="Malgun Gothic"/>
<a:font script="Arab" typeface="Arial"/><a:font script="Hebr" typeface="Arial"/>
{% endmacro %}
{% macro solid() %}<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>{% endmacro %}
<a:theme xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" name="whyclust">
  <a:themeElements>
    <a:clrScheme name="whyclust">
      {% for name, value in colours %}
      <a:{{ name }}><a:srgbClr val="{{ value }}"/></a:{{ name }}>
      {% endfor %}
    </a:clrScheme>
    <a:fontScheme name="whyclust">
      <a:majorFont>{{ fonts() }}</a:majorFont>
      <a:minorFont>{{ fonts() }}</a:minorFont>
    </a:fontScheme>
    {# A theme must have three of each style. #}
    <a:fmtScheme name="whyclust">
      <a:fillStyleLst>{% for _ in range(3) %}{{ solid() }}{% endfor %}</a:fillStyleLst>
      <a:lnStyleLst>{% for step in range(1, 4) %}<a:ln w="{{ 6350 * step }}">{{ solid() }}</a:ln>{% endfor %}</a:lnStyleLst>
      <a:effectStyleLst>{% for _ in range(3) %}<a:effectStyle><a:effectLst/></a:effectStyle>{% endfor %}</a:effectStyleLst>
      <a:bgFillStyleLst>{% for _ in range(3) %}{{ solid() }}{% endfor %}</a:bgFillStyleLst>
    </a:fmtScheme>
  </a:themeElements>
</a:theme>

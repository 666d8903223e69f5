<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
  {% for kind, target in links %}
  {% if kind == "core-properties" %}
  <Relationship Id="rId{{ loop.index }}" Target="{{ target|safe }}" Type="http://schemas.openxmlformats.org/package/2006/relationships/metadata/core-properties"/>
  {% else %}
  <Relationship Id="rId{{ loop.index }}" Target="{{ target|safe }}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/{{ kind }}"/>
  {% endif %}
  {% endfor %}
</Relationships>

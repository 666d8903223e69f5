{# A part of settings that are all at their defaults. #}
{% from "shapes" import namespaces %}
<p:{{ element }} {{ namespaces() }}/>

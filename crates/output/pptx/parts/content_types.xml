{% set office = "application/vnd.openxmlformats-officedocument"|safe %}
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
  <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
  <Default Extension="xml" ContentType="application/xml"/>
  <Default Extension="xlsx" ContentType="{{ office }}.spreadsheetml.sheet"/>
  <Override PartName="/docProps/core.xml" ContentType="application/vnd.openxmlformats-package.core-properties+xml"/>
  <Override PartName="/ppt/presentation.xml" ContentType="{{ office }}.presentationml.presentation.main+xml"/>
  <Override PartName="/ppt/presProps.xml" ContentType="{{ office }}.presentationml.presProps+xml"/>
  <Override PartName="/ppt/viewProps.xml" ContentType="{{ office }}.presentationml.viewProps+xml"/>
  <Override PartName="/ppt/theme/theme1.xml" ContentType="{{ office }}.theme+xml"/>
  <Override PartName="/ppt/slideMasters/slideMaster1.xml" ContentType="{{ office }}.presentationml.slideMaster+xml"/>
  {% for _ in range(layouts) %}
  <Override PartName="/ppt/slideLayouts/slideLayout{{ loop.index }}.xml" ContentType="{{ office }}.presentationml.slideLayout+xml"/>
  {% endfor %}
  {% for _ in range(slides) %}
  <Override PartName="/ppt/slides/slide{{ loop.index }}.xml" ContentType="{{ office }}.presentationml.slide+xml"/>
  {% endfor %}
  {% for _ in range(charts) %}
  <Override PartName="/ppt/charts/chart{{ loop.index }}.xml" ContentType="{{ office }}.drawingml.chart+xml"/>
  {% endfor %}
</Types>

<cp:coreProperties xmlns:cp="http://schemas.openxmlformats.org/package/2006/metadata/core-properties" xmlns:dc="http://purl.org/dc/elements/1.1/">
  <dc:title>{{ title }}</dc:title>
  <dc:identifier>{{ mark }}</dc:identifier>
</cp:coreProperties>

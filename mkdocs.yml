# The base of both languages' builds. `bench site` adds the pages, the title and the navigation.
site_name: Tianping
docs_dir: site/docs
site_dir: _site # MkDocs empties this folder, and its default is site/, which holds our sources
strict: true
exclude_docs: "*.map"

theme:
  name: material
  custom_dir: site/overrides
  language: zh
  font: false # web fonts are a request to another host
  favicon: assets/favicon.svg
  icon:
    logo: material/scale-balance

plugins:
  - search # its settings are in bench/publish/search.py

# Add no extension that reads files or attributes from a page (snippets, attr_list, md_in_html):
# pages hold untrusted text.
markdown_extensions: []

extra_css:
  - assets/site.css
  - assets/questions.css
  - assets/tables.css
  - assets/charts.css
  - assets/leaderboard.css

extra_javascript:
  - path: assets/site.js
    defer: true
  - path: assets/filter.js
    defer: true
  - path: assets/charts.js
    defer: true
  - path: assets/compare.js
    defer: true

extra:
  strings: {} # the words of one language
  # Not a list: this turns on site/overrides/partials/alternate.html, which links each page to its translation.
  alternate: true

# Kestrel Point Secondary College, a fictional school.
language: en
pages: 2
content:
  layout: double_column
  locale: en_AU
  years:
    - {year: year_10, subjects: 12}
    - {year: year_11, subjects: 10}
  grades: {system: honours, format: "{number} {band}", synonym: 0}
  columns: [code]
  dates: {first_month: 2, session: "{start}", short_format: dd/MM/y}
  details:
    id: "########?"
    serial: "KP {100000-999999}"
  year_details:
    absent: "{0-16}"
    explained: "{80-100}%"
    group: "?{1-6}"
    activity: [Debating team, Surf lifesaving, Landcare group, Chess club, Cross-country squad, Stage crew]
    service: "{4-40} hours"
marks:
  - kind: stamp
    image: stamp.png
    heatmap: stamp_map.png
    width_mm: 54
    turn_degrees: 5
    scale: 0.02
  - kind: signature
    image: signature_principal.png
    near: principal.name
    region_mm: [-4, -10.5, 4, -7.5]
    width_mm: 34
    turn_degrees: 3

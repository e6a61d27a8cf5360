# Harrowgate Bay High School, a fictional school.
language: en
pages: 1
content:
  layout: two_tables
  locale: en_US
  years:
    - {year: year_9, title: Grade 9, subjects: [7, 8]}
    - {year: year_10, title: Grade 10, subjects: [7, 8]}
  grades: {system: letters, format: "{band}"}
  columns: [code, credits, earned, points]
  credits: [1, 0.5]
  dates: {short_format: MM/dd/y, session: "{start}-{end}"}
  details:
    id: "{enrolled}-#####"
    state_id: "{1-9}########"
    street: ["{2-480} Cove Road", "{2-900} Spruce Street", "{2-150} Gull Lane", "{2-700} Ferry Avenue"]
  year_details: {absent: "{0-14}"}
marks:
  - kind: stamp
    image: stamp.png
    heatmap: stamp_map.png
    width_mm: 33
    turn_degrees: 18
    scale: 0.02
  - kind: signature
    image: signature_principal.png
    near: principal.name
    region_mm: [-4, -10.5, 4, -7.5]
    width_mm: 33
    turn_degrees: 3
  - kind: signature
    image: signature_secretary.png
    near: secretary.name
    region_mm: [-4, -10.5, 4, -7.5]
    width_mm: 38
    turn_degrees: 3

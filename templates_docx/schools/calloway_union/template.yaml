# Calloway Union High School, a fictional school.
language: en
pages: 2
content:
  layout: single_column
  locale: en_US
  years:
    - {year: year_11, title: Eleventh Grade, subjects: [8, 9]}
    - {year: year_12, title: Twelfth Grade, subjects: [8, 9]}
  grades: {system: plain_letters, format: "{band}"}
  resits: 0.85
  columns: [code, credits, earned]
  credits: [1, 0.5]
  dates: {short_format: MM-dd-y, session: "{start}-{end}"}
  details:
    id: "###-###-###"
    street: ["{10-999} Depot Street", "{10-999} County Road {2-60}", "{10-999} Sycamore Court"]
    phone: "(740) 555-01##"
    birthplace: ["Calloway, OH", "Dayton, OH", "Wheeling, WV", "Erie, PA", "Muncie, IN"]
  year_details: {absent: "{0-15}", tardy: "{0-8}", room: "{101-238}"}
  subject_details: {period: "{1-8}"}
marks:
  - kind: stamp
    image: stamp.png
    heatmap: stamp_map.png
    width_mm: 31
    turn_degrees: 18
    scale: 0.02
  - kind: signature
    image: signature_principal.png
    near: principal.name
    region_mm: [-4, -10.5, 4, -7.5]
    width_mm: 34
    turn_degrees: 3

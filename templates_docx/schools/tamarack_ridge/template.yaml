# Tamarack Ridge Preparatory School, a fictional school.
language: en
pages: 1
content:
  layout: two_years
  locale: en_US
  years:
    - {year: year_11, title: Junior Year, subjects: [8, 9]}
    - {year: year_12, title: Senior Year, subjects: 8}
  grades: {system: letters, format: "{number} ({band})"}
  columns: [block, code, earned]
  credits: [1, 0.5]
  dates: {session: "{start}–{yy}"}
  details:
    id: "T#####"
    status: [Boarding student, Day student]
    class: "{left}"
marks:
  - kind: stamp
    image: stamp.png
    heatmap: stamp_map.png
    width_mm: 32
    turn_degrees: 18
    scale: 0.02
  - kind: signature
    image: signature_principal.png
    near: principal.name
    region_mm: [-4, -10.5, 4, -7.5]
    width_mm: 36
    turn_degrees: 3
  - kind: signature
    image: signature_secretary.png
    near: secretary.name
    region_mm: [-4, -10.5, 4, -7.5]
    width_mm: 27
    turn_degrees: 3

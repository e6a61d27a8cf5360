# Colegio Santa Brígida del Mar, a fictional school.
language: es
pages: 1
content:
  layout: two_tables
  locale: es_ES
  years:
    - {year: 1_de_bachillerato, title: Primero de Bachillerato, subjects: [9, 10]}
    - {year: 2_de_bachillerato, title: Segundo de Bachillerato, subjects: [8, 9]}
  grades: {system: spanish, format: "{number} ({band})", synonym: 0}
  resits: 0.95
  columns: [code]
  dates: {short_format: dd-MM-y, session: "{start}-{yy}"}
  details:
    id: "##.###.###-?"
    file: "B-####"
    register: "{1-640}"
    book: "{3-19}"
  subject_details: {regime: [Presencial, Presencial, Presencial, Bilingüe]}
marks:
  - kind: stamp
    image: stamp.png
    heatmap: stamp_map.png
    width_mm: 42
    turn_degrees: 5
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
    width_mm: 36
    turn_degrees: 3

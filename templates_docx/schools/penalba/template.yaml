# Centro de Estudios Peñalba, a fictional school.
language: es
pages: 1
content:
  layout: two_years
  locale: es_ES
  years:
    - {year: 1_de_bachillerato, title: 1.º BACH, subjects: 9}
    - {year: 2_de_bachillerato, title: 2.º BACH, subjects: 9}
  grades: {system: ten, decimals: 2}
  columns: [code, credits]
  credits: [140, 105]
  dates: {short_format: dd.MM.y, session: "{start}/{yy}"}
  details:
    id: "########?"
    enrolment: "CEP-{enrolled}-###"
    purpose: [Acceso a estudios superiores, Traslado de expediente, Solicitud de beca]
marks:
  - kind: stamp
    image: stamp.png
    heatmap: stamp_map.png
    width_mm: 52
    turn_degrees: 5
    scale: 0.02
  - kind: signature
    image: signature_principal.png
    near: principal.name
    region_mm: [-4, -11.5, 4, -8.5]
    width_mm: 32
    turn_degrees: 3

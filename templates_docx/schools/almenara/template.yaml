# IES Puerta de Almenara, a fictional school.
language: es
pages: 2
content:
  layout: single_column
  locale: es_ES
  years:
    - {year: 1_de_bachillerato, title: 1.º Bachillerato, subjects: 10}
    - {year: 2_de_bachillerato, title: 2.º Bachillerato, subjects: 9}
  grades: {system: spanish, decimals: 1}
  semesters: 3
  dates: {short_format: dd/MM/y}
  details:
    id: "########?"
    number: "{1000000-8999999}"
    check: "??##-?#?#-##??-####"
    birthplace: [Jaén, Úbeda, Granada, Linares, Córdoba, Baeza]
  year_details: {group: [A, B, C, D], shift: [Diurno, Diurno, Vespertino]}
  subject_details: {absent: "{0-12}"}
marks:
  - kind: stamp
    image: stamp.png
    heatmap: stamp_map.png
    width_mm: 33
    turn_degrees: 18
    scale: 0.02
  - kind: signature
    image: signature_secretary.png
    near: secretary.name
    region_mm: [-7, -11.5, 1, -8.5]
    width_mm: 42
    turn_degrees: 3

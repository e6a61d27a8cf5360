# IES Valdelaguna del Río, a fictional school.
language: es
pages: 2
content:
  layout: single_column
  locale: es_ES
  years:
    - {year: 3_de_la_eso, title: Tercer curso de ESO, subjects: 11}
    - {year: 4_de_la_eso, title: Cuarto curso de ESO, subjects: [10, 11]}
  grades: {system: spanish, format: "{band} - {number}"}
  columns: [credits]
  credits: [4, 2]
  dates: {short_format: dd/MM/y}
  details:
    id: "########?"
    file: "{enrolled}/####"
    number: "{001-899}/{issued}"
    birthplace: [Toledo, Madrid, Talavera de la Reina, Cuenca, Aranjuez, Ciudad Real]
marks:
  - kind: stamp
    image: stamp.png
    heatmap: stamp_map.png
    width_mm: 36
    turn_degrees: 18
    scale: 0.02
  - kind: signature
    image: signature_principal.png
    near: principal.name
    region_mm: [-8, -12.5, 0, -9.5]
    width_mm: 42
    turn_degrees: 3
  - kind: signature
    image: signature_secretary.png
    near: principal.name
    region_mm: [76, -12.5, 84, -9.5]
    width_mm: 41
    turn_degrees: 3

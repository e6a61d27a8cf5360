# Escola Secundária de Vale Sereno, a fictional school.
language: pt
pages: 1
content:
  layout: two_tables
  locale: pt_PT
  years:
    - {year: 11_ano, subjects: 9}
    - {year: 12_ano, subjects: 9}
  grades: {system: portuguese}
  details:
    id: "######## # ??#"
    process: "{10000-29999}"
    number: "{1-700}/{issued}"
    book: "{4-28}"
    sheet: "{1-200}"
    birthplace: [Viseu, Coimbra, Guarda, Aveiro, Lamego, Tondela]
marks:
  - kind: stamp
    image: stamp.png
    heatmap: stamp_map.png
    width_mm: 44
    turn_degrees: 5
    scale: 0.02
  - kind: signature
    image: signature_principal.png
    near: principal.name
    region_mm: [-4, -10.5, 4, -7.5]
    width_mm: 42
    turn_degrees: 3

# Liceo Torre Albarrana, a fictional school.
language: es
pages: 2
content:
  layout: double_column
  locale: es_ES
  years:
    - {year: 3_de_la_eso, title: Tercero de Secundaria, subjects: 12}
    - {year: 4_de_la_eso, title: Cuarto de Secundaria, subjects: 12}
  grades: {system: spanish, format: "{band}"}
  dates: {session: "{start}-{end}"}
  details:
    folio: "{1-300}"
    volume: [XII, XIV, XV, XVII, XIX]
    birthplace: [Cáceres, Trujillo, Plasencia, Badajoz, Mérida, Salamanca]
  year_details: {conduct: [muy buena, buena, ejemplar]}
marks:
  - kind: stamp
    image: stamp.png
    heatmap: stamp_map.png
    width_mm: 35
    turn_degrees: 18
    scale: 0.02
  - kind: signature
    image: signature_principal.png
    near: principal.name
    region_mm: [-4, -11.5, 4, -8.5]
    width_mm: 42
    turn_degrees: 3
  - kind: signature
    image: signature_secretary.png
    near: secretary.name
    region_mm: [-4, -11.5, 4, -8.5]
    width_mm: 41
    turn_degrees: 3

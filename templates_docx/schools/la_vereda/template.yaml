# Colegio Nuestra Señora de la Vereda, a fictional school.
language: es
pages: 1
content:
  layout: three_tables
  locale: es_ES
  years:
    - {year: 3_de_la_eso, subjects: 8}
    - {year: 4_de_la_eso, subjects: 8}
    - {year: 1_de_bachillerato, subjects: [7, 8]}
  grades: {system: spanish, format: "{band} {number}", synonym: 1}
  dates: {session: "{start}/{end}"}
  details: {file: "{100-999}/{enrolled}", id: "########?"}
  year_details: {group: [A, B, C]}
  remarks:
    attitude:
      0: [Pasiva, Irregular, Normal]
      5: [Normal, Buena]
      8: [Buena, Muy buena]
marks:
  - kind: stamp
    image: stamp.png
    heatmap: stamp_map.png
    width_mm: 31
    turn_degrees: 18
    scale: 0.02
  - kind: signature
    image: signature_secretary.png
    near: secretary.name
    region_mm: [-4, -10.5, 4, -7.5]
    width_mm: 28
    turn_degrees: 3

# Liceo Statale di Fontechiara, a fictional school.
language: it
pages: 1
content:
  layout: two_years
  locale: it_IT
  years:
    - {year: classe_quarta, title: Classe IV, subjects: 9}
    - {year: classe_quinta, title: Classe V, subjects: 9}
  grades: {system: italian, format: "{number} ({band})"}
  dates: {short_format: dd/MM/y, session: "{start}/{yy}"}
  details:
    protocol: "####/{issued}"
    number: "{1-480}"
    section: [A, B, C, D]
    birthplace: [Perugia, Terni, Arezzo, Foligno, Viterbo, Siena]
  subject_details: {absent: "{0-18}", test: [Scritto e orale, Orale, Orale e pratico]}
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
    region_mm: [-7, -9.5, 1, -6.5]
    width_mm: 32
    turn_degrees: 3

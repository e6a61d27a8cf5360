# St Aldric’s College, a fictional school.
language: en
pages: 2
content:
  layout: single_column
  locale: en_GB
  years:
    - {year: year_11, title: Year Eleven, subjects: [9, 10]}
    - {year: year_12, title: Lower Sixth, subjects: [8, 9]}
  grades: {system: british, format: "{band}"}
  columns: [teacher]
  dates: {session: "{start}/{yy}"}
  details:
    reference: "SAC/{issued}/###"
    candidate: "####"
    house: [Fenwick, Lindisfarne, Mortimer, Ashby]
  year_details: {attendance: "{88-99}%"}
  subject_details: {set: "{1-4}"}
  remarks:
    effort:
      0: [Must improve, Uneven, Fair]
      55: [Fair, Steady, Good]
      75: [Good, Very good, Excellent]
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
    region_mm: [3, -10.5, 11, -7.5]
    width_mm: 36
    turn_degrees: 3

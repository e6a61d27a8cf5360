# Larkspur International Academy, a fictional school.
language: en
pages: 2
content:
  layout: single_column
  locale: en_IE
  years:
    - {year: year_9, subjects: [9, 10]}
    - {year: year_10, subjects: [9, 10]}
  grades: {system: honours, format: "{band}"}
  columns: [teacher]
  dates: {format: d MMM y, session: "{start}–{end}"}
  details:
    id: "LIA-######"
    house: [Heron, Otter, Curlew, Marten]
  year_details:
    present: "{166-180}"
    late: "{0-9}"
    form: [Amber, Indigo, Jade, Slate]
    activity: [the school garden, the rowing crew, the student council, the spring musical]
  remarks:
    comment:
      0: [Needs regular support to catch up., Work was often left unfinished., Key ideas are not yet secure.]
      50: [Would gain from more revision., "Capable, but not yet consistent.", Has begun to ask for help.]
      65: [Steady progress all year., Takes a useful part in discussion., Homework is careful and on time.]
      80: [Thoughtful and independent work., An excellent final project., Sets a fine example to the class.]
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
    region_mm: [3, -10.5, 11, -7.5]
    width_mm: 41
    turn_degrees: 3

# Copper Mesa High School, a fictional school.
language: en
pages: 1
content:
  layout: three_tables
  locale: en_US
  years:
    - {year: year_9, title: GRADE 09, subjects: [6, 7]}
    - {year: year_10, title: GRADE 10, subjects: [6, 7]}
    - {year: year_11, title: GRADE 11, subjects: [6, 7]}
  grades: {system: plain_letters}
  semesters: 2
  columns: [code, credits, earned]
  credits: [10, 5]
  dates: {short_format: MM/dd/yy, session: "{start}-{yy}"}
  details:
    id: "{1000000-4999999}"
    job: "TR###-?"
    time: "{08-16}:{00-59}"
    street: ["{100-4999} W OCOTILLO RD", "{100-4999} N SMELTER AVE", "{100-4999} E ARROYO DR"]
  subject_details: {absent: "{0-9}"}
marks:
  - kind: stamp
    image: stamp.png
    heatmap: stamp_map.png
    width_mm: 46
    turn_degrees: 5
    scale: 0.02
  - kind: signature
    image: signature_secretary.png
    near: secretary.name
    region_mm: [-4, -9.5, 4, -6.5]
    width_mm: 42
    turn_degrees: 3
